/* Stands in for bake/rays.c in a build without Embree. No scene can be made, so none is traced. */
#include "bake/rays.h"

#include "base/features.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

ray_scene *ray_scene_create(const part_list *list, veneer_error *error) {
    feature_require("baking", error);
    return NULL;
}

void ray_scene_free(ray_scene *scene) {
}

void rays_trace(const ray_scene *scene, const ray *rays, size_t count, bool coherent,
                ray_hit *hits) {
    abort();
}

size_t rays_count_blocked(const ray_scene *scene, const ray *rays, size_t count) {
    abort();
}

/* NOLINTEND(misc-unused-parameters) */
