/* Transform feedback: writing the triangles of draws to buffers, in place of rasterising them. The
 * program's `xfb_` qualifiers say what each buffer gets. */
#pragma once

#include "gpu/buffer.h"

#include <stdint.h>

/* Zero is ready for use. */
typedef struct gpu_feedback {
    unsigned name, query;
    int callers; /* the feedback object that was bound before */
} gpu_feedback;

/* In bytes. Triangles that do not fit are dropped. */
typedef struct gpu_feedback_range {
    const gpu_buffer *buffer;
    size_t offset, size;
} gpu_feedback_range;

/* The program must be in use already, and stay so until the end. */
void gpu_feedback_begin(gpu_feedback *self, const gpu_feedback_range *ranges, int count);
void gpu_feedback_end(const gpu_feedback *self);
/* How many triangles were written between the last begin and end. It waits for them. */
uint32_t gpu_feedback_count(const gpu_feedback *self);
void gpu_feedback_destroy(gpu_feedback *self);
