/* The two uniform blocks of shaders/host/frame.glsl. */
#pragma once

#include "render/renderer.h"

/* VnView. A buffer may hold an array of them. */
typedef struct view_block {
    _Alignas(GPU_BLOCK_ALIGNMENT) float clip_from_world[16];
    float view_from_world[16], view_from_clip[16];
    float eye[3], perspective;
    float size[2], half_extent[2];
} view_block;

view_block view_block_of(const projection *seen);
void view_block_bind(const gpu_buffer *blocks, size_t index);

/* Writes the frame's block and the camera's for the current set, and binds the frame's. */
bool uniform_blocks_send(const frame *current, veneer_error *error);
