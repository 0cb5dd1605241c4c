/* Which of a material's textures serves which role. */
#include "worker/collada/import.h"

#include "base/descs.h"
#include "base/loose_path.h"
#include "base/memory.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <string.h>

/* A normal map comes before a height map, and both count as bump maps. */
static const struct {
    enum aiTextureType type;
    uint32_t role;
} typed_roles[] = {
    {aiTextureType_DIFFUSE, VENEER_ROLE_BASE_COLOR_MAP},
    {aiTextureType_OPACITY, VENEER_ROLE_OPACITY_MAP},
    {aiTextureType_NORMALS, VENEER_ROLE_HEIGHT_MAP},
    {aiTextureType_HEIGHT, VENEER_ROLE_HEIGHT_MAP},
    {aiTextureType_EMISSIVE, VENEER_ROLE_EMISSIVE_MAP},
};

/* Where assimp keeps what it knows of one texture. */
typedef struct slot {
    const struct aiMaterial *material;
    unsigned type, index;
    struct aiString path;
} slot;

/* An embedded image is named "*2", or by the path that it had on its author's computer. */
static uint32_t embedded_index(const struct aiScene *scene, const char *path) {
    if (path[0] == '*')
        return (uint32_t)strtoul(path + 1, NULL, 10);
    uint32_t found = UINT32_MAX;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *known = scene->mTextures[i]->mFilename.data;
        if (strcmp(known, path) == 0)
            return i;
        if (text_same_letters(loose_path_name(known), loose_path_name(path)))
            found = i;
    }
    return found;
}

static int integer_of(const slot *at, const char *key) {
    int value = 0;
    aiGetMaterialIntegerArray(at->material, key, at->type, at->index, &value, NULL);
    return value;
}

static uint32_t wrap_of(int mode) {
    return mode == aiTextureMapMode_Wrap     ? WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_CLAMP;
}

static void add_texture(import *job, const slot *at, uint32_t role, texture_list *list) {
    float place[5] = {0, 0, 1, 1, 0}; /* an aiUVTransform */
    unsigned count = COUNT_OF(place);
    aiGetMaterialFloatArray(at->material, _AI_MATKEY_UVTRANSFORM_BASE, at->type, at->index, place,
                            &count);
    if (place[4] != 0)
        import_warn(job, "the rotation of textures is ignored");
    int set = integer_of(at, _AI_MATKEY_UVWSRC_BASE);
    *ARRAY_PUSH(*list) = (listed_texture){
        .path = memory_string(at->path.data),
        .header = {.role = role,
                   .image = embedded_index(job->scene, at->path.data),
                   .uv_set = set > 0 ? (uint32_t)set : 0,
                   .wrap = {wrap_of(integer_of(at, _AI_MATKEY_MAPPINGMODE_U_BASE)),
                            wrap_of(integer_of(at, _AI_MATKEY_MAPPINGMODE_V_BASE))},
                   .offset = {place[0], place[1]},
                   .scale = {place[2], place[3]},
                   .is_inverted = role == VENEER_ROLE_OPACITY_MAP && job->transparent_is_white}};
}

static bool is_listed(const import *job, const texture_list *list, const char *path) {
    uint32_t image = embedded_index(job->scene, path);
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].path, path) == 0 ||
            (image != UINT32_MAX && image == list->items[i].header.image))
            return true;
    return false;
}

/* Returns whether the material has a texture of that type and index. */
static bool open_slot(const struct aiMaterial *material, unsigned type, unsigned index, slot *at) {
    *at = (slot){.material = material, .type = type, .index = index};
    return aiGetMaterialString(material, AI_MATKEY_TEXTURE(type, index), &at->path) ==
               aiReturn_SUCCESS &&
           at->path.length;
}

texture_list list_textures(import *job, const struct aiMaterial *material) {
    texture_list list = {0};
    slot at;
    for (size_t i = 0; i < COUNT_OF(typed_roles); i++)
        if (open_slot(material, typed_roles[i].type, 0, &at))
            add_texture(job, &at, typed_roles[i].role, &list);
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        const struct aiMaterialProperty *given = material->mProperties[i];
        if (strcmp(given->mKey.data, _AI_MATKEY_TEXTURE_BASE) != 0 ||
            !open_slot(material, given->mSemantic, given->mIndex, &at))
            continue;
        if (embedded_index(job->scene, at.path.data) == UINT32_MAX)
            text_add(&job->texture_files, "%s\n", at.path.data);
        if (!is_listed(job, &list, at.path.data))
            import_warn(job, "the texture \"%s\" is ignored: its slot has no role",
                        loose_path_name(at.path.data));
    }
    return list;
}
