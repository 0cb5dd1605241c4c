/* Timing two rivals, and printing a row of the table. */
#pragma once

#include "measure.h"

enum { COMMAND_ROUNDS = 9 };

extern bool went_wrong;

/* Notes a failure in `went_wrong`. */
measured checked(measured result);
bool has_program(const char *name);
/* `sense` is "faster", "the time" or "the memory". A target of 0 is none. */
void compare(const char *work, double ours, const char *rival, double theirs, const char *sense,
             double target);
/* Whole commands, from start to exit. The first run of each fills the caches and is not counted. */
void race_commands(const char *const commands[2], int rounds, double milliseconds[2],
                   double mebibytes[2]);
