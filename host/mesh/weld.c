/* Finding equal vertices with a hash table that threads fill together. Each slot ends up holding
 * the lowest of its equal vertices, so the result does not depend on their timing. */
#include "mesh/vertices.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <string.h>

enum { MOST_KEYS = 7, BATCH = 32 };

typedef struct welder {
    struct {
        const float *values;
        size_t width;
    } keys[MOST_KEYS];
    size_t key_count;
    const uint32_t *rows;
    _Atomic uint32_t *slots; /* a vertex counted from 1, or 0 */
    uint32_t mask;
    uint32_t *twins; /* at first, each vertex's slot */
} welder;

static void add_key(welder *work, const void *values, size_t width) {
    if (values) {
        work->keys[work->key_count].values = values;
        work->keys[work->key_count++].width = width;
    }
}

static uint32_t hash_of(const welder *work, size_t vertex) {
    uint64_t hash = work->rows ? work->rows[vertex] : 0;
    for (size_t key = 0; key < work->key_count; key++) {
        for (size_t i = 0, width = work->keys[key].width; i < width; i++) {
            /* Adding zero turns -0 into 0. */
            float value = work->keys[key].values[vertex * width + i] + 0.0f;
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            hash = ((hash << 23 | hash >> 41) ^ bits) * 0x9e3779b97f4a7c15u;
        }
    }
    return (uint32_t)(hash >> 32);
}

static bool are_equal(const welder *work, size_t a, size_t b) {
    for (size_t key = 0; key < work->key_count; key++)
        for (size_t i = 0, width = work->keys[key].width; i < width; i++)
            if (work->keys[key].values[a * width + i] != work->keys[key].values[b * width + i])
                return false;
    return !work->rows || work->rows[a] == work->rows[b];
}

static uint32_t insert(const welder *work, uint32_t vertex, uint32_t slot) {
    for (;;) {
        uint32_t held = work->slots[slot];
        if (held && !are_equal(work, held - 1, vertex))
            slot = (slot + 1) & work->mask;
        else if ((held && held <= vertex) ||
                 atomic_compare_exchange_strong(&work->slots[slot], &held, vertex + 1))
            return slot;
    }
}

/* In batches, so that the table's cache misses overlap. */
static void insert_range(void *shared, size_t first, size_t end) {
    const welder *work = shared;
    for (; first < end; first += BATCH) {
        size_t last = first + BATCH < end ? first + BATCH : end;
        for (size_t vertex = first; vertex < last; vertex++) {
            work->twins[vertex] = hash_of(work, vertex) & work->mask;
            __builtin_prefetch((const void *)&work->slots[work->twins[vertex]]);
        }
        for (size_t vertex = first; vertex < last; vertex++)
            work->twins[vertex] = insert(work, (uint32_t)vertex, work->twins[vertex]);
    }
}

static void look_up_range(void *shared, size_t first, size_t end) {
    const welder *work = shared;
    for (size_t vertex = first; vertex < end; vertex++)
        work->twins[vertex] = work->slots[work->twins[vertex]] - 1;
}

uint32_t *vertices_find_twins(const mesh *keys, veneer_error *error) {
    size_t capacity = 16;
    while (capacity < keys->vertex_count + (size_t)keys->vertex_count / 3)
        capacity *= 2;
    welder work = {.rows = keys->rows, .mask = (uint32_t)(capacity - 1)};
    add_key(&work, keys->positions, 3);
    add_key(&work, keys->normals, 3);
    add_key(&work, keys->tangents, 4);
    add_key(&work, keys->uvs[0], 2);
    add_key(&work, keys->uvs[1], 2);
    add_key(&work, keys->colors, 4);
    add_key(&work, keys->custom, keys->custom_count);
    work.slots = memory_try(capacity, sizeof *work.slots, error);
    work.twins = work.slots ? memory_try(keys->vertex_count, sizeof *work.twins, error) : NULL;
    if (work.twins) {
        mesh_for_ranges(keys->vertex_count, insert_range, &work);
        mesh_for_ranges(keys->vertex_count, look_up_range, &work);
    }
    free((void *)work.slots);
    return work.twins;
}

bool mesh_weld(mesh *triangles, veneer_error *error) {
    uint32_t *twins = vertices_find_twins(triangles, error);
    if (!twins)
        return false;
    for (size_t corner = 0; corner < triangles->index_count; corner++)
        triangles->indices[corner] = twins[triangles->indices[corner]];
    free(twins);
    return vertices_compact(triangles, error);
}
