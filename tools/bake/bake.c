#include "bake/bake.h"

#include "atlas/pad.h"
#include "bake/occlusion.h"
#include "bake/scales.h"
#include "bake/sets.h"
#include "bake/tiles.h"

/* Embree traces this many rays at once, so fewer from one point would save no time. */
enum { LEAST_FAN_RAYS = 16 };

/* In diagonals of the low-poly's bounds. */
static const double OCCLUSION_LENGTH = 0.2, THICKNESS_LENGTH = 0.5;

const char *const bake_map_names[BAKE_MAP_COUNT + 1] = {
    "normal", "object", "occlusion", "height",   "curvature", "thickness", "position", "bent",
    "misses", "color",  "roughness", "metallic", "emissive",  "opacity",   "orm",      "id"};

/* Which texels a map's padding starts from. */
typedef enum padding_source {
    PAD_ISLANDS,
    PAD_HITS, /* the map has no value of its own where the rays miss */
    PAD_NOTHING
} padding_source;

static const struct {
    int channels;
    unsigned material_fields;
    padding_source padding;
    float neutral[4]; /* the value that changes nothing, for texels beyond the padding */
} kinds[BAKE_MAP_COUNT] = {
    [BAKE_NORMAL] = {3, MATERIAL_NORMAL, PAD_ISLANDS, {0.5f, 0.5f, 1}},
    [BAKE_OBJECT] = {3, MATERIAL_NORMAL, PAD_ISLANDS, {0}},
    [BAKE_OCCLUSION] = {1, MATERIAL_OCCLUSION, PAD_ISLANDS, {1}},
    [BAKE_HEIGHT] = {1, 0, PAD_ISLANDS, {0.5f}},
    [BAKE_CURVATURE] = {1, MATERIAL_NORMAL, PAD_ISLANDS, {0.5f}},
    [BAKE_THICKNESS] = {1, 0, PAD_ISLANDS, {1}},
    [BAKE_POSITION] = {3, 0, PAD_HITS, {0}},
    [BAKE_BENT] = {3, MATERIAL_NORMAL, PAD_ISLANDS, {0.5f, 0.5f, 1}},
    [BAKE_MISSES] = {1, 0, PAD_NOTHING, {0}},
    [BAKE_COLOR] = {3, MATERIAL_COLOR, PAD_HITS, {0}},
    [BAKE_ROUGHNESS] = {1, MATERIAL_ROUGHNESS, PAD_HITS, {0.5f}},
    [BAKE_METALLIC] = {1, MATERIAL_METALLIC, PAD_HITS, {0}},
    [BAKE_EMISSIVE] = {3, MATERIAL_EMISSIVE, PAD_HITS, {0}},
    [BAKE_OPACITY] = {1, MATERIAL_ALPHA, PAD_ISLANDS, {0}},
    [BAKE_ORM] = {3,
                  MATERIAL_OCCLUSION | MATERIAL_ROUGHNESS | MATERIAL_METALLIC,
                  PAD_HITS,
                  {1, 0.5f, 0}},
    [BAKE_ID] = {3, 0, PAD_HITS, {0}},
};

unsigned bake_material_fields(const bool wanted[BAKE_MAP_COUNT]) {
    unsigned fields = 0;
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        fields |= wanted[map] ? kinds[map].material_fields : 0;
    return fields;
}

static bake_desc with_defaults(bake_desc desc) {
    double diagonal = desc.rig->lows.diagonal;
    desc.samples = desc.samples ? desc.samples : BAKE_DEFAULT_SAMPLES;
    desc.rays = desc.rays ? desc.rays : BAKE_DEFAULT_RAYS;
    desc.occlusion_length =
        desc.occlusion_length > 0 ? desc.occlusion_length : OCCLUSION_LENGTH * diagonal;
    desc.thickness_length =
        desc.thickness_length > 0 ? desc.thickness_length : THICKNESS_LENGTH * diagonal;
    return desc;
}

static bool allocate_result(const bake_desc *desc, bake_result *result, veneer_error *error) {
    const atlas *layout = desc->layout;
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
        result->maps[map] = (image){layout->width, layout->height, kinds[map].channels,
                                    map >= BAKE_COLOR ? desc->material_type : desc->type, NULL};
        if (desc->wanted[map] && !image_allocate(&result->maps[map], error))
            return false;
    }
    result->emissive_scale = desc->shader.evaluate ? greater(desc->shader.emissive_scale, 1)
                             : desc->materials     ? materials_emissive_scale(desc->materials)
                                                   : 1;
    size_t texels = (size_t)layout->width * (size_t)layout->height;
    return !desc->wants_shells || (result->shells = memory_try(texels, sizeof(uint32_t), error));
}

static bool reads_material(const bake_desc *desc) {
    unsigned fields = bake_material_fields(desc->wanted);
    if (desc->shader.evaluate)
        return fields != 0;
    return desc->materials && (fields & ~(unsigned)MATERIAL_NORMAL ||
                               (fields && materials_bend_normals(desc->materials)));
}

