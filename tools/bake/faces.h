/* The low-poly as flat faces: triangles are of one face where they meet at a slight angle. The
 * other edges are creases, whatever the mesh's own normals say. */
#pragma once

#include "bake/parts.h"

/* Corners are numbered across the list's original parts, three to a triangle. An edge has the
 * number of the corner that it starts from. */
typedef struct face_mesh {
    uint32_t corner_count;
    uint32_t *parts;     /* for each triangle, its part's number */
    uint32_t *twins;     /* for each edge, the neighbouring triangle's edge, or VENEER_NONE */
    bool *is_crease;     /* for each edge */
    float (*normals)[3]; /* for each corner, the mean normal of its face there */
} face_mesh;

/* Free the faces even after a failure. */
bool faces_find(const part_list *lows, uint32_t corner_count, face_mesh *found,
                veneer_error *error);
void faces_free(face_mesh *faces);

static inline uint32_t next_corner(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}
