/* Buffers. */
#pragma once

#include "base/error.h"

/* Zero is none. */
typedef struct gpu_buffer {
    unsigned name;
    size_t size;
} gpu_buffer;

enum { GPU_BLOCK_ALIGNMENT = 256 };

typedef enum gpu_usage { GPU_RARELY_WRITTEN, GPU_OFTEN_WRITTEN, GPU_READ_BACK } gpu_usage;

/* Makes the buffer at least `size` bytes. If it has to grow, its contents are lost. */
bool gpu_buffer_reserve(gpu_buffer *buffer, size_t size, gpu_usage usage, const char *label,
                        veneer_error *error);
void gpu_buffer_write(const gpu_buffer *buffer, size_t offset, const void *bytes, size_t size);
/* Both, for a buffer that is often written whole. */
bool gpu_buffer_replace(gpu_buffer *buffer, const void *bytes, size_t size, const char *label,
                        veneer_error *error);
void gpu_buffer_read(const gpu_buffer *buffer, size_t offset, void *bytes, size_t size);
void gpu_buffer_copy(const gpu_buffer *to, size_t offset, const gpu_buffer *from,
                     size_t from_offset, size_t size);
void gpu_buffer_clear(const gpu_buffer *buffer);
void gpu_buffer_clear_part(const gpu_buffer *buffer, size_t offset, size_t size);
/* After shaders have written to one, and before it is read or cleared. */
void gpu_buffer_await_shaders(void);
void gpu_buffer_destroy(gpu_buffer *buffer);

void gpu_buffer_bind_uniforms(const gpu_buffer *buffer, int binding);
/* `offset` is a multiple of GPU_BLOCK_ALIGNMENT. */
void gpu_buffer_bind_uniform_range(const gpu_buffer *buffer, int binding, size_t offset,
                                   size_t size);
void gpu_buffer_bind_storage(const gpu_buffer *buffer, int binding);
/* `offset` is a multiple of GPU_BLOCK_ALIGNMENT. */
void gpu_buffer_bind_storage_range(const gpu_buffer *buffer, int binding, size_t offset,
                                   size_t size);
