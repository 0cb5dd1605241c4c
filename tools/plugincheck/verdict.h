/* Within the command: a check's lines, and the note that it leaves in case it dies. */
#pragma once

#include <limits.h>

#define FAULT "FAULT  "
#define WARNING "warn   "

void print_verdict(const char *mark, const char *name, const char *words);
const char *note_path(char path[PATH_MAX], const char *folder);
