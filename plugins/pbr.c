/* glTF's metallic-roughness material and its extensions. */
#include "model_params.h"
#include "veneer_shaders.h"

/* Factors, each followed by the map that it multiplies. */
enum {
    METALLIC = 0,
    ROUGHNESS = 2,
    EMISSIVE = 4,
    SHEEN = 6,
    SHEEN_ROUGHNESS = 8,
    CLEARCOAT = 10,
    CLEARCOAT_ROUGHNESS = 12,
    IRIDESCENCE = 14,
    ANISOTROPY = 16,
    DIFFUSE_TRANSMISSION = 18,
    TRANSMISSION = 20,
    THICKNESS = 22,
    GLOSSINESS = 24,
    DISPERSION = 26, /* has no map */
    HEIGHT,
    DISPLACEMENT,
    MIDLEVEL,
};

static const char *const uniforms[] = {
    "metallic",     "roughness",           "emissive",    "sheen",      "sheen_roughness",
    "clearcoat",    "clearcoat_roughness", "iridescence", "anisotropy", "diffuse_transmission",
    "transmission", "thickness",           "glossiness",  NULL};

/* clang-format off */
#define PARAM(id, ROLE, text, ...)                                                                 \
    {.name = #id, .role = VENEER_ROLE_##ROLE, .description = text, __VA_ARGS__}
#define DATA_MAP(id, ROLE, text)                                                                   \
    PARAM(id, ROLE, text, .type = VENEER_TEXTURE, .content = VENEER_CONTENT_DATA)
#define FACTOR_AND_MAP(id, ROLE, channel, text, ...)                                               \
    PARAM(id, ROLE, text, __VA_ARGS__),                                                            \
    DATA_MAP(id##_map, ROLE##_MAP, "Multiplies " #id " by its " #channel)
#define COLOR_AND_MAP(id, ROLE, text, ...)                                                         \
    PARAM(id, ROLE, text, .type = VENEER_COLOR, __VA_ARGS__),                                      \
    PARAM(id##_map, ROLE##_MAP, "Multiplies " #id, .type = VENEER_TEXTURE)
/* clang-format on */

static const veneer_param params[] = {
    [METALLIC] =
        FACTOR_AND_MAP(metallic, METALLIC, blue, "0 for a dielectric, 1 for a metal", .maximum = 1),
    [ROUGHNESS] = FACTOR_AND_MAP(roughness, ROUGHNESS, green, "0 for a mirror, 1 for matte",
                                 .initial = {0.5f}, .maximum = 1),
    [EMISSIVE] = COLOR_AND_MAP(emissive, EMISSIVE, "Light given off", .initial = {0}),
    [SHEEN] = COLOR_AND_MAP(sheen, SHEEN, "Colour of a cloth's fibres", .maximum = 1),
    [SHEEN_ROUGHNESS] =
        FACTOR_AND_MAP(sheen_roughness, SHEEN_ROUGHNESS, alpha, "Low keeps the sheen to the rim",
                       .initial = {0.5f}, .maximum = 1),
    [CLEARCOAT] =
        FACTOR_AND_MAP(clearcoat, CLEARCOAT, red, "A varnish over everything else", .maximum = 1),
    [CLEARCOAT_ROUGHNESS] = FACTOR_AND_MAP(clearcoat_roughness, CLEARCOAT_ROUGHNESS, green,
                                           "Roughness of the varnish", .maximum = 1),
    [IRIDESCENCE] = FACTOR_AND_MAP(iridescence, IRIDESCENCE, red, "A thin film, as of soap or oil",
                                   .maximum = 1),
    [ANISOTROPY] = PARAM(anisotropy, ANISOTROPY,
                         "Stretches reflections along the tangent, as brushing does", .maximum = 1),
    PARAM(anisotropy_map, ANISOTROPY_MAP,
          "The direction in red and green; blue multiplies anisotropy", .type = VENEER_TEXTURE,
          .content = VENEER_CONTENT_DATA, .initial = {1, 0.5f, 1, 1}),
    [DIFFUSE_TRANSMISSION] =
        FACTOR_AND_MAP(diffuse_transmission, DIFFUSE_TRANSMISSION, alpha,
                       "Light that scatters through, as in a leaf", .maximum = 1),
    [TRANSMISSION] = FACTOR_AND_MAP(transmission, TRANSMISSION, red,
                                    "Light that passes through, as in glass", .maximum = 1),
    [THICKNESS] = FACTOR_AND_MAP(thickness, THICKNESS, green,
                                 "Of the volume, in the mesh's units; 0 for a thin wall",
                                 .maximum = VENEER_UNBOUNDED),
    [GLOSSINESS] =
        FACTOR_AND_MAP(glossiness, GLOSSINESS, alpha, "1 - roughness, where no roughness is set",
                       .initial = {0.5f}, .maximum = 1),
    [DISPERSION] =
        PARAM(dispersion, DISPERSION, "How a volume splits colours: 20 over the Abbe number",
              .maximum = VENEER_UNBOUNDED),
    [HEIGHT] = DATA_MAP(height, HEIGHT_MAP,
                        "Heights, in red, that give relief where there is no normal map"),
    [DISPLACEMENT] =
        {.name = "displacement",
         .description =
             "Moves the surface by the height map: from black to white, in the mesh's units",
         .maximum = VENEER_UNBOUNDED},
    [MIDLEVEL] = {.name = "midlevel",
                  .description = "The height that displacement leaves on the mesh",
                  .initial = {1},
                  .maximum = 1},
    BASE_COLOR_PARAMS,
    NORMAL_MAP_PARAMS,
    {.name = "depth",
     .description = "From white to black, as a share of the height map's width",
     .initial = {0.04f},
     .maximum = 1},
    DATA_MAP(occlusion, OCCLUSION_MAP, "How much ambient and environment light arrives, in red"),
    PARAM(occlusion_strength, OCCLUSION_STRENGTH, "0 ignores the occlusion map", .initial = {1},
          .maximum = 1),
    FACTOR_AND_MAP(reflectance, REFLECTANCE, alpha, "Scales what a dielectric's surface reflects",
                   .initial = {1}, .maximum = 1),
    COLOR_AND_MAP(reflectance_color, REFLECTANCE_COLOR, "Tints what a dielectric reflects head-on",
                  .initial = {1, 1, 1}),
    PARAM(ior, IOR, "Index of refraction; at 0, reflectance_color is what is reflected head-on",
          .initial = {1.5f}, .maximum = VENEER_UNBOUNDED),
    PARAM(clearcoat_normal, CLEARCOAT_NORMAL_MAP, "Tangent-space normal map of the varnish",
          .type = VENEER_TEXTURE, .content = VENEER_CONTENT_TANGENT_NORMALS),
    PARAM(clearcoat_strength, CLEARCOAT_NORMAL_STRENGTH, "Scales that map's X and Y",
          .initial = {1}),
    PARAM(iridescence_ior, IRIDESCENCE_IOR, "The film's index of refraction", .initial = {1.3f},
          .minimum = 1, .maximum = VENEER_UNBOUNDED),
    PARAM(iridescence_thickness, IRIDESCENCE_THICKNESS, "The film's thickness in nanometres",
          .initial = {400}, .maximum = VENEER_UNBOUNDED),
    PARAM(iridescence_thickness_min, IRIDESCENCE_THICKNESS_MIN, "The same where its map is black",
          .initial = {100}, .maximum = VENEER_UNBOUNDED),
    DATA_MAP(iridescence_thickness_map, IRIDESCENCE_THICKNESS_MAP,
             "Goes between those two by its green"),
    PARAM(anisotropy_rotation, ANISOTROPY_ROTATION,
          "Turns the stretch toward the bitangent, in radians", .initial = {0}),
    COLOR_AND_MAP(diffuse_transmission_color, DIFFUSE_TRANSMISSION_COLOR,
                  "Tints what scatters through", .initial = {1, 1, 1}, .maximum = 1),
    PARAM(attenuation_color, ATTENUATION_COLOR,
          "What is left of white after attenuation_distance in the volume", .type = VENEER_COLOR,
          .initial = {1, 1, 1}, .maximum = 1),
    PARAM(attenuation_distance, ATTENUATION_DISTANCE, "In the world's units; 0 for a clear volume",
          .maximum = VENEER_UNBOUNDED),
    PARAM(unlit, UNLIT, "Shows the base colour as it is", .type = VENEER_BOOL, .define = "UNLIT"),
    DETAIL_MAP_PARAMS,
};

static bool either_is_set(const veneer_host *host, veneer_material *material, uint32_t factor) {
    return host->is_set(material, factor) || host->is_set(material, factor + 1);
}

/* A map given with no factor is meant as it is, not to be multiplied by the factor's default. */
static const float *factor_of(const veneer_host *host, veneer_material *material, uint32_t factor) {
    static const float ones[] = {1, 1, 1};
    bool map_alone = factor < DISPERSION && host->is_set(material, factor + 1) &&
                     !host->is_set(material, factor);
    return map_alone ? ones : host->numbers(material, factor);
}

static void set_up_displacement(const veneer_host *host, veneer_material *material) {
    float range = host->is_set(material, HEIGHT) ? host->numbers(material, DISPLACEMENT)[0] : 0;
    float midlevel = host->numbers(material, MIDLEVEL)[0];
    host->define(material, "DISPLACES", range > 0);
    /* At a hard edge, pbr.vert moves a vertex up to twice its height. */
    host->limit_displacement(material, 2 * (midlevel > 0.5f ? midlevel : 1 - midlevel) * range);
}

static bool create(const veneer_host *host, veneer_material *material, void **state) {
    (void)state;
    for (uint32_t factor = METALLIC; factor < DISPERSION; factor += 2)
        host->set_uniform(material, factor / 2, factor_of(host, material, factor),
                          params[factor].type == VENEER_COLOR ? 3 : 1);

    static const struct {
        const char *macro;
        uint32_t factor;
    } layers[] = {
        {"VN_SHEEN", SHEEN},
        {"VN_CLEARCOAT", CLEARCOAT},
        {"VN_IRIDESCENCE", IRIDESCENCE},
        {"VN_ANISOTROPY", ANISOTROPY},
        {"VN_DIFFUSE_TRANSMISSION", DIFFUSE_TRANSMISSION},
        {"VN_TRANSMISSION", TRANSMISSION},
        {"VN_VOLUME", THICKNESS},
        {"VN_DISPERSION", DISPERSION},
    };
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++) {
        const float *value = factor_of(host, material, layers[i].factor);
        host->define(material, layers[i].macro, value[0] + value[1] + value[2] > 0);
    }
    if (factor_of(host, material, TRANSMISSION)[0] > 0)
        host->define(material, "VN_READS_SCENE", 1);
    host->define(material, "BY_GLOSSINESS",
                 either_is_set(host, material, GLOSSINESS) &&
                     !either_is_set(host, material, ROUGHNESS));
    set_up_displacement(host, material);
    return true;
}

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "pbr",
    .description = "glTF's material with its extensions, lit by lights and the environment",
    .params = params,
    .param_count = sizeof params / sizeof *params,
    .fragment = VENEER_FILE("pbr.frag"),
    .vertex = VENEER_FILE("pbr.vert"),
    .files = veneer_shaders,
    .uniforms = uniforms,
    .create = create,
};
