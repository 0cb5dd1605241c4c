#include "model/foreign/foreign.h"

#include "base/color.h"
#include "model/foreign/reader.h"
#include "model/statements.h"

#include <string.h>

enum { STL_HEADER_BYTES = 84, STL_TRIANGLE_BYTES = 50 };

/* NULL unless `present`. Clears `*done` on failure. */
static void *read_array(foreign *file, bool present, size_t count, size_t size, bool *done) {
    if (!present || !*done)
        return NULL;
    const uint8_t *bytes = reply_take(&file->rest, count, size);
    void *array = foreign_check(file, true) ? memory_try(count, size, file->build->error) : NULL;
    *done = array != NULL;
    return array ? memcpy(array, bytes, count * size) : NULL;
}

/* Exporters write NaN for what they cannot work out. Zero directions are made anew. */
static void zero_unless_finite(void *array, size_t count, size_t width) {
    float *values = array;
    for (size_t i = 0; values && i < count; i++)
        if (!all_finite(values + i * width, width))
            memset(values + i * width, 0, width * sizeof *values);
}

static bool check_mesh(const foreign *file, mesh *made) {
    for (size_t i = 0; i < made->index_count; i++)
        if (made->indices[i] >= made->vertex_count)
            return fail(file->build->error, "index %u is out of range: there are %u vertices",
                        made->indices[i], made->vertex_count);
    for (size_t i = 0; i < made->vertex_count; i++)
        if (!all_finite(made->positions[i], 3))
            return fail(file->build->error, "a vertex's position is not a finite number");
    zero_unless_finite(made->normals, made->vertex_count, 3);
    zero_unless_finite(made->tangents, made->vertex_count, 4);
    zero_unless_finite(made->uvs[0], made->vertex_count, 2);
    zero_unless_finite(made->uvs[1], made->vertex_count, 2);
    for (size_t i = 0; made->colors && i < made->vertex_count; i++) {
        for (int k = 0; k < 4; k++) {
            float encoded = fminf(fmaxf(made->colors[i][k], 0), 1);
            made->colors[i][k] = k < 3 ? linear_from_srgb(encoded) : encoded;
        }
    }
    return true;
}

bool foreign_read_mesh(foreign *file, mesh *triangles, uint32_t *material) {
    wire_mesh header;
    reply_read(&file->rest, &header, sizeof header);
    size_t count = header.vertex_count;
    *material = header.material;
    *triangles = (mesh){.vertex_count = header.vertex_count, .index_count = header.index_count};
    bool done = foreign_check(file, header.index_count % 3 == 0);
    triangles->indices = read_array(file, true, header.index_count, sizeof(uint32_t), &done);
    triangles->positions = read_array(file, true, count, sizeof(float[3]), &done);
    triangles->normals = read_array(file, header.has_normals, count, sizeof(float[3]), &done);
    triangles->tangents = read_array(file, header.has_tangents, count, sizeof(float[4]), &done);
    for (int set = 0; set < 2; set++)
        triangles->uvs[set] = read_array(file, header.has_uvs[set], count, sizeof(float[2]), &done);
    triangles->colors = read_array(file, header.has_colors, count, sizeof(float[4]), &done);
    return done && check_mesh(file, triangles) && mesh_weld(triangles, file->build->error);
}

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
    /* assimp guesses a UV set from the digits in its name, which many exporters count from 1. */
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

/* A node's parts are consecutive, so meshes that are not go to children of its own. */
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
    placed[index] = build->made->node_count;
    for (uint32_t i = 0; i < header.mesh_count; i++) {
        uint32_t number;
        reply_read(&file->rest, &number, sizeof number);
        if (!foreign_check(file, number < file->scene.mesh_count))
            return false;
        if (parts[number] == VENEER_NONE)
            continue;
        if (node.part_count && parts[number] != node.first_part + node.part_count) {
            if (!builder_add_node(build, &node))
                return false;
            node = (model_node){
                .name = node.name, .parent = placed[index], .parent_from_local = AFFINE_IDENTITY};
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

/* assimp shows what there is of a cut-off text STL, and refuses a binary one that is padded. */
static bool check_stl(const char *bytes, size_t *size, veneer_error *error) {
    if (!memchr(bytes, '\0', *size) && strncmp(bytes + strspn(bytes, " \t\r\n"), "solid", 5) == 0) {
        const char *last = bytes;
        for (const char *at = bytes; (at = strstr(at, "endsolid")); at++)
            last = at;
        const char *after = last + strcspn(last, "\r\n");
        return (last != bytes && !strstr(after, "facet")) ||
               fail(error, "the file is cut off: it does not end with \"endsolid\"");
    }
    if (*size < STL_HEADER_BYTES || !memchr(bytes, '\0', *size))
        return fail(error, "not an STL file: it has neither \"solid\" nor a whole binary header");
    uint32_t count;
    memcpy(&count, bytes + STL_HEADER_BYTES - sizeof count, sizeof count);
    size_t held = (*size - STL_HEADER_BYTES) / STL_TRIANGLE_BYTES;
    if (count != held)
        return fail(error, "the file is %s: its header gives %u triangles, but it holds %zu",
                    count > held ? "cut off" : "damaged", count, held);
    *size = STL_HEADER_BYTES + held * STL_TRIANGLE_BYTES;
    return true;
}

bool foreign_read(builder *build, const char *bytes, size_t size, const char *format) {
    if (strcmp(format, "stl") != 0 && !check_not_utf16(bytes, build->path, build->error))
        return false;
    size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 && !memchr(bytes, '\0', size) ? 3 : 0;
    bytes += mark;
    size -= mark;
    foreign file = {0};
    bool done = (strcmp(format, "stl") != 0 || check_stl(bytes, &size, build->error)) &&
                foreign_open(&file, build, format, bytes, size) && read_scene(&file);
    foreign_close(&file);
    return done || fail_within(build->error, "%s", build->path);
}
