/* Views of the scene from the sky: small orthographic shadow maps, with more of them where the
 * environment is bright. Shaders look a point up in one group of them at a time, through
 * shaders/host/sky_views.glsl.
 *
 * An ordinary set of samples has four groups. A set that refines has one, of new directions and in
 * more detail. */
#pragma once

#include "render/renderer.h"

enum { SKY_GROUP_VIEWS = 16, SKY_GROUPS = 4, SKY_COLUMNS = 4 };

/* The mean radiance of the environment and the ambient light together. */
void sky_views_mean_radiance(const frame *current, float mean[3]);
/* The first group of the current set. */
void sky_views_plan_first_group(const frame *current, light_view views[SKY_GROUP_VIEWS]);

/* Makes the atlas hold the views of a set, and draws those that it does not hold already. */
bool sky_views_draw(const frame *current, uint32_t set, veneer_error *error);
gpu_texture sky_views_atlas(const frame *current);
/* Binds the uniform block for some of those groups, and the atlas for materials' programs. */
void sky_views_bind(const frame *current, int first_group, int group_count);
