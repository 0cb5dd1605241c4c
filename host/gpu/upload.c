#include "gpu/upload.h"

#include "gpu/device.h"

#include <assert.h>
#include <glad/gl.h>

bool gpu_upload_reserve(gpu_upload *upload, size_t size, const char *label, veneer_error *error) {
    if (upload->buffer.size >= size)
        return true;
    gpu_upload_destroy(upload);
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, &upload->buffer.name);
    glNamedBufferStorage(upload->buffer.name, (GLsizeiptr)size, NULL,
                         access | GL_CLIENT_STORAGE_BIT);
    upload->bytes = glMapNamedBufferRange(upload->buffer.name, 0, (GLsizeiptr)size, access);
    bool made = gpu_check(label, error);
    upload->buffer.size = made ? size : 0;
    return made;
}

void *gpu_upload_begin(gpu_upload *upload, size_t size) {
    assert(size <= upload->buffer.size);
    if (upload->used + size > upload->buffer.size) {
        glClientWaitSync(upload->fence, GL_SYNC_FLUSH_COMMANDS_BIT, GL_TIMEOUT_IGNORED);
        upload->used = 0;
    }
    return upload->bytes + upload->used;
}

void gpu_upload_end(gpu_upload *upload, size_t size, const gpu_buffer *to, size_t offset) {
    assert(offset + size <= to->size);
    glCopyNamedBufferSubData(upload->buffer.name, to->name, (GLintptr)upload->used,
                             (GLintptr)offset, (GLsizeiptr)size);
    upload->used += size;
    glDeleteSync(upload->fence);
    upload->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
}

void gpu_upload_destroy(gpu_upload *upload) {
    if (upload->fence)
        glDeleteSync(upload->fence);
    gpu_buffer_destroy(&upload->buffer);
    *upload = (gpu_upload){0};
}
