/* The GL context as a whole. All of gpu/ needs it current, between gpu_enter and gpu_leave. */
#pragma once

#include "base/error.h"

/* Loads GL's functions and checks the version. */
bool gpu_start(veneer_gl_function (*get_function)(const char *name), veneer_error *error);
const char *gpu_renderer_name(void);
/* Whether it draws on the CPU. */
bool gpu_is_software(void);
void gpu_finish(void);

/* The embedding program's state. */
typedef struct gpu_saved {
    uint32_t enabled;
    int values[32];
    int viewport[4];
    int polygon_mode[2];
    unsigned char color_mask[4];
    double depth_range[2];
} gpu_saved;

/* Saves the state that gpu/ changes or depends on, and sets what it depends on. */
void gpu_enter(gpu_saved *saved);
void gpu_leave(const gpu_saved *saved);

/* Fails if GL has reported an error since gpu_enter. `what` says what was being made. */
bool gpu_check(const char *what, veneer_error *error);
