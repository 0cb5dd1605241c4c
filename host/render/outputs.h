/* Everything that meshes can be drawn for is an output: the picture, each debug channel, shadow
 * maps and so on. An output is one row of one table. The row says which objects are drawn, through
 * which program, with what raster state, and which GLSL writes the result. */
#pragma once

#include "gpu/texture.h"
#include "shader/variants.h"

/* The rows of the table. Each veneer_channel is one too, under its own number. */
typedef enum output_id {
    OUTPUT_EDGES = VENEER_CHANNEL_COUNT,
    OUTPUT_SHADOW_DEPTH,
    OUTPUT_RECEIVERS,
    OUTPUT_CAPTURED_VERTICES,
    OUTPUT_CAPTURED_ATTRIBUTES,
    OUTPUT_OPACITY_MAP,
    OUTPUT_SURFACE_MAP,
    OUTPUT_FLAT_LOBES,
    OUTPUT_MIRROR_LOBES,
    OUTPUT_GLOSSY_LOBES,
    OUTPUT_VOLUME_LOBES,
    OUTPUT_REFLECTED,
    OUTPUT_FIELDS,
    OUTPUT_INSPECTION,
    OUTPUT_COUNT
} output_id;

/* What the GLSL finds in vn_material_color. */
typedef enum material_color { COLOR_OF_ALBEDO, COLOR_OF_NUMBER } material_color;

/* What an output's raster state may depend on. */
typedef struct raster_request {
    raster_state own; /* the pass's, with its winding settled */
    bool is_transparent, is_first_pass;
    bool orthographic;
} raster_request;

typedef struct output {
    /* Of a channel. */
    const char *name;
    gpu_format format;

    /* Which objects. By default: the surface pass of every object, with transparent ones last. */
    bool draws_all_passes;
    bool lists_fragments; /* of its transparent passes: see render/transparency.h */
    bool only_light_blockers;
    bool only_volumes;
    bool only_shadow_casters; /* in any order; nodes with "shadows": false are left out too */
    /* Unless the first is zero, only materials that reflect more sharply than this. The second is
     * for meshes that have no flat side. */
    float max_roughness, max_curved_roughness;

    /* Which program. */
    bool is_lit;         /* `shade` gets shadows and ambient occlusion */
    bool shares_program; /* materials that have no shape of their own are drawn without plugins */
    output_code code;
    uint32_t flags; /* VARIANT_* */
    material_color color;

    raster_state (*raster)(const raster_request *wanted); /* NULL for a pass over hits */
} output;

/* `id` is an output_id or a veneer_channel. */
const output *output_get(int id);
