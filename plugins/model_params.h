/* Parameters whose roles let a plugin show a model's own colours, opacity and normal map. */
#pragma once

#include <veneer/plugin.h>

/* clang-format off */
#define BASE_COLOR_PARAMS                                                                          \
    {.name = "color", .description = "Base colour", .type = VENEER_COLOR,                          \
     .role = VENEER_ROLE_BASE_COLOR, .initial = {1, 1, 1}},                                        \
    {.name = "diffuse", .description = "Base colour texture; its alpha is opacity",                \
     .type = VENEER_TEXTURE, .role = VENEER_ROLE_BASE_COLOR_MAP},                                  \
    {.name = "opacity", .description = "Below 1 it is blended",                   \
     .role = VENEER_ROLE_OPACITY, .initial = {1}, .maximum = 1},                                   \
    {.name = "opacity_map", .description = "Opacity, in red", .type = VENEER_TEXTURE,              \
     .role = VENEER_ROLE_OPACITY_MAP, .content = VENEER_CONTENT_DATA}

#define NORMAL_MAP_PARAMS                                                                          \
    {.name = "normal", .description = "Tangent-space normal map", .type = VENEER_TEXTURE,          \
     .role = VENEER_ROLE_NORMAL_MAP, .content = VENEER_CONTENT_TANGENT_NORMALS},                   \
    {.name = "strength", .description = "Scales the normal map's X and Y",                         \
     .role = VENEER_ROLE_NORMAL_STRENGTH, .initial = {1}}

#define DETAIL_MAP_PARAMS                                                                          \
    {.name = "detail_normal", .description = "Tiling normal map that is blended over the first",   \
     .type = VENEER_TEXTURE, .content = VENEER_CONTENT_TANGENT_NORMALS},                           \
    {.name = "detail_repeat", .description = "How often the detail map repeats across the UVs",    \
     .initial = {1}, .maximum = VENEER_UNBOUNDED},                                                 \
    {.name = "detail_strength", .description = "Scales the detail map's X and Y", .initial = {1}}

#define HIGHLIGHT_PARAMS                                                                           \
    {.name = "specular", .description = "Colour of the highlight", .type = VENEER_COLOR,           \
     .role = VENEER_ROLE_SPECULAR, .initial = {0.25f, 0.25f, 0.25f}},                              \
    {.name = "shininess", .description = "Blinn-Phong exponent", .role = VENEER_ROLE_SHININESS,    \
     .initial = {32}, .maximum = VENEER_UNBOUNDED}
/* clang-format on */
