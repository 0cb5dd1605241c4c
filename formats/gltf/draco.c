/* KHR_draco_mesh_compression. The worker decodes all of a file's meshes in one run. */
#include "base/limits.h"
#include "base/text.h"
#include "gltf/reader.h"
#include "reader/wire.h"
#include "reader/worker.h"

typedef struct batch {
    ARRAY(gltf_item *) views;
    text request;
    size_t triangle_count, value_count; /* as the accessors have it */
} batch;

static gltf_item *view_of(gltf *g, const cJSON *extension) {
    if (!extension || !gltf_require(g, extension, "bufferView"))
        return NULL;
    return gltf_follow(g, extension, "bufferView", GLTF_VIEWS);
}

static size_t count_of(gltf *g, const cJSON *reference) {
    const gltf_item *accessor = gltf_item_at(g, reference, GLTF_ACCESSORS);
    return accessor ? gltf_size(g, accessor->json, "count", 0) : 0;
}

/* A regular mesh compresses to almost nothing, so its compressed size does not bound the work. */
static void count_work(gltf *g, const cJSON *primitive, batch *all) {
    size_t corners = count_of(g, gltf_member(g, primitive, "indices", cJSON_Number));
    all->triangle_count += corners / 3;
    if (all->triangle_count > LIMIT_TRIANGLES)
        gltf_fail(g, primitive, "the triangle count is over the limit of %d", LIMIT_TRIANGLES);
    all->value_count += corners;
    for (const cJSON *attribute = gltf_first(g, primitive, "attributes", cJSON_Object);
         attribute && gltf_spend(g, attribute, 1); attribute = attribute->next) {
        size_t vertices = count_of(g, attribute);
        all->value_count += 4 * (vertices < corners ? vertices : corners);
    }
}

/* Adds each view once. Until the reply comes, its `draco` holds the compressed bytes. */
static void gather_views(gltf *g, const cJSON *mesh_json, batch *all) {
    for (const cJSON *primitive = gltf_first(g, mesh_json, "primitives", cJSON_Array); primitive;
         primitive = primitive->next) {
        gltf_item *view = view_of(g, gltf_extension(g, primitive, "KHR_draco_mesh_compression"));
        if (!view || view->draco.bytes)
            continue;
        view->draco = gltf_view_bytes(g, view);
        if (!gltf_spend(g, view->json, view->draco.size * 16))
            return;
        uint32_t size = (uint32_t)view->draco.size;
        text_add_bytes(&all->request, &size, sizeof size);
        text_add_bytes(&all->request, view->draco.bytes, size);
        *ARRAY_PUSH(all->views) = view;
        count_work(g, primitive, all);
    }
}

static void decode_all(gltf *g, const cJSON *first_use) {
    batch work = {0};
    for (uint32_t i = 0; i < g->lists[GLTF_MESHES].count; i++)
        gather_views(g, g->lists[GLTF_MESHES].items[i].json, &work);
    reply all = {0};
    if (!g->failed) {
        uint8_t *bytes = worker_run("draco", work.request.bytes, work.request.size,
                                    work.value_count * sizeof(float), &all.size, g->error);
        *ARRAY_PUSH(g->owned) = bytes;
        all.bytes = bytes;
        if (!bytes)
            gltf_fail_at(g, first_use);
    }
    /* Reading each decoded value once is free, as it is for values that lie in the file. */
    g->real_bytes += all.size / 16;
    for (size_t i = 0; i < work.views.count; i++) {
        reply block = reply_block(&all);
        work.views.items[i]->draco = (span){block.bytes, block.size};
    }
    free(work.views.items);
    text_free(&work.request);
}

/* Returns what follows the header. */
static reply open_mesh(gltf *g, const cJSON *extension, wire_draco_mesh *header) {
    if (!g->draco_done)
        decode_all(g, extension);
    g->draco_done = true;
    const gltf_item *view = view_of(g, extension);
    reply rest = view ? (reply){view->draco.bytes, view->draco.size, false} : (reply){0};
    if (!reply_read(&rest, header, sizeof *header))
        gltf_fail(g, extension, "the Draco data is damaged");
    return rest;
}

void gltf_draco_indices(gltf *g, const cJSON *extension, gltf_accessor *accessor) {
    wire_draco_mesh header;
    reply rest = open_mesh(g, extension, &header);
    *accessor = (gltf_accessor){.json = extension,
                                .bytes = reply_take(&rest, header.index_count, sizeof(uint32_t)),
                                .count = header.index_count,
                                .stride = sizeof(uint32_t),
                                .component = GLTF_UNSIGNED_INT,
                                .width = 1};
    if (rest.broken)
        gltf_fail(g, extension, "the Draco data is damaged");
}

void gltf_draco_attribute(gltf *g, const cJSON *extension, const char *name,
                          gltf_accessor *accessor) {
    gltf_require(g, extension, "attributes");
    const cJSON *ids = gltf_member(g, extension, "attributes", cJSON_Object);
    size_t id = gltf_size(g, ids, name, SIZE_MAX);
    if (id == SIZE_MAX)
        return;
    wire_draco_mesh header;
    reply rest = open_mesh(g, extension, &header);
    reply_take(&rest, header.index_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < header.attribute_count && !rest.broken; i++) {
        wire_draco_attribute attribute;
        reply_read(&rest, &attribute, sizeof attribute);
        size_t stride = attribute.width * sizeof(float);
        const uint8_t *values = reply_take(&rest, header.point_count, stride);
        if (!values || attribute.id != id || attribute.width != (uint32_t)accessor->width)
            continue;
        accessor->bytes = values;
        accessor->count = header.point_count;
        accessor->stride = stride;
        accessor->component = GLTF_FLOAT;
        accessor->sparse_count = 0;
        return;
    }
    gltf_fail(g, ids, "the Draco data has no attribute %zu of %d components for %s", id,
              accessor->width, name);
}
