/* Telling what a file states of a material from what assimp fills in. */
#include "worker/import/import.h"

#include "base/descs.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/wire.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <string.h>

/* In the order of preference for each role. A normal map goes first among bump maps. */
static const struct {
    enum aiTextureType type;
    uint32_t role;
} texture_roles[] = {
    {aiTextureType_BASE_COLOR, VENEER_ROLE_BASE_COLOR_MAP},
    {aiTextureType_DIFFUSE, VENEER_ROLE_BASE_COLOR_MAP},
    {aiTextureType_OPACITY, VENEER_ROLE_OPACITY_MAP},
    {aiTextureType_NORMALS, VENEER_ROLE_HEIGHT_MAP},
    {aiTextureType_NORMAL_CAMERA, VENEER_ROLE_HEIGHT_MAP},
    {aiTextureType_HEIGHT, VENEER_ROLE_HEIGHT_MAP},
    {aiTextureType_EMISSION_COLOR, VENEER_ROLE_EMISSIVE_MAP},
    {aiTextureType_EMISSIVE, VENEER_ROLE_EMISSIVE_MAP},
    {aiTextureType_METALNESS, VENEER_ROLE_METALLIC_MAP},
    {aiTextureType_DIFFUSE_ROUGHNESS, VENEER_ROLE_ROUGHNESS_MAP},
    {aiTextureType_SHININESS, VENEER_ROLE_ROUGHNESS_MAP},
    {aiTextureType_AMBIENT_OCCLUSION, VENEER_ROLE_OCCLUSION_MAP},
};

static bool is_by_blender(const import *job) {
    const struct aiMetadata *metadata = job->scene->mMetaData;
    for (unsigned i = 0; import_is(job, "fbx") && metadata && i < metadata->mNumProperties; i++)
        if (strcmp(metadata->mKeys[i].data, "SourceAsset_Generator") == 0 &&
            metadata->mValues[i].mType == AI_AISTRING)
            return strstr(((const struct aiString *)metadata->mValues[i].mData)->data, "Blender");
    return false;
}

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

static void read_fbx(const import *job, const struct aiMaterial *material, wire_material *out) {
    float factor = 1;
    aiGetMaterialFloatArray(material, AI_MATKEY_SHININESS_STRENGTH, &factor, NULL);
    for (int i = 0; i < 3; i++)
        out->values[WIRE_SPECULAR][i] *= factor;
    copy(material, out, WIRE_DIFFUSE, AI_MATKEY_BASE_COLOR);
    copy(material, out, WIRE_BUMP_STRENGTH, AI_MATKEY_BUMPSCALING);
    /* assimp turns every exponent into a roughness by the formula that only Blender uses. */
    bool by_blender = is_by_blender(job);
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

static const char *file_name(const char *path) {
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

/* An embedded image is named "*2", or by the path that it had on its author's computer. */
static uint32_t embedded_index(const struct aiScene *scene, const char *path) {
    if (path[0] == '*')
        return (uint32_t)strtoul(path + 1, NULL, 10);
    uint32_t found = UINT32_MAX;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *known = scene->mTextures[i]->mFilename.data;
        if (strcmp(known, path) == 0)
            return i;
        if (text_same_letters(file_name(known), file_name(path)))
            found = i;
    }
    return found;
}

static uint32_t wrap_of(int mode) {
    return mode == aiTextureMapMode_Wrap     ? WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_CLAMP;
}

static wire_texture read_texture(const struct aiMaterial *material, enum aiTextureType type) {
    float place[5] = {0, 0, 1, 1, 0}; /* an aiUVTransform */
    unsigned count = COUNT_OF(place);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), place, &count);
    int set = integer(material, AI_MATKEY_UVWSRC(type, 0));
    return (wire_texture){.uv_set = set > 0 ? (uint32_t)set : 0,
                          .wrap = {wrap_of(integer(material, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                                   wrap_of(integer(material, AI_MATKEY_MAPPINGMODE_V(type, 0)))},
                          .offset = {place[0], place[1]},
                          .scale = {place[2], place[3]},
                          .is_rotated = place[4] != 0};
}

/* Blender connects its roughness and metalness maps to Phong's shininess and reflection. */
static bool has_meaning(const import *job, const struct aiMaterial *material,
                        enum aiTextureType type) {
    const struct aiMaterialProperty *unused;
    if (type == aiTextureType_METALNESS &&
        aiGetMaterialProperty(material, "$raw.ReflectionFactor|file", aiTextureType_UNKNOWN, 0,
                              &unused) == aiReturn_SUCCESS)
        return is_by_blender(job);
    return type != aiTextureType_SHININESS || is_by_blender(job);
}

void send_material(const import *job, const struct aiMaterial *material) {
    struct aiString name = {0}, paths[COUNT_OF(texture_roles)];
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    if (import_is(job, "stl") || strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0) {
        send_bytes(&(wire_material){0}, sizeof(wire_material));
        send_block(NULL, 0);
        return;
    }
    wire_material out = read_values(job, material);
    wire_texture textures[COUNT_OF(texture_roles)];
    bool filled[ROLE_COUNT] = {false};
    for (size_t i = 0; i < COUNT_OF(texture_roles); i++) {
        enum aiTextureType type = texture_roles[i].type;
        uint32_t role = texture_roles[i].role;
        struct aiString *path = &paths[out.texture_count];
        if (filled[role] || !has_meaning(job, material, type) ||
            aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, 0), path) != aiReturn_SUCCESS ||
            path->length == 0)
            continue;
        filled[role] = role != VENEER_ROLE_HEIGHT_MAP;
        wire_texture *texture = &textures[out.texture_count++];
        *texture = read_texture(material, type);
        texture->role = role;
        texture->image = embedded_index(job->scene, path->data);
    }
    /* Blender writes a strength of 0 for a material that has no normal map. */
    out.stated[WIRE_BUMP_STRENGTH] &= out.values[WIRE_BUMP_STRENGTH][0] != 0;
    send_bytes(&out, sizeof out);
    send_block(name.data, name.length);
    for (uint32_t i = 0; i < out.texture_count; i++) {
        send_bytes(&textures[i], sizeof textures[i]);
        send_block(paths[i].data, paths[i].length);
    }
}
