#include "gpu/buffer.h"

#include "gpu/device.h"

#include <assert.h>
#include <glad/gl.h>

enum { SMALLEST_BYTES = 64 };

bool gpu_buffer_reserve(gpu_buffer *buffer, size_t size, gpu_usage usage, const char *label,
                        veneer_error *error) {
    if (buffer->name && buffer->size >= size)
        return true;
    if (!buffer->name)
        glCreateBuffers(1, &buffer->name);
    size = size < SMALLEST_BYTES ? SMALLEST_BYTES : size;
    glNamedBufferData(buffer->name, (GLsizeiptr)size, NULL,
                      usage == GPU_OFTEN_WRITTEN ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW);
    bool made = gpu_check(label, error);
    buffer->size = made ? size : 0;
    return made;
}

void gpu_buffer_write(const gpu_buffer *buffer, size_t offset, const void *bytes, size_t size) {
    assert(offset + size <= buffer->size);
    if (size)
        glNamedBufferSubData(buffer->name, (GLintptr)offset, (GLsizeiptr)size, bytes);
}

bool gpu_buffer_replace(gpu_buffer *buffer, const void *bytes, size_t size, const char *label,
                        veneer_error *error) {
    if (!gpu_buffer_reserve(buffer, size, GPU_OFTEN_WRITTEN, label, error))
        return false;
    gpu_buffer_write(buffer, 0, bytes, size);
    return true;
}

void gpu_buffer_read(const gpu_buffer *buffer, size_t offset, void *bytes, size_t size) {
    assert(offset + size <= buffer->size);
    if (size)
        glGetNamedBufferSubData(buffer->name, (GLintptr)offset, (GLsizeiptr)size, bytes);
}

void gpu_buffer_clear(const gpu_buffer *buffer) {
    glClearNamedBufferData(buffer->name, GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

void gpu_buffer_await_shaders(void) {
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                    GL_SHADER_STORAGE_BARRIER_BIT);
}

void gpu_buffer_destroy(gpu_buffer *buffer) {
    if (buffer->name)
        glDeleteBuffers(1, &buffer->name);
    *buffer = (gpu_buffer){0};
}

void gpu_buffer_bind_uniforms(const gpu_buffer *buffer, int binding) {
    glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)binding, buffer->name);
}

void gpu_buffer_bind_uniform_range(const gpu_buffer *buffer, int binding, size_t offset,
                                   size_t size) {
    glBindBufferRange(GL_UNIFORM_BUFFER, (GLuint)binding, buffer->name, (GLintptr)offset,
                      (GLsizeiptr)size);
}

void gpu_buffer_bind_storage(const gpu_buffer *buffer, int binding) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, (GLuint)binding, buffer->name);
}
