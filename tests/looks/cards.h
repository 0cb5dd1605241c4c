/* Flat cards of pbr in a row, so that one picture tests many materials. */
#pragma once

#include "looks.h"

enum { CARD_PIXELS = 16 };

typedef struct card {
    const char *params;
    double degrees; /* turned about Y, from facing the eye toward +X */
} card;

vector card_normal(double degrees);
/* `keys` are the scene's, and `nodes` further ones. Each card is 2 units wide before it turns, in a
 * cell of 2.5; the row's middle is the origin. */
image render_cards(const card *cards, size_t count, const char *keys, const char *nodes);
/* Scene keys: a light from this direction, and even light. Either way they compile alike. */
const char *light_from(vector direction);
#define EVEN_LIGHT                                                                                 \
    "'ambient': [0.5, 0.5, 0.5], 'lights': [{'type': 'directional', 'intensity': 0,"               \
    " 'direction': [0, 0, -1]}]"

/* The linear colour in the middle of a card. */
vector card_color(const image *picture, size_t index);
#define assert_card(picture, index, linear, tolerance)                                             \
    assert_pixel(picture, (int)(index)*CARD_PIXELS + CARD_PIXELS / 2, CARD_PIXELS / 2, linear,     \
                 tolerance)

/* The glTF specification's D times V, for light from `l` and the eye on +Z. */
double specular_brdf(vector n, vector l, double roughness);
double schlick(double head_on, double cosine);
/* Its appendix B, for one channel. */
double gltf_brdf(vector n, vector l, double base, double metallic, double roughness);
