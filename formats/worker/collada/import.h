/* Importing with assimp. Each file below calls only those before it. */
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

/* Below this, a float is right to 1/256 of a unit. */
enum { FAR_TRANSLATION = 65536 };
/* In the names of nodes that assimp makes up, and before what collada.c adds to a name. */
#define FBX_PIVOT "$AssimpFbx$"
#define COLLADA_SUFFIX "$Veneer$"

typedef struct listed_node {
    const struct aiNode *node;
    uint32_t parent;
    bool hidden;
} listed_node;

typedef struct import {
    const char *format;
    char *bytes;
    size_t size;
    const struct aiScene *scene;
    ARRAY(listed_node) nodes; /* parents first */
    table nodes_by_name;
    bool is_one_clip;             /* all its animations play together */
    bool transparent_is_white;    /* in its opacity maps */
    text warnings, texture_files; /* one a line */
    double mesh_origin[3];        /* what was taken from every vertex */
    ARRAY(exact_translation) tickets;
} import;

static inline bool import_is(const import *job, const char *format) {
    return strcmp(job->format, format) == 0;
}

/* UINT32_MAX if there is none. */
static inline uint32_t import_find_node(const import *job, const char *name) {
    const size_t *found = table_find(&job->nodes_by_name, name, strlen(name));
    return found ? (uint32_t)*found : UINT32_MAX;
}

#define import_warn(job, ...)                                                                      \
    (text_add(&(job)->warnings, __VA_ARGS__), text_add(&(job)->warnings, "\n"))

/* ---- fbx_far.c ---- */

/* Before assimp reads the bytes. Fills `mesh_origin` and `tickets`. */
void fbx_take_far_numbers(import *job);
/* Gives a node's translation back, if it was taken. */
void fbx_redeem_ticket(const import *job, double translation[3]);

/* ---- collada.c and fbx.c. The first two change the bytes before assimp reads them. ---- */

void collada_prepare(import *job);
void fbx_prepare(import *job);
bool fbx_is_by_blender(const import *job);
bool fbx_is_hidden(const struct aiNode *node);
/* To metres with +Y up and +Z in front. */
affine fbx_world_from_root(const import *job);

/* ---- textures.c ---- */

typedef struct listed_texture {
    wire_texture header;
    char *path;
} listed_texture;
typedef ARRAY(listed_texture) texture_list;

/* Those that have a role. Warns of the others. */
texture_list list_textures(import *job, const struct aiMaterial *material);

/* ---- material.c ---- */

/* Adds it to `out` in the form that is sent. */
void pack_material(import *job, const struct aiMaterial *material, text *out);

/* ---- deformation.c ---- */

/* Adds a wire_deformation to `out`, with what follows it. */
void pack_deformation(import *job, const struct aiMesh *given, uint32_t owner, text *out);

/* ---- clips.c ---- */

uint32_t count_clips(const import *job);
void send_clips(import *job);
