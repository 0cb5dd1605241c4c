/* Baking maps: running a material over meshes in texture space. */
#pragma once

#include "export/maps.h"

/* The two meshes have the same triangles in the same order, but not always the same vertices. */
typedef struct raster_mesh {
    uint32_t object;
    const mesh *drawn; /* what the material is given */
    /* Its first UVs place the triangles on the maps, and the normal map is for its tangents. */
    const mesh *layout;
} raster_mesh;

typedef struct raster_size {
    int width, height;
    int samples; /* along each side of a texel */
} raster_size;

/* The maps are padded to their edges. Free them either way. */
bool raster_bake(const look_reader *reader, const raster_mesh *meshes, size_t count,
                 raster_size size, baked_maps *maps, veneer_error *error);

/* The frame that the renderer interpolates at a point of a triangle. */
tangent_frame raster_frame(const look_reader *reader, const raster_mesh *on, uint32_t triangle,
                           const float weights[3]);
