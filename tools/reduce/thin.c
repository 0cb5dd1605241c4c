/* The only file here that calls meshoptimizer, and only what versions 0.18 to 1.x all have. A large
 * mesh is first thinned in blocks with their borders locked. Blocks fit in the processor's cache
 * and run in parallel, so time stays in proportion to the triangles. */
#include "reduce/thin.h"

#include "base/parallel.h"
#include "reduce/morton.h"

#include <meshoptimizer.h>

enum {
    BLOCK_TRIANGLES = 32768,
    MOST_BLOCK_RATIO = 8, /* beyond this, a block's locked border would take up its share */
    /* Blocks all shrink by the same ratio, however much detail they hold. So they stop at this many
     * times the target, and the rest is done on the whole mesh. */
    BLOCK_HEADROOM = 3,
};

/* As a share of the size of what is thinned. With no limit, the library may cut a corner off a flat
 * face while collapses that cost nothing are left for a later pass. */
static const float FIRST_ERROR_LIMIT = 0.002f, ERROR_LIMIT_GROWTH = 5;

typedef struct thinning {
    const mesh *shape;
    const sort_item *order;
    double kept_share;
    uint32_t *indices; /* each block's result is at the start of its own range */
    uint32_t *counts;  /* of those indices, for each block */
} thinning;

/* Works in place. The limit rises until the mesh has at most twice the target. */
static void simplify(mesh *shape, size_t target_indices, unsigned options) {
    for (float limit = FIRST_ERROR_LIMIT; shape->index_count > target_indices && limit < 1;) {
        shape->index_count = (uint32_t)meshopt_simplify(
            shape->indices, shape->indices, shape->index_count, *shape->positions,
            shape->vertex_count, sizeof *shape->positions, target_indices, limit, options, NULL);
        if (shape->index_count <= 2 * target_indices)
            return;
        limit *= ERROR_LIMIT_GROWTH;
    }
}

static void thin_block(void *shared, size_t block) {
    const thinning *work = shared;
    uint32_t first = 3 * BLOCK_TRIANGLES * (uint32_t)block, left = work->shape->index_count - first;
    uint32_t count = left < 3 * BLOCK_TRIANGLES ? left : 3 * BLOCK_TRIANGLES, vertex_count = 0;
    uint32_t *indices = work->indices + first, *originals = memory_take(count, sizeof *originals);
    float(*positions)[3] = memory_take(count, sizeof *positions);
    /* The library takes time for every vertex, so the block gets its own numbers for those that it
     * uses. */
    sort_item *uses = memory_take(count, 2 * sizeof *uses);
    for (uint32_t corner = 0; corner < count; corner++) {
        uint32_t triangle = work->order[(first + corner) / 3].value;
        uses[corner] = (sort_item){work->shape->indices[3 * triangle + corner % 3], corner};
    }
    sort_items(uses, uses + count, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || uses[i].key != uses[i - 1].key) {
            memcpy(positions[vertex_count], work->shape->positions[uses[i].key], sizeof *positions);
            originals[vertex_count++] = uses[i].key;
        }
        indices[uses[i].value] = vertex_count - 1;
    }
    mesh own = {.vertex_count = vertex_count,
                .index_count = count,
                .indices = indices,
                .positions = positions};
    simplify(&own, 3 * (size_t)(work->kept_share * count / 3), meshopt_SimplifyLockBorder);
    work->counts[block] = own.index_count;
    for (uint32_t corner = 0; corner < work->counts[block]; corner++)
        indices[corner] = originals[indices[corner]];
    free(uses);
    free(positions);
    free(originals);
}

static bool thin_in_blocks(mesh *shape, double kept_share, veneer_error *error) {
    size_t block_count = (shape->index_count / 3 + BLOCK_TRIANGLES - 1) / BLOCK_TRIANGLES;
    sort_item *order = morton_sort(shape, error);
    thinning work = {shape, order, kept_share,
                     memory_try(shape->index_count, sizeof *work.indices, error),
                     memory_take(block_count, sizeof *work.counts)};
    bool ready = order && work.indices;
    if (ready) {
        parallel_for(block_count, thin_block, &work);
        shape->index_count = 0;
        for (size_t block = 0; block < block_count; shape->index_count += work.counts[block++])
            memcpy(shape->indices + shape->index_count, work.indices + block * 3 * BLOCK_TRIANGLES,
                   work.counts[block] * sizeof *work.indices);
    }
    free(order);
    free(work.indices);
    free(work.counts);
    return ready && vertices_compact(shape, error);
}

bool thin_mesh(mesh *shape, uint32_t target, veneer_error *error) {
    double block_target = greater((double)BLOCK_HEADROOM * target, BLOCK_TRIANGLES);
    /* Another pass is worth its cost only if it can halve the mesh, and the last one did. */
    for (double before = INFINITY, count = shape->index_count / 3.0;
         count > 2 * block_target && count < before / 2; count = shape->index_count / 3.0) {
        before = count;
        if (!thin_in_blocks(shape, greater(block_target / count, 1.0 / MOST_BLOCK_RATIO), error))
            return false;
    }
    simplify(shape, 3 * (size_t)target, 0);
    return vertices_compact(shape, error);
}
