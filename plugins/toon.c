/* Cel shading. With no callbacks, each parameter goes to the uniform of its name. */
#include "model_params.h"
#include "veneer_shaders.h"

static const veneer_param params[] = {
    BASE_COLOR_PARAMS,
    NORMAL_MAP_PARAMS,
    HIGHLIGHT_PARAMS,
    {.name = "bands",
     .description = "How many tones a light gives, the unlit one included",
     .type = VENEER_INT,
     .initial = {3},
     .minimum = 2,
     .maximum = 16},
    {.name = "outline", .description = "Width of the ink in pixels", .initial = {2}, .maximum = 32},
    {.name = "ink", .description = "Colour of the outline", .type = VENEER_COLOR},
    {.name = "hull",
     .description =
         "Draws the outline around curved surfaces too, instead of just inside their edges",
     .type = VENEER_BOOL},
};

/* The second draws back faces, grown by the outline's width. */
static const veneer_pass passes[] = {
    {.name = "surface"},
    {.name = "hull",
     .cull = VENEER_CULL_FRONT,
     .depth_offset = -2,
     .depth_offset_slope = -1,
     .repeat_param = "outline"},
};

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "toon",
    .description = "Flat bands of light, a crisp highlight and an inked edge",
    .params = params,
    .param_count = sizeof params / sizeof *params,
    .fragment = VENEER_FILE("toon.frag"),
    .vertex = VENEER_FILE("toon.vert"),
    .files = veneer_shaders,
    VENEER_PASSES(passes),
    /* A few pixels are no reason to frame or cull it otherwise. */
    .displacement = VENEER_NO_DISPLACEMENT,
};
