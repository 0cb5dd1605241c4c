#include "gltf/meshopt.h"

#include "base/memory.h"
#include "gltf/meshopt_attributes.h"

#include <meshoptimizer.h>
#include <string.h>

typedef int (*decoder)(void *to, size_t count, size_t stride, const unsigned char *from,
                       size_t size);
typedef void (*filter)(void *values, size_t count, size_t stride);

/* The library asserts on a layout that does not suit a codec or a filter, so these check it. */
static decoder decoder_for(const mesh_packing *packing) {
    bool indices = packing->stride == 2 || packing->stride == 4;
    if (strcmp(packing->mode, "ATTRIBUTES") == 0)
        return packing->stride % 4 == 0 && packing->stride - 1 < 256 ? meshopt_decodeVertexBuffer
                                                                     : NULL;
    if (strcmp(packing->mode, "TRIANGLES") == 0)
        return indices && packing->count % 3 == 0 ? meshopt_decodeIndexBuffer : NULL;
    return strcmp(packing->mode, "INDICES") == 0 && indices ? meshopt_decodeIndexSequence : NULL;
}

static filter filter_for(const mesh_packing *packing) {
    if (strcmp(packing->filter, "COLOR") == 0)
        return packing->stride == 4 || packing->stride == 8 ? decode_color_filter : NULL;
    if (strcmp(packing->filter, "OCTAHEDRAL") == 0)
        return packing->stride == 4 || packing->stride == 8 ? meshopt_decodeFilterOct : NULL;
    if (strcmp(packing->filter, "QUATERNION") == 0)
        return packing->stride == 8 ? meshopt_decodeFilterQuat : NULL;
    return strcmp(packing->filter, "EXPONENTIAL") == 0 && packing->stride % 4 == 0
               ? meshopt_decodeFilterExp
               : NULL;
}

static bool check(const mesh_packing *packing, size_t size, veneer_error *error) {
    if (!decoder_for(packing))
        return fail(error, "there is no mode \"%s\" for %zu elements of %zu bytes", packing->mode,
                    packing->count, packing->stride);
    if (!filter_for(packing) && strcmp(packing->filter, "NONE") != 0)
        return fail(error, "there is no filter \"%s\" for elements of %zu bytes", packing->filter,
                    packing->stride);
    if (packing->count > size * MESHOPT_BEST_RATIO / packing->stride)
        return fail(error, "%zu compressed bytes cannot hold %zu elements", size, packing->count);
    return true;
}

void *mesh_unpack(const mesh_packing *packing, const void *bytes, size_t size,
                  veneer_error *error) {
    if (!check(packing, size, error))
        return NULL;
    void *values = memory_try(packing->count, packing->stride, error);
    if (!values)
        return NULL;
    decoder decode = decoder_for(packing);
    if (decode == meshopt_decodeVertexBuffer && size &&
        *(const uint8_t *)bytes == ATTRIBUTES_VERSION_1)
        decode = decode_attributes_version_1;
    if (decode(values, packing->count, packing->stride, bytes, size) != 0) {
        fail(error, "the compressed data is damaged");
        free(values);
        return NULL;
    }
    if (filter_for(packing))
        filter_for(packing)(values, packing->count, packing->stride);
    return values;
}
