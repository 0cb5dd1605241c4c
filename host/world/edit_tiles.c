/* Whether a texture is a UDIM set. */
#include "world/edit.h"

static bool leaves_first_tile(const mesh *triangles, int uv_set) {
    const float *uvs = (const float *)triangles->uvs[uv_set];
    for (size_t i = 0; uvs && i < (size_t)triangles->vertex_count * 2; i++)
        if (uvs[i] > 1.01f)
            return true;
    return false;
}

/* An exporter that gives each tile a material of its own moves all UVs to the first. */
static bool has_tiled_uvs(const veneer_scene *scene, int uv_set) {
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        const model *loaded = world_model(scene, i);
        for (uint32_t part = 0; loaded && part < loaded->part_count; part++)
            if (leaves_first_tile(&loaded->parts[part].triangles, uv_set))
                return true;
    }
    return false;
}

/* The first tile that holds the middle of a triangle but is not in the set, or 0. */
static int missing_tile(const udim_set *set, const mesh *triangles, int uv_set) {
    bool present[UDIM_COUNT] = {0};
    for (size_t i = 0; i < set->count; i++)
        present[set->tiles[i].number - UDIM_FIRST] = true;
    for (uint32_t i = 0; triangles->uvs[uv_set] && i < triangles->index_count; i += 3) {
        float middle[2] = {0};
        for (int k = 0; k < 6; k++)
            middle[k % 2] += triangles->uvs[uv_set][triangles->indices[i + k / 2]][k % 2] / 3;
        int number = udim_number_at(middle[0], middle[1]);
        if (number && !present[number - UDIM_FIRST])
            return number;
    }
    return 0;
}

udim_set edit_find_tiles(edit *self, const texture_desc *texture, const mesh *triangles) {
    udim_set set = texture->bytes ? (udim_set){0} : udim_find(&self->loader.memory, texture->file);
    if (set.pattern && set.pattern != texture->file && !has_tiled_uvs(self->scene, texture->uv_set))
        return (udim_set){0};
    int missing = set.count && triangles && !texture->transformed
                      ? missing_tile(&set, triangles, texture->uv_set)
                      : 0;
    if (missing)
        client_warn(&self->loader.store->caller,
                    "%s: the mesh has UVs on tile %d, which is missing", set.pattern, missing);
    return set;
}
