#include "mesh/vertices.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <string.h>

enum { ATTRIBUTE_COUNT = 7, RANGE_LENGTH = 16384 };

static const struct {
    size_t offset, size;
} attributes[ATTRIBUTE_COUNT] = {
    {offsetof(mesh, positions), sizeof(float[3])}, {offsetof(mesh, normals), sizeof(float[3])},
    {offsetof(mesh, tangents), sizeof(float[4])},  {offsetof(mesh, uvs[0]), sizeof(float[2])},
    {offsetof(mesh, uvs[1]), sizeof(float[2])},    {offsetof(mesh, colors), sizeof(float[4])},
    {offsetof(mesh, uv_signs), sizeof(int8_t)},
};

static char *array_of(const mesh *triangles, int attribute) {
    char *array;
    memcpy(&array, (const char *)triangles + attributes[attribute].offset, sizeof array);
    return array;
}

static void set_array(mesh *triangles, int attribute, void *array) {
    memcpy((char *)triangles + attributes[attribute].offset, &array, sizeof array);
}

static void *duplicate(const void *items, size_t count, size_t size, veneer_error *error) {
    void *copy = memory_try(count, size, error);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

bool mesh_copy(const mesh *source, mesh *copy, veneer_error *error) {
    *copy = (mesh){.vertex_count = source->vertex_count, .index_count = source->index_count};
    copy->indices = duplicate(source->indices, source->index_count, sizeof(uint32_t), error);
    bool whole = copy->indices != NULL;
    for (int i = 0; whole && i < ATTRIBUTE_COUNT; i++) {
        if (!array_of(source, i))
            continue;
        void *array =
            duplicate(array_of(source, i), source->vertex_count, attributes[i].size, error);
        set_array(copy, i, array);
        whole = array != NULL;
    }
    if (!whole)
        mesh_free(copy);
    return whole;
}

void mesh_free(mesh *triangles) {
    if (!triangles)
        return;
    free(triangles->indices);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        free(array_of(triangles, i));
    *triangles = (mesh){0};
}

bool vertices_gather(mesh *triangles, const uint32_t *sources, uint32_t count,
                     veneer_error *error) {
    mesh made = {.vertex_count = count, .index_count = triangles->index_count};
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        const char *from = array_of(triangles, i);
        if (!from)
            continue;
        size_t size = attributes[i].size;
        char *to = memory_try(count, size, error);
        if (!to) {
            mesh_free(&made);
            return false;
        }
        for (size_t vertex = 0; vertex < count; vertex++)
            memcpy(to + vertex * size, from + sources[vertex] * size, size);
        set_array(&made, i, to);
    }
    made.indices = triangles->indices;
    triangles->indices = NULL;
    mesh_free(triangles);
    *triangles = made;
    return true;
}

bool vertices_reserve(mesh *triangles, size_t more, veneer_error *error) {
    size_t count = triangles->vertex_count + more;
    for (int i = 0; more && i < ATTRIBUTE_COUNT; i++) {
        if (!array_of(triangles, i))
            continue;
        void *grown = reallocarray(array_of(triangles, i), count, attributes[i].size);
        if (!grown)
            return fail_system(error, "out of memory for %zu vertices", count);
        set_array(triangles, i, grown);
    }
    return true;
}

uint32_t vertices_append(mesh *triangles, uint32_t source) {
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        char *array = array_of(triangles, i);
        size_t size = attributes[i].size;
        if (array)
            memcpy(array + triangles->vertex_count * size, array + source * size, size);
    }
    return triangles->vertex_count++;
}

bool vertices_compact(mesh *triangles, veneer_error *error) {
    uint32_t *sources = memory_try(triangles->vertex_count, 2 * sizeof *sources, error);
    if (!sources)
        return false;
    uint32_t *numbers = sources + triangles->vertex_count; /* counted from 1 */
    uint32_t count = 0;
    for (size_t corner = 0; corner < triangles->index_count; corner++) {
        uint32_t vertex = triangles->indices[corner];
        if (!numbers[vertex]) {
            sources[count] = vertex;
            numbers[vertex] = ++count;
        }
    }
    bool done = vertices_gather(triangles, sources, count, error);
    for (size_t corner = 0; done && corner < triangles->index_count; corner++)
        triangles->indices[corner] = numbers[triangles->indices[corner]] - 1;
    free(sources);
    return done;
}

typedef struct ranges {
    size_t count;
    void (*job)(void *shared, size_t first, size_t end);
    void *shared;
} ranges;

static void run_range(void *shared, size_t index) {
    const ranges *all = shared;
    size_t first = index * RANGE_LENGTH, end = first + RANGE_LENGTH;
    all->job(all->shared, first, end < all->count ? end : all->count);
}

void mesh_for_ranges(size_t count, void (*job)(void *shared, size_t first, size_t end),
                     void *shared) {
    parallel_for((count + RANGE_LENGTH - 1) / RANGE_LENGTH, run_range,
                 &(ranges){count, job, shared});
}
