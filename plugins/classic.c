/* Bump mapping as the first programmable GPUs did it: a vertex step with varyings of its own. */
#include "model_params.h"
#include "veneer_shaders.h"

static const veneer_param params[] = {BASE_COLOR_PARAMS, NORMAL_MAP_PARAMS, HIGHLIGHT_PARAMS};

/* A vertex step turns culling off until the plugin says how far it moves vertices. */
static bool create(const veneer_host *host, veneer_material *material, void **state) {
    (void)state;
    host->limit_displacement(material, 0);
    host->define(material, "VERTEX_LIGHTS", 4);
    return true;
}

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "classic",
    .description = "Blinn-Phong in tangent space, with light and half vectors from the vertices",
    .params = params,
    .param_count = sizeof params / sizeof *params,
    .fragment = VENEER_FILE("classic.frag"),
    .vertex = VENEER_FILE("classic.vert"),
    .files = veneer_shaders,
    .create = create,
};
