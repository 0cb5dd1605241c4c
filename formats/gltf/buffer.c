/* Where a glTF's bytes come from: buffers, views of them, and images. */
#include "base/file.h"
#include "base/limits.h"
#include "gltf/meshopt.h"
#include "gltf/reader.h"
#include "gltf/uri.h"

#include <string.h>

/* Looking for a file costs as much as reading this many values. */
enum { SEARCH_WORK = 4096 };

static span decode_data(gltf *g, const cJSON *uri, arena *pool) {
    span data = {0};
    data.bytes = uri_decode_data(pool, uri->valuestring, &data.size, g->error);
    if (!data.bytes)
        gltf_fail_at(g, uri);
    return data;
}

/* NULL on failure. */
static const char *path_of(gltf *g, const cJSON *uri) {
    if (uri_is_remote(uri->valuestring))
        gltf_fail(g, uri, "\"%s\" is on a network, and only local files are read",
                  uri->valuestring);
    if (!gltf_spend(g, uri, SEARCH_WORK))
        return NULL;
    const char *beside = g->build->path;
    const char *path =
        builder_find_file(g->build, beside, uri_to_path(&g->scratch, uri->valuestring));
    /* Some exporters do not escape a percent sign in a file's name. */
    const char *verbatim = path_beside(&g->scratch, beside, uri->valuestring);
    return !file_stamp_of(path).inode && file_stamp_of(verbatim).inode
               ? builder_find_file(g->build, beside, uri->valuestring)
               : path;
}

/* Buffers that name one file share its bytes, so it is read and counted once. */
static span read_buffer_file(gltf *g, const gltf_item *buffer, const cJSON *uri) {
    const char *path = path_of(g, uri);
    if (!path)
        return (span){0};
    file_stamp stamp = file_stamp_of(path);
    size_t index = gltf_index_of(g, buffer, GLTF_BUFFERS);
    size_t first = table_put(&g->buffer_files, &stamp, sizeof stamp, index);
    if (first != index)
        return g->lists[GLTF_BUFFERS].items[first].data;
    size_t size;
    char *bytes = file_read(path, LIMIT_FILE_BYTES, &size, g->error);
    if (!bytes) {
        gltf_fail_at(g, uri);
        return (span){0};
    }
    *ARRAY_PUSH(g->owned) = bytes;
    g->real_bytes += size;
    builder_note_file(g->build, path);
    return (span){(const uint8_t *)bytes, size};
}

static span buffer_bytes(gltf *g, gltf_item *buffer) {
    if (!buffer->done) {
        const cJSON *uri = gltf_member(g, buffer->json, "uri", cJSON_String);
        if (uri)
            buffer->data = uri_is_data(uri->valuestring) ? decode_data(g, uri, &g->scratch)
                                                         : read_buffer_file(g, buffer, uri);
        else if (gltf_index_of(g, buffer, GLTF_BUFFERS) == 0 && g->binary_chunk.bytes)
            buffer->data = g->binary_chunk;
        else
            gltf_fail(g, buffer->json, "it has no \"uri\", and no GLB chunk holds its data");
        buffer->done = true;
    }
    gltf_require(g, buffer->json, "byteLength");
    size_t size = gltf_size(g, buffer->json, "byteLength", 0);
    if (size > buffer->data.size)
        gltf_fail(g, buffer->json,
                  "its data is cut off: byteLength is %zu, but there are %zu bytes", size,
                  buffer->data.size);
    return (span){buffer->data.bytes, size};
}

/* The part of a buffer that a view, or its meshopt extension, names. */
static span slice(gltf *g, const cJSON *view) {
    gltf_require(g, view, "buffer");
    gltf_require(g, view, "byteLength");
    gltf_item *buffer = gltf_follow(g, view, "buffer", GLTF_BUFFERS);
    if (!buffer)
        return (span){0};
    span whole = buffer_bytes(g, buffer);
    size_t offset = gltf_size(g, view, "byteOffset", 0), size = gltf_size(g, view, "byteLength", 0);
    if (offset + size > whole.size)
        gltf_fail(g, view, "it ends at byte %zu, past the end of buffers[%u], which has %zu",
                  offset + size, gltf_index_of(g, buffer, GLTF_BUFFERS), whole.size);
    return g->failed ? (span){0} : (span){whole.bytes + offset, size};
}

