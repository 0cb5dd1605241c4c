/* How the program meets signals and closed streams. */
#pragma once

/* Makes a closed pipe or a file size limit an error that writing reports, and an interruption a
 * message that leaves no partial file. Call it before any thread starts. */
void signals_begin(void);
