#include "bake/sets.h"

#include "atlas/tiles.h"

#include <string.h>

/* Materials overlap if they share more than this of their texels, on a map of this size. */
static const double MOST_OVERLAP = 0.001;
enum { TRIAL_SIDE = 256 };

bool set_lay_out(const set_desc *desc, const texture_set *set, int width, int height,
                 set_layout *laid, veneer_error *error) {
    size_t count = set->parts ? set->part_count : desc->lows->original_count;
    atlas_part *parts = memory_take(count, sizeof *parts);
    laid->parts = memory_take(count, sizeof *laid->parts);
    for (uint32_t i = 0; i < count; i++) {
        laid->parts[i] = set->parts ? set->parts[i] : i;
        parts[i] = (atlas_part){desc->lows->parts.items[laid->parts[i]].triangles, &desc->texture,
                                set->udim};
    }
    bool built = atlas_build_for_bake(parts, count, width, height, &laid->layout, error);
    free(parts);
    return built && (!laid->layout.tiled ||
                     fail(error, "its UVs repeat the map many times, so nothing can be baked for "
                                 "them; unwrap it into one square, or into UDIM tiles"));
}

void set_layout_free(set_layout *laid) {
    atlas_free(&laid->layout);
    free(laid->parts);
    laid->parts = NULL;
}

/* How many triangles each UDIM tile has, and how many lie in no single tile. */
typedef struct tile_counts {
    size_t all[UDIM_COUNT], mirrored[UDIM_COUNT], crossing;
} tile_counts;

static void count_triangles(const mesh *triangles, int uv_set, tile_counts *tiles) {
    for (uint32_t i = 0; triangles->uvs[uv_set] && i < triangles->index_count / 3; i++) {
        int udim = udim_of_triangle(triangles, uv_set, i);
        const uint32_t *corners = &triangles->indices[3 * (size_t)i];
        const float *a = triangles->uvs[uv_set][corners[0]],
                    *b = triangles->uvs[uv_set][corners[1]],
                    *c = triangles->uvs[uv_set][corners[2]];
        tiles->crossing += !udim;
        if (!udim)
            continue;
        tiles->all[udim - UDIM_FIRST]++;
        tiles->mirrored[udim - UDIM_FIRST] +=
            (b[0] - a[0]) * (c[1] - a[1]) <= (b[1] - a[1]) * (c[0] - a[0]);
    }
}

/* Adds a set of these parts, or one for each UDIM tile that they use. */
static void add_tiles(const set_desc *desc, texture_set set, set_list *found) {
    tile_counts *tiles = memory_take(1, sizeof *tiles);
    for (size_t i = 0; i < set.part_count; i++)
        count_triangles(desc->lows->parts.items[set.parts[i]].triangles, desc->texture.uv_set,
                        tiles);
    /* A tile of nothing but mirrored triangles holds copies that were moved out of the way. */
    size_t used = 0, originals = 0;
    for (size_t i = 0; i < UDIM_COUNT; i++) {
        used += tiles->all[i] > 0;
        originals += tiles->all[i] > tiles->mirrored[i] || (tiles->all[i] && !tiles->all[0]) ||
                     (tiles->all[i] && i == 0);
    }
    bool numbered = desc->always_tiles || (originals > 1 && !tiles->crossing);
    found->crossing += desc->always_tiles || originals > 1 ? tiles->crossing : 0;
    for (int i = 0; numbered && i < UDIM_COUNT; i++)
        if (tiles->all[i])
            *ARRAY_PUSH(found->sets) =
                (texture_set){set.material, UDIM_FIRST + i, set.parts, set.part_count};
    if (!numbered && (used || tiles->crossing))
        *ARRAY_PUSH(found->sets) = set;
    free(tiles);
}

typedef struct overlap_test {
    const set_desc *desc;
    const set_layout *laid;
    size_t shared;
} overlap_test;

static void count_shared(void *user, uint32_t index, int x, int y) {
    overlap_test *work = user;
    const placed_part *parts = work->desc->lows->parts.items;
    const atlas *layout = &work->laid->layout;
    work->shared += parts[work->laid->parts[layout->facets[index].part]].material !=
                    parts[work->laid->parts[atlas_owner(layout, x, y)->part]].material;
}

static bool materials_overlap(const set_desc *desc, const texture_set *set) {
    set_layout laid;
    veneer_error ignored; /* it comes up again in the bake, unless parting the materials cures it */
    bool built = set_lay_out(desc, set, TRIAL_SIDE, TRIAL_SIDE, &laid, &ignored);
    overlap_test work = {desc, &laid, 0};
    for (uint32_t i = 0; built && i < laid.layout.facet_count; i++)
        atlas_scan(&laid.layout, i, count_shared, &work);
    bool overlap = !built || (double)work.shared > MOST_OVERLAP * (double)laid.layout.covered;
    set_layout_free(&laid);
    return overlap;
}

static int by_material(const void *a, const void *b, void *user) {
    const placed_part *first = (const placed_part *)user + *(const uint32_t *)a;
    const placed_part *second = (const placed_part *)user + *(const uint32_t *)b;
    if (first->material != second->material)
        return first->material < second->material ? -1 : 1;
    return (first > second) - (first < second);
}

static void part_by_material(const set_desc *desc, size_t count, set_list *found) {
    placed_part *parts = desc->lows->parts.items;
    qsort_r(found->parts, count, sizeof *found->parts, by_material, parts);
    found->sets.count = found->crossing = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const model_material *material = parts[found->parts[first]].material;
        while (end < count && parts[found->parts[end]].material == material)
            end++;
        add_tiles(desc, (texture_set){material, 0, found->parts + first, end - first}, found);
    }
}

bool sets_find(const set_desc *desc, set_list *found, veneer_error *error) {
    const placed_part *parts = desc->lows->parts.items;
    *found = (set_list){.parts = memory_take(desc->lows->original_count, sizeof(uint32_t))};
    size_t count = 0;
    bool several_materials = false, apart = false;
    for (uint32_t i = 0; i < desc->lows->original_count; i++) {
        if (desc->material && strcmp(parts[i].material->name, desc->material) != 0)
            continue;
        found->parts[count++] = i;
        several_materials |= parts[i].material != parts[found->parts[0]].material;
    }
    add_tiles(desc, (texture_set){.parts = found->parts, .part_count = count}, found);
    for (size_t i = 0; several_materials && !apart && i < found->sets.count; i++)
        apart = materials_overlap(desc, &found->sets.items[i]);
    if (apart)
        part_by_material(desc, count, found);
    if (desc->always_tiles && found->crossing)
        return fail(error, "%zu of its triangles cross the border of a UDIM tile, or lie in none",
                    found->crossing);
    return found->sets.count > 0 ||
           fail(error, "has no UVs, so a map cannot be laid on it; with -o OUT.glb it is "
                       "unwrapped, and written with its maps");
}

void sets_free(set_list *list) {
    free(list->sets.items);
    free(list->parts);
    *list = (set_list){0};
}
