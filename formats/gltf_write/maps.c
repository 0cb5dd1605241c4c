#include "gltf_write/maps.h"

#include "base/color.h"
#include "base/parallel.h"
#include "codec/encode.h"
#include "gltf_write/pack.h"
#include "model/builder.h"

enum { RED, GREEN, BLUE, ALPHA };

/* A cut-out has partial alpha only along its edges: in fewer texels than this share. */
static const double MAX_CUTOUT_EDGE_SHARE = 0.15;

/* One image of the material. */
typedef struct packed_map {
    const char *suffix;
    pack_recipe recipe;
    image_file encoded;
    int roles[3]; /* that read it; zeros are unused */
    veneer_error error;
} packed_map;

enum { BASE_COLOR, NORMAL, ORM, EMISSIVE, MAP_COUNT };

/* A colour in floats is replaced by `copy`, in sRGB. `scale` is multiplied by what it was divided
 * by to fit, or is NULL to clip it. */
static bool encode_color(const image **color, image *copy, float *scale, veneer_error *error) {
    if (!*color || (*color)->type != IMAGE_F32)
        return true;
    float peak = scale ? fmaxf(pack_peak(*color), 1) : 1;
    if (scale)
        *scale *= peak;
    const image *linear = *color;
    *color = copy;
    return pack_srgb(linear, 1 / peak, copy, error);
}

static bool is_one_color(const image *color, float linear[3]) {
    for (int channel = RED; channel <= BLUE; channel++) {
        if (!pack_is_constant(color, channel, &linear[channel]))
            return false;
        linear[channel] = linear_from_srgb(linear[channel]);
    }
    return true;
}

static void plan_color(model_material *material, const image *color, int role, float scale,
                       packed_map *map) {
    float factor[3];
    if (!is_one_color(color, factor)) {
        factor[0] = factor[1] = factor[2] = 1;
        pack_add_rgb(&map->recipe, color);
    }
    for (int i = 0; i < 3; i++)
        factor[i] *= scale;
    material_state_color(material, role, factor);
    material->roles[map->roles[0]] = (role_value){0};
}

static uint32_t alpha_mode_of(const image *opacity, int channel) {
    size_t partial = 0, clear = 0;
    for (int y = 0; y < opacity->height; y++) {
        for (int x = 0; x < opacity->width; x++) {
            float texel[4];
            image_get(opacity, x, y, texel);
            partial += texel[channel] > 0.02f && texel[channel] < 0.98f;
            clear += texel[channel] <= 0.02f;
        }
    }
    return clear && (double)partial < MAX_CUTOUT_EDGE_SHARE * opacity->width * opacity->height
               ? VENEER_ALPHA_MASK
               : VENEER_ALPHA_BLEND;
}

static void plan_opacity(model_material *material, const gltf_maps *maps, packed_map *map) {
    const image *opacity = maps->opacity ? maps->opacity : maps->base_color;
    int channel = maps->opacity ? RED : ALPHA;
    render_state *state = &material->state;
    if (!opacity || (state->has_alpha_mode && state->alpha_mode == VENEER_ALPHA_OPAQUE))
        return;
    float factor;
    bool constant = pack_is_constant(opacity, channel, &factor);
    if (!constant)
        pack_add(&map->recipe, opacity, channel, ALPHA);
    material_state_number(material, VENEER_ROLE_OPACITY, constant ? factor : 1);
    material->roles[VENEER_ROLE_OPACITY_MAP] = (role_value){0};
    if (!state->has_alpha_mode && (!constant || factor < 1)) {
        state->has_alpha_mode = true;
        state->alpha_mode = alpha_mode_of(opacity, channel);
    }
}

static void plan_normal(model_material *material, const image *normal, packed_map *map) {
    /* No 8-bit value is exactly 0.5: both 127 and 128 mean flat. */
    const float tolerance = normal->type == IMAGE_U8 ? 1.0f / 255 : 1e-4f;
    float x, y;
    if (!pack_is_constant(normal, RED, &x) || !pack_is_constant(normal, GREEN, &y) ||
        fabsf(x - 0.5f) > tolerance || fabsf(y - 0.5f) > tolerance)
        pack_add_rgb(&map->recipe, normal);
    material->roles[VENEER_ROLE_NORMAL_MAP] = material->roles[VENEER_ROLE_HEIGHT_MAP] =
        material->roles[VENEER_ROLE_NORMAL_STRENGTH] = (role_value){0};
}

