#include "export/plan.h"

#include "base/udim.h"

/* The points at which one material is probed, in all and on each surface. */
enum { PROBE_BUDGET = 1 << 17, MIN_PROBE_POINTS = 256, MAX_PROBE_POINTS = 1 << 14 };
/* A variant is tried on this many of the squares that earlier variants have. */
enum { MAX_SQUARES_TRIED = 8 };

static size_t share_of_budget(size_t count, size_t most) {
    size_t share = PROBE_BUDGET / count;
    return share < MIN_PROBE_POINTS ? MIN_PROBE_POINTS : share < most ? share : most;
}

/* The index in `probes` of the surface's, which it shares with all of its shape. */
static bool find_probe(material_plan *plan, table *by_shape, const surface *of, size_t *index,
                       veneer_error *error) {
    const uintptr_t key = (uintptr_t)of->drawn;
    *index = table_put(by_shape, &key, sizeof key, plan->probes.count);
    if (*index < plan->probes.count)
        return true;
    probe *points = *ARRAY_PUSH(plan->probes) = memory_take(1, sizeof *points);
    look_reader *reader = &plan->reader;
    if (!shape_prepare(reader->list, of->drawn, error) ||
        !probe_make(of->drawn->posed, share_of_budget(plan->surface_count, MAX_PROBE_POINTS),
                    points, error))
        return false;
    return !of->drawn->posed->colors || !reader->keeps_vertex_colors ||
           reader->mode == LOOK_NORMAL_ONLY ||
           probe_vertex_colors(reader, of->object, points, &reader->keeps_vertex_colors, error);
}

static bool add_to_variant(material_plan *plan, size_t index, const probe *points,
                           veneer_error *error) {
    surface *added = plan->surfaces[index];
    look *looks =
        looks_at_sites(&plan->reader, added->object, points->sites, points->count, NULL, error);
    if (!looks)
        return false;
    for (size_t i = plan->variants.count; i-- > 0;) {
        const variant *other = &plan->variants.items[i];
        if (other->points == points && looks_match(other->looks, looks, points->count)) {
            plan->variant_of[index] = (uint32_t)i;
            free(looks);
            return true;
        }
    }
    plan->variant_of[index] = (uint32_t)plan->variants.count;
    *ARRAY_PUSH(plan->variants) = (variant){added, points, looks, .sheet = VENEER_NONE};
    return true;
}

static bool find_variants(material_plan *plan, veneer_error *error) {
    table by_shape = {0};
    size_t *probe_of = memory_take(plan->surface_count, sizeof *probe_of);
    plan->variant_of = memory_take(plan->surface_count, sizeof *plan->variant_of);
    plan->reader.keeps_vertex_colors = true;
    bool done = true;
    for (size_t i = 0; done && i < plan->surface_count; i++)
        done = find_probe(plan, &by_shape, plan->surfaces[i], &probe_of[i], error);
    for (size_t i = 0; done && i < plan->surface_count; i++)
        done = add_to_variant(plan, i, plan->probes.items[probe_of[i]], error);
    table_free(&by_shape);
    free(probe_of);
    return done;
}

static uint32_t add_sheet(material_plan *plan, sheet added) {
    *ARRAY_PUSH(plan->sheets) = added;
    return (uint32_t)plan->sheets.count - 1;
}

static const texture_contents *first_texture_on_uvs(const material_contents *material) {
    for (uint32_t i = 0; i < material->texture_count; i++)
        if (material->textures[i].on_uvs)
            return &material->textures[i];
    return NULL;
}

/* A small mark may lie between the probe's points, so a denser probe must agree. In a texture it
 * may be smaller still, so a material that has one is always baked. */
static bool try_constant(material_plan *plan, uint32_t index, veneer_error *error) {
    variant *tried = &plan->variants.items[index];
    const mesh *triangles = tried->first->drawn->posed;
    if (!looks_are_constant(tried->looks, tried->points->count) ||
        (triangles->uvs[0] && first_texture_on_uvs(plan_material(plan))))
        return true;
    probe dense = {0};
    size_t count = share_of_budget(plan->variants.count, PROBE_BUDGET / 2);
    look *looks =
        probe_make(triangles, count, &dense, error)
            ? looks_at_sites(&plan->reader, tried->first->object, dense.sites, count, NULL, error)
            : NULL;
    bool done = looks != NULL, is_constant = done && looks_are_constant(looks, count);
    free(looks);
    probe_free(&dense);
    for (uint32_t i = 0; is_constant && tried->sheet == VENEER_NONE && i < plan->sheets.count;
         i++) {
        const sheet *other = &plan->sheets.items[i];
        if (other->kind == SHEET_CONSTANT &&
            !looks_differ(plan->variants.items[other->first_variant].looks, tried->looks, 0.5f))
            tried->sheet = i;
    }
    if (is_constant && tried->sheet == VENEER_NONE)
        tried->sheet = add_sheet(plan, (sheet){SHEET_CONSTANT, .first_variant = index});
    return done;
}

/* The placements that the material may repeat with, the likeliest first. Returns how many. */
static int list_placements(const material_plan *plan, texture_desc placements[2]) {
    const texture_contents *first = first_texture_on_uvs(plan_material(plan));
    const texture_desc plain = {0};
    placements[0] = placements[1] = plain;
    if (!first)
        return 1;
    const texture_desc *texture = &first->desc;
    /* A normal map's X and Y would have to follow a rotation or a mirroring. */
    const float(*rows)[3] = texture->image_from_uv;
    if (texture->transformed &&
        (rows[0][1] != 0 || rows[1][0] != 0 || rows[0][0] <= 0 || rows[1][1] <= 0))
        return 1;
    bool is_plain = !texture->transformed && !texture->uv_set;
    bool repeats_fit = fmaxf(rows[0][0] * (float)first->size[0],
                             rows[1][1] * (float)first->size[1]) <= LARGE_MAP_SIDE;
    texture_desc *own = &placements[plan->prefers_plain_uvs && repeats_fit && !is_plain];
    *own = (texture_desc){.wrap = {texture->wrap[0], texture->wrap[1]},
                          .magnify_nearest = texture->magnify_nearest,
                          .minify_nearest = texture->minify_nearest,
                          .uv_set = texture->uv_set,
                          .transformed = texture->transformed};
    memcpy(own->image_from_uv, rows, sizeof own->image_from_uv);
    return is_plain ? 1 : 2;
}

