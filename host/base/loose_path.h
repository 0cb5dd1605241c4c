/* Finding a file whose path was written on a system with backslashes, no letter case or
 * another Unicode normal form. */
#pragma once

#include "base/memory.h"

/* The existing file that `typed` names, as seen from the folder that holds `file`, or NULL. The
 * path as typed wins; a name in another normal form, or else in another letter case, counts only
 * if it is the one such name. */
char *path_find_loosely(arena *pool, const char *file, const char *typed);
/* The part after the last slash or backslash. */
const char *loose_path_name(const char *path);
