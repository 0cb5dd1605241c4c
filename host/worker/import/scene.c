/* Importing with assimp, and sending the meshes and nodes. */
#include "worker/import/import.h"

#include "base/affine.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/wire.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

enum { MOST_FAULT_BYTES = 4096 };

typedef struct listed_node {
    const struct aiNode *node;
    uint32_t parent;
} listed_node;

typedef ARRAY(listed_node) node_list;

/* assimp logs "Error, T0: ..." when it drops something and carries on. */
static void note_fault(const char *message, char *user) {
    text *faults_logged = (text *)user;
    const char *colon = strchr(message, ':');
    bool harmless =
        strstr(message, "no material assigned") || strstr(message, "ignoring additional");
    if (strncmp(message, "Error", 5) == 0 && colon && !harmless &&
        faults_logged->size < MOST_FAULT_BYTES)
        text_add(faults_logged, "%s", colon + strspn(colon, ": "));
}

/* assimp stumbles over the blanks in "<color> 1 0 0 1 </color>". */
static void trim_elements(import *job) {
    char *trimmed = memory_take(job->size, 1);
    size_t size = 0;
    for (size_t i = 0; i < job->size; i++)
        if (!size || trimmed[size - 1] != '>' || !strchr(" \t\r\n", job->bytes[i]))
            trimmed[size++] = job->bytes[i];
    job->bytes = trimmed;
    job->size = size;
}

static const struct aiScene *run_assimp(const import *job, text *faults_logged) {
    if (job->size > UINT32_MAX)
        refuse("the file is too large to import");
    aiAttachLogStream(&(struct aiLogStream){note_fault, (char *)faults_logged});
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(
        job->bytes, (unsigned)job->size, aiProcess_Triangulate, job->format, options);
    if (scene && scene->mRootNode)
        return scene;
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc"))
        refuse("the file seems to be damaged: it needs more memory than its importer may take");
    /* assimp has a made-up name for a file in memory. */
    text said = {0};
    const char *name = strstr(reason, "$$$___magic___$$$");
    text_add(&said, "cannot import: %.*s", (int)(name ? name - reason : INT32_MAX), reason);
    if (name)
        text_add(&said, "the file%s", name + strcspn(name, ".") + 1 + strlen(job->format));
    refuse(text_string(&said));
}

static double metadata_number(const struct aiMetadata *metadata, const char *key, double fallback) {
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, key) == 0)
            return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                               : fallback;
    }
    return fallback;
}

/* To metres with +Y up and +Z in front. assimp leaves that to its caller for FBX. */
static affine world_from_fbx(const struct aiMetadata *settings) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double centimetres = metadata_number(settings, "UnitScaleFactor", 1);
    float metres = centimetres > 0 ? (float)(centimetres / 100) : 0.01f;
    affine turn = {0}, unturned = {0};
    for (int row = 0; row < 3; row++) {
        double axis = metadata_number(settings, keys[row][0], row);
        if (axis >= 0 && axis <= 2)
            turn.rows[row][(int)axis] =
                copysignf(metres, (float)metadata_number(settings, keys[row][1], 1));
        unturned.rows[row][row] = metres;
    }
    return affine_determinant(&turn) != 0 ? turn : unturned;
}

static void send_tangents(const struct aiMesh *given) {
    for (unsigned i = 0; i < given->mNumVertices; i++) {
        struct aiVector3D t = given->mTangents[i], across;
        aiVector3CrossProduct(&across, &given->mNormals[i], &t);
        float side = aiVector3DotProduct(&across, &given->mBitangents[i]);
        send_bytes((float[4]){t.x, t.y, t.z, side < 0 ? -1 : 1}, sizeof(float[4]));
    }
}

static void send_uvs(const struct aiVector3D *uvs, size_t count) {
    float(*pairs)[2] = memory_take(count, sizeof *pairs);
    for (size_t i = 0; i < count; i++)
        memcpy(pairs[i], &uvs[i], sizeof *pairs);
    send_bytes(pairs, count * sizeof *pairs);
    free(pairs);
}

