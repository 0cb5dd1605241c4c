/* Loading a model file into meshes, nodes and material descriptions. The result is plain data, and
 * has been validated. */
#pragma once

#include "base/affine.h"
#include "base/memory.h"
#include "mesh/deformation.h"
#include "model/clip.h"

/* A material has only the values that the file gives, or that its format specifies as defaults. */
typedef struct model_material {
    const char *name; /* "" if it has none */
    bool is_default;  /* the format supplies it, for parts that have no material */
    role_value roles[ROLE_COUNT];
    render_state state;
} model_material;

/* The material that a part has in one of its model's variants. */
typedef struct model_mapping {
    uint32_t variant, material;
} model_mapping;

typedef struct model_part {
    mesh triangles;       /* at least one, in the file's own pose */
    deformable *deformed; /* the bind pose, skin and morph targets; NULL if the part is rigid */
    uint32_t material;
    const model_mapping *mappings; /* a variant that has none keeps `material` */
    uint32_t mapping_count;
} model_part;

/* Parents come before their children. Nodes may share parts. */
typedef struct model_node {
    const char *name; /* or NULL */
    uint32_t parent;  /* or VENEER_NONE */
    affine parent_from_local;
    uint32_t first_part, part_count;
    uint32_t first_weight;       /* of the model's, for its parts' morph targets */
    const light_desc *light;     /* or NULL */
    const veneer_camera *camera; /* or NULL; in the node's space */
    camera_frustum frustum;
} model_node;

/* A joint of a skin. A skinned part is shown by a root node that never moves, so only its joints
 * move it. */
typedef struct model_joint {
    uint32_t node; /* or VENEER_NONE for the model itself */
    affine node_from_bind;
    const affine *part_from_model; /* or NULL for the identity */
} model_joint;

typedef struct model {
    model_node *nodes;
    model_part *parts;
    model_material *materials;
    uint32_t node_count, part_count, material_count;
    const char **variants; /* their names */
    uint32_t variant_count;
    ARRAY(model_clip) clips;
    ARRAY(model_joint) joints;
    ARRAY(float) weights;             /* of morph targets, in the file's own pose */
    ARRAY(const char *) weight_names; /* one for each weight; NULL if its target has no name */
    ARRAY(deformation) deformations;  /* which parts share */
    /* True if the model lies too far from the origin for floats. The first node is then the only
     * root. All other nodes lie near the origin, and the root only translates them back to where
     * the file has them. */
    bool recentred;
    /* What was ignored. Each warning appears once, and begins with the path. */
    const char **warnings;
    size_t warning_count;
    /* Every other file that the model names, whether it is used or not. The first `source_count` of
     * them were read during loading. Those are buffers and material libraries, but not textures. */
    const char **files;
    size_t file_count, source_count;
    arena memory;
} model;

/* Whether the extension is that of a model format, supported or not. */
bool model_has_extension(const char *path);
/* Safe on any thread. Errors begin with the path. Textures are located but not decoded. A missing
 * texture keeps the path that the file gave, and is an error only for a material that uses it. */
model *model_load(const char *path, veneer_error *error);
/* The same for bytes already read, with a NUL after them. `path` gives their format and folder. */
model *model_parse(const char *bytes, size_t size, const char *path, veneer_error *error);
/* Makes one of mesh_shape_names into a model with one node, one part and a material that has no
 * values. */
model *model_from_shape(int shape, veneer_error *error);
void model_free(model *loaded);

/* Returns the variant with this name, in any letter case, or VENEER_NONE. */
uint32_t model_find_variant(const model *loaded, const char *name);
/* Returns a part's material in a variant. Pass VENEER_NONE for its default material. */
const model_material *model_part_material(const model *loaded, uint32_t part, uint32_t variant);
