/* The files of a glTF, in memory. */
#pragma once

#include "base/memory.h"

typedef struct gltf_file {
    const char *path;
    void *bytes; /* from malloc */
    size_t size;
    const char *uri_member; /* the JSON by which a .gltf names this file, or NULL */
} gltf_file;

/* The first file is the .glb or .gltf itself. Zero is empty. */
typedef struct gltf_files {
    ARRAY(gltf_file) list;
    arena memory;
} gltf_files;
