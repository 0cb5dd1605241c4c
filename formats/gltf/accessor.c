/* Typed arrays within buffer views. */
#include "gltf/reader.h"

#include <math.h>
#include <string.h>

/* 0 for what is no component type. */
static size_t size_of(size_t component) {
    return component == GLTF_BYTE || component == GLTF_UNSIGNED_BYTE     ? 1
           : component == GLTF_SHORT || component == GLTF_UNSIGNED_SHORT ? 2
           : component == GLTF_UNSIGNED_INT || component == GLTF_FLOAT   ? 4
                                                                         : 0;
}

static uint32_t unsigned_at(const uint8_t *bytes, size_t size) {
    if (size < 4)
        return size == 1 ? bytes[0] : bytes[0] | (uint32_t)bytes[1] << 8;
    uint32_t value;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static float float_at(const uint8_t *bytes, int component) {
    uint32_t bits = unsigned_at(bytes, size_of((size_t)component));
    if (component != GLTF_FLOAT)
        return component == GLTF_BYTE    ? (float)(int8_t)bits
               : component == GLTF_SHORT ? (float)(int16_t)bits
                                         : (float)bits;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static int read_component(gltf *g, const cJSON *object) {
    gltf_require(g, object, "componentType");
    size_t component = gltf_size(g, object, "componentType", 0);
    if (!size_of(component))
        gltf_fail(g, object, "componentType %zu is not one of glTF's", component);
    return g->failed ? GLTF_FLOAT : (int)component;
}

static int read_width(gltf *g, const cJSON *accessor, const cJSON *reference, int least, int most) {
    static const char *const names[17] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    gltf_require(g, accessor, "type");
    const char *type = gltf_string(g, accessor, "type", "");
    for (int width = least; width <= most; width++)
        if (strcmp(type, names[width]) == 0)
            return width;
    gltf_fail(g, reference, "expected an accessor of type %s%s%s, found %s", names[least],
              least < most ? " or " : "", least < most ? names[most] : "", type);
    return least;
}

/* The first of `count` elements in the view that `object` names, all of which must fit it. */
static const uint8_t *elements_of(gltf *g, const cJSON *object, size_t count, size_t size,
                                  size_t stride) {
    gltf_require(g, object, "bufferView");
    gltf_item *view = gltf_follow(g, object, "bufferView", GLTF_VIEWS);
    span data = gltf_view_bytes(g, view);
    size_t offset = gltf_size(g, object, "byteOffset", 0);
    size_t end = offset + (count - 1) * stride + size;
    if (view && end > data.size)
        gltf_fail(
            g, object,
            "its %zu elements end at byte %zu, past the end of bufferViews[%u], which has %zu",
            count, end, gltf_index_of(g, view, GLTF_VIEWS), data.size);
    return g->failed || !data.bytes ? NULL : data.bytes + offset;
}

static size_t read_count(gltf *g, const cJSON *object) {
    gltf_require(g, object, "count");
    size_t count = gltf_size(g, object, "count", 0);
    if (count == 0)
        gltf_fail(g, object, "its count is 0");
    return count ? count : 1;
}

static size_t sparse_index(const gltf_accessor *accessor, size_t entry) {
    size_t size = size_of((size_t)accessor->sparse_component);
    return unsigned_at(accessor->sparse_indices + entry * size, size);
}

static void open_sparse(gltf *g, const cJSON *sparse, gltf_accessor *accessor) {
    gltf_require(g, sparse, "indices");
    gltf_require(g, sparse, "values");
    const cJSON *indices = gltf_member(g, sparse, "indices", cJSON_Object);
    size_t count = read_count(g, sparse);
    accessor->sparse_component = read_component(g, indices);
    size_t index_size = size_of((size_t)accessor->sparse_component);
    size_t value_size = size_of((size_t)accessor->component) * (size_t)accessor->width;
    accessor->sparse_indices = elements_of(g, indices, count, index_size, index_size);
    accessor->sparse_values = elements_of(g, gltf_member(g, sparse, "values", cJSON_Object), count,
                                          value_size, value_size);
    if (!accessor->sparse_indices || !gltf_spend(g, sparse, count))
        return;
    for (size_t entry = 0; entry < count && !g->failed; entry++) {
        size_t index = sparse_index(accessor, entry);
        if (index >= accessor->count)
            gltf_fail(g, indices, "index %zu is out of range: the accessor has %zu elements", index,
                      accessor->count);
        if (entry && index <= sparse_index(accessor, entry - 1))
            gltf_fail(g, indices, "index %zu is out of order: they must increase", index);
    }
    accessor->sparse_count = count;
}

bool gltf_open_accessor(gltf *g, const cJSON *reference, int least_width, int most_width,
                        gltf_accessor *accessor) {
    const gltf_item *item = gltf_item_at(g, reference, GLTF_ACCESSORS);
    if (!item)
        return false;
    const cJSON *json = item->json;
    *accessor = (gltf_accessor){.json = json, .count = read_count(g, json)};
    accessor->component = read_component(g, json);
    accessor->width = read_width(g, json, reference, least_width, most_width);
    size_t component_size = size_of((size_t)accessor->component);
    if (gltf_bool(g, json, "normalized") && accessor->component != GLTF_FLOAT) {
        bool is_signed = accessor->component == GLTF_BYTE || accessor->component == GLTF_SHORT;
        accessor->divisor = (float)(((uint64_t)1 << (8 * component_size - is_signed)) - 1);
    }
    const gltf_item *view = gltf_follow(g, json, "bufferView", GLTF_VIEWS);
    if (view) {
        size_t size = component_size * (size_t)accessor->width;
        size_t stride = gltf_size(g, view->json, "byteStride", 0);
        if (stride && (stride < size || stride > 252))
            gltf_fail(g, json, "its view's byteStride is %zu; expected %zu to 252", stride, size);
        accessor->stride = stride ? stride : size;
        accessor->bytes = elements_of(g, json, accessor->count, size, accessor->stride);
    }
    const cJSON *sparse = gltf_member(g, json, "sparse", cJSON_Object);
    if (sparse)
        open_sparse(g, sparse, accessor);
    return !g->failed;
}

/* NULL for zeros. */
static const uint8_t *element_at(const gltf_accessor *accessor, size_t element) {
    for (size_t low = 0, high = accessor->sparse_count; low < high;) {
        size_t middle = (low + high) / 2, index = sparse_index(accessor, middle);
        if (index == element)
            return accessor->sparse_values +
                   middle * size_of((size_t)accessor->component) * (size_t)accessor->width;
        if (index < element)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->bytes ? accessor->bytes + element * accessor->stride : NULL;
}

void gltf_read_floats(const gltf_accessor *accessor, const uint32_t *picked, size_t count,
                      float *values, size_t pitch) {
    size_t size = size_of((size_t)accessor->component), width = (size_t)accessor->width;
    for (size_t i = 0; i < count; i++, values += pitch) {
        const uint8_t *element = element_at(accessor, picked ? picked[i] : i);
        for (size_t k = 0; k < width; k++) {
            float value = element ? float_at(element + k * size, accessor->component) : 0;
            values[k] = accessor->divisor > 0 ? fmaxf(value / accessor->divisor, -1) : value;
        }
    }
}

uint32_t gltf_read_index(const gltf_accessor *accessor, size_t element) {
    const uint8_t *bytes = element_at(accessor, element);
    return bytes ? unsigned_at(bytes, size_of((size_t)accessor->component)) : 0;
}
