/* How the program meets signals and closed streams. */
#pragma once

/* Makes a closed pipe or a file size limit an error that writing reports, a plugin's crash or hang
 * an error that names it, and an interruption a message that leaves no partial file. Call it before
 * any thread starts. */
void signals_begin(void);
/* Raises a command's exit status if a plugin failed where no error could be returned. */
int signals_final_status(int status);
