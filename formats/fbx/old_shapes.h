#pragma once

#include "fbx/objects.h"

/* Gives a mesh of FBX 7.1 or older the blend shape objects that it would have in a later file. */
void fbx_convert_old_shapes(fbx_file *file, fbx_object *geometry);
