#include "material/texels.h"

#include "base/limits.h"
#include "base/memory.h"

#include <string.h>

static bool check(const veneer_texels *given, veneer_error *error) {
    if (!given || given->size < sizeof *given)
        return fail(error, "`size` must be sizeof(veneer_texels)");
    if (!given->bytes == !given->floats)
        return fail(error, "expected either `bytes` or `floats`");
    if (given->channels < 1 || given->channels > 4)
        return fail(error, "expected 1 to 4 `channels`, found %u", given->channels);
    if (given->flags & VENEER_TEXELS_SRGB && (given->floats || given->channels < 3))
        return fail(error, "VENEER_TEXELS_SRGB is for `bytes` of 3 or 4 channels");
    if (given->width > LIMIT_IMAGE_SIDE || given->height > LIMIT_IMAGE_SIDE ||
        given->depth > LIMIT_IMAGE_SIDE)
        return fail(error, "a side is over the limit of %d", LIMIT_IMAGE_SIDE);
    return true;
}

bool texels_keep(kept_texels *kept, const veneer_texels *given, veneer_error *error) {
    if (!check(given, error))
        return false;
    veneer_texels shape = *given;
    shape.width += !shape.width;
    shape.height += !shape.height;
    shape.depth += !shape.depth;
    size_t size = (size_t)shape.width * shape.height * shape.depth * shape.channels *
                  (shape.floats ? sizeof(float) : 1);
    if (size > LIMIT_FILE_BYTES)
        return fail(error, "its size is over the limit of %zu GiB", LIMIT_FILE_BYTES >> 30);
    if (size != kept->size) {
        void *room = memory_try(size, 1, error);
        if (!room)
            return false;
        free(kept->data);
        kept->data = room;
        kept->size = size;
    }
    memcpy(kept->data, shape.floats ? (const void *)shape.floats : shape.bytes, size);
    shape.bytes = shape.bytes ? kept->data : NULL;
    shape.floats = shape.floats ? kept->data : NULL;
    kept->shape = shape;
    kept->version++;
    return true;
}
