/* What the ray scene keeps, and knows of each object. render/rays/scene.h describes the whole. */
#pragma once

#include "gpu/target.h"
#include "mesh/bvh.h"
#include "render/caster_inputs.h"

/* What a frame needs beyond the triangles and their opacity. */
enum {
    RAYS_NEED_COLORS = 1,    /* a surface map for every object */
    RAYS_NEED_ATTRIBUTES = 2 /* to run materials at hits */
};

typedef enum ray_flag {
    RAY_VISIBLE = 1, /* in reflections */
    RAY_BLOCKS_LIGHT = 2,
    RAY_SEE_THROUGH = 4, /* it is blended, or is glass */
    RAY_HAS_HOLES = 8,
    /* Its triangles only stand in for the surface that is drawn, which may lie beneath them. So a
     * ray passes them from behind. */
    RAY_ONE_SIDED = 16,
    RAY_CLOCKWISE = 32, /* its front faces are wound so */
    RAY_CAPTURED = 64,  /* its triangles are in world space */
    RAY_DOUBLE_SIDED = 128,
    RAY_VOLUME = 256, /* it is solid glass or a liquid, in a closed mesh */
    RAY_GLOSSY = 512, /* it is smooth enough to show other objects clearly */
    RAY_MIRROR = 1024 /* and a metal too */
} ray_flag;

typedef struct ray_object {
    uint32_t slot, primitive;
    uint32_t flags; /* of ray_flag */
    const bvh *shape;
    uint32_t triangle_count;
    uint32_t stride; /* how many texels of attributes each vertex has */
    /* Addresses in the buffer. */
    uint32_t shape_at, attributes_at, map_at;
    uint32_t map_side; /* zero if it has no surface map */
    bool owns_map;     /* or else it shares that of the object before it */
} ray_object;

/* A mesh that the buffer holds. It is compared as bytes, and has no padding. */
typedef struct placed_mesh {
    uint64_t serial; /* of its geometry */
    uint32_t primitive;
    uint32_t shape_at, attributes_at; /* zero if the mesh does not fit */
    uint32_t has_attributes;
} placed_mesh;

typedef ARRAY(placed_mesh) placed_meshes;

/* One object's triangles, as its vertex stage has left them. */
typedef struct captured_object {
    ray_object *object;
    size_t first_vertex, first_attribute; /* in texels of the two capture buffers */
    bvh shape;
} captured_object;

/* Zero is empty. */
typedef struct ray_scene {
    gpu_buffer buffer;
    gpu_texture texels;
    placed_meshes meshes;

    /* What it was made for. */
    bool is_made;
    unsigned needs; /* RAYS_NEED_* */
    world_versions versions;
    unsigned dependencies; /* DEPENDS_ON_* */
    caster_inputs inputs;
    bool warned; /* that it has left meshes out */

    /* Scratch space. */
    ARRAY(ray_object) objects;
    ARRAY(captured_object) captures;
    gpu_buffer captured_vertices, captured_attributes;
    gpu_target map_canvas;
} ray_scene;
