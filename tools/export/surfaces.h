/* The surfaces that a scene shows, with their meshes as Veneer draws them. */
#pragma once

#include "base/table.h"
#include "world/contents.h"

/* A part of a model with one set of tangents. All objects that draw it so share one shape. */
typedef struct shape {
    const model *source;
    uint32_t part;
    uint32_t model_node; /* one that has the part, for its morph weights; or VENEER_NONE */
    tangent_source tangents;
    int tangent_uv_set;
    /* If it is not zero, the shape is only the triangles that lie on this UDIM tile. */
    int tile, tile_uv_set;
    /* From shape_prepare. `posed` is `bind` in the file's own pose, and the same mesh if rigid. */
    const mesh *bind, *posed;
} shape;

/* An object, or the share of it that lies on one UDIM tile. */
typedef struct surface {
    uint32_t object;
    shape *drawn;
    /* What it is exported as. */
    const mesh *written; /* in its bind pose; NULL for the part's own triangles */
    uint32_t material;   /* an index into `materials` below */
} surface;

/* Zero is empty. */
typedef struct surface_list {
    veneer_scene *scene;
    scene_contents contents;
    double time;                     /* at which materials are evaluated, in seconds */
    ARRAY(surface) surfaces;         /* in the order of their objects */
    ARRAY(model_material) materials; /* that they are exported with */
    ARRAY(mesh *) meshes;            /* that the list owns */
    table shapes_by_key;
    ARRAY(shape *) shapes;
    arena memory;
} surface_list;

/* Lists the objects that show. Stops the scene's clips, so that it is in the pose that its files
 * have. Free the list either way. */
bool surfaces_list(veneer_scene *scene, double time, bool split_tiles, surface_list *list,
                   veneer_error *error);
void surfaces_free(surface_list *list);

/* An empty mesh that the list will free. */
mesh *surfaces_add_mesh(surface_list *list);
/* Fills the shape's meshes, unless that was done before. */
bool shape_prepare(surface_list *list, shape *wanted, veneer_error *error);
/* `bind`, which is the shape's mesh or was made from it, in the file's own pose. NULL on failure.
 */
const mesh *shape_pose(surface_list *list, const shape *of, const mesh *bind, veneer_error *error);

static inline const node_contents *surface_node(const surface_list *list, const surface *of) {
    return &list->contents.nodes[list->contents.objects[of->object].node];
}

static inline uint32_t surface_scene_material(const surface_list *list, const surface *of) {
    return list->contents.objects[of->object].material;
}
