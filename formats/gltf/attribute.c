/* The values that a primitive has for each vertex. */
#include "base/text.h"
#include "gltf/reader.h"

#include <string.h>

bool gltf_open_attribute(gltf *g, const gltf_primitive *primitive, const char *name,
                         int least_width, int width, gltf_accessor *accessor) {
    const cJSON *reference = gltf_member(g, primitive->attributes, name, cJSON_Number);
    if (!gltf_open_accessor(g, reference, least_width, width, accessor))
        return false;
    if (primitive->draco)
        gltf_draco_attribute(g, primitive->draco, name, accessor);
    return !g->failed;
}

float *gltf_read_vertices(gltf *g, const gltf_primitive *primitive, const gltf_accessor *accessor,
                          int width, float rest) {
    size_t count = primitive->made.vertex_count, pitch = (size_t)width;
    if (accessor->count != primitive->element_count)
        gltf_fail(g, accessor->json, "it has %zu elements, but its primitive's POSITION has %zu",
                  accessor->count, primitive->element_count);
    gltf_spend(g, primitive->json, count * pitch);
    float *values = gltf_allocate(g, count, pitch * sizeof *values);
    if (!values)
        return NULL;
    for (size_t i = 0; accessor->width < width && i < count; i++)
        values[i * pitch + pitch - 1] = rest;
    gltf_read_floats(accessor, primitive->picked, count, values, pitch);
    return values;
}

static void add_morphs(gltf *g, const gltf_primitive *primitive, const char *name, int least_width,
                       int width, float *values) {
    const float *weight = primitive->weights;
    const cJSON *target = weight ? gltf_first(g, primitive->json, "targets", cJSON_Array) : NULL;
    for (; target && gltf_spend(g, target, 1); target = target->next) {
        float share = *weight++;
        gltf_accessor accessor;
        if (share == 0 || !gltf_open_accessor(g, gltf_member(g, target, name, cJSON_Number),
                                              least_width, width, &accessor))
            continue;
        float *moves = gltf_read_vertices(g, primitive, &accessor, width, 0);
        for (size_t i = 0; moves && i < (size_t)primitive->made.vertex_count * (size_t)width; i++)
            values[i] += share * moves[i];
        free(moves);
    }
}

float *gltf_read_attribute(gltf *g, const gltf_primitive *primitive, const char *name,
                           int least_width, int width) {
    gltf_accessor accessor;
    if (!gltf_open_attribute(g, primitive, name, least_width, width, &accessor))
        return NULL;
    float *values = gltf_read_vertices(g, primitive, &accessor, width, 1);
    if (!values)
        return NULL;
    if (strncmp(name, "COLOR", 5) == 0 || strncmp(name, "TEXCOORD", 8) == 0)
        add_morphs(g, primitive, name, least_width, width, values);
    /* Exporters write NaN for the normals and tangents of degenerate triangles. They are zeroed
     * here, and regenerated later. */
    bool direction = strcmp(name, "NORMAL") == 0 || strcmp(name, "TANGENT") == 0;
    for (size_t i = 0; i < primitive->made.vertex_count && !g->failed; i++) {
        float *value = values + i * (size_t)width;
        if (all_finite(value, (size_t)width))
            continue;
        if (!direction)
            gltf_fail(g, accessor.json, "the %s of vertex %u is not a finite number", name,
                      primitive->picked[i]);
        memset(value, 0, (size_t)width * sizeof *value);
    }
    return values;
}

static bool is_read(const char *name, const uint32_t uv_sets[2]) {
    static const char *const always[] = {"POSITION", "NORMAL", "TANGENT", "COLOR_0"};
    for (size_t i = 0; i < COUNT_OF(always); i++)
        if (strcmp(name, always[i]) == 0)
            return true;
    for (int set = 0; set < 2; set++) {
        char uvs[32];
        text_format(uvs, sizeof uvs, "TEXCOORD_%u", uv_sets[set]);
        if (strcmp(name, uvs) == 0)
            return true;
    }
    return strncmp(name, "JOINTS_", strlen("JOINTS_")) == 0 ||
           strncmp(name, "WEIGHTS_", strlen("WEIGHTS_")) == 0;
}

/* Whether the attribute is a number or a vector for each vertex, and not a matrix. */
static bool is_vector(gltf *g, const gltf_primitive *primitive, const char *name) {
    const gltf_item *accessor = gltf_follow(g, primitive->attributes, name, GLTF_ACCESSORS);
    const char *type =
        cJSON_GetStringValue(cJSON_GetObjectItem(accessor ? accessor->json : NULL, "type"));
    return type && strncmp(type, "MAT", strlen("MAT")) != 0;
}

/* Fills the mesh's custom numbers from `first` on. Those that are not finite become zero. */
static void read_custom(gltf *g, gltf_primitive *primitive, const gltf_accessor *accessor,
                        size_t first) {
    mesh *made = &primitive->made;
    size_t width = (size_t)accessor->width;
    float *values = gltf_read_vertices(g, primitive, accessor, accessor->width, 0);
    for (size_t i = 0; values && i < made->vertex_count * width; i++)
        made->custom[i / width * made->custom_count + first + i % width] =
            isfinite(values[i]) ? values[i] : 0;
    free(values);
}

void gltf_read_custom_attributes(gltf *g, gltf_primitive *primitive, const uint32_t uv_sets[2]) {
    mesh *made = &primitive->made;
    arena *memory = &g->build->made->memory;
    /* Each accessor is at the index of its first component. */
    gltf_accessor accessors[MESH_MAX_CUSTOM] = {0};
    text dropped = {0};
    for (const cJSON *each = gltf_first(g, primitive->json, "attributes", cJSON_Object);
         each && gltf_spend(g, each, 1); each = each->next) {
        if (is_read(each->string, uv_sets))
            continue;
        gltf_accessor accessor;
        if (!is_vector(g, primitive, each->string) ||
            !gltf_open_attribute(g, primitive, each->string, 1, 4, &accessor) ||
            made->custom_count + (uint32_t)accessor.width > MESH_MAX_CUSTOM) {
            text_add(&dropped, "%s%.40s", dropped.size ? ", " : "", each->string);
            continue;
        }
        if (!made->custom_names)
            made->custom_names = arena_take(memory, MESH_MAX_CUSTOM, sizeof(char *));
        accessors[made->custom_count] = accessor;
        const char *name = arena_format(memory, "%.200s", each->string);
        for (int i = 0; i < accessor.width; i++)
            made->custom_names[made->custom_count++] = name;
    }
    if (made->custom_count &&
        gltf_spend(g, primitive->json, (size_t)made->vertex_count * made->custom_count))
        made->custom = gltf_allocate(g, made->vertex_count, made->custom_count * sizeof(float));
    for (size_t i = 0; made->custom && i < made->custom_count; i += (size_t)accessors[i].width)
        read_custom(g, primitive, &accessors[i], i);
    if (dropped.size)
        builder_warn(g->build, "these vertex attributes are ignored: %.400s",
                     text_string(&dropped));
    text_free(&dropped);
}
