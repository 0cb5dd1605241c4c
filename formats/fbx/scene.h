/* Making a model from the objects of an FBX file. fbx.c calls the steps in the order of this
 * header, apart from those for materials, cameras and lights, which the other steps call. */
#pragma once

#include "fbx/objects.h"
#include "fbx/transform.h"

/* The parts that one node shows. Instances of a mesh share them. */
typedef struct fbx_parts {
    uint32_t first, count, first_weight;
    vector origin; /* has been taken from every vertex, so that floats can hold the rest */
    bool is_skinned;
} fbx_parts;

/* A Model object.
 *
 * A child normally inherits its parent's whole transform. FBX has two other modes, which apply the
 * parent's scale along the child's own axes or leave it out. A child in either mode hangs from its
 * parent's `unscaled` transform. Its translation is multiplied by the parent's `scale`, and its own
 * scale by that of its `scale_source`. */
typedef struct fbx_node {
    fbx_object *object;
    const char *name; /* in the model's memory; may be "" */
    struct fbx_node *parent, *first_child, *last_child, *next_sibling;
    fbx_transform transform;
    bool ignores_rotation_space; /* its pre-rotation, post-rotation and rotation order */
    bool hangs_from_unscaled;
    const struct fbx_node *scale_source; /* or NULL */
    bool may_be_scaled;                  /* at rest or in a clip */
    bool is_split; /* its scale is a model node of its own, for a child that must not inherit it */
    bool is_hidden;
    bool is_detached; /* it or an ancestor is not connected to the file's root */
    /* At rest. */
    vector translation, scale;
    fbx_quaternion rotation;
    fbx_matrix model_from_unscaled, model_from_local;
    fbx_matrix local_from_geometry; /* the geometric transform, which children do not inherit */
    fbx_parts parts;
    uint32_t unscaled_index, index; /* in the model; they are the same unless it is split */
} fbx_node;

/* One shape of a blend channel, as a morph target. */
typedef struct fbx_target {
    const fbx_object *channel;
    double default_percent;
    /* The percentages at which each of the channel's shapes is whole, and zero, in rising order. */
    const double *stops;
    size_t stop_count, own_stop;
} fbx_target;

/* Its morph weight when its channel is at this percentage. */
double fbx_target_weight(const fbx_target *target, double percent);

typedef struct fbx_scene {
    fbx_file *file;
    builder *build;
    fbx_objects objects;
    double blender_version; /* zero unless Blender wrote the file */
    double metres_per_unit;
    fbx_node root;    /* converts to metres with +Y up */
    fbx_node **nodes; /* parents first, without the root */
    size_t node_count;
    ARRAY(fbx_target) targets;           /* one for each of the model's morph weights */
    ARRAY(const fbx_node *) joint_nodes; /* one for each of the model's joints */
    table videos_by_name;                /* those that are embedded, to indices of objects */
    uint32_t embedded_count;
    struct fbx_material *no_material;
} fbx_scene;

/* ---- hierarchy.c ---- */

/* Fills `root`, `metres_per_unit` and `nodes`, in depth-first order. */
bool fbx_read_hierarchy(fbx_scene *scene);
/* From the space of a node's parts, whose vertices have had `origin` taken from them, to its own.
 */
fbx_matrix fbx_local_from_part(const fbx_node *node, vector origin);
/* Where a node's skinned parts are placed in the model, and the inverse of that. They keep the
 * mesh's own space, which object-space normal maps are in, unless that space is flat. */
fbx_matrix fbx_skinned_space(const fbx_node *node, vector origin, fbx_matrix *part_from_model);

/* ---- parts.c ---- */

/* Adds the parts of every visible node to the model, with their materials, joints and weights. */
bool fbx_add_parts(fbx_scene *scene);

/* ---- nodes.c ---- */

bool fbx_add_nodes(fbx_scene *scene);

/* ---- clips.c ---- */

bool fbx_add_clips(fbx_scene *scene);

/* ---- material.c ---- */

/* A part has two UV sets, and a mesh may have more, so each material says which two it needs. */
typedef struct fbx_material {
    uint32_t index;          /* in the model */
    const char *uv_names[2]; /* NULL for the mesh's own first or second */
} fbx_material;

/* Adds the material to the model at its first use. `object` is NULL for faces that have none.
 * `uv_names` has the UV sets of the mesh, and ends with NULL. Returns NULL after an error. */
const fbx_material *fbx_use_material(fbx_scene *scene, fbx_object *object,
                                     const char *const *uv_names);

/* ---- texture.c ---- */

typedef struct fbx_texture {
    texture_desc desc;
    const char *file_name, *uv_name;
} fbx_texture;

/* Fills `videos_by_name`. */
void fbx_list_embedded_images(fbx_scene *scene);
/* The image that a texture object stands for, or NULL if it has none. */
const fbx_texture *fbx_read_texture(fbx_scene *scene, fbx_object *object);
/* Warns that no role uses the texture. */
void fbx_warn_of_texture(const fbx_scene *scene, const fbx_texture *texture);

/* ---- camera_light.c ---- */

/* Takes a camera that looks along -Z, as the model's do, to one that looks along +X, as FBX's do.
 */
#define FBX_LOCAL_FROM_CAMERA ((fbx_matrix){{{0, 0, -1, 0}, {0, 1, 0, 0}, {1, 0, 0, 0}}})

/* Both return NULL if the node has none that can be used. */
const veneer_camera *fbx_read_camera(fbx_scene *scene, const fbx_node *node,
                                     camera_frustum *frustum);
const light_desc *fbx_read_light(fbx_scene *scene, const fbx_node *node);
