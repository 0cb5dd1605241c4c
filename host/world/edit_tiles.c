/* Whether a texture is a UDIM set. */
#include "world/edit.h"

/* UVs may overshoot the edge of their tile by this much. */
static const float TILE_MARGIN = 0.01f;

/* The unit squares of UV space that a mesh lies on. */
typedef struct tile_use {
    bool used[UDIM_COUNT];
    size_t crossing; /* triangles that lie on several squares, or where no tile can be */
} tile_use;

static void add_triangle(tile_use *use, const float (*uvs)[2], const uint32_t corners[3]) {
    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        float a = uvs[corners[0]][axis], b = uvs[corners[1]][axis], c = uvs[corners[2]][axis];
        float low = fminf(a, fminf(b, c)) + TILE_MARGIN, high = fmaxf(a, fmaxf(b, c)) - TILE_MARGIN;
        if (low > high) /* it is small, and may lie wholly in the margin of another tile */
            low = high = (low + high) / 2;
        if (!(low > -TILE_MARGIN && high < (axis ? UDIM_ROWS : UDIM_COLUMNS))) {
            use->crossing++;
            return;
        }
        first[axis] = (int)low;
        last[axis] = (int)high;
    }
    use->crossing += first[0] != last[0] || first[1] != last[1];
    for (int v = first[1]; v <= last[1]; v++)
        for (int u = first[0]; u <= last[0]; u++)
            use->used[u + UDIM_COLUMNS * v] = true;
}

/* Photographs are numbered like tiles too, and a texture that repeats also has UVs above 1. So the
 * UVs must fit the files. At least half of the squares that they use must have a tile. A surface
 * that runs across the squares' edges, as a repeating texture's does, must also use most of the
 * set. */
static bool is_laid_out_for(const udim_set *set, const mesh *triangles, int uv_set) {
    tile_use use = {0};
    for (uint32_t i = 0; triangles->uvs[uv_set] && i < triangles->index_count; i += 3)
        add_triangle(&use, (const float(*)[2])triangles->uvs[uv_set], triangles->indices + i);
    size_t used = 0, matched = 0;
    for (int i = 0; i < UDIM_COUNT; i++)
        used += use.used[i];
    for (size_t i = 0; i < set->count; i++)
        matched += use.used[set->tiles[i].number - UDIM_FIRST];
    if (used == use.used[0]) /* only the first tile, or none */
        return false;
    /* A few triangles over an edge are a slip in the layout. */
    if (use.crossing * 20 > triangles->index_count / 3)
        return 2 * matched > used && 2 * matched >= set->count;
    return 2 * matched >= used;
}

/* An exporter that gives each tile a material of its own moves all UVs to the first tile. */
static bool has_mesh_laid_out_for(const veneer_scene *scene, const udim_set *set, int uv_set) {
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        const model *loaded = world_model(scene, i);
        for (uint32_t part = 0; loaded && part < loaded->part_count; part++)
            if (is_laid_out_for(set, &loaded->parts[part].triangles, uv_set))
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
    if (set.pattern && set.pattern != texture->file &&
        !has_mesh_laid_out_for(self->scene, &set, texture->uv_set))
        return (udim_set){0};
    int missing = set.count && triangles && !texture->transformed
                      ? missing_tile(&set, triangles, texture->uv_set)
                      : 0;
    if (missing)
        client_warn(&self->loader.store->caller,
                    "%s: the mesh has UVs on tile %d, which is missing", set.pattern, missing);
    return set;
}
