#include "asset/geometry.h"

#include "mesh/bulges.h"

#include <cglm/cglm.h>
#include <string.h>

/* Smaller meshes fit the vertex cache in any order. */
enum { LEAST_REORDERED_VERTICES = 64 };

enum { LEAST_SIMPLIFIED_INDICES = 3 * 200 };

/* Of the mesh's size. */
static const float MIN_WALL_SHARE = 1.0f / 64;

static void destroy_geometry(void *data) {
    geometry *packed = data;
    free(packed->vertices);
    free(packed->extras);
    free(packed->attributes);
    free(packed->indices);
    free(packed->coarse.indices);
    free(packed->patches.indices);
    free(packed->walls.items);
    free(packed->deformation.items);
    free(packed->shape.texels);
    free(packed);
}

static int16_t snorm16(float value) {
    return (int16_t)(value * 32767 + (value < 0 ? -0.5f : 0.5f));
}

typedef struct packing {
    const mesh *ready; /* prepared, or plain */
    const float *bulges;
    geometry *packed;
} packing;

static void pack_vertices(void *shared, size_t first, size_t end) {
    const mesh *ready = ((const packing *)shared)->ready;
    const geometry *packed = ((const packing *)shared)->packed;
    for (size_t v = first; v < end; v++) {
        float any[4] = {[3] = 1};
        const float *tangent = ready->tangents ? ready->tangents[v] : any;
        if (!ready->tangents)
            mesh_any_tangent(ready->normals[v], any);
        packed_vertex *vertex = &packed->vertices[v];
        memcpy(vertex->position, ready->positions[v], sizeof vertex->position);
        for (int i = 0; i < 3; i++) {
            vertex->normal[i] = snorm16(ready->normals[v][i]);
            vertex->tangent[i] = snorm16(tangent[i]);
        }
        vertex->normal[3] = ready->uv_signs && ready->uv_signs[v] < 0 ? -1 : 1;
        vertex->tangent[3] = tangent[3] < 0 ? -1 : 1;
        vertex->bulge = ((const packing *)shared)->bulges[v];
        if (ready->uvs[0])
            memcpy(vertex->uv, ready->uvs[0][v], sizeof vertex->uv);
    }
    for (size_t v = first; packed->extras && v < end; v++) {
        packed_extras *extras = &packed->extras[v];
        memcpy(extras->uv2, ready->uvs[1] ? ready->uvs[1][v] : packed->vertices[v].uv,
               sizeof extras->uv2);
        for (int i = 0; i < 4; i++) {
            float value = ready->colors ? fminf(fmaxf(ready->colors[v][i], 0), 1) : 1;
            extras->color[i] = (uint16_t)(value * 65535 + 0.5f);
        }
    }
}

/* In each vertex's tangent space, folded onto an octahedron. */
static bool pack_smooth_normals(const mesh *ready, geometry *packed, veneer_error *error) {
    float(*smooth)[3] = mesh_shared_normals(ready, error);
    bool made = smooth != NULL;
    for (uint32_t v = 0; made && v < ready->vertex_count; v++) {
        vec3 bitangent;
        glm_vec3_cross(ready->normals[v], ready->tangents[v], bitangent);
        vec3 tangent;
        glm_vec3_cross(bitangent, ready->normals[v], tangent);
        float x = glm_vec3_dot(smooth[v], tangent), y = glm_vec3_dot(smooth[v], bitangent);
        float z = glm_vec3_dot(smooth[v], ready->normals[v]);
        float sum = fmaxf(fabsf(x) + fabsf(y) + fabsf(z), 1e-9f);
        float across = z < 0 ? copysignf(sum - fabsf(y), x) : x,
              up = z < 0 ? copysignf(sum - fabsf(x), y) : y;
        packed_vertex *vertex = &packed->vertices[v];
        vertex->normal[3] = (int16_t)(vertex->normal[3] * (16384 + lrintf(across / sum * 16383)));
        vertex->tangent[3] = (int16_t)(vertex->tangent[3] * (16384 + lrintf(up / sum * 16383)));
    }
    free(smooth);
    return made;
}

static bool add_lods(const geometry_recipe *recipe, const mesh *ready, geometry *packed,
                     veneer_error *error) {
    return !recipe->casts || ready->index_count < LEAST_SIMPLIFIED_INDICES ||
           mesh_simplify(ready, &packed->coarse, error);
}

/* Missing components are those of (0, 0, 0, 1), as in OpenGL. */
static bool pack_attributes(const geometry_recipe *recipe, const mesh *ready, geometry *packed,
                            veneer_error *error) {
    packed->attributes = memory_try(ready->vertex_count, sizeof *packed->attributes, error);
    for (size_t v = 0; packed->attributes && v < ready->vertex_count; v++) {
        const float *numbers = ready->custom + v * ready->custom_count;
        for (int i = 0; i < MAX_ATTRIBUTES; i++) {
            const uint8_t *columns = recipe->attribute_columns[i];
            for (int k = 0; k < 4; k++)
                packed->attributes[v].values[i][k] =
                    columns[k] ? numbers[columns[k] - 1] : (float)(k == 3);
        }
    }
    return packed->attributes != NULL;
}

