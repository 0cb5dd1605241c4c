#include "gltf/reader.h"

#include "base/text.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Work is counted in values read. Parts that share data make it larger than the file. */
enum { FREE_WORK = 1 << 25, WORK_PER_BYTE = 64 };

static const char *const list_names[GLTF_LIST_COUNT] = {
    "accessors", "buffers",  "bufferViews", "cameras", "images",   "materials", "meshes",
    "nodes",     "samplers", "scenes",      "skins",   "textures", "lights",    "variants"};

bool gltf_fail_at(gltf *g, const cJSON *where) {
    if (where && where != g->root)
        json_locate(g->document, json_place_of(where), g->error);
    else
        error_prefix(g->error, "%s", g->build->path);
    g->failed = true;
    return false;
}

bool gltf_fail(gltf *g, const cJSON *where, const char *format, ...) {
    if (g->failed)
        return false;
    g->error->cause = VENEER_BAD_INPUT;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(g->error->message, sizeof g->error->message, format, arguments);
    va_end(arguments);
    return gltf_fail_at(g, where);
}

static uint64_t work_limit(const gltf *g) {
    return FREE_WORK + WORK_PER_BYTE * g->real_bytes;
}

bool gltf_has_work_left(const gltf *g) {
    return g->work <= work_limit(g);
}

bool gltf_spend(gltf *g, const cJSON *where, uint64_t work) {
    g->work += work;
    if (!gltf_has_work_left(g))
        gltf_fail(g, where, "the model expands past the limit of %llu values for its %llu bytes",
                  (unsigned long long)work_limit(g), (unsigned long long)g->real_bytes);
    return !g->failed;
}

void *gltf_allocate(gltf *g, size_t count, size_t size) {
    if (g->failed)
        return NULL;
    void *memory = memory_try(count, size, g->error);
    if (!memory)
        gltf_fail_at(g, NULL);
    return memory;
}

void *gltf_scratch(gltf *g, size_t count, size_t size) {
    void **kept = ARRAY_PUSH(g->owned);
    *kept = gltf_allocate(g, count, size);
    return *kept;
}

static const char *type_name(int type) {
    return type & cJSON_Object   ? "an object"
           : type & cJSON_Array  ? "an array"
           : type & cJSON_String ? "a string"
           : type & cJSON_Number ? "a number"
           : type & cJSON_NULL   ? "null"
                                 : "true or false";
}

static bool has_type(gltf *g, const cJSON *value, int type) {
    if (!(value->type & type))
        gltf_fail(g, value, "expected %s, found %s", type_name(type), type_name(value->type));
    return !g->failed;
}

const cJSON *gltf_member(gltf *g, const cJSON *object, const char *key, int type) {
    if (!object || !has_type(g, object, cJSON_Object))
        return NULL;
    const cJSON *member = object->child;
    for (; member && strcmp(member->string, key) != 0; member = member->next)
        g->work++;
    if (!gltf_spend(g, object, 1) || !member || member->type & cJSON_NULL)
        return NULL;
    return has_type(g, member, type) ? member : NULL;
}

bool gltf_require(gltf *g, const cJSON *object, const char *key) {
    if (gltf_member(g, object, key, ~0))
        return true;
    gltf_fail(g, object, "\"%s\" is missing", key);
    return false;
}

const cJSON *gltf_extension(gltf *g, const cJSON *object, const char *name) {
    return gltf_member(g, gltf_member(g, object, "extensions", cJSON_Object), name, cJSON_Object);
}

const cJSON *gltf_first(gltf *g, const cJSON *object, const char *key, int type) {
    const cJSON *member = gltf_member(g, object, key, type);
    return member ? member->child : NULL;
}

const char *gltf_string(gltf *g, const cJSON *object, const char *key, const char *fallback) {
    const cJSON *member = gltf_member(g, object, key, cJSON_String);
    return member && gltf_spend(g, member, strlen(member->valuestring)) ? member->valuestring
                                                                        : fallback;
}

bool gltf_bool(gltf *g, const cJSON *object, const char *key) {
    return cJSON_IsTrue(gltf_member(g, object, key, cJSON_True | cJSON_False));
}

float gltf_float(gltf *g, const cJSON *value) {
    if (has_type(g, value, cJSON_Number) && fabs(value->valuedouble) > FLT_MAX)
        gltf_fail(g, value, "%g is too large", value->valuedouble);
    return g->failed ? 0 : (float)value->valuedouble;
}

float gltf_number(gltf *g, const cJSON *object, const char *key, float fallback) {
    const cJSON *member = gltf_member(g, object, key, cJSON_Number);
    return member ? gltf_float(g, member) : fallback;
}

bool gltf_numbers(gltf *g, const cJSON *object, const char *key, float *numbers, int count) {
    const cJSON *array = gltf_member(g, object, key, cJSON_Array);
    if (!array)
        return false;
    if (cJSON_GetArraySize(array) != count)
        return gltf_fail(g, array, "expected %d numbers, found %d", count,
                         cJSON_GetArraySize(array));
    for (const cJSON *value = array->child; value; value = value->next)
        *numbers++ = gltf_float(g, value);
    return !g->failed;
}

static size_t whole_number(gltf *g, const cJSON *value) {
    double number = value->valuedouble;
    if (has_type(g, value, cJSON_Number) &&
        (number < 0 || number > UINT32_MAX || number != floor(number)))
        gltf_fail(g, value, "expected a whole number from 0 to %u, found %.12g", UINT32_MAX,
                  number);
    return g->failed ? 0 : (size_t)number;
}

size_t gltf_size(gltf *g, const cJSON *object, const char *key, size_t fallback) {
    const cJSON *member = gltf_member(g, object, key, cJSON_Number);
    return member ? whole_number(g, member) : fallback;
}

void gltf_read_lists(gltf *g) {
    for (int list = 0; list < GLTF_LIST_COUNT; list++) {
        const cJSON *holder =
            list == GLTF_LIGHTS     ? gltf_extension(g, g->root, "KHR_lights_punctual")
            : list == GLTF_VARIANTS ? gltf_extension(g, g->root, "KHR_materials_variants")
                                    : g->root;
        const cJSON *array = gltf_member(g, holder, list_names[list], cJSON_Array);
        if (!array)
            continue;
        gltf_item *items = gltf_scratch(g, (size_t)cJSON_GetArraySize(array), sizeof *items);
        g->lists[list].items = items;
        for (const cJSON *item = array->child; items && item && has_type(g, item, cJSON_Object);
             item = item->next)
            items[g->lists[list].count++].json = item;
    }
}

gltf_item *gltf_item_at(gltf *g, const cJSON *value, gltf_list list) {
    if (!value)
        return NULL;
    size_t index = whole_number(g, value);
    if (index >= g->lists[list].count)
        gltf_fail(g, value, "index %zu is out of range: \"%s\" has %u", index, list_names[list],
                  g->lists[list].count);
    return g->failed ? NULL : &g->lists[list].items[index];
}

gltf_item *gltf_follow(gltf *g, const cJSON *object, const char *key, gltf_list list) {
    return gltf_item_at(g, gltf_member(g, object, key, cJSON_Number), list);
}

uint32_t gltf_index_of(const gltf *g, const gltf_item *item, gltf_list list) {
    return (uint32_t)(item - g->lists[list].items);
}
