/* A loaded scene: what the parts of render/ build and draw. */
#pragma once

#include "render/batches.h"
#include "render/environment.h"
#include "render/geometry.h"
#include "render/lights.h"
#include "render/look.h"
#include "render/pool.h"

/* Geometry as this scene uses it. */
typedef struct scene_geometry {
    const asset *packed;                /* holds a `geometry` */
    uint32_t first_vertex, first_index; /* in the pool */
    uint32_t copies; /* that lie in a row in the pool, and that one instance draws */
} scene_geometry;

typedef struct object {
    uint32_t node, look, geometry;
} object;

/* A file that a `mesh` names, or a shape. */
typedef struct scene_model {
    const model *loaded; /* NULL if that failed */
    const char *path;    /* NULL for a shape */
} scene_model;

/* The host's own programs, made when first needed. */
typedef enum helper_program {
    HELPER_BACKGROUND,
    HELPER_LINEAR_BACKGROUND,
    HELPER_FRAMES,
    HELPER_SELECTION,
    HELPER_DEVELOP,
    HELPER_COUNT
} helper_program;

struct veneer_scene {
    veneer_renderer *renderer;
    asset_holder assets;
    arena memory;
    const scene_graph *graph;
    scene_model *models; /* for each of the graph's meshes */
    environment *surroundings;

    hierarchy tree;
    table nodes_by_name; /* made when first needed */
    object *objects;
    uint32_t object_count;
    bool nodes_named;
    ARRAY(look *) looks;
    ARRAY(scene_geometry) geometries;
    light_list lights;
    table kept_values; /* from what veneer_set_param_text was given to its copy in `kept` */
    ARRAY(const char *) kept;
    const char **material_names;
    uint32_t material_name_count;

    const veneer_camera *camera; /* or NULL to frame `first_bounds` */
    uint32_t camera_node;        /* or VENEER_NONE */
    box first_bounds;            /* as loaded, so that the view does not chase moving objects */
    bool was_moved;
    veneer_camera framed; /* the last camera that was fitted to them */
    float framed_aspect;

    shading_set shadings;
    batches batched;
    pool buffers;
    gpu_program *helpers[HELPER_COUNT];
    int develop_samples; /* that HELPER_DEVELOP was made for */
    bool prepared;

    uint64_t frame_number;
    uint32_t draw_calls;
    bool animated;
};

static inline const geometry *scene_geometry_at(const veneer_scene *scene, uint32_t index) {
    return scene->geometries.items[index].packed->data;
}

/* The name of a node of the scene or of a model, or NULL. */
const char *scene_node_name(const veneer_scene *scene, uint32_t node);
/* The scene's own camera or, without one, a camera that only faces as a framing one will. */
veneer_camera scene_facing(const veneer_scene *scene);
