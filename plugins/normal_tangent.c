#include "core.h"
#include "model_params.h"
#include "veneer_shaders.h"

enum { NORMAL = CORE_PARAM_COUNT, STRENGTH };
enum { U_STRENGTH = CORE_UNIFORM_COUNT };

static const veneer_param params[] = {
    CORE_PARAMS(0.25f),
    [NORMAL] = {"normal", "Tangent-space normal map; its alpha masks the highlight",
                .type = VENEER_TEXTURE, .role = VENEER_ROLE_NORMAL_MAP,
                .content = VENEER_CONTENT_TANGENT_NORMALS},
    [STRENGTH] = {"strength", "Scales the map's X and Y", .role = VENEER_ROLE_NORMAL_STRENGTH,
                  .initial = {1}},
    DETAIL_MAP_PARAMS,
};

static void bind(const veneer_host *host, veneer_material *material, void *state) {
    (void)state;
    core_bind(host, material);
    host->set_uniform(material, U_STRENGTH, host->numbers(material, STRENGTH), 1);
}

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "normal_tangent",
    .description = "Tangent-space normal mapping, decoded as MikkTSpace bakers encode it",
    .params = params,
    .param_count = sizeof params / sizeof params[0],
    .fragment = VENEER_FILE("normal_tangent.frag"),
    .files = veneer_shaders,
    .uniforms = (const char *const[]){CORE_UNIFORMS, "strength", NULL},
    .create = core_create,
    .bind = bind,
};
