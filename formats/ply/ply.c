/* A PLY's vertices and faces to parts: one, or one for each of its textures. */
#include "ply/ply.h"

#include "base/color.h"
#include "ply/elements.h"

#include <string.h>

enum { MOST_TEXTURES = 256 };

static const float white[3] = {1, 1, 1};

/* Gives each corner a vertex of its own, with what its face says of it. */
static bool apply_faces(ply_elements *read, mesh *made, veneer_error *error) {
    if (!mesh_separate(made, error))
        return false;
    if (read->corner_uvs.count) {
        free(made->uvs[0]);
        made->uvs[0] = read->corner_uvs.items;
        read->corner_uvs = (bulk){0};
    }
    if (!read->has_face_colors || made->colors)
        return true;
    made->colors = memory_try(made->vertex_count, sizeof *made->colors, error);
    const ply_face *faces = read->faces.items;
    const uint32_t *sizes = read->face_sizes.items;
    for (size_t face = 0, corner = 0; made->colors && face < read->faces.count; face++)
        for (uint32_t i = 0; i < sizes[face]; i++)
            memcpy(made->colors[corner++], faces[face].color, sizeof *made->colors);
    return made->colors != NULL;
}

/* Some scanners write floats that run to 255. */
static void decode_colors(mesh *made) {
    float brightest[2] = {0}; /* of colours, and of alpha */
    for (size_t i = 0; made->colors && i < made->vertex_count; i++)
        for (int k = 0; k < 4; k++)
            brightest[k / 3] = fmaxf(brightest[k / 3], made->colors[i][k]);
    for (size_t i = 0; made->colors && i < made->vertex_count; i++) {
        for (int k = 0; k < 4; k++) {
            float encoded = fminf(made->colors[i][k] / (brightest[k / 3] >= 2 ? 255.0f : 1.0f), 1);
            made->colors[i][k] = k < 3 ? linear_from_srgb(encoded) : encoded;
        }
    }
}

static bool add_part(const ply_file *file, const ply_elements *read, mesh *made, size_t texture) {
    builder *build = file->build;
    model_material *material = builder_add_material(build, "");
    if (texture < file->textures.count && made->uvs[0]) {
        const char *path = builder_find_file(build, build->path, file->textures.items[texture]);
        material_state_texture(material, VENEER_ROLE_BASE_COLOR_MAP, &(texture_desc){.file = path});
        material_state_color(material, VENEER_ROLE_BASE_COLOR, white);
        /* A scan stores its colours in both the texture and the vertices, and they would be
         * multiplied. */
        free(made->colors);
        made->colors = NULL;
    }
    return builder_add_part(build, made, build->made->material_count - 1, false) &&
           builder_show_last_part(build, "", read->origin);
}

/* The last part has the faces that name no texture. */
static bool add_part_for_each_texture(const ply_file *file, const ply_elements *read,
                                      const mesh *whole) {
    veneer_error *error = file->build->error;
    const ply_face *faces = read->faces.items;
    const uint32_t *sizes = read->face_sizes.items;
    size_t last = file->textures.count;
    bool *marks = memory_try(whole->index_count / 3, sizeof *marks, error);
    bool done = marks != NULL;
    for (size_t texture = 0; done && texture <= last; texture++) {
        bool used = false;
        for (size_t face = 0, triangle = 0; face < read->faces.count; face++) {
            bool has_it = (faces[face].texture < last ? faces[face].texture : last) == texture;
            memset(marks + triangle, has_it, sizes[face] - 2);
            triangle += sizes[face] - 2;
            used |= has_it;
        }
        mesh made = {0};
        done = !used || (mesh_copy(whole, &made, error) && mesh_select(&made, marks, true, error) &&
                         add_part(file, read, &made, texture));
        mesh_free(&made);
    }
    free(marks);
    return done;
}

static bool add_parts(const ply_file *file, ply_elements *read) {
    veneer_error *error = file->build->error;
    if (!read->corners.count) {
        builder_warn(file->build, "it has no faces, and points are not drawn");
        return true;
    }
    if (file->textures.count > MOST_TEXTURES)
        return fail(error, "the texture count is over the limit of %d", MOST_TEXTURES);
    mesh *made = &read->vertices;
    made->indices = read->corners.items;
    made->index_count = (uint32_t)read->corners.count;
    read->corners = (bulk){0};
    bool by_corner = read->corner_uvs.count || read->has_face_colors;
    if ((by_corner && !apply_faces(read, made, error)) ||
        !mesh_cut_polygons(made, read->face_sizes.items, read->face_sizes.count, error) ||
        (made->normals && !mesh_weld(made, error)))
        return false;
    decode_colors(made);
    return file->textures.count > 1 && read->faces.count
               ? add_part_for_each_texture(file, read, made)
               : add_part(file, read, made, 0);
}

bool ply_read(builder *build, const char *bytes, size_t size) {
    ply_file file;
    ply_elements read = {0};
    bool done = ply_open(&file, build, bytes, size) && ply_read_elements(&file, &read) &&
                (add_parts(&file, &read) || fail_within(build->error, "%s", build->path));
    ply_elements_free(&read);
    ply_close(&file);
    return done;
}
