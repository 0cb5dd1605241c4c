#include "model/foreign/foreign.h"

#include "model/foreign/reader.h"
#include "model/scan.h"

#include <string.h>

/* Adds the materials that meshes use, in the order of first use. */
typedef struct material_list {
    reply *starts;
    uint32_t *indices; /* in the model, counted from 1 */
} material_list;

static void skip_material(foreign *file) {
    wire_material header;
    reply_read(&file->rest, &header, sizeof header);
    reply_block(&file->rest);
    for (uint32_t i = 0; i < header.texture_count && !file->rest.broken; i++) {
        reply_take(&file->rest, 1, sizeof(wire_texture));
        reply_block(&file->rest);
    }
}

static bool suit_material(mesh *triangles, const model_material *material, veneer_error *error) {
    /* Beside a texture, these formats' vertex colours are masks or leftovers and tint nothing. */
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

static bool add_mesh(foreign *file, const material_list *materials, mesh *triangles,
                     uint32_t material) {
    if (!foreign_check(file, material < file->scene.material_count))
        return false;
    if (!materials->indices[material]) {
        foreign at_material = *file;
        at_material.rest = materials->starts[material];
        if (!foreign_read_material(&at_material))
            return false;
        materials->indices[material] = file->build->made->material_count;
    }
    uint32_t index = materials->indices[material] - 1;
    return suit_material(triangles, &file->build->made->materials[index], file->build->error) &&
           builder_add_part(file->build, triangles, index, false);
}

/* Fills `parts` with the part of each mesh, or VENEER_NONE. */
static bool read_parts(foreign *file, uint32_t *parts) {
    veneer_error *error = file->build->error;
    uint32_t count = file->scene.material_count;
    material_list materials = {memory_try(count, sizeof(reply), error),
                               memory_try(count, sizeof(uint32_t), error)};
    bool done = materials.starts && materials.indices;
    for (uint32_t i = 0; done && i < count; i++) {
        materials.starts[i] = file->rest;
        skip_material(file);
    }
    for (uint32_t i = 0; done && i < file->scene.mesh_count; i++) {
        mesh triangles;
        uint32_t material;
        done = foreign_read_mesh(file, &triangles, &material);
        parts[i] = triangles.index_count ? file->build->made->part_count : VENEER_NONE;
        done = done && (!triangles.index_count || add_mesh(file, &materials, &triangles, material));
        if (!done)
            error_prefix(error, "mesh %u", i);
        mesh_free(&triangles);
    }
    free(materials.starts);
    free(materials.indices);
    return done;
}

/* A node's parts are consecutive, so meshes that are not go to children of its own. So do those
 * that were moved to the origin. */
static bool read_node(foreign *file, const uint32_t *parts, uint32_t *placed, size_t index) {
    builder *build = file->build;
    wire_node header;
    reply_read(&file->rest, &header, sizeof header);
    const char *name = foreign_read_string(file);
    if (!foreign_check(file, header.parent < index || header.parent == VENEER_NONE))
        return false;
    model_node node = {.name = *name ? name : NULL,
                       .parent = header.parent < index ? placed[header.parent] : VENEER_NONE};
    memcpy(&node.parent_from_local, header.parent_from_local, sizeof(affine));
    for (int row = 0; row < 3; row++)
        node.parent_from_local.rows[row][3] = (float)header.translation[row];
    placed[index] = build->made->node_count;
    builder_refine_node(build, placed[index], header.translation);
    const double *origin = file->scene.mesh_origin;
    bool moved = origin[0] != 0 || origin[1] != 0 || origin[2] != 0;
    for (uint32_t i = 0; i < header.mesh_count; i++) {
        uint32_t number;
        reply_read(&file->rest, &number, sizeof number);
        if (!foreign_check(file, number < file->scene.mesh_count))
            return false;
        if (parts[number] == VENEER_NONE)
            continue;
        if (node.part_count ? parts[number] != node.first_part + node.part_count : moved) {
            if (!builder_add_node(build, &node))
                return false;
            node = (model_node){
                .name = node.name, .parent = placed[index], .parent_from_local = AFFINE_IDENTITY};
            for (int row = 0; row < 3; row++)
                node.parent_from_local.rows[row][3] = (float)origin[row];
        }
        if (node.part_count++ == 0)
            node.first_part = parts[number];
    }
    return builder_add_node(build, &node);
}

static bool read_scene(foreign *file) {
    veneer_error *error = file->build->error;
    if (!foreign_check(file, file->scene.node_count <= file->rest.size))
        return false;
    uint32_t *parts = memory_try(file->scene.mesh_count, sizeof *parts, error);
    uint32_t *placed = memory_try(file->scene.node_count, sizeof *placed, error);
    bool done = parts && placed && read_parts(file, parts);
    for (size_t i = 0; done && i < file->scene.node_count; i++)
        done = read_node(file, parts, placed, i);
    free(parts);
    free(placed);
    return done;
}

static bool import(builder *build, const char *format, const char *bytes, size_t size) {
    const char *start = memchr(bytes, '\0', size) ? bytes : scan_skip_mark(bytes);
    foreign file = {0};
    bool done = scan_check_not_utf16(bytes, build->error) &&
                foreign_open(&file, build, format, start, size - (size_t)(start - bytes)) &&
                read_scene(&file);
    foreign_close(&file);
    return done || fail_within(build->error, "%s", build->path);
}

bool foreign_read_fbx(builder *build, const char *bytes, size_t size) {
    return import(build, "fbx", bytes, size);
}

bool foreign_read_collada(builder *build, const char *bytes, size_t size) {
    return import(build, "dae", bytes, size);
}
