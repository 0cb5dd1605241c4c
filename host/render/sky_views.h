/* Views of the scene from the sky, more of them where the environment is bright. Shaders look a
 * point up in a run of them at a time, through shaders/host/sky_views.glsl. */
#pragma once

#include "render/renderer.h"

enum { SKY_RUN_VIEWS = 16, SKY_RUNS = 4 };

/* The first run that sky_views_draw is about to draw. */
void sky_views_foresee(const frame *current, light_view views[SKY_RUN_VIEWS]);
/* Draws those that are out of date. While refining, it is one run of new directions for each set,
 * in more detail. */
bool sky_views_draw(const frame *current, veneer_error *error);
void sky_views_bind(const frame *current, int run);
