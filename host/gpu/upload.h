/* Memory that any thread may fill, and that the GPU then copies from by itself. */
#pragma once

#include "gpu/buffer.h"

/* Zero is none. */
typedef struct gpu_upload {
    gpu_buffer buffer;
    char *bytes;
    size_t used;
    void *fence; /* after the last copy */
} gpu_upload;

/* Makes room for pieces of up to `size` bytes. */
bool gpu_upload_reserve(gpu_upload *upload, size_t size, const char *label, veneer_error *error);
/* Where to write the next piece. It may wait for the GPU to have taken earlier ones. */
void *gpu_upload_begin(gpu_upload *upload, size_t size);
void gpu_upload_end(gpu_upload *upload, size_t size, const gpu_buffer *to, size_t offset);
void gpu_upload_destroy(gpu_upload *upload);
