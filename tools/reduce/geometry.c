#include "reduce/geometry.h"

#include "base/parallel.h"

enum { RANGE_LENGTH = 1024 };

typedef struct ranges {
    size_t count;
    void (*job)(void *shared, size_t first, size_t end);
    void *shared;
} ranges;

double triangle_roundness(vector a, vector b, vector c) {
    vector ab = vector_minus(b, a), bc = vector_minus(c, b), ca = vector_minus(a, c);
    double squares = vector_dot(ab, ab) + vector_dot(bc, bc) + vector_dot(ca, ca);
    return squares > 0 ? 2 * sqrt(3) * vector_length(vector_cross(ab, bc)) / squares : 0;
}

double mesh_area(const mesh *shape) {
    double area = 0;
    for (uint32_t triangle = 0; triangle < shape->index_count / 3; triangle++)
        area += vector_length(triangle_area_vector(shape, triangle));
    return area;
}

void mesh_sweep(mesh *shape) {
    uint32_t count = 0;
    for (uint32_t first = 0; first < shape->index_count; first += 3) {
        if (triangle_is_removed(shape, first / 3))
            continue;
        memmove(shape->indices + count, shape->indices + first, sizeof(uint32_t[3]));
        count += 3;
    }
    shape->index_count = count;
}

static void run_range(void *shared, size_t index) {
    const ranges *all = shared;
    size_t first = index * RANGE_LENGTH;
    all->job(all->shared, first,
             all->count - first < RANGE_LENGTH ? all->count : first + RANGE_LENGTH);
}

void for_short_ranges(size_t count, void (*job)(void *shared, size_t first, size_t end),
                      void *shared) {
    parallel_for((count + RANGE_LENGTH - 1) / RANGE_LENGTH, run_range,
                 &(ranges){count, job, shared});
}

bool fans_create(const mesh *shape, vertex_fans *made, veneer_error *error) {
    *made = (vertex_fans){memory_try((size_t)shape->vertex_count + 2, sizeof(uint32_t), error),
                          memory_try(shape->index_count, sizeof(uint32_t), error)};
    if (!made->starts || !made->corners)
        return false;
    fans_update(shape, made);
    return true;
}

/* A counting sort. The counts begin two places late, and filling moves each back by one. */
void fans_update(const mesh *shape, vertex_fans *fans) {
    memset(fans->starts, 0, ((size_t)shape->vertex_count + 2) * sizeof *fans->starts);
    for (uint32_t corner = 0; corner < shape->index_count; corner++)
        fans->starts[shape->indices[corner] + 2]++;
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++)
        fans->starts[vertex + 2] += fans->starts[vertex + 1];
    for (uint32_t corner = 0; corner < shape->index_count; corner++)
        fans->corners[fans->starts[shape->indices[corner] + 1]++] = corner;
}

void fans_free(vertex_fans *fans) {
    free(fans->starts);
    free(fans->corners);
}
