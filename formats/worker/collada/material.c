/* Reading materials, and telling the values that the file gives from assimp's defaults. */
#include "worker/collada/import.h"

#include <assimp/material.h>
#include <math.h>

static void state(wire_material *out, int which, float value) {
    out->stated[which] = true;
    for (int i = 0; i < 3; i++)
        out->values[which][i] = value;
}

/* The last three arguments are one of assimp's AI_MATKEY_ macros. */
static void copy(const struct aiMaterial *material, wire_material *out, int which, const char *key,
                 unsigned type, unsigned index) {
    unsigned count = 3;
    out->stated[which] = aiGetMaterialFloatArray(material, key, type, index, out->values[which],
                                                 &count) == aiReturn_SUCCESS;
}

static int integer(const struct aiMaterial *material, const char *key, unsigned type,
                   unsigned index) {
    int value = 0;
    aiGetMaterialIntegerArray(material, key, type, index, &value, NULL);
    return value;
}

static bool is_grey(const wire_material *out, int which, float level) {
    const float *rgb = out->values[which];
    return out->stated[which] && rgb[0] == level && rgb[1] == level && rgb[2] == level;
}

/* assimp gives every Collada effect all values, so one that equals its default is taken as stated
 * only if the file has such an element. */
static void forget_default(const import *job, wire_material *out, int which, float level,
                           const char *element) {
    static signed char known[WIRE_VALUE_COUNT];
    if (!known[which])
        known[which] = memmem(job->bytes, job->size, element, strlen(element)) ? 1 : -1;
    if (out->values[which][0] == level && known[which] < 0)
        out->stated[which] = false;
}

static void correct_values(const import *job, const struct aiMaterial *material,
                           wire_material *out) {
    forget_default(job, out, WIRE_DIFFUSE, 0.6f, "<diffuse");
    forget_default(job, out, WIRE_SPECULAR, 0.4f, "<specular");
    forget_default(job, out, WIRE_SHININESS, 10, "<shininess");
    forget_default(job, out, WIRE_EMISSIVE, 0, "<emission");
    /* Exporters disagree on which end of <transparency> is opaque; none means invisible. */
    if (out->values[WIRE_OPACITY][0] <= 0 || out->values[WIRE_OPACITY][0] >= 1)
        out->stated[WIRE_OPACITY] = false;
    out->stated[WIRE_TWO_SIDED] = integer(material, AI_MATKEY_TWOSIDED) != 0;
    int shading = integer(material, AI_MATKEY_SHADING_MODEL);
    if (shading == aiShadingMode_Gouraud || shading == aiShadingMode_NoShading) {
        state(out, WIRE_SPECULAR, 0);
        out->stated[WIRE_SHININESS] = false;
    }
    if (shading == aiShadingMode_NoShading)
        state(out, WIRE_DIFFUSE, 0);
}

static wire_material read_values(const import *job, const struct aiMaterial *material) {
    wire_material out = {0};
    copy(material, &out, WIRE_DIFFUSE, AI_MATKEY_COLOR_DIFFUSE);
    copy(material, &out, WIRE_SPECULAR, AI_MATKEY_COLOR_SPECULAR);
    copy(material, &out, WIRE_EMISSIVE, AI_MATKEY_COLOR_EMISSIVE);
    copy(material, &out, WIRE_OPACITY, AI_MATKEY_OPACITY);
    copy(material, &out, WIRE_SHININESS, AI_MATKEY_SHININESS);
    correct_values(job, material, &out);
    if (is_grey(&out, WIRE_SPECULAR, 0))
        state(&out, WIRE_ROUGHNESS, 1);
    return out;
}

static bool is_a_mirror(const struct aiMaterial *material) {
    struct aiColor4D color = {0};
    float factor = 0;
    aiGetMaterialColor(material, AI_MATKEY_COLOR_REFLECTIVE, &color);
    aiGetMaterialFloatArray(material, AI_MATKEY_REFLECTIVITY, &factor, NULL);
    return fmaxf(fmaxf(color.r, color.g), color.b) * factor > 0;
}

void pack_material(import *job, const struct aiMaterial *material, text *out) {
    struct aiString name = {0};
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    if (strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0) {
        text_add_bytes(out, &(wire_material){0}, sizeof(wire_material));
        pack_string("", out);
        return;
    }
    wire_material values = read_values(job, material);
    if (is_a_mirror(material))
        import_warn(job, "the mirror reflection of materials is ignored");
    texture_list textures = list_textures(job, material);
    values.texture_count = (uint32_t)textures.count;
    text_add_bytes(out, &values, sizeof values);
    pack_string(name.data, out);
    for (size_t i = 0; i < textures.count; i++) {
        text_add_bytes(out, &textures.items[i].header, sizeof(wire_texture));
        pack_string(textures.items[i].path, out);
        free(textures.items[i].path);
    }
    free(textures.items);
}
