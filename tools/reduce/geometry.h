/* Small helpers for the welded meshes that this folder works on. They have only positions and
 * indices, and fit in a cube of side 1 around the origin. A triangle is removed by making it repeat
 * a vertex, so that the others keep their numbers until mesh_sweep. */
#pragma once

#include "atlas/geometry.h"
#include "base/memory.h"
#include "unwrap/adjacency.h"

static inline vector corner_position(const mesh *shape, uint32_t corner) {
    return vector_load(shape->positions[shape->indices[corner]]);
}

/* The normal, with the area as its length. */
static inline vector area_vector(vector a, vector b, vector c) {
    return vector_scale(vector_cross(vector_minus(b, a), vector_minus(c, a)), 0.5);
}

static inline vector triangle_area_vector(const mesh *shape, uint32_t triangle) {
    return area_vector(corner_position(shape, 3 * triangle),
                       corner_position(shape, 3 * triangle + 1),
                       corner_position(shape, 3 * triangle + 2));
}

static inline bool triangle_is_removed(const mesh *shape, uint32_t triangle) {
    return triangle_is_collapsed(shape->indices + 3 * (size_t)triangle);
}

static inline void triangle_remove(mesh *shape, uint32_t triangle) {
    uint32_t *vertices = shape->indices + 3 * (size_t)triangle;
    vertices[1] = vertices[2] = vertices[0];
}

/* 1 for an equilateral triangle, and 0 for one with no area. */
double triangle_roundness(vector a, vector b, vector c);
double mesh_area(const mesh *shape);
/* Drops the removed triangles. Vertices keep their numbers. */
void mesh_sweep(mesh *shape);

/* As mesh_for_ranges, in shorter ranges, for items that each take much work. */
void for_short_ranges(size_t count, void (*job)(void *shared, size_t first, size_t end),
                      void *shared);

/* The corners at each vertex: those of vertex v are from `starts[v]` to `starts[v + 1]`. */
typedef struct vertex_fans {
    uint32_t *starts, *corners;
} vertex_fans;

/* Free it either way. */
bool fans_create(const mesh *shape, vertex_fans *made, veneer_error *error);
/* Lists them again, for a mesh that has no more vertices or triangles than at first. */
void fans_update(const mesh *shape, vertex_fans *fans);
void fans_free(vertex_fans *fans);
