#include "bake/commands/unwrap_low.h"

#include "atlas/stacking.h"
#include "atlas/tiles.h"
#include "unwrap/unwrap.h"

/* UVs tile if they cover the map more than twice over, and also cross its border. Stacked copies
 * do only the first. */
static const double LEAST_UV_AREA = 1e-12, MOST_UV_AREA = 2;

/* Stacked triangles are looked for on a map of this size. */
enum { TRIAL_SIDE = 256 };

static bool stacks_unlike_triangles(const mesh *triangles, int uv_set) {
    atlas layout;
    stacking found = {0};
    veneer_error ignored; /* the bake meets it again */
    const atlas_part part = {triangles, &(texture_desc){.uv_set = uv_set}, 0};
    if (atlas_build_for_bake(&part, 1, TRIAL_SIDE, TRIAL_SIDE, &layout, &ignored))
        stacking_measure(&layout, &found);
    atlas_free(&layout);
    return stacking_spoils(found);
}

static bool has_usable_uvs(const mesh *triangles, int uv_set) {
    float(*uvs)[2] = triangles->uvs[uv_set];
    double area = 0;
    bool crosses = false, uses_tiles = false;
    for (uint32_t i = 0; uvs && i < triangles->index_count / 3; i++) {
        vector corners[3];
        for (size_t corner = 0; corner < 3; corner++) {
            const float *uv = uvs[triangles->indices[3 * (size_t)i + corner]];
            corners[corner] = (vector){uv[0], uv[1], 0};
        }
        area += fabs(triangle_normal(corners).z) / 2;
        int udim = udim_of_triangle(triangles, uv_set, i);
        crosses |= !udim;
        uses_tiles |= udim > UDIM_FIRST;
    }
    return area > LEAST_UV_AREA && (area <= MOST_UV_AREA || !crosses) &&
           (uses_tiles || !stacks_unlike_triangles(triangles, uv_set));
}

/* Gives a skinned or morphed part's bind pose the UVs of its posed triangles. */
static bool copy_to_bind_pose(const model_part *part, int uv_set, veneer_error *error) {
    mesh *bind = &part->deformed->bind;
    if (part->deformed->inside_out)
        mesh_turn_over(bind);
    if (!mesh_separate(bind, error))
        return false;
    free(bind->tangents);
    bind->tangents = NULL;
    free(bind->uvs[uv_set]);
    bind->uvs[uv_set] = memory_try(bind->vertex_count, sizeof(float[2]), error);
    if (!bind->uvs[uv_set])
        return false;
    const mesh *posed = &part->triangles;
    for (uint32_t i = 0; i < bind->index_count; i++)
        memcpy(bind->uvs[uv_set][bind->indices[i]], posed->uvs[uv_set][posed->indices[i]],
               sizeof(float[2]));
    if (part->deformed->inside_out)
        mesh_turn_over(bind);
    return mesh_weld(bind, error);
}

/* Gives the parts copies of their materials, since parts that keep their UVs may share the
 * originals. The copies have no textures, which would not fit the new UVs. */
static void copy_materials(model *low, model_part *const *parts, size_t count) {
    size_t capacity = low->material_count;
    uint32_t *copies = memory_take(low->material_count, sizeof *copies); /* zero for none yet */
    for (size_t i = 0; i < count; i++) {
        uint32_t *copy = &copies[parts[i]->material];
        if (!*copy) {
            low->materials =
                memory_grow(low->materials, low->material_count, &capacity, sizeof *low->materials);
            *copy = low->material_count++;
            model_material *added = &low->materials[*copy];
            *added = low->materials[parts[i]->material];
            for (int role = 0; role < ROLE_COUNT; role++)
                if (added->roles[role].texture.file)
                    added->roles[role] = (role_value){0};
        }
        parts[i]->material = *copy;
    }
    free(copies);
}

bool bake_unwrap_low(bake_job *job, veneer_error *error) {
    const bake_request *request = &job->request;
    model *low = job->models[MODEL_LOW];
    part_list lows = {0}, unused = {0};
    bool done = parts_pair(low, low, &lows, &unused, error);
    ARRAY(unwrap_part) chosen = {0};
    ARRAY(model_part *) parts = {0};
    for (size_t i = 0; done && i < lows.original_count; i++) {
        const placed_part *placed = &lows.parts.items[i];
        if (has_usable_uvs(placed->triangles, request->uv_set) ||
            (request->material && strcmp(placed->material->name, request->material) != 0))
            continue;
        model_part *part = *ARRAY_PUSH(parts) = &low->parts[placed->number];
        *ARRAY_PUSH(chosen) = (unwrap_part){&part->triangles, &placed->world_from_local, NULL};
    }
    if (done && chosen.count) {
        int side = request->width < request->height ? request->width : request->height;
        done = unwrap_meshes(chosen.items, chosen.count,
                             &(unwrap_desc){.size = side, .uv_set = request->uv_set}, NULL, error);
        copy_materials(low, parts.items, chosen.count);
        for (size_t i = 0; i < chosen.count; i++) {
            done = done && (!parts.items[i]->deformed ||
                            copy_to_bind_pose(parts.items[i], request->uv_set, error));
            free(chosen.items[i].sources);
        }
    }
    job->unwrapped_parts = (uint32_t)chosen.count;
    free(chosen.items);
    free((void *)parts.items);
    parts_free(&lows);
    parts_free(&unused);
    return done;
}
