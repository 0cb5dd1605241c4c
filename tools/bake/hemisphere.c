#include "bake/hemisphere.h"

#include <assert.h>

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

/* By the R2 sequence, so that neighbouring texels fill each other's gaps. */
double fan_turns_of_texel(int x, int y) {
    double turns = x * 0.7548776662 + y * 0.5698402910;
    return turns - (int)turns;
}

ray_fan fan_create(const hemisphere *all, int first, int stride, double turns, double length) {
    float radians = (float)(2 * M_PI * turns);
    return (ray_fan){all, first, stride, {cosf(radians), sinf(radians), 0}, length};
}

static int fan_size(ray_fan fan) {
    return fan.all->count / fan.stride;
}

/* Where a fan starts, and its axes. */
typedef struct fan_frame {
    vector origin, right, ahead, up;
    vector face; /* the normal of the triangle, on the fan's side */
} fan_frame;

/* On the front (1) or the back (-1) of the point. */
static fan_frame frame_of(const projection *rig, const high_point *point, ray_fan fan,
                          double side) {
    vector up = vector_scale(point->normal, side);
    vector face = vector_unit(part_face_normal(point->hit.part, point->hit.triangle));
    face = vector_scale(face, point->hit.front || !rig->finds_distance ? side : -side);
    vector first =
        vector_unit(vector_cross(up, fabs(up.x) < 0.7 ? (vector){1, 0, 0} : (vector){0, 1, 0}));
    vector right = vector_add(vector_scale(first, fan.turn.x), vector_cross(up, first), fan.turn.y);
    return (fan_frame){vector_add(point->position, face, rig->pair.tolerance), right,
                       vector_cross(up, right), up, face};
}

static inline ray fan_ray(const fan_frame *axes, const ray_fan *fan, int number) {
    vector local = fan->all->directions[fan->first + number * fan->stride];
    vector direction = vector_add(vector_scale(axes->right, local.x), axes->ahead, local.y);
    direction = vector_add(direction, axes->up, local.z);
    /* A smooth normal tips some rays under the face itself, which would show as facets. */
    double sunk = vector_dot(direction, axes->face);
    direction = sunk < 0 ? vector_add(direction, axes->face, -2 * sunk) : direction;
    return (ray){axes->origin, direction, fan->length};
}

bool fan_is_on_floater(const high_point *point) {
    return part_has_mark(point->hit.part, point->hit.triangle, MARK_FLOATS);
}

/* Each direction is traced for all the points in turn, so that their rays run side by side. */
void fans_find_openness(const projection *rig, const high_point *const *points, size_t count,
                        ray_fan fan, fan_view *found) {
    assert(count > 0 && count <= FANS_AT_ONCE);
    /* The mean of cosine-weighted unit vectors is this long. */
    const double mean_length = 2.0 / 3, share = 1.0 / fan_size(fan);
    fan_frame frames[FANS_AT_ONCE];
    for (size_t i = 0; i < count; i++) {
        frames[i] = frame_of(rig, points[i], fan, 1);
        found[i] = (fan_view){.share = 1};
    }
    const int batch = RAY_BATCH / (int)count;
    for (int start = 0; start < fan_size(fan); start += batch) {
        ray rays[RAY_BATCH];
        bool blocked[RAY_BATCH];
        size_t total = 0;
        for (int number = start; number < start + batch && number < fan_size(fan); number++)
            for (size_t i = 0; i < count; i++)
                rays[total++] = fan_ray(&frames[i], &fan, number);
        rays_test_blocked(rig->pair.high_scene, rays, total, count > 1,
                          fan_is_on_floater(points[0]), blocked);
        for (size_t i = 0; i < total; i++) {
            if (!blocked[i])
                continue;
            fan_view *own = &found[i % count];
            own->share -= share;
            own->bend = vector_add(own->bend, rays[i].direction, -share / mean_length);
        }
    }
}

double fan_thickness(const projection *rig, const high_point *point, ray_fan fan) {
    ray rays[RAY_BATCH];
    ray_hit hits[RAY_BATCH];
    const fan_frame axes = frame_of(rig, point, fan, -1);
    double sum = 0;
    for (int start = 0; start < fan_size(fan); start += RAY_BATCH) {
        size_t count = 0;
        for (int number = start; number < fan_size(fan) && count < RAY_BATCH; number++)
            rays[count++] = fan_ray(&axes, &fan, number);
        rays_trace(rig->pair.high_scene, point->hit.part->group, rays, count, false, hits);
        for (size_t i = 0; i < count; i++)
            sum += hits[i].part ? hits[i].distance / fan.length : 1;
    }
    return sum / fan_size(fan);
}
