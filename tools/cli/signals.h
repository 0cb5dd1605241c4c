/* How the program handles signals and closed streams. */
#pragma once

#include "base/error.h"

/* Call this with main's arguments, before any thread starts. A closed pipe or a file size limit
 * then becomes a write error. A plugin's crash or hang becomes an error that names the plugin.
 * SIGINT, SIGTERM and SIGHUP remove the files that were not committed. */
void signals_begin(char **words);
/* Raises a command's exit status if a plugin failed where no error could be returned. */
int signals_final_status(int status);

/* A plugin that damages the heap ends the program, unless the command has recorded its progress
 * here. The program then restarts with the same command line, and must not run the faulty callback
 * again unless the user asks. An empty state turns restarting off. */
void signals_set_restart(const char *state);
/* After a restart, returns the last state that was recorded and fills `fault`. Otherwise returns
 * NULL. */
const char *signals_restarted(veneer_error *fault);
