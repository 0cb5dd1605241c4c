/* Drawing one frame into the renderer's own targets. All of it runs after renderer_enter. */
#pragma once

#include "render/scene.h"

typedef struct frame_state {
    veneer_scene *scene;
    const veneer_frame *wanted;
    projection seen;
    variant_key key; /* but for `extras`, which is each draw's */
} frame_state;

/* Uploads what the scene needs for any frame. */
bool frame_prepare(veneer_scene *scene, veneer_error *error);
/* The key of a frame's programs. */
variant_key frame_variant(const veneer_scene *scene, const veneer_frame *wanted);
/* Returns the target, of one sample, that holds the finished pixels. */
const gpu_target *frame_draw(veneer_scene *scene, const veneer_frame *wanted, veneer_error *error);

/* passes.c. Each draws into the bound target. */
bool pass_objects(const frame_state *frame, uint32_t first_draw, uint32_t draw_end,
                  veneer_error *error);
bool pass_background(const frame_state *frame, veneer_error *error);
/* Tangent frames and the selection. */
bool pass_lines(const frame_state *frame, veneer_error *error);
/* Tone maps and averages linear samples over a backdrop. */
bool pass_develop(const frame_state *frame, const gpu_target *light, const float backdrop[4],
                  veneer_error *error);
