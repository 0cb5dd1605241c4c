/* From the words of a command line to maps, each with the parts of a mesh that it lies on. */
#pragma once

#include "normalmap/advice.h"
#include "normalmap/reference_bake.h"

/* One map that a command works on. */
typedef struct subject {
    texture_desc texture; /* its `file` is the map's label */
    map_origin origin;
    bool from_model;        /* named by a model, which therefore expects OpenGL green */
    bool from_folder;       /* found in a folder, among textures of all kinds */
    const model *low;       /* or NULL */
    const high_poly *high;  /* or NULL */
    const char *mesh_label; /* or NULL */
    atlas_part *parts;
    size_t part_count;
} subject;

/* Zero is empty. It owns all that its subjects point to. */
typedef struct subject_list {
    ARRAY(subject) subjects;
    ARRAY(model *) models;
    ARRAY(high_poly *) highs;
    const model *mesh; /* from --mesh, or NULL */
    const char *mesh_path, *material;
    const char *report; /* the path of --report, or NULL; in a folder, that file is skipped */
    arena memory;
} subject_list;

/* The mesh and the material may each be NULL. The mesh is a model file or the name of a shape. */
bool subjects_begin(subject_list *list, const char *mesh_path, const char *material,
                    veneer_error *error);
/* Adds a map, each tile of its UDIM set, each map of a model, or each image in a folder and those
 * below it. */
bool subjects_add(subject_list *list, const char *path, veneer_error *error);
/* Prepares each subject to be compared with a bake of this high-poly. */
bool subjects_add_high(subject_list *list, const char *path, veneer_error *error);
void subjects_free(subject_list *list);
