/* Telling a whole shared library from one that is still being written. */
#pragma once

#include "base/error.h"

/* Whether the bytes are a complete library for this processor. */
bool elf_check_whole(const char *bytes, size_t size, veneer_error *error);