static bool try_square(material_plan *plan, const uv_square *square, const variant *tried,
                       bool *matches, veneer_error *error) {
    const shape *drawn = tried->first->drawn;
    int set = square->placement.uv_set;
    *matches = false;
    return !drawn->posed->uvs[set] || drawn->tangent_uv_set != set ||
           probe_square(&plan->reader, square, tried->points, tried->looks, matches, error);
}

static bool try_squares(material_plan *plan, uint32_t index, veneer_error *error) {
    variant *tried = &plan->variants.items[index];
    bool matches;
    /* The square has four vertices, and a vertex step may hand on what it works out for each. */
    if (plan_material(plan)->has_vertex_step)
        return true;
    for (uint32_t i = 0, count = 0; i < plan->sheets.count && count < MAX_SQUARES_TRIED; i++) {
        if (plan->sheets.items[i].kind != SHEET_SQUARE)
            continue;
        count++;
        if (!try_square(plan, &plan->sheets.items[i].square, tried, &matches, error))
            return false;
        if (matches) {
            tried->sheet = i;
            return true;
        }
    }
    texture_desc placements[2];
    int tile = tried->first->drawn->tile ? tried->first->drawn->tile - UDIM_FIRST : 0;
    int tile_row = tile / UDIM_COLUMNS;
    for (int i = 0, count = list_placements(plan, placements); i < count; i++) {
        const uv_square square = {
            tried->first->object, placements[i], {(float)(tile % UDIM_COLUMNS), (float)tile_row}};
        if (!try_square(plan, &square, tried, &matches, error))
            return false;
        if (matches) {
            tried->sheet = add_sheet(plan, (sheet){SHEET_SQUARE, index, .square = square});
            return true;
        }
    }
    return true;
}

static layout_member member_of(const variant *given) {
    return (layout_member){given->first->object, given->first->drawn->posed, given->points,
                           given->looks};
}

static bool has_one_variant(const material_plan *plan, const variant *of) {
    for (size_t i = 0; i < plan->variants.count; i++)
        if (plan->variants.items[i].points == of->points && &plan->variants.items[i] != of)
            return false;
    return true;
}

/* The parts of one model are often laid out together, and then they stay on one sheet. */
static bool join_sound_layouts(material_plan *plan, veneer_error *error) {
    ARRAY(layout_member) members = {0};
    uint32_t first = VENEER_NONE;
    for (uint32_t i = 0; i < plan->variants.count; i++) {
        if (plan->variants.items[i].sheet != VENEER_NONE)
            continue;
        first = members.count ? first : i;
        *ARRAY_PUSH(members) = member_of(&plan->variants.items[i]);
    }
    layout_fault fault = LAYOUT_OVERLAPPING;
    bool done = members.count < 2 ||
                layout_check(&plan->reader, members.items, members.count, &fault, error);
    uint32_t joined =
        fault ? VENEER_NONE : add_sheet(plan, (sheet){SHEET_MESHES, .first_variant = first});
    for (uint32_t i = 0; i < plan->variants.count; i++) {
        variant *each = &plan->variants.items[i];
        if (each->sheet == VENEER_NONE)
            each->sheet =
                fault ? add_sheet(plan, (sheet){SHEET_MESHES, .first_variant = i}) : joined;
    }
    free(members.items);
    return done;
}

/* Meshes that are unwrapped share one sheet, but for instances, which would each take room on it.
 */
static bool find_unsound_layouts(material_plan *plan, veneer_error *error) {
    uint32_t shared = VENEER_NONE;
    for (uint32_t i = 0; i < plan->variants.count; i++) {
        variant *tried = &plan->variants.items[i];
        const layout_member member = member_of(tried);
        layout_fault fault = LAYOUT_SOUND;
        if (tried->sheet == VENEER_NONE && !layout_check(&plan->reader, &member, 1, &fault, error))
            return false;
        if (!fault)
            continue;
        bool shares = has_one_variant(plan, tried);
        tried->sheet = shares && shared != VENEER_NONE
                           ? shared
                           : add_sheet(plan, (sheet){SHEET_UNWRAPPED, i, .fault = fault});
        shared = shares ? tried->sheet : shared;
    }
    return true;
}

bool plan_make(material_plan *plan, veneer_error *error) {
    bool done = find_variants(plan, error);
    for (uint32_t i = 0; done && i < plan->variants.count; i++)
        done = try_constant(plan, i, error) &&
               (plan->variants.items[i].sheet != VENEER_NONE || try_squares(plan, i, error));
    return done && find_unsound_layouts(plan, error) && join_sound_layouts(plan, error);
}

void plan_free(material_plan *plan) {
    for (size_t i = 0; i < plan->variants.count; i++) {
        free(plan->variants.items[i].looks);
        free(plan->variants.items[i].sources);
    }
    for (size_t i = 0; i < plan->probes.count; i++) {
        probe_free(plan->probes.items[i]);
        free(plan->probes.items[i]);
    }
    free(plan->variants.items);
    free(plan->variant_of);
    free(plan->sheets.items);
    free((void *)plan->probes.items);
}
