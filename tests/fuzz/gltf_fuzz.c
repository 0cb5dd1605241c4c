/* Beside crashes and leaks, this looks for a model that breaks the promises of model.h and mesh.h.
 *
 * An input is a GLB or a glTF as it is, or JSON, a zero and the bytes of a binary chunk: in that
 * form an edit need not also get the container's lengths right. */
#include "base/text.h"
#include "model/model.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { MOST_PREPARED_INDICES = 3000 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void add_chunk(text *file, const char type[4], const uint8_t *bytes, size_t size) {
    text_add_bytes(file, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    text_add_bytes(file, type, 4);
    text_add_bytes(file, bytes, size);
}

static text as_file(const uint8_t *bytes, size_t size) {
    text file = {0};
    const uint8_t *zero = memchr(bytes, 0, size);
    if (!zero || bytes[0] == 'g') {
        text_add_bytes(&file, bytes, size);
        return file;
    }
    size_t json_size = (size_t)(zero - bytes);
    const uint32_t header[2] = {2, (uint32_t)size - 1 + 28};
    text_add(&file, "glTF");
    text_add_bytes(&file, header, sizeof header);
    add_chunk(&file, "JSON", bytes, json_size);
    add_chunk(&file, "BIN", zero + 1, size - json_size - 1);
    return file;
}

static bool is_unit(const float v[3]) {
    return fabsf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] - 1) < 1e-4f;
}

static void check_mesh(const mesh *made) {
    assert(made->index_count >= 3 && made->index_count % 3 == 0);
    for (size_t i = 0; i < made->index_count; i++)
        assert(made->indices[i] < made->vertex_count);
    for (size_t i = 0; i < made->vertex_count; i++) {
        assert(is_unit(made->normals[i]));
        assert(!made->uv_signs || is_unit(made->tangents[i]));
        for (int k = 0; k < 3; k++)
            assert(isfinite(made->positions[i][k]));
    }
}

static void check_model(const model *loaded) {
    for (uint32_t i = 0; i < loaded->node_count; i++) {
        const model_node *node = &loaded->nodes[i];
        assert(node->parent == VENEER_NONE || node->parent < i);
        assert(node->first_part + node->part_count <= loaded->part_count);
    }
    for (uint32_t i = 0; i < loaded->part_count; i++) {
        mesh *made = &loaded->parts[i].triangles;
        assert(loaded->parts[i].material < loaded->material_count);
        if (made->index_count <= MOST_PREPARED_INDICES) {
            veneer_error error;
            bool prepared = mesh_prepare(made, (tangent_source)(i % 3), 0, true, &error);
            assert(prepared);
        }
        check_mesh(made);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char path[] = "/nowhere/model.gltf";
    text file = as_file(bytes, size);
    veneer_error error = {0};
    model *loaded = model_parse(text_string(&file), file.size, path, &error);
    assert(loaded || strncmp(error.message, path, strlen(path)) == 0);
    if (loaded)
        check_model(loaded);
    model_free(loaded);
    text_free(&file);
    return 0;
}
