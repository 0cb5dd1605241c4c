#include "render/outputs.h"

#include <assert.h>

/* A transparent pass writes only to the lists of fragments. */
static raster_state as_stated(const raster_request *wanted) {
    raster_state raster = wanted->own;
    if (wanted->is_transparent) {
        raster.blend = VENEER_BLEND_OPAQUE;
        raster.depth_write = false;
        raster.no_color = true;
    }
    /* So that a decal in the plane of an opaque surface shows, however its corners are rounded.
     * main.vert allows for the rounding of depth: a constant offset would grow with the nearest
     * corner of the triangle, and reorder large ones. */
    if (wanted->is_transparent && raster.depth_test == VENEER_DEPTH_NEARER)
        raster.depth_offset_slope += 1.0f / 32;
    return raster;
}

static raster_state as_opaque(const raster_request *wanted) {
    raster_state raster = wanted->own;
    raster.blend = VENEER_BLEND_OPAQUE;
    raster.depth_write = true;
    return raster;
}

/* Later passes are added to the first, so that what is invalid in any pass stays so. */
static raster_state as_sum_of_passes(const raster_request *wanted) {
    raster_state raster = wanted->own;
    raster.blend = VENEER_BLEND_ADD;
    return wanted->is_first_pass ? as_opaque(wanted) : raster;
}

static raster_state as_lines(const raster_request *wanted) {
    return (raster_state){.cull = wanted->own.cull,
                          .blend = VENEER_BLEND_ALPHA,
                          .clockwise = wanted->own.clockwise,
                          .edges = true,
                          .depth_offset = 4,
                          .depth_offset_slope = 1};
}

static raster_state as_nearest_surface(const raster_request *wanted) {
    return (raster_state){
        .cull = wanted->own.cull, .clockwise = wanted->own.clockwise, .depth_write = true};
}

/* Both sides of a face stop light. Depth is clamped, since a vertex step may move a caster beyond
 * the bounds that the view was fitted to. */
static raster_state as_light_blocker(const raster_request *wanted) {
    return (raster_state){.cull = VENEER_CULL_NONE,
                          .clockwise = wanted->own.clockwise,
                          .depth_write = true,
                          .depth_clamp = wanted->orthographic};
}

static raster_state as_laid_flat(const raster_request *wanted) {
    return (raster_state){.cull = VENEER_CULL_NONE,
                          .clockwise = wanted->own.clockwise,
                          .depth_test = VENEER_DEPTH_ALWAYS};
}

