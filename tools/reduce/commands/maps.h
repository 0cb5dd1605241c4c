/* Bakes the source onto the low-poly, and puts the maps in its material. */
#pragma once

#include "bake/desc.h"

typedef struct maps_desc {
    const model *source;
    material_shader shader; /* zeroed if the source's own materials apply */
    const mesh *low;        /* with tangents, in the space that gather_model uses */
    int size;
    int samples, rays; /* for each texel; the rays are for occlusion */
    image_type normal_type;
    bool wanted[BAKE_MAP_COUNT];
} maps_desc;

/* The encoded images are in `pool`. For each of the low-poly's triangles, `source_materials` gets
 * the number of the material that its middle stands for, or VENEER_NONE. */
bool maps_bake(const maps_desc *desc, model_material *material, uint32_t *source_materials,
               arena *pool, veneer_error *error);
/* From the low-poly's space to the world. */
affine maps_world_from_low(const model *source);
