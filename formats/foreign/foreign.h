/* The formats that assimp reads for us, in the import worker. */
#pragma once

#include "model/builder.h"

bool foreign_read_fbx(builder *build, const char *bytes, size_t size);
bool foreign_read_collada(builder *build, const char *bytes, size_t size);
