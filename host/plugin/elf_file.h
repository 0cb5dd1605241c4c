/* A shared library's bytes, before they are loaded. */
#pragma once

#include "base/error.h"

/* Whether the bytes are a complete library for this processor. */
bool elf_check_whole(const char *bytes, size_t size, veneer_error *error);
/* Makes a whole library's inline and template statics its own. As GNU unique symbols they are one
 * for the process, shared by every plugin and every reload that has the name. A NUL follows the
 * bytes. */
void elf_unshare_statics(char *bytes, size_t size);
