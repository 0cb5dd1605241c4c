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
    static const GLenum usages[] = {[GPU_RARELY_WRITTEN] = GL_STATIC_DRAW,
                                    [GPU_OFTEN_WRITTEN] = GL_DYNAMIC_DRAW,
                                    [GPU_READ_BACK] = GL_DYNAMIC_READ};
    glNamedBufferData(buffer->name, (GLsizeiptr)size, NULL, usages[usage]);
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

void gpu_buffer_clear_part(const gpu_buffer *buffer, size_t offset, size_t size) {
    glClearNamedBufferSubData(buffer->name, GL_R32UI, (GLintptr)offset, (GLsizeiptr)size,
                              GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

void gpu_buffer_copy(const gpu_buffer *to, size_t offset, const gpu_buffer *from,
                     size_t from_offset, size_t size) {
    glCopyNamedBufferSubData(from->name, to->name, (GLintptr)from_offset, (GLintptr)offset,
                             (GLsizeiptr)size);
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

void gpu_buffer_bind_storage_range(const gpu_buffer *buffer, int binding, size_t offset,
                                   size_t size) {
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, (GLuint)binding, buffer->name, (GLintptr)offset,
                      (GLsizeiptr)size);
}
