/* Tracing rays with Embree, which is loaded at first use so that other commands never wait for it.
 * A scene may be traced from any number of threads.
 *
 * Each query has a `group` (see parts.h), and sees only that group's parts and those of no group.
 */
#pragma once

#include "bake/parts.h"

/* The most rays that one call takes. */
enum { RAY_BATCH = 64 };

typedef struct ray_scene ray_scene;

typedef struct ray {
    vector origin, direction; /* the direction has unit length */
    double length;
} ray;

typedef struct ray_hit {
    const placed_part *part; /* NULL if nothing was hit, and then the rest is unset */
    uint32_t triangle;
    bool front;       /* the ray met the triangle's front */
    float weights[3]; /* of the triangle's corners */
    float distance;
} ray_hit;

/* The parts must outlive the scene. */
ray_scene *ray_scene_create(const part_list *list, veneer_error *error);
/* Call this before any query of GROUP_ANY. Parts in groups are kept apart until then, so that they
 * cost each other nothing even where they coincide. */
bool ray_scene_join_groups(ray_scene *scene, veneer_error *error);
void ray_scene_free(ray_scene *scene);

/* Finds the first face on each ray. `coherent` says that the rays run side by side. */
void rays_trace(const ray_scene *scene, uint32_t group, const ray *rays, size_t count,
                bool coherent, ray_hit *hits);

static inline ray_hit ray_trace(const ray_scene *scene, uint32_t group, ray single) {
    ray_hit hit;
    rays_trace(scene, group, &single, 1, false, &hit);
    return hit;
}

/* Finds whether anything of any group lies on each ray. Triangles with MARK_FLOATS count only if
 * `floaters_block`. */
void rays_test_blocked(const ray_scene *scene, const ray *rays, size_t count, bool coherent,
                       bool floaters_block, bool *blocked);

enum { MOST_CROSSINGS = 12 };

/* The faces that one ray passes through, in no order. */
typedef struct ray_crossings {
    /* Set by the caller, as distances along the ray. The ray ends at the first front face beyond
     * `stop`. If there are too many faces, those nearest to `stop` are kept. */
    float stop;
    uint32_t count; /* the caller sets it to zero */
    ray_hit hits[MOST_CROSSINGS];
} ray_crossings;

/* For rays that run side by side. Some faces beyond a ray's end may be listed too. */
void rays_cross(const ray_scene *scene, uint32_t group, const ray *rays, size_t count,
                ray_crossings *crossings);

typedef struct nearest_query {
    vector point;
    double radius;
    /* Of faces whose distances differ by less than `tolerance`, the one that faces most nearly
     * along this unit vector is taken. */
    vector facing;
    double tolerance;
} nearest_query;

typedef struct nearest_point {
    const placed_part *part; /* NULL if nothing lies within the radius */
    uint32_t triangle;
    vector position, face_normal; /* the normal has unit length */
    double distance;
} nearest_point;

nearest_point ray_scene_nearest(const ray_scene *scene, uint32_t group, nearest_query query);
