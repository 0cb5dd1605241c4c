/* What assimp leaves undone in an FBX file. */
#include "worker/collada/import.h"

#include <assimp/scene.h>
#include <math.h>
#include <string.h>

/* assimp passes a property on only if it knows its type, so "Visibility" is retyped as a number,
 * in as many bytes. */
void fbx_prepare(import *job) {
    static const char binary[] = "S\12\0\0\0VisibilityS\0\0\0\0",
                      retyped[] = "S\6\0\0\0NumberS\4\0\0\0    ";
    static const char name[] = "Visibility", quoted[] = "\"Visibility\"",
                      as_number[] = "\"Number\"    ";
    fbx_take_far_numbers(job);
    const char *end = job->bytes + job->size;
    for (char *at = job->bytes; (at = memmem(at, (size_t)(end - at), name, strlen(name)));) {
        at += strlen(name);
        if (end - at < 32)
            return;
        if (memcmp(at, binary, sizeof binary - 1) == 0)
            memcpy(at, retyped, sizeof retyped - 1);
        char *type = at + 2 + (at[2] == ' ');
        if (memcmp(at, "\",", 2) == 0 && memcmp(type, quoted, sizeof quoted - 1) == 0)
            memcpy(type, as_number, sizeof as_number - 1);
    }
}

static const struct aiMetadataEntry *entry_of(const struct aiMetadata *metadata, const char *key) {
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++)
        if (strcmp(metadata->mKeys[i].data, key) == 0)
            return &metadata->mValues[i];
    return NULL;
}

static double number_of(const struct aiMetadata *metadata, const char *key, double fallback) {
    const struct aiMetadataEntry *entry = entry_of(metadata, key);
    return !entry                      ? fallback
           : entry->mType == AI_BOOL   ? *(const bool *)entry->mData
           : entry->mType == AI_INT32  ? *(const int32_t *)entry->mData
           : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
           : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                       : fallback;
}

bool fbx_is_by_blender(const import *job) {
    const struct aiMetadataEntry *entry = entry_of(job->scene->mMetaData, "SourceAsset_Generator");
    return import_is(job, "fbx") && entry && entry->mType == AI_AISTRING &&
           strstr(((const struct aiString *)entry->mData)->data, "Blender");
}

bool fbx_is_hidden(const struct aiNode *node) {
    return number_of(node->mMetaData, "Visibility", 1) == 0 ||
           number_of(node->mMetaData, "Show", 1) == 0;
}

affine fbx_world_from_root(const import *job) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    const struct aiMetadata *settings = job->scene->mMetaData;
    double centimetres = number_of(settings, "UnitScaleFactor", 1);
    float metres = centimetres > 0 ? (float)(centimetres / 100) : 0.01f;
    affine turn = {0}, unturned = {0};
    for (int row = 0; row < 3; row++) {
        double axis = number_of(settings, keys[row][0], row);
        if (axis >= 0 && axis <= 2)
            turn.rows[row][(int)axis] =
                copysignf(metres, (float)number_of(settings, keys[row][1], 1));
        unturned.rows[row][row] = metres;
    }
    return affine_determinant(&turn) != 0 ? turn : unturned;
}