static void send_mesh(const import *job, const struct aiMesh *given) {
    size_t count = given->mNumVertices;
    /* STL's normals are often zero or stale, and its triangles are flat by definition. */
    bool has_normals = given->mNormals && !import_is(job, "stl");
    wire_mesh header = {.vertex_count = given->mNumVertices,
                        .material = given->mMaterialIndex,
                        .has_normals = has_normals,
                        .has_tangents = has_normals && given->mTangents && given->mBitangents,
                        .has_uvs = {!!given->mTextureCoords[0], !!given->mTextureCoords[1]},
                        .has_colors = !!given->mColors[0]};
    uint32_t(*triangles)[3] = memory_take(given->mNumFaces, sizeof *triangles);
    for (unsigned i = 0; i < given->mNumFaces; i++) {
        if (given->mFaces[i].mNumIndices == 3) {
            memcpy(triangles[header.index_count / 3], given->mFaces[i].mIndices, sizeof *triangles);
            header.index_count += 3;
        }
    }
    send_bytes(&header, sizeof header);
    send_bytes(triangles, header.index_count * sizeof(uint32_t));
    free(triangles);
    send_bytes(given->mVertices, count * sizeof(float[3]));
    if (header.has_normals)
        send_bytes(given->mNormals, count * sizeof(float[3]));
    if (header.has_tangents)
        send_tangents(given);
    for (int set = 0; set < 2; set++)
        if (header.has_uvs[set])
            send_uvs(given->mTextureCoords[set], count);
    if (header.has_colors)
        send_bytes(given->mColors[0], count * sizeof(float[4]));
}

static node_list list_nodes(const struct aiNode *root) {
    node_list nodes = {0};
    *ARRAY_PUSH(nodes) = (listed_node){root, UINT32_MAX};
    for (uint32_t i = 0; i < nodes.count; i++) {
        const struct aiNode *node = nodes.items[i].node;
        if (nodes.count > LIMIT_NODES)
            refuse("the node count is over the limit");
        for (unsigned k = 0; k < node->mNumChildren; k++)
            *ARRAY_PUSH(nodes) = (listed_node){node->mChildren[k], i};
    }
    return nodes;
}

static void send_node(const import *job, listed_node listed) {
    const struct aiNode *node = listed.node;
    affine transform;
    memcpy(&transform, &node->mTransformation, sizeof transform);
    bool is_root = listed.parent == UINT32_MAX;
    if (is_root && import_is(job, "fbx")) {
        affine correction = world_from_fbx(job->scene->mMetaData);
        transform = affine_multiply(&correction, &transform);
    }
    wire_node header = {.parent = listed.parent, .mesh_count = node->mNumMeshes};
    memcpy(header.parent_from_local, &transform, sizeof transform);
    send_bytes(&header, sizeof header);
    /* Roots and FBX's pivots have names that assimp made up. */
    bool named = !is_root && !strstr(node->mName.data, "$AssimpFbx$");
    send_block(node->mName.data, named ? node->mName.length : 0);
    send_bytes(node->mMeshes, node->mNumMeshes * sizeof(uint32_t));
}

static bool has_points_or_lines(const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        for (unsigned k = 0; k < scene->mMeshes[i]->mNumFaces; k++)
            if (scene->mMeshes[i]->mFaces[k].mNumIndices < 3)
                return true;
    return false;
}

void send_scene(import *job) {
    if (import_is(job, "dae"))
        trim_elements(job);
    text faults_logged = {0};
    const struct aiScene *scene = job->scene = run_assimp(job, &faults_logged);
    bool only_meshes = import_is(job, "obj");
    node_list nodes = list_nodes(scene->mRootNode);
    wire_scene header = {.image_count = scene->mNumTextures,
                         .material_count = only_meshes ? 0 : scene->mNumMaterials,
                         .mesh_count = scene->mNumMeshes,
                         .node_count = only_meshes ? 0 : (uint32_t)nodes.count,
                         .has_points_or_lines = has_points_or_lines(scene),
                         .has_lights_or_cameras = scene->mNumLights || scene->mNumCameras};
    send_bytes(&header, sizeof header);
    send_block(faults_logged.bytes, faults_logged.size);
    /* These formats embed whole files, whose size assimp keeps as the width. */
    for (unsigned i = 0; i < header.image_count; i++)
        send_block(scene->mTextures[i]->pcData, scene->mTextures[i]->mWidth);
    for (unsigned i = 0; i < header.material_count; i++)
        send_material(job, scene->mMaterials[i]);
    for (unsigned i = 0; i < header.mesh_count; i++)
        send_mesh(job, scene->mMeshes[i]);
    for (unsigned i = 0; i < header.node_count; i++)
        send_node(job, nodes.items[i]);
    free(nodes.items);
    text_free(&faults_logged);
}
