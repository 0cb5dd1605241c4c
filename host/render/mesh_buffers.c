#include "render/mesh_buffers.h"

typedef struct mesh_totals {
    size_t vertices, indices;
} mesh_totals;

static size_t coarse_count_of(const geometry *packed) {
    size_t count = 0;
    for (int level = 0; level < COARSE_LEVELS; level++)
        count += packed->coarse.counts[level];
    return count;
}

static vertex_format format_of(const geometry *packed) {
    return packed->attributes ? VERTICES_WITH_ATTRIBUTES
           : packed->extras   ? VERTICES_WITH_EXTRAS
                              : VERTICES_PLAIN;
}

/* Adds up the geometry that is not placed yet, for each store. */
static void count_new(const mesh_buffers *self, const veneer_scene *scene,
                      mesh_totals sums[VERTEX_FORMAT_COUNT]) {
    table seen = {0};
    memset(sums, 0, VERTEX_FORMAT_COUNT * sizeof *sums);
    for (uint32_t i = 0; i < scene->primitives.count; i++) {
        const asset *held = scene->primitives.items[i].packed;
        if (!held || table_find(&self->placed, &held->serial, sizeof held->serial) ||
            table_put(&seen, &held->serial, sizeof held->serial, i) != i)
            continue;
        const geometry *packed = held->data;
        sums[format_of(packed)].vertices += packed->vertex_count;
        sums[format_of(packed)].indices +=
            packed->index_count + coarse_count_of(packed) + packed->patches.index_count;
    }
    table_free(&seen);
}

static bool fits(const mesh_store *store, mesh_totals more) {
    return (store->vertex_count + more.vertices) * sizeof(packed_vertex) <= store->vertices.size &&
           (store->index_count + more.indices) * sizeof(uint32_t) <= store->indices.size;
}

static void destroy_store(mesh_store *store) {
    gpu_layout_destroy(&store->layout);
    gpu_buffer_destroy(&store->vertices);
    gpu_buffer_destroy(&store->extras);
    gpu_buffer_destroy(&store->attributes);
    gpu_buffer_destroy(&store->indices);
    *store = (mesh_store){0};
}

/* A store that has overflowed once is likely to overflow again, so it gets half as much room again.
 */
static bool make_store(mesh_store *store, vertex_format format, mesh_totals sum, const char *path,
                       veneer_error *error) {
    size_t halves = store->vertices.name ? 3 : 2;
    destroy_store(store);
    if (sum.vertices > INT32_MAX || sum.indices > INT32_MAX)
        return fail(error, "%s: its meshes have %zu triangles, over the limit of %d in one scene",
                    path, sum.indices / 3, INT32_MAX / 3);
    if (!sum.vertices)
        return true;
    size_t vertices = sum.vertices * halves / 2 + 2, indices = sum.indices * halves / 2;
    if (!gpu_buffer_reserve(&store->vertices, vertices * sizeof(packed_vertex), GPU_RARELY_WRITTEN,
                            path, error) ||
        !gpu_buffer_reserve(&store->extras,
                            (format >= VERTICES_WITH_EXTRAS) * vertices * sizeof(packed_extras),
                            GPU_RARELY_WRITTEN, path, error) ||
        !gpu_buffer_reserve(&store->attributes,
                            (format == VERTICES_WITH_ATTRIBUTES) * vertices *
                                sizeof(packed_attributes),
                            GPU_RARELY_WRITTEN, path, error) ||
        !gpu_buffer_reserve(&store->indices, indices * sizeof(uint32_t), GPU_RARELY_WRITTEN, path,
                            error)) {
        destroy_store(store);
        return false;
    }
    const gpu_stream streams[] = {
        {&store->vertices,
         sizeof(packed_vertex),
         {{0, 3, GPU_FLOAT, offsetof(packed_vertex, position)},
          {1, 4, GPU_SNORM16, offsetof(packed_vertex, normal)},
          {2, 4, GPU_SNORM16, offsetof(packed_vertex, tangent)},
          {3, 2, GPU_FLOAT, offsetof(packed_vertex, uv)},
          {13, 1, GPU_FLOAT, offsetof(packed_vertex, bulge)}}},
        {&store->extras,
         sizeof(packed_extras),
         {{4, 2, GPU_FLOAT, offsetof(packed_extras, uv2)},
          {5, 4, GPU_UNORM16, offsetof(packed_extras, color)}}},
        {&store->attributes,
         sizeof(packed_attributes),
         {{9, 4, GPU_FLOAT, offsetof(packed_attributes, values[0])},
          {10, 4, GPU_FLOAT, offsetof(packed_attributes, values[1])},
          {11, 4, GPU_FLOAT, offsetof(packed_attributes, values[2])},
          {12, 4, GPU_FLOAT, offsetof(packed_attributes, values[3])}}},
    };
    store->layout = gpu_layout_create(streams, 1 + (size_t)format, &store->indices);
    return true;
}

