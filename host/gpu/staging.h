/* Memory that any thread may fill, and that the GPU then copies from by itself. A driver's own
 * upload copies on one processor, which takes several times as long. */
#pragma once

#include "gpu/buffer.h"

enum { GPU_LARGEST_PIECE = 8 << 20 };

/* Zero is none. One half is filled while the GPU reads the other. */
typedef struct gpu_staging {
    gpu_buffer buffer;
    char *bytes;
    size_t half, used;
    void *fence; /* after the last copy from the other half */
} gpu_staging;

/* Room for a piece, which must be copied from before the next is taken. NULL after an error. */
void *gpu_staging_take(gpu_staging *staging, size_t size, const char *label, veneer_error *error);
void gpu_staging_copy(const gpu_staging *staging, const void *piece, size_t size,
                      const gpu_buffer *to, size_t offset);
/* Both, for any number of bytes, to the start of a buffer. */
bool gpu_staging_write(gpu_staging *staging, const gpu_buffer *to, const void *bytes, size_t size,
                       const char *label, veneer_error *error);
void gpu_staging_destroy(gpu_staging *staging);
