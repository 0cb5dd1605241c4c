#include "bake/faces.h"

#include "bake/weld.h"
#include "base/forest.h"
#include "base/table.h"

/* The cosine of 10 degrees. Triangles that meet at a greater angle have a crease between them. */
static const double CREASE_COSINE = 0.985;

static const placed_part *part_of(const part_list *lows, const face_mesh *faces, uint32_t corner) {
    return &lows->parts.items[faces->parts[corner / 3]];
}

static vector normal_of(const part_list *lows, const face_mesh *faces, uint32_t corner) {
    const placed_part *part = part_of(lows, faces, corner);
    return part_face_normal(part, corner / 3 - part->first_triangle);
}

/* Pairs each edge with one that runs between the same two places in the opposite direction. */
static void pair_edges(const part_list *lows, const uint32_t *welded, face_mesh *faces) {
    table edges = {0};
    memset(faces->twins, 0xff, faces->corner_count * sizeof *faces->twins);
    for (uint32_t edge = 0; edge < faces->corner_count; edge++) {
        if (vector_is_zero(normal_of(lows, faces, edge)))
            continue;
        const placed_part *part = part_of(lows, faces, edge);
        const uint32_t *indices = part->triangles->indices, first = 3 * part->first_triangle;
        uint32_t start = welded[part->first_vertex + indices[edge - first]];
        uint32_t end = welded[part->first_vertex + indices[next_corner(edge) - first]];
        const uint32_t forward[2] = {start, end}, backward[2] = {end, start};
        const size_t *twin = table_find(&edges, backward, sizeof backward);
        if (twin && faces->twins[*twin] == VENEER_NONE) {
            faces->twins[*twin] = edge;
            faces->twins[edge] = (uint32_t)*twin;
        } else {
            table_put(&edges, forward, sizeof forward, edge);
        }
    }
    table_free(&edges);
}

/* Normals are weighted by area, so that a wide face is not tilted by a narrow one beside it. */
static void average_normals(const part_list *lows, face_mesh *faces, uint32_t *fans, vector *sums) {
    forest_begin(fans, faces->corner_count);
    for (uint32_t edge = 0; edge < faces->corner_count; edge++) {
        uint32_t twin = faces->twins[edge];
        if (twin == VENEER_NONE)
            continue;
        faces->is_crease[edge] =
            vector_dot(vector_unit(normal_of(lows, faces, edge)),
                       vector_unit(normal_of(lows, faces, twin))) < CREASE_COSINE;
        if (!faces->is_crease[edge])
            forest_join(fans, edge, next_corner(twin));
    }
    for (uint32_t corner = 0; corner < faces->corner_count; corner++) {
        vector *sum = &sums[forest_root(fans, corner)];
        *sum = vector_add(*sum, normal_of(lows, faces, corner), 1);
    }
    for (uint32_t corner = 0; corner < faces->corner_count; corner++)
        vector_store(vector_unit(sums[forest_root(fans, corner)]), faces->normals[corner]);
}

bool faces_find(const part_list *lows, uint32_t corner_count, face_mesh *found,
                veneer_error *error) {
    *found = (face_mesh){.corner_count = corner_count,
                         .parts = memory_try(corner_count / 3, sizeof(uint32_t), error),
                         .twins = memory_try(corner_count, sizeof(uint32_t), error),
                         .is_crease = memory_try(corner_count, sizeof(bool), error),
                         .normals = memory_try(corner_count, sizeof(float[3]), error)};
    uint32_t *welded = weld_vertices(lows, error);
    uint32_t *fans = memory_try(corner_count, sizeof *fans, error);
    vector *sums = memory_try(corner_count, sizeof *sums, error);
    bool ready = found->parts && found->twins && found->is_crease && found->normals && welded &&
                 fans && sums;
    if (ready) {
        for (uint32_t i = 0; i < lows->original_count; i++)
            for (uint32_t j = 0; j < part_triangle_count(&lows->parts.items[i]); j++)
                found->parts[lows->parts.items[i].first_triangle + j] = i;
        pair_edges(lows, welded, found);
        average_normals(lows, found, fans, sums);
    }
    free(welded);
    free(fans);
    free(sums);
    return ready;
}

void faces_free(face_mesh *faces) {
    free(faces->parts);
    free(faces->twins);
    free(faces->is_crease);
    free(faces->normals);
    *faces = (face_mesh){0};
}
