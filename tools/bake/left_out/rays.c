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

bool ray_scene_join_groups(ray_scene *scene, veneer_error *error) {
    abort();
}

void rays_trace(const ray_scene *scene, uint32_t group, const ray *rays, size_t count,
                bool coherent, ray_hit *hits) {
    abort();
}

void rays_test_blocked(const ray_scene *scene, const ray *rays, size_t count, bool coherent,
                       bool floaters_block, bool *blocked) {
    abort();
}

void rays_cross(const ray_scene *scene, uint32_t group, const ray *rays, size_t count,
                ray_crossings *crossings) {
    abort();
}

nearest_point ray_scene_nearest(const ray_scene *scene, uint32_t group, nearest_query query) {
    abort();
}

/* NOLINTEND(misc-unused-parameters) */
