/* What the three core materials share, beside shaders/core.glsl. */
#pragma once

#include <veneer/plugin.h>

enum {
    DIFFUSE,
    COLOR,
    SPECULAR,
    SHININESS,
    SPECULAR_MODEL,
    SPREAD,
    SPECULAR_TINT,
    OPACITY,
    OPACITY_MAP,
    CORE_PARAM_COUNT
};

static const char *const specular_models[] = {"blinn", "phong", "gaussian", NULL};

// clang-format off
#define CORE_PARAMS(specular_grey)                                                                 \
    [DIFFUSE] = {"diffuse", "Colour texture; its alpha is opacity",                                \
        .type = VENEER_TEXTURE, .role = VENEER_ROLE_BASE_COLOR_MAP},                               \
    [COLOR] = {"color", "Multiplies the texture",                                                  \
        .type = VENEER_COLOR, .role = VENEER_ROLE_BASE_COLOR, .initial = {1, 1, 1}},               \
    [SPECULAR] = {"specular", "Colour of the highlight",                                           \
        .type = VENEER_COLOR, .role = VENEER_ROLE_SPECULAR,                                        \
        .initial = {specular_grey, specular_grey, specular_grey}},                                 \
    [SHININESS] = {"shininess", "Exponent of the Blinn and Phong lobes",                           \
        .role = VENEER_ROLE_SHININESS, .initial = {32}, .maximum = VENEER_UNBOUNDED},              \
    [SPECULAR_MODEL] = {"specular_model", "Shape of the highlight",                                \
        .type = VENEER_CHOICE, .choices = specular_models, .define = "VN_LOBE"},                   \
    [SPREAD] = {"spread", "Width of the Gaussian lobe, in radians",                                \
        .initial = {0.25f}, .maximum = VENEER_UNBOUNDED},                                          \
    [SPECULAR_TINT] = {"specular_tint", "How much the texture colours the highlight",              \
        .maximum = 1},                                                                             \
    [OPACITY] = {"opacity", "Below 1 it is blended",                                               \
        .role = VENEER_ROLE_OPACITY, .initial = {1}, .maximum = 1},                                \
    [OPACITY_MAP] = {"opacity_map", "Opacity in its red channel",                                  \
        .type = VENEER_TEXTURE, .role = VENEER_ROLE_OPACITY_MAP, .content = VENEER_CONTENT_DATA}
// clang-format on

enum { U_BASE, U_HIGHLIGHT, U_LOBE, CORE_UNIFORM_COUNT };
#define CORE_UNIFORMS "base", "highlight", "lobe"

/* A material with a black highlight gets a program with no lobe in it. */
static inline bool core_create(const veneer_host *host, veneer_material *material, void **state) {
    (void)state;
    const float *specular = host->numbers(material, SPECULAR);
    host->define(material, "HAS_HIGHLIGHT", specular[0] > 0 || specular[1] > 0 || specular[2] > 0);
    return true;
}

static inline void core_bind(const veneer_host *host, veneer_material *material) {
    const float *color = host->numbers(material, COLOR);
    const float *specular = host->numbers(material, SPECULAR);
    const float base[] = {color[0], color[1], color[2], *host->numbers(material, OPACITY)};
    const float highlight[] = {specular[0], specular[1], specular[2],
                               *host->numbers(material, SPECULAR_TINT)};
    const float lobe[] = {*host->numbers(material, SHININESS), *host->numbers(material, SPREAD)};
    host->set_uniform(material, U_BASE, base, 4);
    host->set_uniform(material, U_HIGHLIGHT, highlight, 4);
    host->set_uniform(material, U_LOBE, lobe, 2);
}