static span unpack(gltf *g, const cJSON *extension) {
    span packed = slice(g, extension);
    gltf_require(g, extension, "mode");
    gltf_require(g, extension, "count");
    gltf_require(g, extension, "byteStride");
    mesh_packing packing = {.mode = gltf_string(g, extension, "mode", ""),
                            .filter = gltf_string(g, extension, "filter", "NONE"),
                            .count = gltf_size(g, extension, "count", 0),
                            .stride = gltf_size(g, extension, "byteStride", 0)};
    /* A few compressed bytes can stand for many, and many views can name the same ones. */
    uint64_t most = packed.size * MESHOPT_BEST_RATIO, size = packing.count * packing.stride;
    if (!gltf_spend(g, extension, (size < most ? size : most) / sizeof(float)))
        return (span){0};
    void *bytes = mesh_unpack(&packing, packed.bytes, packed.size, g->error);
    if (!bytes) {
        gltf_fail_at(g, extension);
        return (span){0};
    }
    *ARRAY_PUSH(g->owned) = bytes;
    return (span){bytes, packing.count * packing.stride};
}

span gltf_view_bytes(gltf *g, gltf_item *view) {
    if (!view)
        return (span){0};
    if (!view->done) {
        const cJSON *packing = gltf_extension(g, view->json, "KHR_meshopt_compression");
        if (!packing)
            packing = gltf_extension(g, view->json, "EXT_meshopt_compression");
        view->data = packing ? unpack(g, packing) : slice(g, view->json);
        view->done = true;
    }
    return view->data;
}

/* A view's bytes in memory that outlasts the reader. */
static span keep_view(gltf *g, gltf_item *view) {
    span data = gltf_view_bytes(g, view);
    if (!data.bytes || (!view->kept && !gltf_spend(g, view->json, data.size * 8)))
        return (span){0};
    if (!view->kept) {
        void *copy = arena_try(&g->build->made->memory, data.size + 1, 1);
        if (!copy) {
            fail_system(g->error, "out of memory for %zu bytes", data.size);
            gltf_fail_at(g, view->json);
            return (span){0};
        }
        view->kept = memcpy(copy, data.bytes, data.size);
    }
    return (span){view->kept, data.size};
}

static void load_image(gltf *g, gltf_item *picture) {
    arena *memory = &g->build->made->memory;
    const cJSON *uri = gltf_member(g, picture->json, "uri", cJSON_String);
    if (uri && !uri_is_data(uri->valuestring)) {
        picture->label = path_of(g, uri);
        return;
    }
    picture->label = arena_format(memory, "%s: images[%u]", g->build->path,
                                  gltf_index_of(g, picture, GLTF_IMAGES));
    if (uri)
        picture->data = decode_data(g, uri, memory);
    else if (gltf_require(g, picture->json, "bufferView"))
        picture->data = keep_view(g, gltf_follow(g, picture->json, "bufferView", GLTF_VIEWS));
}

void gltf_read_image(gltf *g, gltf_item *picture, texture_desc *texture) {
    if (!picture->done)
        load_image(g, picture);
    picture->done = true;
    texture->file = picture->label;
    texture->bytes = picture->data.bytes;
    texture->size = picture->data.size;
}

void gltf_name_unused_images(gltf *g) {
    for (uint32_t i = 0; i < g->lists[GLTF_IMAGES].count; i++) {
        const gltf_item *picture = &g->lists[GLTF_IMAGES].items[i];
        const cJSON *uri = cJSON_GetObjectItemCaseSensitive(picture->json, "uri");
        if (!picture->done && cJSON_IsString(uri) && !uri_is_data(uri->valuestring) &&
            !uri_is_remote(uri->valuestring))
            path_of(g, uri);
    }
}
