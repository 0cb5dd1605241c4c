/* Faces to meshes. */
#pragma once

#include "obj/geometry.h"

/* Faces that follow each other within a piece. */
typedef struct obj_run {
    const obj_corner *corners;
    const uint32_t *sizes;
    size_t corner_count, face_count;
} obj_run;

/* The faces of one part. */
typedef struct obj_group {
    const char *name;
    uint32_t material;
    bool smooth;
    ARRAY(obj_run) runs;
} obj_group;

/* Adds a part and a node for each group. Errors do not name the file. */
bool obj_add_parts(builder *build, const obj_geometry *parsed, const obj_group *groups,
                   size_t count);