/* Pads the maps of one padding_source, and fills the rest of them with their neutral values. */
static bool pad_maps(const bake_desc *desc, padding_source source, uint8_t *filled,
                     bake_result *result, veneer_error *error) {
    image *pictures[BAKE_MAP_COUNT];
    size_t count = 0, width = (size_t)desc->layout->width;
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        if (desc->wanted[map] && kinds[map].padding == source)
            pictures[count++] = &result->maps[map];
    if (!pad_pictures(pictures, count, filled, desc->padding, error))
        return false;
    const uint8_t *end = filled + width * (size_t)desc->layout->height;
    for (const uint8_t *at = filled; count && (at = memchr(at, 0, (size_t)(end - at))); at++)
        for (size_t i = 0, index = (size_t)(at - filled); i < count; i++)
            image_set(pictures[i], (int)(index % width), (int)(index / width),
                      kinds[pictures[i] - result->maps].neutral);
    return true;
}

static void mark_islands(void *shared, size_t first, size_t end) {
    const texel_context *context = shared;
    for (size_t i = first; i < end; i++)
        context->has_hits[i] = context->desc->layout->owners[i] != 0;
}

static bool pad_all(texel_context *context, veneer_error *error) {
    const bake_desc *desc = context->desc;
    if (!pad_maps(desc, PAD_HITS, context->has_hits, context->result, error))
        return false;
    /* The marks have served, so their memory is used again. */
    mesh_for_ranges((size_t)desc->layout->width * (size_t)desc->layout->height, mark_islands,
                    context);
    return pad_maps(desc, PAD_ISLANDS, context->has_hits, context->result, error);
}

bool bake_maps(const bake_desc *given, bake_result *result, veneer_error *error) {
    *result = (bake_result){0};
    const bake_desc desc = with_defaults(*given);
    const bool *wanted = desc.wanted;
    int fan_count = (int)clamped(floor((double)desc.rays / LEAST_FAN_RAYS), 1, desc.samples);
    int rays_a_fan = (desc.rays + fan_count - 1) / fan_count;
    texel_context context = {
        .desc = &desc,
        .result = result,
        .around = hemisphere_create(rays_a_fan * fan_count),
        .fan_count = fan_count,
        .may_adapt = !given->samples,
        .reads_material = reads_material(&desc),
        .traces_occlusion = wanted[BAKE_OCCLUSION] || wanted[BAKE_ORM] || wanted[BAKE_BENT],
        .has_hits = memory_try((size_t)desc.layout->width * (size_t)desc.layout->height, 1, error)};
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        if (wanted[map] && map != BAKE_HEIGHT && map != BAKE_CURVATURE)
            context.maps[context.map_count++] = map;
    laid_triangle *triangles = samples_prepare(desc.rig, desc.layout, desc.parts, error);
    bool casts_rays = context.traces_occlusion || wanted[BAKE_THICKNESS];
    bool baked = context.has_hits && triangles && allocate_result(&desc, result, error) &&
                 raw_maps_create(&desc, &context.raw, error) &&
                 (!casts_rays || ray_scene_join_groups(desc.rig->pair.high_scene, error)) &&
                 tiles_bake(&context, triangles, error);
    if (baked) {
        scales_write_maps(&desc, triangles, &context.raw, result);
        occlusion_write_maps(&desc, &context.raw, result);
    }
    if (baked && desc.reached)
        coverage_add_layout(desc.reached, desc.layout, desc.parts);
    raw_maps_free(&context.raw);
    free(triangles);
    baked = baked && pad_all(&context, error);
    free(context.has_hits);
    free(context.around.directions);
    return baked;
}

bool bake_models(const model *low, const model *high, int width, int height, const bake_desc *desc,
                 bake_result *result, veneer_error *error) {
    *result = (bake_result){0};
    projection rig;
    set_layout laid = {0};
    material_set *materials = NULL;
    unsigned fields = desc->shader.evaluate ? 0 : bake_material_fields(desc->wanted);
    bool baked = projection_begin(&(projection_desc){.low = low, .high = high, .distance = -1},
                                  &rig, error) &&
                 set_lay_out(&(set_desc){.lows = &rig.lows}, &(texture_set){0}, width, height,
                             &laid, error) &&
                 (materials = materials_load(high, &rig.highs, fields, error));
    bake_desc whole = *desc;
    whole.rig = &rig;
    whole.layout = &laid.layout;
    whole.parts = laid.parts;
    whole.materials = materials;
    whole.padding = PAD_EVERYWHERE;
    baked = baked && bake_maps(&whole, result, error) &&
            (result->counts.fronts || fail(error, "no ray from the low-poly met the high-poly"));
    materials_free(materials);
    set_layout_free(&laid);
    projection_free(&rig);
    return baked;
}

void bake_result_free(bake_result *result) {
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        image_free(&result->maps[map]);
    free(result->shells);
    result->shells = NULL;
}
