/* The text form of STL. */
#pragma once

#include "model/builder.h"

/* `bytes` begin with "solid", after any blanks. */
bool stl_read_text(builder *build, const char *bytes, size_t size);
