/* A material capture: the picture of a lit ball stands in for all lights. */
#include "model_params.h"
#include "veneer_shaders.h"

static const veneer_param params[] = {
    BASE_COLOR_PARAMS,
    NORMAL_MAP_PARAMS,
    /* A lookup is not read by UVs, so it suits meshes that have none. */
    {.name = "matcap",
     .description = "A picture that a lit ball fills; unset, it is polished clay",
     .type = VENEER_TEXTURE,
     .flags = VENEER_PARAM_LOOKUP},
};

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "matcap",
    .description = "Shades from the picture of a lit ball, whatever the scene's lights",
    .params = params,
    .param_count = sizeof params / sizeof *params,
    .fragment = VENEER_FILE("matcap.frag"),
    .files = veneer_shaders,
};
