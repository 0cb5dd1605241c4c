/* A live scene: what edits change and frames draw. Nothing in world/ needs GL. */
#pragma once

#include "asset/files.h"
#include "asset/geometry.h"
#include "world/animation.h"
#include "world/batches.h"
#include "world/hierarchy.h"
#include "world/material_instance.h"
#include "world/name_index.h"

/* What a node's `mesh` names. */
typedef struct world_mesh {
    const char *name;
    const char *path; /* NULL for a shape or the caller's triangles, which are one part */
    asset *held;      /* for files_model */
} world_mesh;

/* What a node's `material` names: a scene's material, a bare plugin, or an instance. */
typedef struct material_source {
    scene_material given;
    bool in_scene;                  /* it is no bare plugin that the caller named */
    uint32_t instance;              /* or VENEER_NONE */
    asset *opened;                  /* its plugin, once that was wanted */
    uint64_t wanted_by, faulty_for; /* serials of loaders */
    arena memory;                   /* of `given`, once it was edited */
} material_source;

/* A part of a mesh with a material. */
typedef struct primitive {
    uint32_t mesh, part, material;
    tangent_source tangents;
    bool deformed; /* from its bind pose, on the GPU */
    asset *packed; /* a `geometry`; may be NULL while no object has it */
    uint32_t object_count, shown_count;
    uint64_t pending_in; /* a loader's serial */
} primitive;

/* A primitive at a node. */
typedef struct object {
    uint32_t node; /* VENEER_NONE if it was removed */
    uint32_t primitive;
    uint32_t next; /* of its node's, or VENEER_NONE */
    bool is_shell; /* it casts no shadow: see world/shell.h */
} object;

/* What a node has besides its place in the hierarchy. Numbers may be VENEER_NONE. */
typedef struct world_node {
    const char *name;    /* or NULL; its own if it came from neither file */
    uint32_t scene_node; /* the one that it is, or that brought its model */
    uint32_t mesh, model_node;
    uint32_t source;  /* of its material */
    uint32_t variant; /* of its model */
    uint32_t first_object;
    uint32_t player; /* of the model that it holds or is in, counted from 1; or 0 */
    bool no_shadow;
    float data[4];
} world_node;

typedef struct world_light {
    light_desc desc;
    uint32_t node; /* or VENEER_NONE */
} world_light;

/* Each grows with every change of its kind, so that what was made of the scene can be kept. */
typedef struct world_versions {
    uint64_t any;
    uint64_t casters;   /* where surfaces are */
    uint64_t resources; /* the lists of materials and primitives */
} world_versions;

/* What the last frame did. */
typedef struct frame_stats {
    uint64_t number;
    uint32_t draw_calls, objects_drawn, refinements_left;
    bool animated;
} frame_stats;

struct veneer_scene {
    asset_store *store;
    struct scene_renderer *renderer; /* render/'s own */
    arena memory;
    asset *graph_asset;
    const scene_graph *graph;
    shader_sources shaders;
    world_versions versions;
    frame_stats last_frame;
    const veneer_scene_desc *loading; /* NULL once the load has returned */

    veneer_settings settings;
    asset *surroundings; /* an `environment`, or NULL */

    /* These lists only grow. Each table leads to an index into the list before it. */
    ARRAY(world_mesh) meshes; /* the graph's come first */
    table meshes_by_name;
    ARRAY(asset *) images; /* the caller's pixels */
    table images_by_path;
    ARRAY(material_source) sources; /* the graph's come first */
    table sources_by_name;
    uint32_t default_source;
    ARRAY(material_instance *) materials;
    table materials_by_use, materials_by_values;
    ARRAY(primitive) primitives;
    table primitives_by_parts;
    ARRAY(const char *) material_keys; /* of the scene's `materials` */
    table name_counts;                 /* how many materials that have no key share a name */

    hierarchy tree;
    ARRAY(world_node) nodes; /* numbered as in the tree */
    name_index node_names;
    bool has_node_names; /* the index is made at the first veneer_find_node */
    ARRAY(object) objects;
    number_list unused_objects;
    batches batched;
    animation playing;

    number_list effects; /* indices into `materials`, in the order that they run */

    ARRAY(world_light) lights;
    bool allows_clay; /* for parts that have no material */
    bool has_rig;
    float rig_axes[3][3];
    uint32_t rig_count; /* the last lights, which stand in for those that the scene lacks */

    const veneer_camera *camera; /* or NULL to frame `framed_bounds` */
    uint32_t camera_node;        /* or VENEER_NONE */
    box framed_bounds;           /* as first drawn, so that the view chases nothing that moves */
    uint64_t framed_version;     /* of the casters, at that time */
    veneer_camera framed;        /* the last camera that was fitted to them */
    float framed_aspect;
    bool framing_stale, origin_chosen;
};

static inline const model *world_model(const veneer_scene *scene, uint32_t index) {
    return index == VENEER_NONE ? NULL : files_model(scene->meshes.items[index].held);
}

static inline const geometry *world_geometry(const veneer_scene *scene, uint32_t index) {
    return scene->primitives.items[index].packed->data;
}

static inline material_instance *world_material(const veneer_scene *scene, uint32_t index) {
    return scene->materials.items[scene->primitives.items[index].material];
}

static inline const affine *world_transform(const veneer_scene *scene, uint32_t node) {
    return &scene->tree.nodes.items[node].world_from_local;
}

/* Or NULL. */
static inline player *world_player(const veneer_scene *scene, uint32_t node) {
    uint32_t number = scene->playing.players.count ? scene->nodes.items[node].player : 0;
    return number ? &scene->playing.players.items[number - 1] : NULL;
}

static inline bool world_has_node(const veneer_scene *scene, uint32_t node) {
    return scene && node < scene->tree.nodes.count && !scene->tree.marks.items[node].removed;
}

static inline bool world_has_object(const veneer_scene *scene, uint32_t index) {
    return scene && index < scene->objects.count && scene->objects.items[index].node != VENEER_NONE;
}

/* For the calls of veneer.h that can fail, which may be given the result of a failed load. */
static inline bool world_check(const veneer_scene *scene, veneer_error *error) {
    return scene || fail(error, "the scene is NULL, as it is after veneer_load has failed");
}
