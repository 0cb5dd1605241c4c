/* MikkTSpace cuts a quad along its shorter diagonal in UV space, whichever way it is drawn. So
 * quads are cut that way for the generator, and back afterwards. */
#include "base/memory.h"
#include "mesh/generators.h"

/* In floats, so that ties fall as they do in the reference. */
static float square_distance(const float *a, const float *b, int width) {
    float sum = 0;
    for (int i = 0; i < width; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

static bool is_other_diagonal_shorter(const mesh *triangles, int uv_set, const uint32_t quad[4]) {
    float(*uvs)[2] = triangles->uvs[uv_set], (*at)[3] = triangles->positions;
    float own = square_distance(uvs[quad[0]], uvs[quad[2]], 2);
    float other = square_distance(uvs[quad[1]], uvs[quad[3]], 2);
    if (own != other)
        return other < own;
    return square_distance(at[quad[1]], at[quad[3]], 3) <
           square_distance(at[quad[0]], at[quad[2]], 3);
}

/* The ends of the diagonal come from a half that has an area, since the other got no tangents. */
static void read_quad(const mesh *triangles, const uint32_t halves[6], uint32_t quad[4]) {
    bool second = is_collapsed(triangles, halves);
    quad[0] = halves[second ? 3 : 0];
    quad[1] = halves[1];
    quad[2] = halves[second ? 4 : 2];
    quad[3] = halves[5];
}

static void write_quad(const uint32_t quad[4], int first, uint32_t halves[6]) {
    for (int i = 0; i < 6; i++)
        halves[i] = quad[(first + quad_corner(i)) % 4];
}

bool tangents_on_quads(mesh *triangles, int uv_set, veneer_error *error) {
    size_t count = triangles->index_count / 3;
    bool *recut = memory_try(count, sizeof *recut, error);
    if (!recut)
        return false;
    uint32_t quad[4];
    for (size_t i = 0; i < count; i++) {
        if (!triangles->quads[i])
            continue;
        read_quad(triangles, triangles->indices + 3 * i, quad);
        recut[i] = is_other_diagonal_shorter(triangles, uv_set, quad);
        if (recut[i])
            write_quad(quad, 1, triangles->indices + 3 * i);
    }
    bool done = tangents_mikktspace(triangles, uv_set, error);
    for (size_t i = 0; i < count; i++) {
        if (!triangles->quads[i])
            continue;
        read_quad(triangles, triangles->indices + 3 * i, quad);
        write_quad(quad, recut[i] ? 3 : 0, triangles->indices + 3 * i);
    }
    free(recut);
    return done;
}
