/* Keeping the embedding program's GL state. All of gpu/ runs between these two calls. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* gpu/ binds no more than these. */
enum { GPU_TEXTURE_UNITS = 43, GPU_BUFFER_BINDINGS = 7, GPU_DRAW_BUFFERS = 8 };

enum { GPU_IMAGE_UNITS = 3, GPU_TEXTURE_TARGETS = 11 };

typedef struct gpu_saved {
    unsigned pending_error;
    uint64_t switches;
    uint32_t scissors;
    bool blends[GPU_DRAW_BUFFERS];
    int values[64];
    int polygon_mode[2];
    float viewport[4], offset[2], line_width;
    double depth_range[2];
    unsigned char color_masks[GPU_DRAW_BUFFERS][4];
    unsigned textures[GPU_TEXTURE_UNITS][GPU_TEXTURE_TARGETS], samplers[GPU_TEXTURE_UNITS];
    int64_t buffers[2][GPU_BUFFER_BINDINGS][3]; /* uniform, then storage: name, start and size */
    int images[GPU_IMAGE_UNITS][6];             /* the arguments of glBindImageTexture */
    bool feedback_paused;
} gpu_saved;

/* Saves the state that gpu/ changes or depends on, and sets what it depends on. */
void gpu_enter(gpu_saved *saved);
void gpu_leave(const gpu_saved *saved);
