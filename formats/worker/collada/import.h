/* veneer-collada: imports a Collada file with assimp, and sends it as collada/wire.h describes.
 * Each file below calls only those before it, and scene.c calls them all. */
#pragma once

#include "base/table.h"
#include "base/text.h"
#include "collada/wire.h"
#include "mesh/deformation.h"
#include "model/origin.h"
#include "worker/reader/worker.h"

#include <string.h>

struct aiScene;
struct aiMaterial;
struct aiMesh;
struct aiNode;

/* This comes before whatever is added to a node's name to make it unique. */
#define COLLADA_SUFFIX "$Veneer$"
/* A node that stands for a morph weight is named with this, and then "MORPH_TARGET" in numbers. */
#define WEIGHT_NODE "$VeneerWeight$"
/* A vertex colour that tags a morphed vertex has this alpha. Its blue is the number of the morph,
 * and the number of its position is red * TAG_BASE + green. */
enum { TAG_ALPHA = -4096, TAG_BASE = 4096 };

typedef struct listed_node {
    const struct aiNode *node;
    uint32_t parent;
} listed_node;

typedef struct import_target {
    char *name;
    float *offsets; /* three for each position */
    float weight;
} import_target;

/* The morph targets of one geometry. */
typedef struct import_morph {
    size_t position_count;
    ARRAY(import_target) targets;
    ARRAY(uint32_t) meshes; /* those that assimp made from the geometry */
} import_morph;

typedef struct import {
    char *bytes;
    size_t size;
    const struct aiScene *scene;
    ARRAY(listed_node) nodes; /* parents first */
    table nodes_by_name;
    ARRAY(import_morph) morphs;
    bool is_one_clip;             /* all its animations play together */
    bool transparent_is_white;    /* in its opacity maps */
    text warnings, texture_files; /* one a line */
} import;

/* UINT32_MAX if there is none. */
static inline uint32_t import_find_node(const import *job, const char *name) {
    const size_t *found = table_find(&job->nodes_by_name, name, strlen(name));
    return found ? (uint32_t)*found : UINT32_MAX;
}

#define import_warn(job, ...)                                                                      \
    (text_add(&(job)->warnings, __VA_ARGS__), text_add(&(job)->warnings, "\n"))

/* ---- collada.c ---- */

/* Rewrites the bytes before assimp reads them. */
void collada_prepare(import *job);

/* ---- textures.c ---- */

typedef struct listed_texture {
    wire_texture header;
    char *path;
} listed_texture;
typedef ARRAY(listed_texture) texture_list;

/* Lists the textures that have a role, and warns of the others. */
texture_list list_textures(import *job, const struct aiMaterial *material);

/* ---- material.c ---- */

/* Adds the material to `out`, in the form that is sent. */
void pack_material(import *job, const struct aiMaterial *material, text *out);

/* ---- deformation.c ---- */

/* How many of a mesh's sets of vertex colours are the file's own, and are not tags. */
unsigned count_color_sets(const struct aiMesh *given);
/* Adds a wire_deformation to `out`, with what follows it. `owner` is a node that shows the mesh. */
void pack_deformation(import *job, uint32_t mesh_number, uint32_t owner, text *out);

/* ---- clips.c ---- */

uint32_t count_clips(const import *job);
void send_clips(import *job);

/* Adds a string to `out` as a block. */
static inline void pack_string(const char *string, text *out) {
    uint32_t size = (uint32_t)strlen(string);
    text_add_bytes(out, &size, sizeof size);
    text_add_bytes(out, string, size);
}
