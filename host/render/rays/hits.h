/* Following one ray for each pixel, and finding the light that comes back along it.
 *
 * Ambient occlusion is found for the hits, and each material is run at its own. Where a ray meets a
 * mirror, a further ray first finds what that mirror shows. See-through surfaces are laid over the
 * solid ones behind them. */
#pragma once

#include "render/screen_pass.h"

/* For the targets that borrow the depth of the first lobes: it skips the pixels with no ray. */
#define ONLY_PIXELS_WITH_RAYS ((raster_state){.depth_test = VENEER_DEPTH_FARTHER})

/* How rays are followed. hits_gather gives these passes their target and the rays as inputs, after
 * the inputs that they name themselves. */
typedef struct ray_kind {
    screen_pass trace;
    screen_pass sky;      /* draws what lies behind all hits, unless it has no program */
    uint32_t mirror_flag; /* the ray_flag of the objects that send a further ray */
    bool is_averaged;     /* the caller keeps a running mean of the light */
} ray_kind;

/* Once the first bounce has its lobes, this fills its `hits` and its `light`. The alpha of that
 * light is the share of the sky that is left. `any_hit` is set if any ray meets anything. */
bool hits_gather(const frame *current, const ray_kind *kind, bool *any_hit, veneer_error *error);
