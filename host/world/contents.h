/* All that a loaded scene holds, as plain data, for Veneer's own tools to export. This is no part
 * of the public interface: it changes with the host's types. */
#pragma once

#include "model/model.h"

typedef struct node_contents {
    uint32_t parent; /* or VENEER_NONE */
    bool exists, shown;
    const char *name; /* or NULL */
    affine parent_from_local, world_from_local;
    const model *source; /* that the node holds or is a part of, or NULL */
    uint32_t model_node; /* which of that model's nodes it is, or VENEER_NONE */
    const veneer_camera *camera;
    float data[4];
} node_contents;

/* `node` is VENEER_NONE for an object that was removed. */
typedef struct object_contents {
    uint32_t node, part, material;
    tangent_source tangents;
    bool keeps_variants; /* it has its part's own material, and no variant was chosen */
} object_contents;

typedef struct texture_contents {
    const char *param;
    uint32_t role;
    texture_desc desc;
    int size[2]; /* in texels; zeros once the scene has been drawn */
    bool on_uvs; /* it is read at the mesh's UVs, and is not projected or looked up */
    bool tiled;  /* it is a UDIM set */
} texture_contents;

typedef struct material_contents {
    model_material by_role; /* the parameters that are set, and the render state */
    const texture_contents *textures;
    uint32_t texture_count;
    int tangent_uv_set;
    uint32_t pass_count; /* of different passes and their repeats; zero if it draws nothing */
    uint32_t blend;      /* VENEER_BLEND_*, of the pass that stands for its surface */
    bool has_vertex_step;
} material_contents;

typedef struct light_contents {
    light_desc desc;
    uint32_t node; /* or VENEER_NONE */
} light_contents;

/* Everything is numbered as in veneer.h. Pointers last until the scene is edited. */
typedef struct scene_contents {
    node_contents *nodes;
    object_contents *objects;
    material_contents *materials;
    light_contents *lights; /* without those that Veneer adds to a scene that has none */
    uint32_t node_count, object_count, material_count, light_count;
    const veneer_camera *camera; /* the scene's own, if it is on no node; or NULL */
    bool is_bare_model;
    arena memory; /* the caller frees it */
} scene_contents;

VENEER_API bool veneer_internal_contents(veneer_scene *scene, scene_contents *contents,
                                         veneer_error *error);
