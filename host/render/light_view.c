#include "render/light_view.h"

#include <cglm/cglm.h>
#include <string.h>

void light_view_axes(const float toward[3], float roll_radians, float axes[3][3]) {
    veneer_camera looking = {0};
    glm_vec3_copy((float *)toward, looking.position);
    camera_axes(&looking, axes);
    glm_vec3_rotate(axes[0], roll_radians, axes[2]);
    glm_vec3_cross(axes[2], axes[0], axes[1]);
}

/* Half the box's extent along a unit axis. */
static float half_extent_along(const box *bounds, const float axis[3]) {
    float extent = 0;
    for (int i = 0; i < 3; i++)
        extent += fabsf(axis[i]) * (bounds->high[i] - bounds->low[i]) / 2;
    return extent;
}

light_view light_view_orthographic(const float axes[3][3], const box *region, const box *whole,
                                   float border, bool square) {
    light_view made = {0};
    memcpy(made.axes, axes, sizeof made.axes);
    float half_sizes[] = {half_extent_along(region, axes[0]), half_extent_along(region, axes[1])};
    /* A flat scene seen edge-on still needs some width and depth. */
    float widest = fmaxf(fmaxf(half_sizes[0], half_sizes[1]), 1e-20f), centre[3];
    float half_depth = half_extent_along(whole, axes[2]) * 1.01f + widest * 0.05f;
    box_centre(region, made.origin);
    box_centre(whole, centre);
    glm_vec3_sub(centre, made.origin, centre);
    glm_vec3_muladds((float *)axes[2], glm_vec3_dot(centre, (float *)axes[2]) - half_depth,
                     made.origin);
    made.depth_range = 2 * half_depth;
    for (int i = 0; i < 2; i++) {
        made.size[i] = 2 * fmaxf(half_sizes[i], widest * (square ? 1 : 0.25f)) / (1 - 2 * border);
        glm_vec3_muladds((float *)axes[i], -made.size[i] / 2, made.origin);
    }
    return made;
}

projection light_view_project(const light_view *seen, int tile_size) {
    double lens[4][4] = {[0][0] = 2.0 / seen->size[0], [1][1] = 2.0 / seen->size[1]};
    if (seen->depth_range > 0) {
        lens[0][3] = lens[1][3] = -1;
        lens[2][2] = 1.0 / seen->depth_range;
        lens[3][3] = 1;
    } else {
        lens[2][3] = seen->near;
        lens[3][2] = -1;
    }
    return camera_with_lens(seen->axes, seen->origin, lens, tile_size, tile_size);
}
