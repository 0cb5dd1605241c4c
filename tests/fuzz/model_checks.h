/* Beside crashes and leaks, the fuzzers look for a model that breaks the promises of model.h and
 * mesh.h. */
#pragma once

#include "base/text.h"
#include "model/pose.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { MOST_PREPARED_INDICES = 3000 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline bool is_unit(const float v[3]) {
    return fabsf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2] - 1) < 1e-4f;
}

static inline void check_mesh(const mesh *made) {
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

static inline void check_animation(const model *loaded) {
    veneer_error error;
    box *bounds = memory_take(loaded->node_count, sizeof *bounds);
    for (size_t i = 0; i < loaded->clips.count && i < 2; i++)
        model_clip_bounds(loaded, &loaded->clips.items[i], bounds, &error);
    free(bounds);
    for (uint32_t i = 0; i < loaded->part_count; i++) {
        deformable *bent = loaded->parts[i].deformed;
        if (!bent || bent->bind.index_count > MOST_PREPARED_INDICES)
            continue;
        deformation morphs = {0};
        tangent_source source = (tangent_source)(i % 3);
        bool prepared = mesh_prepare(&bent->bind, source, 0, true, &error) &&
                        deformable_vertex_morphs(bent, &bent->bind, source, 0, &morphs, &error);
        assert(prepared);
        check_mesh(&bent->bind);
        deformation_free(&morphs);
    }
}

static inline void check_model(const model *loaded) {
    check_animation(loaded);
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

/* Frees the file. */
static inline int check_file(text file, const char *path) {
    veneer_error error = {0};
    model *loaded = model_parse(text_string(&file), file.size, path, &error);
    assert(loaded || strncmp(error.message, path, strlen(path)) == 0);
    if (loaded)
        check_model(loaded);
    model_free(loaded);
    text_free(&file);
    return 0;
}

static inline int check_bytes(const uint8_t *bytes, size_t size, const char *path) {
    text file = {0};
    text_add_bytes(&file, bytes, size);
    return check_file(file, path);
}
