#include "bake/sets.h"

#include "atlas/tiles.h"

#include <string.h>

enum { TRIAL_SIDE = 256 };

static bool belongs(const set_desc *desc, const model_material *material, const placed_part *part) {
    return (!material || part->material == material) &&
           (!desc->material || strcmp(part->material->name, desc->material) == 0);
}

bool set_lay_out(const set_desc *desc, texture_set set, int width, int height, set_layout *laid,
                 veneer_error *error) {
    size_t count = 0, most = desc->lows->parts.count;
    atlas_part *parts = memory_take(most, sizeof *parts);
    laid->parts = memory_take(most, sizeof *laid->parts);
    for (uint32_t i = 0; i < most; i++) {
        const placed_part *part = &desc->lows->parts.items[i];
        if (!belongs(desc, set.material, part))
            continue;
        laid->parts[count] = i;
        parts[count++] = (atlas_part){part->triangles, &desc->texture, set.udim};
    }
    bool built = atlas_build(parts, count, width, height, &laid->layout, error);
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

typedef struct census {
    size_t all[UDIM_COUNT], mirrored[UDIM_COUNT], crossing;
} census;

static void count_triangles(const mesh *triangles, int uv_set, census *tiles) {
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

static void add_tiles(const set_desc *desc, const model_material *material, set_list *found) {
    census *tiles = memory_take(1, sizeof *tiles);
    for (size_t i = 0; i < desc->lows->parts.count; i++)
        if (belongs(desc, material, &desc->lows->parts.items[i]))
            count_triangles(desc->lows->parts.items[i].triangles, desc->texture.uv_set, tiles);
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
            *ARRAY_PUSH(found->sets) = (texture_set){material, UDIM_FIRST + i};
    if (!numbered && (used || tiles->crossing))
        *ARRAY_PUSH(found->sets) = (texture_set){material, 0};
    free(tiles);
}

typedef struct contest {
    const set_desc *desc;
    const set_layout *laid;
    size_t shared;
} contest;

static void count_shared(void *user, uint32_t index, int x, int y) {
    contest *work = user;
    const placed_part *parts = work->desc->lows->parts.items;
    const atlas *layout = &work->laid->layout;
    work->shared += parts[work->laid->parts[layout->facets[index].part]].material !=
                    parts[work->laid->parts[atlas_owner(layout, x, y)->part]].material;
}

static bool materials_overlap(const set_desc *desc, texture_set set) {
    set_layout laid;
    veneer_error
        ignored; /* it comes up again when the set is baked, unless parting them cures it */
    bool built = set_lay_out(desc, set, TRIAL_SIDE, TRIAL_SIDE, &laid, &ignored);
    contest work = {desc, &laid, 0};
    for (uint32_t i = 0; built && i < laid.layout.facet_count; i++)
        atlas_scan(&laid.layout, i, count_shared, &work);
    bool overlap = !built || work.shared * 1000 > laid.layout.covered;
    set_layout_free(&laid);
    return overlap;
}

bool sets_find(const set_desc *desc, set_list *found, veneer_error *error) {
    ARRAY(const model_material *) materials = {0};
    for (size_t i = 0; i < desc->lows->parts.count; i++) {
        const placed_part *part = &desc->lows->parts.items[i];
        bool is_new = belongs(desc, NULL, part);
        for (size_t j = 0; is_new && j < materials.count; j++)
            is_new = materials.items[j] != part->material;
        if (is_new)
            *ARRAY_PUSH(materials) = part->material;
    }
    *found = (set_list){0};
    add_tiles(desc, NULL, found);
    bool apart = false;
    for (size_t i = 0; materials.count > 1 && !apart && i < found->sets.count; i++)
        apart = materials_overlap(desc, found->sets.items[i]);
    if (apart)
        found->sets.count = found->crossing = 0;
    for (size_t i = 0; apart && i < materials.count; i++)
        add_tiles(desc, materials.items[i], found);
    free(materials.items);
    if (desc->always_tiles && found->crossing)
        return fail(error, "%zu of its triangles cross the border of a UDIM tile, or lie in none",
                    found->crossing);
    return found->sets.count > 0 || fail(error, "has no UVs, so a map cannot be laid on it");
}
