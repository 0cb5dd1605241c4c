/* One temporary folder at a time, which goes even if the program is interrupted. */
#pragma once

#include "base/error.h"

/* Makes it within `parent`, and returns its path. */
const char *workspace_make(const char *parent, veneer_error *error);
/* Removes it with all that it holds, if there is one. Safe on any thread. */
void workspace_remove(void);
