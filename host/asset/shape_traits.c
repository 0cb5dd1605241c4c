#include "asset/shape_traits.h"

/* Directions are counted in cells of about two degrees, on an octahedron seen from above and below.
 */
enum { HALF_SIDE = 32, SIDE = 2 * HALF_SIDE + 1 };

/* The flat part must be this much of the whole area. A square of its area must be this much of the
 * mesh's length, which rules out small parts that lie far apart. */
static const float LEAST_SHARE = 0.04f, LEAST_SIDE = 0.08f;

/* A closed mesh has holes of less than this share of its area. */
static const double MAX_OPEN_SHARE = 0.005;
/* Its mean thickness is at least this share of its length. */
static const double LEAST_THICKNESS = 1e-5;

/* Its length is twice the triangle's area. */
static void find_normal(const geometry *packed, const uint32_t corners[3], vec3 normal) {
    vec3 edges[2];
    for (int i = 0; i < 2; i++)
        glm_vec3_sub(packed->vertices[corners[i + 1]].position,
                     packed->vertices[corners[0]].position, edges[i]);
    glm_vec3_cross(edges[0], edges[1], normal);
}

static bool find_flat_side(const geometry *packed) {
    float(*areas)[SIDE][SIDE] = memory_take(2, sizeof *areas), largest = FLT_MIN, total = FLT_MIN;
    for (const uint32_t *corners = packed->indices; corners < packed->indices + packed->index_count;
         corners += 3) {
        vec3 normal;
        find_normal(packed, corners, normal);
        float area = glm_vec3_norm(normal), sum = glm_vec3_norm_one(normal);
        if (!isnormal(area))
            continue;
        float *cell =
            &areas[normal[2] < -0.01f * sum][lrintf(normal[1] / sum * HALF_SIDE) + HALF_SIDE]
                  [lrintf(normal[0] / sum * HALF_SIDE) + HALF_SIDE];
        largest = fmaxf(largest, *cell += area);
        total += area;
    }
    free(areas);
    return largest >= LEAST_SHARE * total &&
           sqrtf(largest / 2) >= LEAST_SIDE * box_longest_side(&packed->bounds);
}

bool geometry_has_flat_side(geometry *packed) {
    if (!packed->knows_flatness)
        packed->has_flat_side = find_flat_side(packed);
    packed->knows_flatness = true;
    return packed->has_flat_side;
}

/* The normals of a closed surface cancel, and the divergence theorem gives its volume. */
static bool find_closed(const geometry *packed) {
    double opening[3] = {0}, area = 0, volume = 0;
    vec3 centre;
    box_centre(&packed->bounds, centre);
    for (const uint32_t *corners = packed->indices; corners < packed->indices + packed->index_count;
         corners += 3) {
        vec3 normal, outward;
        find_normal(packed, corners, normal);
        glm_vec3_sub(packed->vertices[corners[0]].position, centre, outward);
        for (int i = 0; i < 3; i++)
            opening[i] += normal[i] / 2.0;
        area += glm_vec3_norm(normal) / 2.0;
        volume += glm_vec3_dot(normal, outward) / 6.0;
    }
    return hypot(hypot(opening[0], opening[1]), opening[2]) < MAX_OPEN_SHARE * area &&
           2 * volume > LEAST_THICKNESS * box_longest_side(&packed->bounds) * area;
}

bool geometry_is_closed(geometry *packed) {
    if (!packed->knows_closedness)
        packed->is_closed = find_closed(packed);
    packed->knows_closedness = true;
    return packed->is_closed;
}
