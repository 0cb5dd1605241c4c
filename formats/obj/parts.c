#include "obj/parts.h"

#include "base/color.h"
#include "base/parallel.h"

#include <string.h>

/* A corner is compared with this many vertices at its position. Welding finds any other twins. */
enum { MOST_COMPARED = 6 };

/* A vertex of the part in the making. */
typedef struct vertex {
    obj_corner corner;
    uint32_t earlier; /* at the same position, counted from 1 */
} vertex;

/* The whole file's values, in the form that meshes have. */
typedef struct pool {
    const obj_geometry *parsed;
    double origin[3];
    float color_scale;
    float (*positions)[3], (*uvs)[2], (*normals)[3], (*colors)[4];
    uint32_t *latest; /* the vertex at each position, counted from 1; zero between parts */
} pool;

static void pool_piece(void *shared, size_t index) {
    const pool *all = shared;
    const obj_piece *piece = &all->parsed->pieces.items[index];
    const bulk *values = piece->values;
    const double *positions = values[OBJ_POSITIONS].items;
    const float *colors = piece->colors.items;
    for (size_t i = 0, to = piece->before[OBJ_POSITIONS]; i < values->count; i++, to++) {
        for (size_t k = 0; k < 3; k++)
            all->positions[to][k] = (float)(positions[3 * i + k] - all->origin[k]);
        for (size_t k = 0; all->colors && k < 4; k++) {
            float given = k < 3 && i < piece->colors.count ? colors[3 * i + k] : -1;
            all->colors[to][k] =
                given < 0 ? 1 : linear_from_srgb(fminf(given * all->color_scale, 1));
        }
    }
    if (values[OBJ_UVS].count)
        memcpy(all->uvs + piece->before[OBJ_UVS], values[OBJ_UVS].items,
               values[OBJ_UVS].count * sizeof *all->uvs);
    if (values[OBJ_NORMALS].count)
        memcpy(all->normals + piece->before[OBJ_NORMALS], values[OBJ_NORMALS].items,
               values[OBJ_NORMALS].count * sizeof *all->normals);
}

static bool fill_pool(pool *all, veneer_error *error) {
    const obj_geometry *parsed = all->parsed;
    extent bounds = EXTENT_EMPTY;
    bool colored = false;
    all->color_scale = 1;
    for (size_t i = 0; i < parsed->pieces.count; i++) {
        const obj_piece *piece = &parsed->pieces.items[i];
        extent_join(&bounds, &piece->bounds);
        colored |= piece->colors.count > 0;
        /* Scanners write bytes. */
        if (piece->brightest >= 2)
            all->color_scale = 1 / 255.0f;
    }
    extent_is_far(&bounds, all->origin);
    size_t count = parsed->counts[OBJ_POSITIONS];
    all->positions = memory_try(count, sizeof *all->positions, error);
    all->uvs = memory_try(parsed->counts[OBJ_UVS], sizeof *all->uvs, error);
    all->normals = memory_try(parsed->counts[OBJ_NORMALS], sizeof *all->normals, error);
    all->colors = colored ? memory_try(count, sizeof *all->colors, error) : NULL;
    all->latest = memory_try(count, sizeof *all->latest, error);
    if (!all->positions || !all->uvs || !all->normals || !all->latest || (colored && !all->colors))
        return false;
    parallel_for(parsed->pieces.count, pool_piece, all);
    return true;
}

static uint32_t vertex_for(const pool *all, const obj_corner *corner, vertex *vertices,
                           uint32_t *count) {
    uint32_t *latest = &all->latest[corner->indices[OBJ_POSITIONS] - 1], at = *latest;
    for (int i = 0; at && i < MOST_COMPARED; i++, at = vertices[at - 1].earlier)
        if (memcmp(&vertices[at - 1].corner, corner, sizeof *corner) == 0)
            return at - 1;
    vertices[*count] = (vertex){*corner, *latest};
    *latest = ++*count;
    return *count - 1;
}

static bool copy_values(const pool *all, const vertex *vertices, mesh *made, veneer_error *error) {
    size_t count = made->vertex_count;
    bool has_uvs = false, has_normals = false;
    for (size_t i = 0; i < count; i++) {
        has_uvs |= vertices[i].corner.indices[OBJ_UVS] != 0;
        has_normals |= vertices[i].corner.indices[OBJ_NORMALS] != 0;
    }
    if (!(made->positions = memory_try(count, sizeof(float[3]), error)) ||
        (has_uvs && !(made->uvs[0] = memory_try(count, sizeof(float[2]), error))) ||
        (has_normals && !(made->normals = memory_try(count, sizeof(float[3]), error))) ||
        (all->colors && !(made->colors = memory_try(count, sizeof(float[4]), error))))
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *from = vertices[i].corner.indices;
        all->latest[from[OBJ_POSITIONS] - 1] = 0;
        memcpy(made->positions[i], all->positions[from[OBJ_POSITIONS] - 1], sizeof(float[3]));
        if (all->colors)
            memcpy(made->colors[i], all->colors[from[OBJ_POSITIONS] - 1], sizeof(float[4]));
        if (made->uvs[0] && from[OBJ_UVS])
            memcpy(made->uvs[0][i], all->uvs[from[OBJ_UVS] - 1], sizeof(float[2]));
        if (made->normals && from[OBJ_NORMALS])
            memcpy(made->normals[i], all->normals[from[OBJ_NORMALS] - 1], sizeof(float[3]));
    }
    return true;
}

static bool make_mesh(const pool *all, const obj_group *group, mesh *made, veneer_error *error) {
    size_t corner_count = 0, face_count = 0;
    for (size_t i = 0; i < group->runs.count; i++) {
        corner_count += group->runs.items[i].corner_count;
        face_count += group->runs.items[i].face_count;
    }
    made->indices = memory_try(corner_count, sizeof *made->indices, error);
    vertex *vertices = memory_try(corner_count, sizeof *vertices, error);
    uint32_t *sizes = memory_try(face_count, sizeof *sizes, error);
    bool done = made->indices && vertices && sizes;
    for (size_t i = 0, face = 0; done && i < group->runs.count; i++) {
        const obj_run *run = &group->runs.items[i];
        memcpy(sizes + face, run->sizes, run->face_count * sizeof *sizes);
        face += run->face_count;
        for (size_t k = 0; k < run->corner_count; k++)
            made->indices[made->index_count++] =
                vertex_for(all, &run->corners[k], vertices, &made->vertex_count);
    }
    done = done && copy_values(all, vertices, made, error) &&
           mesh_cut_polygons(made, sizes, face_count, error);
    free(vertices);
    free(sizes);
    /* With no normals, welding comes with making them. */
    return done && ((!made->normals && !group->smooth) || mesh_weld(made, error));
}

bool obj_add_parts(builder *build, const obj_geometry *parsed, const obj_group *groups,
                   size_t count) {
    pool all = {.parsed = parsed};
    bool done = fill_pool(&all, build->error);
    for (size_t i = 0; done && i < count; i++) {
        mesh made = {0};
        done = make_mesh(&all, &groups[i], &made, build->error) &&
               builder_add_part(build, &made, groups[i].material, groups[i].smooth) &&
               builder_show_last_part(build, groups[i].name, all.origin);
        mesh_free(&made);
    }
    free(all.positions);
    free(all.uvs);
    free(all.normals);
    free(all.colors);
    free(all.latest);
    return done;
}
