#include "model/from_data.h"

#include "model/builder.h"

#include <cglm/vec3.h>

static bool check(const veneer_mesh_data *data, veneer_error *error) {
    if (!data->positions || !data->indices || !data->index_count || data->index_count % 3)
        return fail(error,
                    "expected positions, and three indices for each of one or more triangles");
    for (uint32_t i = 0; i < data->index_count; i++)
        if (data->indices[i] >= data->vertex_count)
            return fail(error, "indices[%u] is %u, and there are %u vertices", i, data->indices[i],
                        data->vertex_count);
    const struct {
        const char *name;
        const float *numbers;
        size_t components;
    } arrays[] = {{"positions", data->positions, 3}, {"normals", data->normals, 3},
                  {"tangents", data->tangents, 4},   {"uvs[0]", data->uvs[0], 2},
                  {"uvs[1]", data->uvs[1], 2},       {"colors", data->colors, 4}};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        if (arrays[i].numbers &&
            !all_finite(arrays[i].numbers, arrays[i].components * data->vertex_count))
            return fail(error, "%s holds a number that is not finite", arrays[i].name);
    return true;
}

static bool copy(const veneer_mesh_data *data, mesh *made, veneer_error *error) {
    const mesh borrowed = {
        .vertex_count = data->vertex_count,
        .index_count = data->index_count,
        .indices = (uint32_t *)data->indices,
        .positions = (void *)data->positions,
        .normals = (void *)data->normals,
        .tangents = (void *)data->tangents,
        .uvs = {(void *)data->uvs[0], (void *)data->uvs[1]},
        .colors = (void *)data->colors,
    };
    if (!mesh_copy(&borrowed, made, error))
        return false;
    for (uint32_t i = 0; made->tangents && i < made->vertex_count; i++)
        glm_vec3_normalize(made->tangents[i]);
    return true;
}

model *model_from_data(const char *name, const veneer_mesh_data *data, veneer_error *error) {
    builder build = builder_begin(name, error);
    builder_add_material(&build, "");
    const model_node node = {
        .parent = VENEER_NONE, .parent_from_local = AFFINE_IDENTITY, .part_count = 1};
    mesh triangles;
    bool made = check(data, error) && copy(data, &triangles, error) &&
                builder_add_part(&build, &triangles, 0, true) && builder_add_node(&build, &node);
    return builder_end(&build, made || fail_within(error, "%s", name));
}
