#include "gltf_write/document.h"

#include "base/file.h"

#include <math.h>

enum { VIEW_ALIGNMENT = 4, MAX_SIDE_NAME_LENGTH = 80 };

void put_json(text *json, const char *format, ...) {
    if (json->size && !strchr("{[:", json->bytes[json->size - 1]))
        text_add_bytes(json, ",", 1);
    va_list arguments;
    va_start(arguments, format);
    text_vadd(json, format, arguments);
    va_end(arguments);
}

void put_floats(text *json, const char *key, const float *numbers, size_t count) {
    put_json(json, "\"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        put_json(json, "%.9g", numbers[i]);
    text_add(json, "]");
}

void put_name(text *json, const char *name) {
    if (!name || !*name)
        return;
    put_json(json, "\"name\":");
    text_add_json(json, name);
}

void put_object(text *json, const char *key, text *members) {
    if (members->size)
        put_json(json, "\"%s\":{%s}", key, text_string(members));
    text_free(members);
}

uint32_t document_add(document *self, document_list list, text *item) {
    put_json(&self->lists[list], "{%s}", text_string(item));
    text_free(item);
    return self->counts[list]++;
}

uint32_t document_share_named(document *self, document_list list, text *item, const char *name) {
    size_t index =
        table_put(&self->shared_items[list], text_string(item), item->size, self->counts[list]);
    if (index == self->counts[list]) {
        put_name(item, name);
        return document_add(self, list, item);
    }
    text_free(item);
    return (uint32_t)index;
}

uint32_t document_share(document *self, document_list list, text *item) {
    return document_share_named(self, list, item, NULL);
}

void document_use_extension(document *self, text *json, const char *name) {
    put_json(json, "\"%s\":", name);
    for (size_t i = 0; i < self->extensions.count; i++)
        if (strcmp(self->extensions.items[i], name) == 0)
            return;
    *ARRAY_PUSH(self->extensions) = name;
}

void *document_allocate(document *self, size_t count, size_t size) {
    void *memory = self->failed ? NULL : memory_try(count, size, self->error);
    self->failed = !memory;
    return memory;
}

/* Only a guess at which views are equal: their bytes are then compared. */
static uint64_t hash_bytes(const uint8_t *bytes, size_t size) {
    uint64_t hash = size, word;
    for (size_t at = 0; at < size; at += sizeof word) {
        word = 0;
        if (at + sizeof word <= size)
            memcpy(&word, bytes + at, sizeof word);
        else
            memcpy(&word, bytes + at, size - at);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return hash;
}

uint32_t document_add_view(document *self, const void *bytes, size_t size, int target,
                           size_t element_size) {
    size_t padded = (size + VIEW_ALIGNMENT - 1) / VIEW_ALIGNMENT * VIEW_ALIGNMENT;
    self->failed = self->failed || !ARRAY_RESERVE(self->buffer, padded, self->error);
    if (self->failed)
        return 0;
    const uint64_t key[] = {hash_bytes(bytes, size), size, (uint64_t)target, element_size};
    size_t alike = table_put(&self->views_by_hash, key, sizeof key, self->views.count);
    if (alike < self->views.count &&
        memcmp(self->buffer.items + self->views.items[alike].offset, bytes, size) == 0)
        return (uint32_t)alike;

    size_t offset = self->buffer.count;
    memcpy(self->buffer.items + offset, bytes, size);
    memset(self->buffer.items + offset + size, 0, padded - size);
    self->buffer.count += padded;
    *ARRAY_PUSH(self->views) = (buffer_view){offset, size};
    text json = {0};
    put_json(&json, "\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", offset, size);
    if (target)
        put_json(&json, "\"target\":%d", target);
    /* Required where two accessors share a view of vertices. */
    if (target == TARGET_VERTICES)
        put_json(&json, "\"byteStride\":%zu", element_size);
    return document_add(self, LIST_VIEWS, &json);
}

static void put_bounds(text *json, const accessor_desc *desc) {
    const float *values = desc->values;
    float low[4], high[4];
    for (int k = 0; k < desc->width; k++)
        low[k] = high[k] = values[k];
    for (size_t i = 0; i < desc->count; i++) {
        for (int k = 0; k < desc->width; k++, values++) {
            low[k] = *values < low[k] ? *values : low[k];
            high[k] = *values > high[k] ? *values : high[k];
        }
    }
    put_floats(json, "min", low, (size_t)desc->width);
    put_floats(json, "max", high, (size_t)desc->width);
}

/* Lists only the values that are not zero, if that is at most half of them. */
static bool put_sparse(document *self, text *json, const accessor_desc *desc) {
    size_t size = desc->width * sizeof(float), count = 0;
    uint32_t *places = document_allocate(self, desc->count, sizeof *places);
    char *values = document_allocate(self, desc->count, size);
    for (uint32_t i = 0; values && i < desc->count; i++) {
        const float *value = (const float *)desc->values + (size_t)i * desc->width;
        bool is_zero = true;
        for (int k = 0; k < desc->width; k++)
            is_zero &= value[k] == 0;
        /* The list may not be empty, and some readers need one to be there. */
        if (is_zero && (count || i + 1 < desc->count))
            continue;
        memcpy(values + count * size, value, size);
        places[count++] = i;
    }
    bool is_sparse = values && 2 * count <= desc->count;
    if (is_sparse) {
        uint32_t place_view = document_add_view(self, places, count * sizeof *places, 0, 0);
        uint32_t value_view = document_add_view(self, values, count * size, 0, 0);
        put_json(json,
                 "\"sparse\":{\"count\":%zu,\"indices\":{\"bufferView\":%u,\"componentType\":%d},"
                 "\"values\":{\"bufferView\":%u}}",
                 count, place_view, COMPONENT_U32, value_view);
    }
    free(places);
    free(values);
    return is_sparse;
}

uint32_t document_add_accessor(document *self, const accessor_desc *desc) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    if (self->failed)
        return 0;
    int component = desc->component ? desc->component : COMPONENT_FLOAT;
    size_t element_size = (size_t)desc->width * (component == COMPONENT_U16 ? 2 : 4);
    text json = {0};
    if (!desc->may_be_sparse || !put_sparse(self, &json, desc))
        put_json(&json, "\"bufferView\":%u",
                 document_add_view(self, desc->values, desc->count * element_size, desc->target,
                                   element_size));
    put_json(&json, "\"componentType\":%d,\"count\":%zu,\"type\":\"%s\"", component, desc->count,
             types[desc->width]);
    if (desc->has_bounds)
        put_bounds(&json, desc);
    return document_share(self, LIST_ACCESSORS, &json);
}

static bool is_plain_character(char c) {
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
           c == '-';
}

/* Names that differ only in case are one file on Windows and macOS. */
static bool claim_name(document *self, const char *name) {
    char *folded = memory_string(name);
    for (char *c = folded; *c; c++)
        *c = *c >= 'A' && *c <= 'Z' ? (char)(*c - 'A' + 'a') : *c;
    size_t count = self->side_file_names.count;
    bool is_new = table_put(&self->side_file_names, folded, strlen(folded), count) == count;
    free(folded);
    return is_new;
}

void document_add_side_file(document *self, text *json, const char *name, const char *extension,
                            const void *bytes, size_t size) {
    arena *pool = &self->files->memory;
    char *stem = path_stem(pool, self->path);
    if (name) {
        size_t length = strlen(stem);
        stem = arena_format(pool, "%s_%.*s", stem, MAX_SIDE_NAME_LENGTH, name);
        for (char *c = stem + length; *c; c++)
            *c = is_plain_character(*c) ? *c : '_';
    }
    const char *file = arena_format(pool, "%s%s", stem, extension);
    for (int number = 2; !claim_name(self, file); number++)
        file = arena_format(pool, "%s_%d%s", stem, number, extension);

    text uri = {0};
    for (const char *c = file; *c; c++)
        text_add(&uri, is_plain_character(*c) || *c == '.' ? "%c" : "%%%02X", (uint8_t)*c);
    const char *member = arena_format(pool, "\"uri\":\"%s\"", text_string(&uri));
    text_free(&uri);
    put_json(json, "%s", member);
    void *copy = document_allocate(self, size, 1);
    if (copy)
        *ARRAY_PUSH(self->files->list) = (gltf_file){path_beside(pool, self->path, file),
                                                     memcpy(copy, bytes, size), size, member};
}
