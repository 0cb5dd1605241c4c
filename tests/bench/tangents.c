/* Times tangents for one bumpy grid of 1,000,000 triangles, here and in assimp, at best of
 * three.
 *
 * Both sides start from the mesh that assimp's OBJ reader gives, in which each corner has a vertex
 * of its own, and end with an indexed mesh that has tangents. */
#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"
#include "mesh/mesh.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 1000, ROWS = 500, RUNS = 3 };

static text make_obj(void) {
    text obj = {0};
    for (int y = 0; y <= ROWS; y++) {
        for (int x = 0; x <= COLUMNS; x++) {
            double dx = 0.3 * cos(x * 0.1) * cos(y * 0.1), dy = -0.3 * sin(x * 0.1) * sin(y * 0.1);
            double length = sqrt(dx * dx + dy * dy + 1);
            text_add(&obj, "v %d %d %f\nvn %f %f %f\nvt %f %f\n", x, y,
                     3 * sin(x * 0.1) * cos(y * 0.1), -dx / length, -dy / length, 1 / length,
                     (double)x / COLUMNS, (double)y / ROWS);
        }
    }
    for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
        int low = cell + cell / COLUMNS + 1, high = low + COLUMNS + 1;
        const int corners[6] = {low, low + 1, high + 1, low, high + 1, high};
        for (int i = 0; i < 6; i++)
            text_add(&obj, "%s %d/%d/%d", i % 3 ? "" : "\nf", corners[i], corners[i], corners[i]);
    }
    text_add(&obj, "\n");
    return obj;
}

static mesh copy_of(const struct aiMesh *given) {
    size_t count = given->mNumVertices;
    mesh made = {.vertex_count = given->mNumVertices,
                 .index_count = given->mNumFaces * 3,
                 .indices = memory_take(given->mNumFaces, sizeof(uint32_t[3])),
                 .positions = memory_take(count, sizeof(float[3])),
                 .normals = memory_take(count, sizeof(float[3])),
                 .uvs = {memory_take(count, sizeof(float[2]))}};
    memcpy(made.positions, given->mVertices, count * sizeof(float[3]));
    memcpy(made.normals, given->mNormals, count * sizeof(float[3]));
    for (size_t i = 0; i < count; i++)
        memcpy(made.uvs[0][i], &given->mTextureCoords[0][i], sizeof(float[2]));
    for (size_t i = 0; i < given->mNumFaces; i++)
        memcpy(made.indices + 3 * i, given->mFaces[i].mIndices, sizeof(uint32_t[3]));
    return made;
}

int main(void) {
    text obj = make_obj();
    double ours = INFINITY, theirs = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        const struct aiScene *scene = aiImportFileFromMemory(obj.bytes, obj.size, 0, "obj");
        if (!scene)
            return fprintf(stderr, "%s\n", aiGetErrorString()), 1;
        mesh made = copy_of(scene->mMeshes[0]);
        veneer_error error;
        double start = clock_seconds();
        if (!mesh_weld(&made, &error) || !mesh_make_tangents(&made, TANGENTS_MIKKTSPACE, 0, &error))
            return fprintf(stderr, "%s\n", error.message), 1;
        double middle = clock_seconds();
        scene = aiApplyPostProcessing(scene,
                                      aiProcess_JoinIdenticalVertices | aiProcess_CalcTangentSpace);
        ours = fmin(ours, middle - start);
        theirs = fmin(theirs, clock_seconds() - middle);
        if (run == 0)
            fprintf(stderr, "%u triangles, joined to %u vertices (assimp: %u) on %zu threads\n",
                    made.index_count / 3, made.vertex_count, scene->mMeshes[0]->mNumVertices,
                    parallel_width());
        mesh_free(&made);
        aiReleaseImport(scene);
    }
    printf("%.1f %.1f\n", ours * 1000, theirs * 1000);
    text_free(&obj);
    return 0;
}