static void append(mesh_store *store, const geometry *packed) {
    gpu_buffer_write(&store->vertices, store->vertex_count * sizeof(packed_vertex),
                     packed->vertices, packed->vertex_count * sizeof(packed_vertex));
    gpu_buffer_write(&store->indices, store->index_count * sizeof(uint32_t), packed->indices,
                     packed->index_count * sizeof(uint32_t));
    store->index_count += packed->index_count;
    gpu_buffer_write(&store->indices, store->index_count * sizeof(uint32_t), packed->coarse.indices,
                     coarse_count_of(packed) * sizeof(uint32_t));
    if (packed->extras)
        gpu_buffer_write(&store->extras, store->vertex_count * sizeof(packed_extras),
                         packed->extras, packed->vertex_count * sizeof(packed_extras));
    if (packed->attributes)
        gpu_buffer_write(&store->attributes, store->vertex_count * sizeof(packed_attributes),
                         packed->attributes, packed->vertex_count * sizeof(packed_attributes));
    store->vertex_count += packed->vertex_count;
    store->index_count += coarse_count_of(packed);
    gpu_buffer_write(&store->indices, store->index_count * sizeof(uint32_t),
                     packed->patches.indices, packed->patches.index_count * sizeof(uint32_t));
    store->index_count += packed->patches.index_count;
}

static mesh_range place(mesh_buffers *self, const asset *held) {
    const geometry *packed = held->data;
    mesh_store *store = &self->stores[format_of(packed)];
    size_t end = store->vertex_count << 32 | store->index_count;
    size_t at = table_put(&self->placed, &held->serial, sizeof held->serial, end);
    if (at == end)
        append(store, packed);
    mesh_range placed = {packed->index_count, (uint32_t)at, (uint32_t)(at >> 32),
                         .format = format_of(packed)};
    memcpy(placed.coarse_counts, packed->coarse.counts, sizeof placed.coarse_counts);
    placed.first_patch_index =
        placed.first_index + packed->index_count + (uint32_t)coarse_count_of(packed);
    placed.splits = packed->patches.splits;
    return placed;
}

bool mesh_buffers_update(mesh_buffers *self, const veneer_scene *scene, veneer_error *error) {
    mesh_totals sums[VERTEX_FORMAT_COUNT];
    count_new(self, scene, sums);
    bool all_fit = true;
    for (vertex_format i = 0; i < VERTEX_FORMAT_COUNT; i++)
        all_fit &= fits(&self->stores[i], sums[i]);
    if (!all_fit) {
        table_free(&self->placed);
        count_new(self, scene, sums);
        for (vertex_format i = 0; i < VERTEX_FORMAT_COUNT; i++)
            if (!make_store(&self->stores[i], i, sums[i], scene->graph->path, error))
                return false;
    }
    self->ranges.count = 0;
    for (size_t i = 0; i < scene->primitives.count; i++) {
        const asset *held = scene->primitives.items[i].packed;
        *ARRAY_PUSH(self->ranges) = held ? place(self, held) : (mesh_range){0};
    }
    return true;
}

void mesh_buffers_destroy(mesh_buffers *self) {
    for (vertex_format i = 0; i < VERTEX_FORMAT_COUNT; i++)
        destroy_store(&self->stores[i]);
    free(self->ranges.items);
    table_free(&self->placed);
}
