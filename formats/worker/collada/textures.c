/* Which of a material's textures serves which role. */
#include "worker/collada/import.h"

#include "base/descs.h"
#include "base/memory.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <string.h>

/* In the order of preference for each role. A normal map goes first among bump maps. */
static const struct {
    enum aiTextureType type;
    uint32_t role;
} typed_roles[] = {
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

/* The FBX properties of 3ds Max's, Maya's and V-Ray's own materials, after their last "|". */
static const struct {
    const char *names;
    uint32_t role;
} named_roles[] = {
    {" texmap_diffuse base_color_map diff_color_map texmapDiffuse baseColor base_color "
     "TEX_color_map ",
     VENEER_ROLE_BASE_COLOR_MAP},
    {" texmap_opacity cutout_map opacity_map texmapOpacity opacity ", VENEER_ROLE_OPACITY_MAP},
    {" texmap_bump bump_map norm_map texmapBump normalCamera TEX_normal_map ",
     VENEER_ROLE_HEIGHT_MAP},
    {" texmap_self_illumination emit_color_map emissionColor TEX_emissive_map ",
     VENEER_ROLE_EMISSIVE_MAP},
    {" texmap_metalness metalness_map metalness TEX_metallic_map ", VENEER_ROLE_METALLIC_MAP},
    {" roughness_map specularRoughness TEX_roughness_map ", VENEER_ROLE_ROUGHNESS_MAP},
    {" ao_map TEX_ao_map ", VENEER_ROLE_OCCLUSION_MAP},
};

/* Where assimp keeps what it knows of one texture. */
typedef struct slot {
    const struct aiMaterial *material;
    unsigned type, index;
    const char *property; /* of FBX, or NULL */
    struct aiString path;
} slot;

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
    char place_key[sizeof at->path.data] = _AI_MATKEY_UVTRANSFORM_BASE,
                          set_key[sizeof at->path.data] = _AI_MATKEY_UVWSRC_BASE;
    if (at->property) {
        text_format(place_key, sizeof place_key, "$raw.%s|uvtrafo", at->property);
        text_format(set_key, sizeof set_key, "$raw.%s|uvwsrc", at->property);
    }
    float place[5] = {0, 0, 1, 1, 0}; /* an aiUVTransform */
    unsigned count = COUNT_OF(place);
    aiGetMaterialFloatArray(at->material, place_key, at->type, at->index, place, &count);
    if (place[4] != 0)
        import_warn(job, "the rotation of textures is ignored");
    int set = integer_of(at, set_key);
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

/* Blender connects its roughness and metalness maps to Phong's shininess and reflection. */
static bool has_meaning(const import *job, const struct aiMaterial *material,
                        enum aiTextureType type) {
    const struct aiMaterialProperty *unused;
    if (type == aiTextureType_METALNESS &&
        aiGetMaterialProperty(material, "$raw.ReflectionFactor|file", aiTextureType_UNKNOWN, 0,
                              &unused) == aiReturn_SUCCESS)
        return fbx_is_by_blender(job);
    return type != aiTextureType_SHININESS || fbx_is_by_blender(job);
}

static bool has_role(const texture_list *list, uint32_t role) {
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].header.role == role)
            return true;
    return false;
}

static bool is_listed(const import *job, const texture_list *list, const char *path) {
    uint32_t image = embedded_index(job->scene, path);
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].path, path) == 0 ||
            (image != UINT32_MAX && image == list->items[i].header.image))
            return true;
    return false;
}

/* False unless the material's property of that number names a texture's file. */
static bool open_slot(const struct aiMaterial *material, unsigned number, slot *at, arena *pool) {
    const struct aiMaterialProperty *given = material->mProperties[number];
    const char *key = given->mKey.data;
    bool is_raw = strncmp(key, "$raw.", 5) == 0 && text_has_suffix(key, "|file");
    if (!is_raw && strcmp(key, _AI_MATKEY_TEXTURE_BASE) != 0)
        return false;
    *at = (slot){.material = material, .type = given->mSemantic, .index = given->mIndex};
    if (is_raw)
        at->property = arena_format(pool, "%.*s", (int)strlen(key) - 10, key + 5);
    return aiGetMaterialString(material, key, at->type, at->index, &at->path) == aiReturn_SUCCESS &&
           at->path.length;
}

static void add_by_name(import *job, const slot *at, texture_list *list, arena *pool) {
    const char *bar = strrchr(at->property, '|');
    const char *word = arena_format(pool, " %s ", bar ? bar + 1 : "|");
    for (size_t i = 0; i < COUNT_OF(named_roles); i++)
        if (strstr(named_roles[i].names, word) && !has_role(list, named_roles[i].role))
            add_texture(job, at, named_roles[i].role, list);
}

texture_list list_textures(import *job, const struct aiMaterial *material) {
    texture_list list = {0};
    slot at = {.material = material};
    for (size_t i = 0; i < COUNT_OF(typed_roles); i++) {
        uint32_t role = typed_roles[i].role;
        at.type = typed_roles[i].type;
        if ((role == VENEER_ROLE_HEIGHT_MAP || !has_role(&list, role)) &&
            has_meaning(job, material, at.type) &&
            aiGetMaterialString(material, AI_MATKEY_TEXTURE(at.type, 0), &at.path) ==
                aiReturn_SUCCESS &&
            at.path.length)
            add_texture(job, &at, role, &list);
    }
    arena pool = {0};
    for (unsigned i = 0; i < material->mNumProperties; i++)
        if (open_slot(material, i, &at, &pool) && at.property)
            add_by_name(job, &at, &list, &pool);
    for (unsigned i = 0; i < material->mNumProperties; i++) {
        if (!open_slot(material, i, &at, &pool))
            continue;
        if (embedded_index(job->scene, at.path.data) == UINT32_MAX)
            text_add(&job->texture_files, "%s\n", at.path.data);
        if (!is_listed(job, &list, at.path.data))
            import_warn(job, "the texture \"%s\" is ignored: its slot has no role",
                        file_name(at.path.data));
    }
    arena_free(&pool);
    return list;
}
