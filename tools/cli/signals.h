/* How the program meets signals and closed streams. */
#pragma once

#include "base/error.h"

/* Makes a closed pipe or a file size limit an error that writing reports, a plugin's crash or hang
 * an error that names it, and an interruption a message that leaves no partial file. Call it before
 * any thread starts, with main's words. */
void signals_begin(char **words);
/* Raises a command's exit status if a plugin failed where no error could be returned. */
int signals_final_status(int status);

/* A plugin that damages the heap ends the program, unless a command has said where it is. The same
 * command line then starts afresh, and must not run that callback again unasked. "" takes it back.
 */
void signals_set_restart(const char *state);
/* In such a new start, the last state that was set, and the fault; else NULL. */
const char *signals_restarted(veneer_error *fault);
