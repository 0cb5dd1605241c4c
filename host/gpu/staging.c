#include "gpu/staging.h"

#include "base/parallel.h"
#include "gpu/device.h"

#include <assert.h>
#include <glad/gl.h>

enum { WHOLE_BYTES = 2 * GPU_LARGEST_PIECE, ALIGNMENT = 64 };

static bool create(gpu_staging *staging, const char *label, veneer_error *error) {
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glCreateBuffers(1, &staging->buffer.name);
    glNamedBufferStorage(staging->buffer.name, WHOLE_BYTES, NULL, access | GL_CLIENT_STORAGE_BIT);
    staging->bytes = glMapNamedBufferRange(staging->buffer.name, 0, WHOLE_BYTES, access);
    bool made = gpu_check(label, error);
    if (!made)
        gpu_staging_destroy(staging);
    return made;
}

static void change_halves(gpu_staging *staging) {
    GLsync earlier = staging->fence;
    staging->fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    if (earlier)
        glClientWaitSync(earlier, 0, GL_TIMEOUT_IGNORED);
    glDeleteSync(earlier);
    staging->half = !staging->half;
    staging->used = 0;
}

void *gpu_staging_take(gpu_staging *staging, size_t size, const char *label, veneer_error *error) {
    assert(size <= GPU_LARGEST_PIECE);
    if (!staging->bytes && !create(staging, label, error))
        return NULL;
    if (staging->used + size > GPU_LARGEST_PIECE)
        change_halves(staging);
    char *piece = staging->bytes + staging->half * GPU_LARGEST_PIECE + staging->used;
    staging->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return piece;
}

void gpu_staging_copy(const gpu_staging *staging, const void *piece, size_t size,
                      const gpu_buffer *to, size_t offset) {
    assert(offset + size <= to->size);
    glCopyNamedBufferSubData(staging->buffer.name, to->name, (const char *)piece - staging->bytes,
                             (GLintptr)offset, (GLsizeiptr)size);
}

bool gpu_staging_write(gpu_staging *staging, const gpu_buffer *to, const void *bytes, size_t size,
                       const char *label, veneer_error *error) {
    for (size_t done = 0, part; done < size; done += part) {
        part = size - done < GPU_LARGEST_PIECE ? size - done : GPU_LARGEST_PIECE;
        void *piece = gpu_staging_take(staging, part, label, error);
        if (!piece)
            return false;
        parallel_copy(piece, (const char *)bytes + done, part);
        gpu_staging_copy(staging, piece, part, to, done);
    }
    return true;
}

void gpu_staging_destroy(gpu_staging *staging) {
    if (staging->fence)
        glDeleteSync(staging->fence);
    gpu_buffer_destroy(&staging->buffer);
    *staging = (gpu_staging){0};
}
