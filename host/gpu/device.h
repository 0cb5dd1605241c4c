/* The GL context as a whole. All of gpu/ needs it current. */
#pragma once

#include "base/error.h"

/* Loads GL's functions and checks the version. */
bool gpu_start(veneer_gl_function (*get_function)(const char *name), veneer_error *error);
const char *gpu_renderer_name(void);
/* Whether it draws on the processor, as llvmpipe does. */
bool gpu_is_software(void);
/* The most that one uniform block holds, and that one storage block holds. */
size_t gpu_uniform_block_bytes(void);
size_t gpu_storage_block_bytes(void);
void gpu_finish(void);
/* Starts what is queued, without waiting for it. */
void gpu_flush(void);

/* The first of GL's pending errors, or 0. The rest are dropped. */
unsigned gpu_take_error(void);
/* Fails if GL has reported an error since gpu_enter. `what` says what was being made. */
bool gpu_check(const char *what, veneer_error *error);
