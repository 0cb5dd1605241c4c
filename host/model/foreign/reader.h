/* Within model/: what the worker imports through assimp, checked before it is used. */
#pragma once

#include "model/builder.h"
#include "model/wire.h"
#include "model/worker.h"

typedef struct foreign {
    builder *build;
    uint8_t *output;
    reply rest;
    wire_scene scene;
    texture_desc *images; /* the embedded ones */
} foreign;

/* No error names the file. */

/* ---- reader.c ---- */

/* Runs the worker and reads up to the materials. Close it either way. */
bool foreign_open(foreign *file, builder *build, const char *format, const void *bytes,
                  size_t size);
void foreign_close(foreign *file);
/* The next block, as a string in the model's memory. */
char *foreign_read_string(foreign *file);
/* Fails unless `sound` and all reads so far have worked. */
bool foreign_check(const foreign *file, bool sound);

/* ---- mesh.c ---- */

/* The next mesh, which may have no triangles. Free it either way. */
bool foreign_read_mesh(foreign *file, mesh *triangles, uint32_t *material);

/* ---- material.c ---- */

bool foreign_read_material(foreign *file);
