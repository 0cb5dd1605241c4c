#include "cards.h"

#include "base/text.h"

vector card_normal(double degrees) {
    return (vector){sin(degrees * M_PI / 180), 0, cos(degrees * M_PI / 180)};
}

image render_cards(const card *cards, size_t count, const char *keys, const char *nodes) {
    text row = {0};
    for (size_t i = 0; i < count; i++)
        text_add(&row,
                 "{'mesh': 'plane', 'translation': [%g, 0, 0], 'rotation': [0, %g, 0],"
                 " 'material': {'plugin': 'pbr', 'params': {%s}}},",
                 2.5 * ((double)i + 0.5 - 0.5 * (double)count), cards[i].degrees, cards[i].params);
    write_json("scene.json",
               "{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 2.5},"
               " %s, 'nodes': [%s %s]}",
               keys, text_string(&row), nodes);
    text_free(&row);
    return render("scene.json --size %zux%d --samples 1", count * CARD_PIXELS, CARD_PIXELS);
}

const char *light_from(vector direction) {
    return format(
        "'ambient': [0, 0, 0], 'lights': [{'type': 'directional', 'direction': [%g, %g, %g]}]",
        -direction.x, -direction.y, -direction.z);
}

vector card_color(const image *picture, size_t index) {
    return linear_at(picture, (int)index * CARD_PIXELS + CARD_PIXELS / 2, CARD_PIXELS / 2);
}

double specular_brdf(vector n, vector l, double roughness) {
    vector h = unit(along(l, TOWARD_EYE, 1));
    double a2 = pow(roughness, 4), n_l = dot(n, l), n_v = n.z, n_h = dot(n, h);
    double d = a2 / (M_PI * pow(n_h * n_h * (a2 - 1) + 1, 2));
    return d * 0.5 /
           (fabs(n_v) * sqrt(a2 + (1 - a2) * n_l * n_l) +
            fabs(n_l) * sqrt(a2 + (1 - a2) * n_v * n_v));
}

double schlick(double head_on, double cosine) {
    return head_on + (1 - head_on) * pow(1 - fabs(cosine), 5);
}

double gltf_brdf(vector n, vector l, double base, double metallic, double roughness) {
    double v_h = unit(along(l, TOWARD_EYE, 1)).z, lobe = specular_brdf(n, l, roughness);
    double fresnel = schlick(0.04, v_h);
    double dielectric = (1 - fresnel) * base / M_PI + fresnel * lobe;
    return (1 - metallic) * dielectric + metallic * schlick(base, v_h) * lobe;
}
