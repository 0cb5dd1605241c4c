/* The objects of the ray scene: listing them, and making their BVH and their records. */
#pragma once

#include "render/renderer.h"

/* As shaders/host/rays/scene.glsl reads it. */
typedef struct ray_record {
    affine local_from_world;
    float data[4];
    uint32_t map_at, map_side, material;
    uint16_t roughness, dispersion; /* in thousandths */
    uint32_t vertices_at, attributes_at, stride, flags;
    /* A texel of a surface map, for the whole object. */
    uint8_t opacity[4], albedo[4], emission_color[4];
    float emission;
    float extinction[3], ior; /* of a volume */
} ray_record;

/* Fills the ray scene's `objects`, as far as their materials and their meshes tell. */
bool ray_records_list(const frame *current, veneer_error *error);
/* Once each object has its shape and that has its address. An item holds the addresses of the
 * object's BVH and of its vertices, and its flags. */
bool ray_records_make_bvh(const frame *current, bvh *made, veneer_error *error);
/* Once each has its map too. Writes them to the buffer at an address. */
bool ray_records_upload(const frame *current, size_t address, veneer_error *error);
