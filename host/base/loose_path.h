/* Finding a file whose path was written on a system with backslashes and no letter case. */
#pragma once

#include "base/memory.h"

/* The existing file that `typed` names, as seen from the folder that holds `file`, or NULL. The
 * path as typed wins; a name in another letter case counts only if it is the one such name. */
char *path_find_loosely(arena *pool, const char *file, const char *typed);
