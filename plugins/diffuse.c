#include "core.h"
#include "veneer_shaders.h"

static const veneer_param params[] = {CORE_PARAMS(0)};

static void bind(const veneer_host *host, veneer_material *material, void *state) {
    (void)state;
    core_bind(host, material);
}

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "diffuse",
    .description = "A colour or texture, lit by the mesh's own normals",
    .params = params,
    .param_count = sizeof params / sizeof params[0],
    .fragment = VENEER_FILE("diffuse.frag"),
    .files = veneer_shaders,
    .uniforms = (const char *const[]){CORE_UNIFORMS, NULL},
    .create = core_create,
    .bind = bind,
};