/* Takes the mesh's indices. */
static bool pack(mesh *ready, bool smooth_normals, geometry *packed, veneer_error *error) {
    bool has_extras = ready->uvs[1] || ready->colors || packed->attributes;
    packed->vertices = memory_try(ready->vertex_count, sizeof *packed->vertices, error);
    if (has_extras)
        packed->extras = memory_try(ready->vertex_count, sizeof *packed->extras, error);
    if (!packed->vertices || (has_extras && !packed->extras))
        return false;
    float *bulges = mesh_bulges(ready, error);
    if (!bulges)
        return false;
    mesh_for_ranges(ready->vertex_count, pack_vertices, &(packing){ready, bulges, packed});
    free(bulges);
    packed->bounds = BOX_EMPTY;
    for (size_t v = 0; v < ready->vertex_count; v++)
        box_include(&packed->bounds, ready->positions[v], ready->positions[v]);
    float min_wall_size = MIN_WALL_SHARE * box_longest_side(&packed->bounds);
    if (!packed->deformation.items &&
        !mesh_find_flat_faces(ready, min_wall_size, &packed->walls, error))
        return false;
    if (smooth_normals && !pack_smooth_normals(ready, packed, error))
        return false;
    packed->vertex_count = ready->vertex_count;
    packed->index_count = ready->index_count;
    packed->indices = ready->indices;
    ready->indices = NULL;
    return true;
}

/* With no copy of its vertices, which would take longer than all the rest. */
static bool pack_plain(const mesh *source, geometry *packed, veneer_error *error) {
    mesh shared = *source;
    shared.indices = memory_try(source->index_count, sizeof *shared.indices, error);
    bool made =
        shared.indices &&
        memcpy(shared.indices, source->indices, source->index_count * sizeof *shared.indices) &&
        pack(&shared, false, packed, error);
    free(shared.indices);
    return made;
}

static bool prepare_and_pack(const geometry_recipe *recipe, geometry *packed, veneer_error *error) {
    bool reorder = !recipe->keep_order && recipe->source->vertex_count >= LEAST_REORDERED_VERTICES;
    mesh ready = {0};
    bool made =
        mesh_copy(recipe->source, &ready, error) &&
        mesh_prepare(&ready, recipe->tangents, recipe->uv_set, reorder, error) &&
        (!recipe->own_corners || mesh_separate(&ready, error)) &&
        (!recipe->deformed || deformation_pack(recipe->deformed, &ready, recipe->tangents,
                                               recipe->uv_set, &packed->deformation, error)) &&
        add_lods(recipe, &ready, packed, error) &&
        (!recipe->patches || mesh_make_patches(&ready, &packed->patches, error)) &&
        (!recipe->attribute_columns[0][0] || pack_attributes(recipe, &ready, packed, error)) &&
        pack(&ready, recipe->smooth_normals, packed, error);
    mesh_free(&ready);
    return made;
}

bool geometry_make_bvh(geometry *packed, veneer_error *error) {
    if (packed->shape.texels)
        return true;
    bvh_vertex *vertices = memory_try(packed->vertex_count, sizeof *vertices, error);
    for (size_t i = 0; vertices && i < packed->vertex_count; i++) {
        glm_vec3_copy(packed->vertices[i].position, vertices[i].position);
        memset(vertices[i].color, UINT8_MAX, sizeof vertices[i].color);
        const uint16_t *color = packed->extras ? packed->extras[i].color : NULL;
        if (color)
            bvh_pack_color((float[]){(float)color[0] / UINT16_MAX, (float)color[1] / UINT16_MAX,
                                     (float)color[2] / UINT16_MAX},
                           vertices[i].color);
    }
    bool made = vertices && bvh_of_triangles(vertices, packed->vertex_count, packed->indices,
                                             packed->index_count / 3, &packed->shape, error);
    free(vertices);
    return made;
}

static bool build(const task *self, veneer_error *error) {
    const geometry_recipe *recipe = self->input;
    geometry *packed = memory_take(1, sizeof *packed);
    bool plain = mesh_is_plain(recipe->source) && !recipe->own_corners && !recipe->smooth_normals &&
                 !recipe->deformed && !recipe->patches && !recipe->attribute_columns[0][0];
    bool made = plain ? pack_plain(recipe->source, packed, error) &&
                            add_lods(recipe, recipe->source, packed, error)
                      : prepare_and_pack(recipe, packed, error);
    made = made && (!recipe->casts || geometry_make_bvh(packed, error));
    if (made)
        self->target->data = packed;
    else
        destroy_geometry(packed);
    return made;
}

asset *geometry_request(asset_loader *loader, const geometry_recipe *recipe,
                        source_location where) {
    asset *target = assets_hold(&loader->store->cache, recipe, sizeof *recipe, destroy_geometry);
    if (loader_first_request(loader, target) && !target->data)
        *ARRAY_PUSH(loader->tasks) = (task){.run = build,
                                            .target = target,
                                            .input = asset_key(target),
                                            .cost = (size_t)recipe->source->index_count * 64,
                                            .where = where};
    return target;
}