static void plan_orm(model_material *material, const gltf_maps *maps, packed_map *map) {
    const image *sources[] = {maps->occlusion, maps->roughness, maps->metallic};
    static const int factors[] = {VENEER_ROLE_OCCLUSION_STRENGTH, VENEER_ROLE_ROUGHNESS,
                                  VENEER_ROLE_METALLIC};
    static const int roles[] = {VENEER_ROLE_OCCLUSION_MAP, VENEER_ROLE_ROUGHNESS_MAP,
                                VENEER_ROLE_METALLIC_MAP};
    for (int channel = RED; channel <= BLUE; channel++) {
        float factor;
        if (!sources[channel])
            continue;
        material->roles[roles[channel]] = (role_value){0};
        /* glTF has no number for a constant occlusion. */
        if (!pack_is_constant(sources[channel], channel, &factor) ||
            (channel == RED && factor < 1)) {
            pack_add(&map->recipe, sources[channel], channel, channel);
            map->roles[channel] = roles[channel];
            factor = 1;
        }
        material_state_number(material, factors[channel], factor);
    }
    /* glTF reads both from one texture. The channel of a constant is white. */
    if (maps->roughness && maps->metallic && (map->roles[GREEN] || map->roles[BLUE])) {
        map->roles[GREEN] = roles[GREEN];
        map->roles[BLUE] = roles[BLUE];
    }
}

static void encode_map(void *shared, size_t index) {
    packed_map *map = (packed_map *)shared + index;
    image packed = {0};
    if (map->recipe.count && pack_image(&map->recipe, &packed, &map->error))
        image_encode(&packed, IMAGE_PNG, false, &map->encoded, &map->error);
    image_free(&packed);
}

static bool state_map(model_material *material, const packed_map *map, texture_desc texture,
                      arena *pool, veneer_error *error) {
    if (map->error.cause)
        *error = map->error;
    if (map->error.cause || !map->recipe.count)
        return !map->error.cause;
    void *bytes = arena_try(pool, map->encoded.size, 1);
    if (!bytes)
        return fail_system(error, "out of memory for the %s map", map->suffix);
    const char *name = material->name && *material->name ? material->name : "material";
    texture.file = arena_format(pool, "%s_%s.png", name, map->suffix);
    texture.bytes = memcpy(bytes, map->encoded.bytes, map->encoded.size);
    texture.size = map->encoded.size;
    for (size_t i = 0; i < COUNT_OF(map->roles); i++)
        if (map->roles[i])
            material_state_texture(material, map->roles[i], &texture);
    return true;
}

bool gltf_wear_maps(model_material *material, const gltf_maps *maps, arena *pool,
                    veneer_error *error) {
    packed_map packed[MAP_COUNT] = {
        [BASE_COLOR] = {"base_color", .roles = {VENEER_ROLE_BASE_COLOR_MAP}},
        [NORMAL] = {"normal", .roles = {VENEER_ROLE_NORMAL_MAP}},
        [ORM] = {.suffix = "orm"},
        [EMISSIVE] = {"emissive", .roles = {VENEER_ROLE_EMISSIVE_MAP}},
    };
    gltf_maps given = *maps;
    image srgb_base_color = {0}, srgb_emissive = {0};
    float strength = maps->emissive_strength > 0 ? maps->emissive_strength : 1;
    bool done = encode_color(&given.base_color, &srgb_base_color, NULL, error) &&
                encode_color(&given.emissive, &srgb_emissive, &strength, error);
    if (done) {
        if (given.base_color)
            plan_color(material, given.base_color, VENEER_ROLE_BASE_COLOR, 1, &packed[BASE_COLOR]);
        if (given.emissive)
            plan_color(material, given.emissive, VENEER_ROLE_EMISSIVE, strength, &packed[EMISSIVE]);
        if (given.normal)
            plan_normal(material, given.normal, &packed[NORMAL]);
        plan_opacity(material, &given, &packed[BASE_COLOR]);
        plan_orm(material, &given, &packed[ORM]);
        parallel_for(MAP_COUNT, encode_map, packed);
    }
    for (int i = 0; i < MAP_COUNT; i++) {
        done = done && state_map(material, &packed[i], maps->placement, pool, error);
        free(packed[i].encoded.bytes);
    }
    image_free(&srgb_base_color);
    image_free(&srgb_emissive);
    return done;
}

bool gltf_write_pieces(const gltf_piece *pieces, size_t piece_count,
                       const model_material *materials, size_t material_count, const char *path,
                       gltf_files *files, veneer_error *error) {
    model made = {.nodes = memory_take(piece_count, sizeof *made.nodes),
                  .parts = memory_take(piece_count, sizeof *made.parts),
                  .materials = (model_material *)materials,
                  .node_count = (uint32_t)piece_count,
                  .part_count = (uint32_t)piece_count,
                  .material_count = (uint32_t)material_count};
    for (uint32_t i = 0; i < piece_count; i++) {
        const gltf_piece *piece = &pieces[i];
        made.parts[i] = (model_part){.triangles = *piece->triangles, .material = piece->material};
        made.nodes[i] =
            (model_node){.name = piece->name,
                         .parent = VENEER_NONE,
                         .parent_from_local =
                             piece->world_from_local ? *piece->world_from_local : AFFINE_IDENTITY,
                         .first_part = i,
                         .part_count = 1};
    }
    bool done = gltf_write(&made, path, files, error);
    free(made.nodes);
    free(made.parts);
    return done;
}