#define CHANNEL(channel_name, channel_format)                                                      \
    .name = #channel_name, .format = (channel_format),                                             \
    .code = {"outputs/channels.glsl", .function = "vn_" #channel_name "_channel"}

#define CAPTURE(more_flags)                                                                        \
    .only_shadow_casters = true, .code.file = "outputs/nothing.glsl",                              \
    .flags =                                                                                       \
        VARIANT_CAPTURES | VARIANT_FIRST_REPEAT_ONLY | VARIANT_NO_FRAGMENT_STEPS | (more_flags),   \
    .shares_program = true, .raster = as_nearest_surface

#define LOBES                                                                                      \
    .code.file = "outputs/lobes.glsl",                                                             \
    .flags = VARIANT_RECORDS_LOBE | VARIANT_RUNS_SHADE | VARIANT_FIRST_REPEAT_ONLY,                \
    .is_lit = true, .raster = as_nearest_surface

static const output outputs[OUTPUT_COUNT] = {
    [VENEER_CHANNEL_COLOR] = {.name = "color",
                              .format = GPU_SRGBA8,
                              .draws_all_passes = true,
                              .lists_fragments = true,
                              .code.file = "outputs/color.glsl",
                              .flags = VARIANT_RUNS_SHADE | VARIANT_HAS_SCENE_COPY,
                              .is_lit = true,
                              .raster = as_stated},
    [VENEER_CHANNEL_NORMAL] = {CHANNEL(normal, GPU_RGBA16), .raster = as_opaque},
    [VENEER_CHANNEL_GEOMETRIC_NORMAL] = {CHANNEL(geometric_normal, GPU_RGBA16),
                                         .raster = as_opaque},
    [VENEER_CHANNEL_TANGENT] = {CHANNEL(tangent, GPU_RGBA16), .raster = as_opaque},
    [VENEER_CHANNEL_HANDEDNESS] = {CHANNEL(handedness, GPU_RGBA8), .raster = as_opaque},
    [VENEER_CHANNEL_UV] = {CHANNEL(uv, GPU_RGBA16), .raster = as_opaque},
    [VENEER_CHANNEL_ALBEDO] = {CHANNEL(albedo, GPU_SRGBA8), .raster = as_opaque},
    [VENEER_CHANNEL_MATERIAL_ID] = {CHANNEL(material_id, GPU_RGBA8), .color = COLOR_OF_NUMBER,
                                    .raster = as_opaque},
    [VENEER_CHANNEL_OBJECT_ID] = {CHANNEL(object_id, GPU_RGBA8), .flags = VARIANT_OBJECT_NUMBER,
                                  .raster = as_opaque},
    [VENEER_CHANNEL_INVALID] = {CHANNEL(invalid, GPU_RGBA8), .draws_all_passes = true,
                                .flags = VARIANT_RUNS_SHADE, .raster = as_sum_of_passes},
    [VENEER_CHANNEL_ROUGHNESS] = {CHANNEL(roughness, GPU_RGBA8), .raster = as_opaque},
    [VENEER_CHANNEL_METALLIC] = {CHANNEL(metallic, GPU_RGBA8), .raster = as_opaque},
    [VENEER_CHANNEL_OCCLUSION] = {CHANNEL(occlusion, GPU_RGBA8), .raster = as_opaque},
    [VENEER_CHANNEL_EMISSIVE] = {CHANNEL(emissive, GPU_SRGBA8), .raster = as_opaque},
    [VENEER_CHANNEL_DEPTH] = {CHANNEL(depth, GPU_RGBA16), .raster = as_opaque},
    [VENEER_CHANNEL_WIREFRAME] = {CHANNEL(wireframe, GPU_SRGBA8), .raster = as_opaque},
    [VENEER_CHANNEL_DEBUG] = {.name = "debug",
                              .format = GPU_RGBA32F,
                              .draws_all_passes = true,
                              .code = {"outputs/debug.glsl", .records_debug = true},
                              .flags = VARIANT_RUNS_SHADE | VARIANT_HAS_SCENE_COPY,
                              .is_lit = true,
                              .raster = as_opaque},
    [VENEER_CHANNEL_DISTANCE] = {CHANNEL(distance, GPU_RGBA32F), .raster = as_opaque},
    [VENEER_CHANNEL_POSITION] = {CHANNEL(position, GPU_RGBA32F), .raster = as_opaque},

    /* The edges of triangles, over any channel. */
    [OUTPUT_EDGES] = {.code = {"outputs/channels.glsl", .function = "vn_edge_color"},
                      .shares_program = true,
                      .raster = as_lines},
    /* A light's shadow map. */
    [OUTPUT_SHADOW_DEPTH] = {.only_light_blockers = true,
                             .only_shadow_casters = true,
                             .code.file = "outputs/shadow_depth.glsl",
                             .shares_program = true,
                             .raster = as_light_blocker},
    /* The rest, up to the fields, serve rays. Those know only the first repeat of a pass. */
    /* The positions and the normals that the camera sees. */
    [OUTPUT_RECEIVERS] = {.only_light_blockers = true,
                          .code.file = "outputs/receivers.glsl",
                          .flags = VARIANT_FIRST_REPEAT_ONLY,
                          .shares_program = true,
                          .raster = as_nearest_surface},
    /* Triangles as the vertex stage leaves them. */
    [OUTPUT_CAPTURED_VERTICES] = {CAPTURE(0)},
    [OUTPUT_CAPTURED_ATTRIBUTES] = {CAPTURE(VARIANT_CAPTURES_ATTRIBUTES)},
    /* A surface map, without and with its colours. */
    [OUTPUT_OPACITY_MAP] = {.code = {"outputs/surface_map.glsl", .function = "vn_skip_colors"},
                            .flags = VARIANT_HITS | VARIANT_TEST_LIGHT},
    [OUTPUT_SURFACE_MAP] = {.code = {"outputs/surface_map.glsl", .function = "vn_measure_colors"},
                            .flags = VARIANT_HITS | VARIANT_TEST_LIGHT | VARIANT_RUNS_SHADE},
    /* The lobes that reflections are traced for: of fewer objects or more, as render/frame.c
       chooses. */
    [OUTPUT_FLAT_LOBES] = {LOBES, .max_roughness = 0.35f},
    [OUTPUT_MIRROR_LOBES] = {LOBES, .max_roughness = 0.5f, .max_curved_roughness = 0.2f},
    [OUTPUT_GLOSSY_LOBES] = {LOBES, .max_roughness = 0.9f, .max_curved_roughness = 0.9f},
    /* The facets through which rays enter solid glass. */
    [OUTPUT_VOLUME_LOBES] = {.only_volumes = true,
                             .code.file = "outputs/lobes.glsl",
                             .flags = VARIANT_FIRST_REPEAT_ONLY,
                             .raster = as_nearest_surface},
    /* The light that comes back along reflected and refracted rays. */
    [OUTPUT_REFLECTED] = {.code.file = "outputs/reflected.glsl",
                          .flags = VARIANT_HITS | VARIANT_RUNS_SHADE,
                          .is_lit = true},
    /* The fields of veneer_evaluate, in texture space. */
    [OUTPUT_FIELDS] = {.code.file = "outputs/fields.glsl",
                       .flags = VARIANT_EVALUATION | VARIANT_FIRST_REPEAT_ONLY,
                       .is_lit = true,
                       .raster = as_laid_flat},
    /* All that veneer_inspect tells of one pixel. */
    [OUTPUT_INSPECTION] = {.draws_all_passes = true,
                           .code = {"outputs/inspection.glsl", .records_debug = true},
                           .flags =
                               VARIANT_RUNS_SHADE | VARIANT_HAS_SCENE_COPY | VARIANT_OBJECT_NUMBER,
                           .is_lit = true,
                           .raster = as_opaque},
};

const output *output_get(int id) {
    assert(id >= 0 && id < OUTPUT_COUNT);
    return &outputs[id];
}

const char *veneer_channel_name(veneer_channel channel) {
    return (unsigned)channel < VENEER_CHANNEL_COUNT ? outputs[channel].name : NULL;
}

int veneer_channel_bits(veneer_channel channel) {
    if ((unsigned)channel >= VENEER_CHANNEL_COUNT)
        return 0;
    gpu_format format = outputs[channel].format;
    return format == GPU_RGBA32F ? 32 : format == GPU_RGBA16 ? 16 : 8;
}
