#include "mesh/patches.h"

#include "base/box.h"
#include "base/memory.h"
#include "base/table.h"
#include "mesh/vertices.h"

#include <cglm/vec3.h>

/* Pieces are made this many times smaller than the mesh, unless there would be too many of them. */
enum { PIECES_ACROSS = 16, MAX_PIECES = 32768 };

static uint32_t choose_splits(const mesh *triangles) {
    box bounds = BOX_EMPTY;
    float longest = 0;
    for (uint32_t corner = 0; corner < triangles->index_count; corner++) {
        float *from = triangles->positions[triangles->indices[corner]];
        float *to = triangles->positions[triangles->indices[corner_next(corner)]];
        box_include(&bounds, from, from);
        longest = fmaxf(longest, glm_vec3_distance(from, to));
    }
    float wanted = fminf(PIECES_ACROSS * longest / box_longest_side(&bounds), PIECES_ACROSS);
    uint32_t splits = 1;
    while ((float)(2 * splits) <= wanted &&
           (size_t)triangles->index_count / 3 * 4 * splits * splits <= MAX_PIECES)
        splits *= 2;
    return splits;
}

/* `owners` gives the first vertex at each vertex's position. The first triangle to have an edge
 * owns it. */
static void list_patches(const mesh *triangles, const uint32_t *owners, uint32_t *patches) {
    const uint32_t *indices = triangles->indices;
    table edges = {0}; /* from the owners of an edge's ends to the corner that it starts at */
    for (uint32_t corner = 0; corner < triangles->index_count; corner++) {
        uint32_t *patch = patches + (size_t)(corner / 3) * PATCH_SIZE, place = corner % 3;
        uint32_t start = corner_next(corner);
        uint32_t from = owners[indices[start]], to = owners[indices[corner_next(start)]];
        const uint32_t key[2] = {from < to ? from : to, from < to ? to : from};
        uint32_t owned = (uint32_t)table_put(&edges, key, sizeof key, start);
        bool runs_alike = owners[indices[owned]] == from;
        patch[place] = indices[corner];
        patch[3 + 2 * place] = indices[runs_alike ? owned : corner_next(owned)];
        patch[4 + 2 * place] = indices[runs_alike ? corner_next(owned) : owned];
        patch[9 + place] = owners[indices[corner]];
    }
    table_free(&edges);
}

bool mesh_make_patches(const mesh *triangles, patch_list *made, veneer_error *error) {
    const mesh positions = {.vertex_count = triangles->vertex_count,
                            .positions = triangles->positions};
    uint32_t *owners = vertices_find_twins(&positions, error);
    made->index_count = triangles->index_count / 3 * PATCH_SIZE;
    made->indices = owners ? memory_try(made->index_count, sizeof *made->indices, error) : NULL;
    made->splits = choose_splits(triangles);
    if (made->indices)
        list_patches(triangles, owners, made->indices);
    free(owners);
    return made->indices != NULL;
}
