/* OBJ's material libraries. */
#pragma once

#include "model/builder.h"

/* The materials that an OBJ uses, which the builder holds already. */
typedef struct material_uses {
    table indices; /* by name */
    bool *defined; /* by index */
    table files_read;
} material_uses;

/* Fills those that the library at `path` defines. */
bool mtl_read(builder *build, const char *path, material_uses *uses);
