/* The reply of the Collada worker, in the terms of reader/wire.h.
 *
 * It is a wire_scene, then a block with warnings and a block with the names of all texture files
 * (both have one item a line), then a block for each embedded image, and then the nodes, materials,
 * meshes and clips. */
#pragma once

#include <stdint.h>

typedef struct wire_scene {
    uint32_t image_count, material_count, mesh_count, node_count, clip_count;
} wire_scene;

/* What a material may state. The parent turns these into roles. */
enum {
    WIRE_DIFFUSE,
    WIRE_SPECULAR,
    WIRE_EMISSIVE,
    WIRE_OPACITY,
    WIRE_SHININESS,
    WIRE_ROUGHNESS,
    WIRE_TWO_SIDED,
    WIRE_VALUE_COUNT
};

/* Followed by a block with its name, then its textures. */
typedef struct wire_material {
    uint32_t stated[WIRE_VALUE_COUNT];
    float values[WIRE_VALUE_COUNT][3];
    uint32_t texture_count;
} wire_material;

/* Followed by a block with the name of its file. */
typedef struct wire_texture {
    uint32_t role;  /* VENEER_ROLE_HEIGHT_MAP for any bump map; the first may be the normal map */
    uint32_t image; /* an embedded one, or UINT32_MAX */
    uint32_t uv_set;
    uint32_t wrap[2];
    float offset[2], scale[2];
    uint32_t is_inverted;
} wire_texture;

/* Followed by the uint32_t size of each face, its indices, its positions, and those of these arrays
 * that it has, then a wire_deformation. */
typedef struct wire_mesh {
    uint32_t vertex_count, face_count, index_count, material;
    uint32_t has_normals, has_tangents, has_uvs[2], has_colors;
} wire_mesh;

/* Followed, if it has rows, by each vertex's; then its joints; then, if it has any, each row's
 * `influences`; its `morph_move`s; and for each target a float weight and a block with its name.
 * See mesh/deformation.h. */
typedef struct wire_deformation {
    uint32_t row_count, joint_count, target_count, move_count;
    uint32_t owner; /* the first node that shows the mesh */
} wire_deformation;

typedef struct wire_joint {
    uint32_t node;
    float node_from_bind[3][4];
} wire_joint;

/* Followed by a block with its name; for each node, its uint32_t index and its tracks of
 * translation, rotation and scale; and for each weight, the uint32_t indices of its mesh and its
 * target, and a track. A track is a uint32_t count of keys, their times and their values. */
typedef struct wire_clip {
    uint32_t node_count, weight_count;
} wire_clip;

/* Followed by a block with its name, then the uint32_t index of each mesh. Parents come first. */
typedef struct wire_node {
    uint32_t parent; /* or UINT32_MAX */
    uint32_t mesh_count;
    float parent_from_local[3][4];
} wire_node;
