#include "bake/hemisphere.h"

/* A Fibonacci lattice on the unit disc, lifted (Malley's method). */
hemisphere hemisphere_create(int count) {
    hemisphere made = {memory_take((size_t)count, sizeof(vector)), count};
    for (int i = 0; i < count; i++) {
        double square = (i + 0.5) / count, angle = i * M_PI * (3 - sqrt(5));
        made.directions[i] =
            (vector){sqrt(square) * cos(angle), sqrt(square) * sin(angle), sqrt(1 - square)};
    }
    return made;
}

static int fan_size(ray_fan fan) {
    return fan.all->count / fan.stride;
}

/* Fills up to RAY_BATCH rays of the fan from `start`, on the front (1) or the back (-1). */
static size_t aim(const projection *rig, const high_point *point, ray_fan fan, int start,
                  double side, ray *rays) {
    vector up = vector_scale(point->normal, side);
    vector face = vector_unit(part_face_normal(point->hit.part, point->hit.triangle));
    face = vector_scale(face, point->hit.front || !rig->finds_distance ? side : -side);
    vector first =
        vector_unit(vector_cross(up, fabs(up.x) < 0.7 ? (vector){1, 0, 0} : (vector){0, 1, 0}));
    vector right = vector_add(vector_scale(first, fan.turn.x), vector_cross(up, first), fan.turn.y);
    vector ahead = vector_cross(up, right);
    vector origin = vector_add(point->position, face, rig->pair.tolerance);
    size_t count = 0;
    for (int i = start, size = fan_size(fan); i < size && count < RAY_BATCH; i++) {
        vector local = fan.all->directions[fan.first + i * fan.stride];
        vector direction = vector_add(vector_scale(right, local.x), ahead, local.y);
        direction = vector_add(direction, up, local.z);
        /* A smooth normal tips some rays under the face itself, which would show as facets. */
        double sunk = vector_dot(direction, face);
        direction = sunk < 0 ? vector_add(direction, face, -2 * sunk) : direction;
        rays[count++] = (ray){origin, direction, fan.length};
    }
    return count;
}

double fan_openness(const projection *rig, const high_point *point, ray_fan fan, vector *bend) {
    /* The mean of cosine-weighted unit vectors is this long. */
    const double mean_length = 2.0 / 3;
    bool on_floater = part_has_mark(point->hit.part, point->hit.triangle, MARK_FLOATS);
    ray rays[RAY_BATCH];
    bool blocked[RAY_BATCH];
    int open = fan_size(fan);
    vector lost = {0};
    for (int start = 0; start < fan_size(fan); start += RAY_BATCH) {
        size_t count = aim(rig, point, fan, start, 1, rays);
        rays_test_blocked(rig->pair.high_scene, rays, count, on_floater, blocked);
        for (size_t i = 0; i < count; i++) {
            open -= blocked[i];
            lost = vector_add(lost, rays[i].direction, blocked[i]);
        }
    }
    *bend = vector_scale(lost, -1 / (mean_length * fan_size(fan)));
    return (double)open / fan_size(fan);
}

double fan_thickness(const projection *rig, const high_point *point, ray_fan fan) {
    ray rays[RAY_BATCH];
    ray_hit hits[RAY_BATCH];
    double sum = 0;
    for (int start = 0; start < fan_size(fan); start += RAY_BATCH) {
        size_t count = aim(rig, point, fan, start, -1, rays);
        rays_trace(rig->pair.high_scene, point->hit.part->group, rays, count, false, hits);
        for (size_t i = 0; i < count; i++)
            sum += hits[i].part ? hits[i].distance / fan.length : 1;
    }
    return sum / fan_size(fan);
}
