/* Telling what a file states of a material from what assimp fills in. */
#include "worker/collada/import.h"

#include <assimp/material.h>
#include <math.h>

static void state(wire_material *out, int which, float value) {
    out->stated[which] = true;
    for (int i = 0; i < 3; i++)
        out->values[which][i] = value;
}

/* The last three arguments are one of assimp's AI_MATKEY_ macros. */
static bool copy(const struct aiMaterial *material, wire_material *out, int which, const char *key,
                 unsigned type, unsigned index) {
    unsigned count = 3;
    bool found = aiGetMaterialFloatArray(material, key, type, index, out->values[which], &count) ==
                 aiReturn_SUCCESS;
    out->stated[which] |= found;
    return found;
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

/* With no "Opacity", FBX's transparency is a colour times a factor. assimp works that out only if
 * both are given; with no colour, the factor counts alone. */
static void read_fbx_transparency(const struct aiMaterial *material, wire_material *out) {
    float factor = 0;
    struct aiColor4D unused;
    aiGetMaterialFloatArray(material, AI_MATKEY_TRANSPARENCYFACTOR, &factor, NULL);
    if (!out->stated[WIRE_OPACITY] && factor > 0 && factor < 1 &&
        aiGetMaterialColor(material, AI_MATKEY_COLOR_TRANSPARENT, &unused) != aiReturn_SUCCESS)
        state(out, WIRE_OPACITY, 1 - factor);
}

static void read_fbx(const import *job, const struct aiMaterial *material, wire_material *out) {
    float factor = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_SHININESS_STRENGTH, &factor, NULL);
    for (int i = 0; i < 3; i++)
        out->values[WIRE_SPECULAR][i] *= factor;
    copy(material, out, WIRE_DIFFUSE, AI_MATKEY_BASE_COLOR);
    read_fbx_transparency(material, out);
    copy(material, out, WIRE_BUMP_STRENGTH, AI_MATKEY_BUMPSCALING);
    /* assimp turns every exponent into a roughness by the formula that only Blender uses. */
    bool by_blender = fbx_is_by_blender(job);
    if (copy(material, out, WIRE_METALLIC, AI_MATKEY_METALLIC_FACTOR) || by_blender)
        copy(material, out, WIRE_ROUGHNESS, AI_MATKEY_ROUGHNESS_FACTOR);
    if (by_blender)
        copy(material, out, WIRE_METALLIC, AI_MATKEY_REFLECTIVITY);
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

static void read_collada(const import *job, const struct aiMaterial *material, wire_material *out) {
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
    if (import_is(job, "fbx"))
        read_fbx(job, material, &out);
    else
        read_collada(job, material, &out);
    bool is_lambert = import_is(job, "fbx") && out.stated[WIRE_DIFFUSE] &&
                      !out.stated[WIRE_SPECULAR] && !out.stated[WIRE_SHININESS];
    if (!out.stated[WIRE_ROUGHNESS] && (is_lambert || is_grey(&out, WIRE_SPECULAR, 0)))
        state(&out, WIRE_ROUGHNESS, 1);
    return out;
}

static bool is_a_mirror(const import *job, const struct aiMaterial *material) {
    struct aiColor4D color = {0};
    float factor = 0;
    aiGetMaterialColor(material, AI_MATKEY_COLOR_REFLECTIVE, &color);
    aiGetMaterialFloatArray(material, AI_MATKEY_REFLECTIVITY, &factor, NULL);
    return fmaxf(fmaxf(color.r, color.g), color.b) * factor > 0 && !fbx_is_by_blender(job);
}

static void pack_string(const char *string, text *out) {
    uint32_t size = (uint32_t)strlen(string);
    text_add_bytes(out, &size, sizeof size);
    text_add_bytes(out, string, size);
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
    if (is_a_mirror(job, material))
        import_warn(job, "the mirror reflection of materials is ignored");
    /* Blender writes a strength of 0 for a material that has no normal map. */
    values.stated[WIRE_BUMP_STRENGTH] &= values.values[WIRE_BUMP_STRENGTH][0] != 0;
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
