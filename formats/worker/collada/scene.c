/* Importing with assimp, and sending the meshes and nodes. */
#include "worker/collada/import.h"

#include "base/limits.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/scene.h>

enum { MAX_FAULT_BYTES = 4096 };

/* assimp logs "Error, T0: ..." when it drops something and carries on. */
static void note_fault(const char *message, char *user) {
    text *faults_logged = (text *)user;
    const char *colon = strchr(message, ':');
    if (strncmp(message, "Error", 5) == 0 && colon && faults_logged->size < MAX_FAULT_BYTES)
        text_add(faults_logged, "%s", colon + strspn(colon, ": "));
}

static const struct aiScene *run_assimp(import *job) {
    aiAttachLogStream(&(struct aiLogStream){note_fault, (char *)&job->warnings});
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    const struct aiScene *scene =
        aiImportFileFromMemoryWithProperties(job->bytes, (unsigned)job->size, 0, "dae", options);
    if (scene && scene->mRootNode)
        return scene;
    const char *reason = aiGetErrorString();
    if (strstr(reason, "bad_alloc"))
        refuse_for_memory();
    /* assimp has a made-up name for a file in memory. */
    text message = {0};
    const char *name = strstr(reason, "$$$___magic___$$$");
    text_add(&message, "cannot import: %.*s", (int)(name ? name - reason : INT32_MAX), reason);
    if (name)
        text_add(&message, "the file%s", name + strcspn(name, ".") + strlen(".dae"));
    refuse(text_string(&message));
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

static void send_mesh(const struct aiMesh *given) {
    size_t count = given->mNumVertices;
    wire_mesh header = {.vertex_count = given->mNumVertices,
                        .face_count = given->mNumFaces,
                        .material = given->mMaterialIndex,
                        .has_normals = !!given->mNormals,
                        .has_tangents = given->mNormals && given->mTangents && given->mBitangents,
                        .has_uvs = {!!given->mTextureCoords[0], !!given->mTextureCoords[1]},
                        .has_colors = count_color_sets(given) > 0};
    for (unsigned i = 0; i < given->mNumFaces; i++)
        header.index_count += given->mFaces[i].mNumIndices;
    send_bytes(&header, sizeof header);
    for (unsigned i = 0; i < given->mNumFaces; i++)
        send_bytes(&given->mFaces[i].mNumIndices, sizeof(uint32_t));
    for (unsigned i = 0; i < given->mNumFaces; i++)
        send_bytes(given->mFaces[i].mIndices, given->mFaces[i].mNumIndices * sizeof(uint32_t));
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

static void list_nodes(import *job) {
    *ARRAY_PUSH(job->nodes) = (listed_node){job->scene->mRootNode, UINT32_MAX};
    for (uint32_t i = 0; i < job->nodes.count; i++) {
        const struct aiNode *node = job->nodes.items[i].node;
        if (job->nodes.count > LIMIT_NODES)
            refuse("the node count is over the limit");
        if (i)
            table_put(&job->nodes_by_name, node->mName.data, strlen(node->mName.data), i);
        for (unsigned k = 0; k < node->mNumChildren; k++)
            if (strncmp(node->mChildren[k]->mName.data, WEIGHT_NODE, strlen(WEIGHT_NODE)) != 0)
                *ARRAY_PUSH(job->nodes) = (listed_node){node->mChildren[k], i};
    }
}

/* One for each mesh. */
static text *pack_deformations(import *job) {
    uint32_t count = job->scene->mNumMeshes, *owners = memory_take(count, sizeof *owners);
    for (size_t i = job->nodes.count; i-- > 0;) {
        const listed_node *listed = &job->nodes.items[i];
        for (unsigned k = 0; k < listed->node->mNumMeshes; k++)
            if (listed->node->mMeshes[k] < count)
                owners[listed->node->mMeshes[k]] = (uint32_t)i;
    }
    text *packed = memory_take(count, sizeof *packed);
    for (uint32_t i = 0; i < count; i++)
        pack_deformation(job, i, owners[i], &packed[i]);
    free(owners);
    return packed;
}

static void send_node(listed_node listed) {
    const struct aiNode *node = listed.node;
    wire_node header = {.parent = listed.parent, .mesh_count = node->mNumMeshes};
    memcpy(header.parent_from_local, &node->mTransformation, sizeof header.parent_from_local);
    send_bytes(&header, sizeof header);
    /* The root has a name that assimp made up. */
    bool named = listed.parent != UINT32_MAX;
    const char *name = node->mName.data, *suffix = strstr(name, COLLADA_SUFFIX);
    send_block(name, !named ? 0 : suffix ? (size_t)(suffix - name) : node->mName.length);
    send_bytes(node->mMeshes, header.mesh_count * sizeof(uint32_t));
}

static bool has_points_or_lines(const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        for (unsigned k = 0; k < scene->mMeshes[i]->mNumFaces; k++)
            if (scene->mMeshes[i]->mFaces[k].mNumIndices < 3)
                return true;
    return false;
}

static void warn_of_the_rest(import *job) {
    if (has_points_or_lines(job->scene))
        import_warn(job, "points and lines are not drawn");
    if (job->scene->mNumLights || job->scene->mNumCameras)
        import_warn(job, "its lights and cameras are ignored");
    for (unsigned i = 0; i < job->scene->mNumMeshes; i++) {
        if (job->scene->mMeshes[i]->mTextureCoords[2])
            import_warn(job, "these vertex attributes are ignored: UV sets after the second");
        if (count_color_sets(job->scene->mMeshes[i]) > 1)
            import_warn(job, "these vertex attributes are ignored: colour sets after the first");
    }
}

static void send_scene(char *bytes, size_t size) {
    import *job = &(import){.bytes = bytes, .size = size};
    if (job->size > INT32_MAX)
        refuse("the file is too large to import");
    collada_prepare(job);
    const struct aiScene *scene = job->scene = run_assimp(job);
    list_nodes(job);
    warn_of_the_rest(job);
    text *deformations = pack_deformations(job);
    text materials = {0};
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        pack_material(job, scene->mMaterials[i], &materials);
    wire_scene header = {.image_count = scene->mNumTextures,
                         .material_count = scene->mNumMaterials,
                         .mesh_count = scene->mNumMeshes,
                         .node_count = (uint32_t)job->nodes.count,
                         .clip_count = count_clips(job)};
    send_bytes(&header, sizeof header);
    send_block(job->warnings.bytes, job->warnings.size);
    send_block(job->texture_files.bytes, job->texture_files.size);
    /* Collada embeds whole files, whose size assimp keeps as the width. */
    for (unsigned i = 0; i < header.image_count; i++)
        send_block(scene->mTextures[i]->pcData, scene->mTextures[i]->mWidth);
    for (unsigned i = 0; i < header.node_count; i++)
        send_node(job->nodes.items[i]);
    send_bytes(materials.bytes, materials.size);
    for (unsigned i = 0; i < header.mesh_count; i++) {
        send_mesh(scene->mMeshes[i]);
        send_bytes(deformations[i].bytes, deformations[i].size);
        text_free(&deformations[i]);
    }
    send_clips(job);
    free(deformations);
    text_free(&materials);
}

int main(int count, char **arguments) {
    return worker_main(count, arguments, send_scene);
}
