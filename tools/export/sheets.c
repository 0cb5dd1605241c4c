#include "export/sheets.h"

enum {
    DEFAULT_SIDE = 2048,
    MIN_SIDE = 64,
    MAX_LARGE_SHEETS = 4,
    MAX_FULL_SIZE_SHEETS = 16,
    SUPERSAMPLES = 2 /* along each side of a texel */
};

/* The share of points at which maps at a texture's own size may be off. On a mesh, that includes
 * the texels along the edges of islands. */
static const double MAX_SQUARE_ERROR_SHARE = 0.002, MAX_MESH_ERROR_SHARE = 0.02;

int sheet_default_side(const material_plan *plan) {
    size_t count = 0;
    for (size_t i = 0; i < plan->sheets.count; i++)
        count += plan->sheets.items[i].kind != SHEET_CONSTANT;
    int side = DEFAULT_SIDE;
    for (size_t room = MAX_FULL_SIZE_SHEETS; room < count && side > MIN_SIDE; room *= 4)
        side /= 2;
    return side;
}

/* How many texels of the material's finest texture span the sheet, or zeros if it has none. */
static void find_texture_size(const material_plan *plan, const texture_desc *placement,
                              int size[2]) {
    const material_contents *material = plan_material(plan);
    size[0] = size[1] = 0;
    for (const texture_contents *each = material->textures;
         each < material->textures + material->texture_count; each++) {
        const texture_desc *texture = &each->desc;
        for (int axis = 0; each->on_uvs && axis < 2; axis++) {
            const float(*rows)[3] = texture->image_from_uv;
            double repeats = (texture->transformed ? hypotf(rows[0][axis], rows[1][axis]) : 1) /
                             (placement->transformed ? placement->image_from_uv[axis][axis] : 1);
            double texels =
                fmin(round(each->size[axis] * repeats), fmax(each->size[axis], LARGE_MAP_SIDE));
            size[axis] = (int)fmax(fmax(size[axis], texels), 1);
        }
    }
}

static bool bake_and_measure(const look_reader *reader, sheet_kind kind, const raster_mesh *meshes,
                             size_t count, baked_sheet *baked, veneer_error *error) {
    baked_maps_free(&baked->maps);
    return raster_bake(reader, meshes, count, baked->size, &baked->maps, error) &&
           accuracy_measure(reader, meshes, count, kind != SHEET_UNWRAPPED, &baked->maps,
                            &baked->placement, &baked->measured, error);
}

/* A material that only combines textures is best sampled once, at the centres of their own texels:
 * supersampling would blur it. So that is tried first. */
static bool bake_meshes(const material_plan *plan, sheet_kind kind, const raster_mesh *meshes,
                        size_t count, const int asked[2], baked_sheet *baked, veneer_error *error) {
    const look_reader *reader = &plan->reader;
    int own[2], side = sheet_default_side(plan);
    find_texture_size(plan, &baked->placement, own);
    bool is_crowded = side < DEFAULT_SIDE && (own[0] > side || own[1] > side);
    bool is_wanted = asked[0] ? asked[0] == own[0] && asked[1] == own[1] : !is_crowded;
    if (own[0] && is_wanted && kind != SHEET_UNWRAPPED && reader->mode != LOOK_LIT) {
        baked->size = (raster_size){own[0], own[1], 1};
        if (!bake_and_measure(reader, kind, meshes, count, baked, error))
            return false;
        if (baked->measured.inexact_share <=
            (kind == SHEET_SQUARE ? MAX_SQUARE_ERROR_SHARE : MAX_MESH_ERROR_SHARE))
            return true;
    }
    baked->placement.magnify_nearest = baked->placement.minify_nearest = false;
    if (!is_crowded && (own[0] > side || own[1] > side))
        side = LARGE_MAP_SIDE;
    baked->size =
        (raster_size){asked[0] ? asked[0] : side, asked[0] ? asked[1] : side, SUPERSAMPLES};
    if (!bake_and_measure(reader, kind, meshes, count, baked, error))
        return false;
    if (asked[0] || side != DEFAULT_SIDE || plan->sheets.count > MAX_LARGE_SHEETS ||
        accuracy_is_good(&baked->measured))
        return true;
    baked->size.width = baked->size.height = LARGE_MAP_SIDE;
    return bake_and_measure(reader, kind, meshes, count, baked, error);
}

static bool stays_in_unit_square(const mesh *triangles) {
    const float *uvs = (const float *)triangles->uvs[0];
    for (size_t i = 0; i < 2 * (size_t)triangles->vertex_count; i++)
        if (fabsf(uvs[i] - 0.5f) > 0.501f)
            return false;
    return true;
}

/* A map that need not repeat is clamped, so that its opposite edges are not filtered together. */
static void choose_wrap(const material_plan *plan, uint32_t index, texture_desc *placement) {
    int own[2];
    find_texture_size(plan, placement, own);
    bool is_clamped = !own[0] || plan->sheets.items[index].kind == SHEET_UNWRAPPED;
    for (size_t i = 0; is_clamped && i < plan->variants.count; i++)
        if (plan->variants.items[i].sheet == index)
            is_clamped = stays_in_unit_square(plan->variants.items[i].first->written);
    if (is_clamped)
        placement->wrap[0] = placement->wrap[1] = WRAP_CLAMP;
}

static bool bake_square(const material_plan *plan, const uv_square *square, const int size[2],
                        baked_sheet *baked, veneer_error *error) {
    mesh drawn = {0}, layout = {0};
    const raster_mesh only = {square->object, &drawn, &layout};
    bool done = uv_square_mesh(square, false, &drawn, error) &&
                uv_square_mesh(square, true, &layout, error) &&
                bake_meshes(plan, SHEET_SQUARE, &only, 1, size, baked, error);
    mesh_free(&drawn);
    mesh_free(&layout);
    return done;
}

bool sheet_bake(const material_plan *plan, uint32_t index, const int size[2], baked_sheet *baked,
                veneer_error *error) {
    const sheet *planned = &plan->sheets.items[index];
    *baked = (baked_sheet){.placement = planned->square.placement};
    if (planned->kind == SHEET_CONSTANT)
        return baked_maps_from_look(plan->reader.mode,
                                    plan->variants.items[planned->first_variant].looks,
                                    &baked->maps, error);
    choose_wrap(plan, index, &baked->placement);
    if (planned->kind == SHEET_SQUARE)
        return bake_square(plan, &planned->square, size, baked, error);
    ARRAY(raster_mesh) meshes = {0};
    bool done = true;
    for (size_t i = 0; done && i < plan->variants.count; i++) {
        const surface *first = plan->variants.items[i].first;
        if (plan->variants.items[i].sheet != index)
            continue;
        const mesh *layout = shape_pose(plan->reader.list, first->drawn, first->written, error);
        *ARRAY_PUSH(meshes) = (raster_mesh){first->object, first->drawn->posed, layout};
        done = layout != NULL;
    }
    done = done && bake_meshes(plan, planned->kind, meshes.items, meshes.count, size, baked, error);
    free(meshes.items);
    return done;
}
