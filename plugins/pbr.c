/* glTF's metallic-roughness material. */
#include "model_params.h"
#include "veneer_shaders.h"

/* Factors, each followed by the map that it multiplies. */
enum {
    METALLIC,
    METALLIC_MAP,
    ROUGHNESS,
    ROUGHNESS_MAP,
    EMISSIVE,
    EMISSIVE_MAP,
    SHEEN,
    SHEEN_MAP,
    SHEEN_ROUGHNESS,
    SHEEN_ROUGHNESS_MAP
};

static const veneer_param params[] = {
    [METALLIC] = {.name = "metallic",
                  .description = "0 for a dielectric, 1 for a metal; 1 if only the map is set",
                  .role = VENEER_ROLE_METALLIC,
                  .maximum = 1},
    [METALLIC_MAP] = {.name = "metallic_map",
                      .description = "Multiplies metallic by its blue",
                      .type = VENEER_TEXTURE,
                      .role = VENEER_ROLE_METALLIC_MAP,
                      .content = VENEER_CONTENT_DATA},
    [ROUGHNESS] = {.name = "roughness",
                   .description = "0 for a mirror, 1 for matte; 1 if only the map is set",
                   .role = VENEER_ROLE_ROUGHNESS,
                   .initial = {0.5f},
                   .maximum = 1},
    [ROUGHNESS_MAP] = {.name = "roughness_map",
                       .description = "Multiplies roughness by its green",
                       .type = VENEER_TEXTURE,
                       .role = VENEER_ROLE_ROUGHNESS_MAP,
                       .content = VENEER_CONTENT_DATA},
    [EMISSIVE] = {.name = "emissive",
                  .description = "Light given off; white if only the map is set",
                  .type = VENEER_COLOR,
                  .role = VENEER_ROLE_EMISSIVE},
    [EMISSIVE_MAP] = {.name = "emissive_map",
                      .description = "Multiplies emissive",
                      .type = VENEER_TEXTURE,
                      .role = VENEER_ROLE_EMISSIVE_MAP},
    [SHEEN] = {.name = "sheen",
               .description = "Colour of a cloth's fibres; white if only the map is set",
               .type = VENEER_COLOR,
               .role = VENEER_ROLE_SHEEN,
               .maximum = 1},
    [SHEEN_MAP] = {.name = "sheen_map",
                   .description = "Multiplies sheen",
                   .type = VENEER_TEXTURE,
                   .role = VENEER_ROLE_SHEEN_MAP},
    [SHEEN_ROUGHNESS] = {.name = "sheen_roughness",
                         .description = "Low keeps the sheen to the rim; 1 if only the map is set",
                         .role = VENEER_ROLE_SHEEN_ROUGHNESS,
                         .initial = {0.5f},
                         .maximum = 1},
    [SHEEN_ROUGHNESS_MAP] = {.name = "sheen_roughness_map",
                             .description = "Multiplies sheen_roughness by its alpha",
                             .type = VENEER_TEXTURE,
                             .role = VENEER_ROLE_SHEEN_ROUGHNESS_MAP,
                             .content = VENEER_CONTENT_DATA},
    BASE_COLOR_PARAMS,
    NORMAL_MAP_PARAMS,
    {.name = "height",
     .description = "Height map, in red, that gives relief where there is no normal map",
     .type = VENEER_TEXTURE,
     .role = VENEER_ROLE_HEIGHT_MAP,
     .content = VENEER_CONTENT_DATA},
    {.name = "depth",
     .description = "From white to black, as a share of the height map's width",
     .initial = {0.02f},
     .maximum = 1},
    {.name = "occlusion",
     .description = "How much ambient and environment light arrives, in red",
     .type = VENEER_TEXTURE,
     .role = VENEER_ROLE_OCCLUSION_MAP,
     .content = VENEER_CONTENT_DATA},
    {.name = "occlusion_strength",
     .description = "0 ignores the occlusion map",
     .role = VENEER_ROLE_OCCLUSION_STRENGTH,
     .initial = {1},
     .maximum = 1},
    {.name = "reflectance",
     .description = "Scales what a dielectric's surface reflects",
     .role = VENEER_ROLE_REFLECTANCE,
     .initial = {1},
     .maximum = 1},
    {.name = "reflectance_map",
     .description = "Multiplies reflectance by its alpha",
     .type = VENEER_TEXTURE,
     .role = VENEER_ROLE_REFLECTANCE_MAP,
     .content = VENEER_CONTENT_DATA},
    {.name = "reflectance_color",
     .description = "Tints what a dielectric reflects head-on",
     .type = VENEER_COLOR,
     .role = VENEER_ROLE_REFLECTANCE_COLOR,
     .initial = {1, 1, 1}},
    {.name = "reflectance_color_map",
     .description = "Multiplies reflectance_color",
     .type = VENEER_TEXTURE,
     .role = VENEER_ROLE_REFLECTANCE_COLOR_MAP},
    {.name = "unlit",
     .description = "Shows the base colour as it is",
     .type = VENEER_BOOL,
     .role = VENEER_ROLE_UNLIT,
     .define = "UNLIT"},
};

static const char *const uniforms[] = {"metallic", "roughness",       "emissive",
                                       "sheen",    "sheen_roughness", NULL};

/* A map given with no factor is meant as it is, not to be multiplied by the factor's default. */
static bool create(const veneer_host *host, veneer_material *material, void **state) {
    (void)state;
    static const float ones[] = {1, 1, 1};
    for (uint32_t factor = METALLIC; factor <= SHEEN_ROUGHNESS; factor += 2) {
        bool map_alone = host->is_set(material, factor + 1) && !host->is_set(material, factor);
        const float *value = map_alone ? ones : host->numbers(material, factor);
        host->set_uniform(material, factor / 2, value, params[factor].type == VENEER_COLOR ? 3 : 1);
    }
    host->define(material, "HAS_SHEEN",
                 host->is_set(material, SHEEN) || host->is_set(material, SHEEN_MAP));
    return true;
}

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "pbr",
    .description = "glTF metallic-roughness, lit by lights and the environment",
    .params = params,
    .param_count = sizeof params / sizeof *params,
    .fragment = VENEER_FILE("pbr.frag"),
    .files = veneer_shaders,
    .uniforms = uniforms,
    .create = create,
};
