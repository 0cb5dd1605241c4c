/* Collada files, which assimp reads for us in the worker program veneer-collada. */
#pragma once

#include "model/builder.h"

bool collada_read(builder *build, const char *bytes, size_t size);
