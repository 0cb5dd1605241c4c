#include "mesh/vertices.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <string.h>

enum { ATTRIBUTE_COUNT = 9, CUSTOM = 8, RANGE_LENGTH = 16384 };

static const struct {
    size_t offset, size;
} attributes[ATTRIBUTE_COUNT] = {
    {offsetof(mesh, positions), sizeof(float[3])},      {offsetof(mesh, normals), sizeof(float[3])},
    {offsetof(mesh, tangents), sizeof(float[4])},       {offsetof(mesh, uvs[0]), sizeof(float[2])},
    {offsetof(mesh, uvs[1]), sizeof(float[2])},         {offsetof(mesh, colors), sizeof(float[4])},
    {offsetof(mesh, uv_signs), sizeof(int8_t)},         {offsetof(mesh, rows), sizeof(uint32_t)},
    [CUSTOM] = {offsetof(mesh, custom), sizeof(float)},
};

static size_t size_of(const mesh *triangles, int attribute) {
    return attributes[attribute].size * (attribute == CUSTOM ? triangles->custom_count : 1);
}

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
    *copy = (mesh){.vertex_count = source->vertex_count,
                   .index_count = source->index_count,
                   .custom_names = source->custom_names,
                   .custom_count = source->custom_count};
    copy->indices = duplicate(source->indices, source->index_count, sizeof(uint32_t), error);
    if (source->quads)
        copy->quads = duplicate(source->quads, source->index_count / 3, sizeof(bool), error);
    bool whole = copy->indices && !copy->quads == !source->quads;
    for (int i = 0; whole && i < ATTRIBUTE_COUNT; i++) {
        if (!array_of(source, i))
            continue;
        void *array =
            duplicate(array_of(source, i), source->vertex_count, size_of(source, i), error);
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
    free(triangles->quads);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        free(array_of(triangles, i));
    *triangles = (mesh){0};
}

typedef struct gathering {
    const mesh *from;
    char *to[ATTRIBUTE_COUNT];
    const uint32_t *sources;
} gathering;

static inline void gather_array(char *to, const char *from, const uint32_t *sources, size_t first,
                                size_t end, size_t size) {
    for (size_t vertex = first; vertex < end; vertex++)
        memcpy(to + vertex * size, from + sources[vertex] * size, size);
}

static void gather_range(void *shared, size_t first, size_t end) {
    const gathering *work = shared;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        const char *from = array_of(work->from, i);
        /* A size that the compiler knows is copied with no call. */
        if (from && size_of(work->from, i) == sizeof(float[3]))
            gather_array(work->to[i], from, work->sources, first, end, sizeof(float[3]));
        else if (from)
            gather_array(work->to[i], from, work->sources, first, end, size_of(work->from, i));
    }
}

bool vertices_gather(mesh *triangles, const uint32_t *sources, uint32_t count,
                     veneer_error *error) {
    gathering work = {.from = triangles, .sources = sources};
    bool ready = true;
    for (int i = 0; ready && i < ATTRIBUTE_COUNT; i++)
        if (array_of(triangles, i))
            ready = (work.to[i] = memory_try(count, size_of(triangles, i), error)) != NULL;
    if (ready) {
        mesh_for_ranges(count, gather_range, &work);
        triangles->vertex_count = count;
    }
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        free(ready ? array_of(triangles, i) : work.to[i]);
        if (ready)
            set_array(triangles, i, work.to[i]);
    }
    return ready;
}

bool vertices_reserve(mesh *triangles, size_t more, veneer_error *error) {
    size_t count = triangles->vertex_count + more;
    for (int i = 0; more && i < ATTRIBUTE_COUNT; i++) {
        if (!array_of(triangles, i))
            continue;
        void *grown = reallocarray(array_of(triangles, i), count, size_of(triangles, i));
        if (!grown)
            return fail_system(error, "out of memory for %zu vertices", count);
        set_array(triangles, i, grown);
    }
    return true;
}

uint32_t vertices_append(mesh *triangles, uint32_t source) {
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        char *array = array_of(triangles, i);
        size_t size = size_of(triangles, i);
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

bool mesh_select(mesh *triangles, const bool *marks, bool kept, veneer_error *error) {
    size_t count = 0;
    for (size_t i = 0; i < triangles->index_count / 3; i++) {
        if (marks[i] != kept)
            continue;
        if (triangles->quads)
            triangles->quads[count] = triangles->quads[i] && marks[i + 1] == kept;
        memmove(triangles->indices + 3 * count++, triangles->indices + 3 * i, sizeof(uint32_t[3]));
    }
    triangles->index_count = (uint32_t)(3 * count);
    return vertices_compact(triangles, error);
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

/* A counting sort. */
void vertices_list_fans(const mesh *triangles, const uint32_t *twins, uint32_t *starts,
                        uint32_t *corners) {
    for (uint32_t corner = 0; corner < triangles->index_count; corner++)
        starts[twins[triangles->indices[corner]]]++;
    for (size_t vertex = 0; vertex < triangles->vertex_count; vertex++)
        starts[vertex + 1] += starts[vertex];
    for (uint32_t corner = triangles->index_count; corner-- > 0;)
        corners[--starts[twins[triangles->indices[corner]]]] = corner;
}
