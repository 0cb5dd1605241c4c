/* FBX 7, binary or text. The reader works in three stages, each with a header of its own:
 *
 *   records.h   the file as a tree of named records, which is the same for binary and text
 *   objects.h   those records as objects, with their properties and connections
 *   scene.h     the objects as nodes, parts, materials and clips
 */
#pragma once

#include "model/builder.h"

bool fbx_read(builder *build, const char *bytes, size_t size);
