/* Tracing rays with Embree, which is loaded at first use so that other commands never wait for it.
 * A scene may be traced from any number of threads. */
#pragma once

#include "bake/parts.h"

enum { RAY_BATCH = 64 };

typedef struct ray_scene ray_scene;

typedef struct ray {
    vector origin, direction; /* the direction has unit length */
    double length;
    uint32_t group;
} ray;

typedef struct ray_hit {
    const placed_part *part; /* NULL if nothing was hit, and then the rest is unset */
    uint32_t triangle;
    double weights[3]; /* of its corners */
    double distance;
    vector face_normal; /* to its front, of any length */
} ray_hit;

/* The parts must outlive it. */
ray_scene *ray_scene_create(const part_list *list, veneer_error *error);
void ray_scene_free(ray_scene *scene);

/* Each takes up to RAY_BATCH rays. `coherent` says that they run side by side. */
void rays_trace(const ray_scene *scene, const ray *rays, size_t count, bool coherent,
                ray_hit *hits);
size_t rays_count_blocked(const ray_scene *scene, const ray *rays, size_t count);

static inline ray_hit ray_trace(const ray_scene *scene, ray single) {
    ray_hit hit;
    rays_trace(scene, &single, 1, false, &hit);
    return hit;
}

static inline bool hit_faces(const ray_hit *hit, vector direction) {
    return hit->part && vector_dot(hit->face_normal, direction) > 0;
}
