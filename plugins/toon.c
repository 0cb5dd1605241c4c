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
    {.name = "outline",
     .description = "Width in pixels of the ink where a curved surface turns away",
     .initial = {2},
     .maximum = 32},
    {.name = "ink", .description = "Colour of the outline", .type = VENEER_COLOR},
};

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "toon",
    .description = "Flat bands of light, a crisp highlight and an inked edge",
    .params = params,
    .param_count = sizeof params / sizeof *params,
    .fragment = VENEER_FILE("toon.frag"),
    .files = veneer_shaders,
};
