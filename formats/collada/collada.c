#include "collada/collada.h"

#include "collada/reader.h"
#include "reader/scan.h"

#include <string.h>

/* Adds the materials that meshes use, in the order of first use. */
typedef struct material_list {
    reply *starts;
    uint32_t *indices; /* in the model, counted from 1 */
} material_list;

static void skip_material(collada_file *file) {
    wire_material header;
    reply_read(&file->rest, &header, sizeof header);
    reply_block(&file->rest);
    for (uint32_t i = 0; i < header.texture_count && !file->rest.broken; i++) {
        reply_take(&file->rest, 1, sizeof(wire_texture));
        reply_block(&file->rest);
    }
}

static bool adapt_to_material(mesh *triangles, const model_material *material,
                              veneer_error *error) {
    /* Beside a texture, vertex colours are masks or leftovers and tint nothing. */
    if (material->roles[VENEER_ROLE_BASE_COLOR_MAP].stated) {
        free(triangles->colors);
        triangles->colors = NULL;
    }
    /* Of a UV set that is not bound, assimp guesses the number from the digits in its name. */
    for (int role = 0; role < ROLE_COUNT && triangles->uvs[0] && !triangles->uvs[1]; role++) {
        if (material->roles[role].texture.uv_set == 0)
            continue;
        triangles->uvs[1] = memory_try(triangles->vertex_count, sizeof(float[2]), error);
        if (!triangles->uvs[1])
            return false;
        memcpy(triangles->uvs[1], triangles->uvs[0], triangles->vertex_count * sizeof(float[2]));
    }
    return true;
}

static bool add_mesh(collada_file *file, const material_list *materials, mesh *triangles,
                     deformation *by, const collada_mesh *made, uint32_t material) {
    if (!collada_check(file, material < file->scene.material_count))
        return false;
    if (!materials->indices[material]) {
        collada_file at_material = *file;
        at_material.rest = materials->starts[material];
        if (!collada_read_material(&at_material))
            return false;
        materials->indices[material] = file->build->made->material_count;
    }
    uint32_t index = materials->indices[material] - 1;
    builder *build = file->build;
    if (!adapt_to_material(triangles, &build->made->materials[index], build->error))
        return false;
    if (!triangles->rows)
        return builder_add_part(build, triangles, index, false);
    const float *weights =
        made->weight_count ? build->made->weights.items + made->first_weight : NULL;
    return rig_add_deformed_part(build, triangles, by, weights, index);
}

static bool read_parts(collada_file *file) {
    veneer_error *error = file->build->error;
    uint32_t count = file->scene.material_count;
    material_list materials = {memory_try(count, sizeof(reply), error),
                               memory_try(count, sizeof(uint32_t), error)};
    file->meshes = memory_try(file->scene.mesh_count, sizeof *file->meshes, error);
    bool done = file->meshes && materials.starts && materials.indices;
    for (uint32_t i = 0; done && i < count; i++) {
        materials.starts[i] = file->rest;
        skip_material(file);
    }
    for (uint32_t i = 0; done && i < file->scene.mesh_count; i++) {
        mesh triangles;
        deformation by = {0};
        collada_mesh *made = &file->meshes[i];
        uint32_t material;
        done = collada_read_mesh(file, &triangles, &by, made, &material);
        made->part = triangles.index_count ? file->build->made->part_count : VENEER_NONE;
        done = done && (!triangles.index_count ||
                        add_mesh(file, &materials, &triangles, &by, made, material));
        if (!done)
            error_prefix(error, "mesh %u", i);
        mesh_free(&triangles);
        deformation_free(&by);
    }
    free(materials.starts);
    free(materials.indices);
    return done;
}

static bool read_scene(collada_file *file) {
    bool done = collada_read_nodes(file) && read_parts(file) && collada_place_nodes(file);
    for (uint32_t i = 0; done && i < file->scene.clip_count; i++)
        done = collada_read_clip(file);
    return done;
}

bool collada_read(builder *build, const char *bytes, size_t size) {
    const char *start = scan_skip_mark(bytes);
    collada_file file = {0};
    bool done = scan_check_not_utf16(bytes, build->error) &&
                collada_open(&file, build, start, size - (size_t)(start - bytes)) &&
                read_scene(&file);
    collada_close(&file);
    return done || fail_within(build->error, "%s", build->path);
}
