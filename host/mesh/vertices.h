/* Within mesh/: handling vertices whatever attributes they have. */
#pragma once

#include "mesh/mesh.h"

/* Makes vertex i a copy of the old vertex `sources[i]`. Indices are left to the caller. */
bool vertices_gather(mesh *triangles, const uint32_t *sources, uint32_t count, veneer_error *error);
/* Makes room for more vertices, which vertices_append then fills. */
bool vertices_reserve(mesh *triangles, size_t more, veneer_error *error);
/* Returns the index of the new copy. */
uint32_t vertices_append(mesh *triangles, uint32_t source);
/* Numbers vertices in the order that triangles first use them, dropping the unused. */
bool vertices_compact(mesh *triangles, veneer_error *error);

/* For each vertex, the first one that equals it in every attribute that `keys` has. Free it. */
uint32_t *vertices_find_twins(const mesh *keys, veneer_error *error);

/* Sorts the corners by the twin of their vertex. Those at vertex v are then in `corners` from
 * starts[v] up to starts[v + 1]. `starts` must begin as zeros. */
void vertices_list_fans(const mesh *triangles, const uint32_t *twins, uint32_t *starts,
                        uint32_t *corners);

/* The corners that follow and precede one in its triangle. */
static inline uint32_t corner_next(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static inline uint32_t corner_previous(uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

/* The corner of a quad at each of the six corners of its halves. */
static inline int quad_corner(int corner) {
    return corner < 3 ? corner : corner == 3 ? 0 : corner - 2;
}
