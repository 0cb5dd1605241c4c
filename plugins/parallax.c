/* Parallax occlusion mapping: a surface step that moves the UVs before anything is sampled. */
#include "model_params.h"
#include "veneer_shaders.h"

static const veneer_param params[] = {
    BASE_COLOR_PARAMS,
    NORMAL_MAP_PARAMS,
    HIGHLIGHT_PARAMS,
    {.name = "height",
     .description = "Height map, in red; white lies on the mesh and black below it",
     .type = VENEER_TEXTURE,
     .role = VENEER_ROLE_HEIGHT_MAP,
     .content = VENEER_CONTENT_DATA},
    {.name = "depth",
     .description = "From white to black, as a share of the height map's width",
     .initial = {0.04f},
     .maximum = 1},
    {.name = "steps",
     .description = "The most layers that a ray is tested against",
     .type = VENEER_INT,
     .initial = {32},
     .minimum = 1,
     .maximum = 256},
    {.name = "relief",
     .description = "Gives the relief true depth, so that it meets other objects and casts shadows",
     .type = VENEER_BOOL,
     .define = "RELIEF"},
};

/* The UVs jump where one part of the relief hides another, which must not blur the textures. */
static bool create(const veneer_host *host, veneer_material *material, void **state) {
    (void)state;
    host->define(material, "VN_STEADY_MIPS", 1);
    return true;
}

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "parallax",
    .description = "Parallax occlusion mapping: a height map that hides what lies behind it",
    .params = params,
    .param_count = sizeof params / sizeof *params,
    .fragment = VENEER_FILE("parallax.frag"),
    .files = veneer_shaders,
    .create = create,
};
