/* pbr's layers against the formulas of their glTF extensions. */
#include "cards.h"

#include "base/memory.h"

#include <complex.h>

static const vector lamp = {0.6, 0.48, 0.64};

static double eye_to_half(vector l) {
    return unit(along(l, TOWARD_EYE, 1)).z;
}

/* What a BRDF shows under a light of intensity 1. */
static double lit(double brdf, vector n, vector l) {
    return brdf * M_PI * fabs(dot(n, l));
}

static vector leaning(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return along(grey(0.5), card_normal(15), 0.5);
}

static vector packed(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return (vector){0.8, 0.6, 0.4};
}

#define PAINT "'color': 0.2, 'roughness': 0.7, 'emissive': 0.1, "

static double coated(vector n, vector coat_normal, double weight, double roughness) {
    double fresnel = weight * schlick(0.04, coat_normal.z);
    return (1 - fresnel) * (lit(gltf_brdf(n, lamp, 0.2, 0, 0.7), n, lamp) + 0.1) +
           fresnel * lit(specular_brdf(coat_normal, lamp, roughness), coat_normal, lamp);
}

TEST(clearcoat_is_a_fresnel_coat_with_its_own_normal_over_the_base_and_its_emission) {
    write_texture("leaning.png", 2, 2, leaning);
    write_texture("packed.png", 2, 2, packed);
    const card cards[] = {
        {PAINT "'clearcoat': 1, 'clearcoat_roughness': 0.45", 20},
        {PAINT "'clearcoat': 0.7, 'clearcoat_roughness': 0.3", 75},
        {PAINT "'clearcoat_map': 'packed.png', 'clearcoat_roughness_map': 'packed.png',"
               " 'clearcoat_normal': 'leaning.png'",
         0},
        {PAINT "'clearcoat': 1, 'clearcoat_roughness': 0.45, 'normal': 'leaning.png'", 0},
    };
    image picture = render_cards(cards, COUNT_OF(cards), light_from(lamp), "");
    assert_card(&picture, 0, grey(coated(card_normal(20), card_normal(20), 1, 0.45)), 1);
    assert_card(&picture, 1, grey(coated(card_normal(75), card_normal(75), 0.7, 0.3)), 1);
    assert_card(&picture, 2, grey(coated(TOWARD_EYE, card_normal(15), 0.8, 0.6)), 1);
    assert_card(&picture, 3, grey(coated(card_normal(15), TOWARD_EYE, 1, 0.45)), 1);
}

/* KHR_materials_anisotropy's D and V for a metal of colour 0.3 that faces the eye. */
static double brushed(vector l, double roughness, double strength, double radians) {
    vector t = {cos(radians), sin(radians), 0}, b = {-t.y, t.x, 0};
    vector h = unit(along(l, TOWARD_EYE, 1));
    double ab = roughness * roughness, at = ab + (1 - ab) * strength * strength;
    double d =
        1 / (M_PI * at * ab * pow(pow(dot(h, t) / at, 2) + pow(dot(h, b) / ab, 2) + h.z * h.z, 2));
    vector stretched = {at * dot(t, l), ab * dot(b, l), l.z};
    return schlick(0.3, h.z) * d * 0.5 / (l.z + sqrt(dot(stretched, stretched)));
}

#define STEEL "'color': 0.3, 'metallic': 1, 'roughness': 0.4, "

TEST(anisotropy_roughens_along_the_tangent_as_its_map_and_rotation_turn_it) {
    write_texture("packed.png", 2, 2, packed);
    const card cards[] = {
        {STEEL "'anisotropy': 0.8", 0},
        {STEEL "'anisotropy': 0.8, 'anisotropy_rotation': 0.7", 0},
        {STEEL "'anisotropy': 0.8, 'anisotropy_rotation': -0.7", 0},
        {STEEL "'anisotropy_map': 'packed.png', 'anisotropy_rotation': 0.3", 0},
    };
    const double expected[] = {brushed(lamp, 0.4, 0.8, 0), brushed(lamp, 0.4, 0.8, 0.7),
                               brushed(lamp, 0.4, 0.8, -0.7),
                               brushed(lamp, 0.4, 0.4, 0.3 + atan2(0.2, 0.6))};
    image picture = render_cards(cards, COUNT_OF(cards), light_from(lamp), "");
    for (size_t i = 0; i < COUNT_OF(cards); i++)
        assert_card(&picture, i, grey(lit(expected[i], TOWARD_EYE, lamp)), 1);
}

/* Bright toward +X and dark toward +Y, so that a lobe's shape and side both show. */
static vector patchy(vector direction) {
    return grey(0.1 + 0.8 * pow(fmax(direction.x, 0), 2));
}

/* The mean of that environment over a lobe. */
static double mean_over(double (*lobe)(vector l)) {
    enum { WIDTH = 256 };
    double sum = 0, weights = 0;
    for (int i = 0; i < WIDTH * WIDTH / 2; i++) {
        vector l = panorama_direction(i % WIDTH, i / WIDTH, WIDTH);
        double weight = lobe(l) * sqrt(1 - l.y * l.y);
        sum += weight * patchy(l).x;
        weights += weight;
    }
    return sum / weights;
}

static double brushed_along_x(vector l) {
    return l.z > 0 ? brushed(l, 0.4, 0.6, 0) * l.z : 0;
}

static double brushed_along_y(vector l) {
    return l.z > 0 ? brushed(l, 0.4, 0.6, M_PI / 2) * l.z : 0;
}

/* KHR_materials_sheen at roughness 0.5 with its simpler visibility, on a card turned by 60 degrees.
 */
static double fibres(vector l) {
    vector n = card_normal(60);
    double n_l = fmax(dot(n, l), 0), n_h = dot(n, unit(along(l, TOWARD_EYE, 1)));
    return pow(1 - n_h * n_h, 2) * n_l / (n_l + n.z - n_l * n.z);
}

TEST(stretched_and_sheen_lobes_gather_the_environment_from_where_they_point) {
    write_hdr("patchy.hdr", 64, patchy);
    const card cards[] = {
        {STEEL "'anisotropy': 0.6", 0},
        {STEEL "'anisotropy': 0.6, 'anisotropy_rotation': 1.5708", 0},
        {"'color': 0, 'reflectance': 0, 'sheen': 1", 60},
    };
    double (*const lobes[])(vector) = {brushed_along_x, brushed_along_y, fibres};
    image even = render_cards(cards, COUNT_OF(cards), EVEN_LIGHT, "");
    image picture =
        render_cards(cards, COUNT_OF(cards),
                     "'ambient': [0, 0, 0], 'lights': [], 'environment': 'patchy.hdr'", "");
    for (size_t i = 0; i < COUNT_OF(cards); i++) {
        double albedo = card_color(&even, i).x / 0.5, expected = mean_over(lobes[i]);
        assert_near(card_color(&picture, i).x / albedo, expected, 0.15 * expected);
    }
}

/* A black dielectric of roughness 0.7, turned by 70 degrees. */
static double slanted(vector l) {
    vector n = card_normal(70);
    return dot(n, l) > 0 ? gltf_brdf(n, l, 0, 0, 0.7) * dot(n, l) : 0;
}

TEST(with_shadows_a_grazing_reflection_comes_from_where_fresnels_term_is_high) {
    write_hdr("patchy.hdr", 64, patchy);
    const card cards[] = {{"'color': 0, 'roughness': 0.7", 70}};
    image even = render_cards(cards, 1, EVEN_LIGHT, "");
    image picture = render_cards(
        cards, 1,
        "'ambient': [0, 0, 0], 'lights': [], 'environment': 'patchy.hdr', 'shadows': true", "");
    double albedo = card_color(&even, 0).x / 0.5, expected = mean_over(slanted);
    assert_near(card_color(&picture, 0).x / albedo, expected, 0.15 * expected);
}

/* The CIE 1931 curves, as Wyman, Sloan and Shirley (2013) fit them. */
static double bell(double x, double middle, double below, double above) {
    return exp(-0.5 * pow((x - middle) / (x < middle ? below : above), 2));
}

/* Airy's sum for a film on glass, head-on, wavelength by wavelength. The extension's Gaussians are
 * for the ripple about the mean, which it takes to be grey. */
static vector film_on_glass(double ior, double nanometres) {
    double top = (1 - ior) / (1 + ior), bottom = (ior - 1.5) / (ior + 1.5);
    double mean = 1 - (1 - top * top) * (1 - bottom * bottom) / (1 - pow(top * bottom, 2));
    vector sum = {0};
    for (int nm = 380; nm < 780; nm++) {
        double complex turn = cexp(4 * M_PI * I * ior * nanometres / nm);
        double reflected = pow(cabs((top + bottom * turn) / (1 + top * bottom * turn)), 2);
        vector seen = {1.056 * bell(nm, 599.8, 37.9, 31) + 0.362 * bell(nm, 442, 16, 26.7) -
                           0.065 * bell(nm, 501.1, 20.4, 26.2),
                       0.821 * bell(nm, 568.8, 46.9, 40.5) + 0.286 * bell(nm, 530.9, 16.3, 31.1),
                       1.217 * bell(nm, 437, 11.8, 36) + 0.681 * bell(nm, 459, 26, 13.8)};
        sum = along(sum, seen, (reflected - mean) / 106.85);
    }
    return (vector){mean + dot(sum, (vector){3.2405, -1.5371, -0.4985}),
                    mean + dot(sum, (vector){-0.9693, 1.876, 0.0416}),
                    mean + dot(sum, (vector){0.0556, -0.204, 1.0572})};
}

TEST(iridescence_has_the_colours_of_a_thin_film) {
    write_texture("packed.png", 2, 2, packed);
#define FILM "'color': 0, 'roughness': 0.5, 'iridescence': 1, 'iridescence_ior': "
    const card cards[] = {
        {FILM "2, 'iridescence_thickness': 160", 0},
        {FILM "2, 'iridescence_thickness': 300", 0},
        {FILM "1.25, 'iridescence_thickness': 400", 0},
        {FILM "2, 'iridescence_thickness': 350, 'iridescence_thickness_map': 'packed.png'", 0},
        {FILM "2, 'iridescence_thickness': 0", 0},
    };
    const vector expected[] = {film_on_glass(2, 160), film_on_glass(2, 300),
                               film_on_glass(1.25, 400), film_on_glass(2, 250), grey(0.04)};
    image picture = render_cards(cards, COUNT_OF(cards), light_from(TOWARD_EYE), "");
    double peak = M_PI * specular_brdf(TOWARD_EYE, TOWARD_EYE, 0.5);
    for (size_t i = 0; i < COUNT_OF(cards); i++) {
        vector found = along(grey(0), card_color(&picture, i), 1 / peak);
        assert_near(found.x, fmax(expected[i].x, 0), 0.015);
        assert_near(found.y, fmax(expected[i].y, 0), 0.015);
        assert_near(found.z, fmax(expected[i].z, 0), 0.015);
    }
}

TEST(ior_and_specular_glossiness_set_what_a_dielectric_reflects) {
    const card cards[] = {
        {"'color': 0.2, 'ior': 2.5", 20},
        {"'color': 0.2, 'ior': 0, 'reflectance_color': 0.3, 'glossiness': 0.3", 20},
        {"'color': 0.2, 'ior': 0, 'reflectance_color': 0.3, 'glossiness': 0.3, 'roughness': 0.5",
         20},
    };
    const double head_on[] = {pow(1.5 / 3.5, 2), 0.3, 0.3}, roughness[] = {0.5, 0.7, 0.5};
    image picture = render_cards(cards, COUNT_OF(cards), light_from(lamp), "");
    vector n = card_normal(20);
    for (size_t i = 0; i < COUNT_OF(cards); i++) {
        double fresnel = schlick(head_on[i], eye_to_half(lamp));
        double brdf = (1 - fresnel) * 0.2 / M_PI + fresnel * specular_brdf(n, lamp, roughness[i]);
        assert_card(&picture, i, grey(lit(brdf, n, lamp)), 1);
    }
}

TEST(diffuse_transmission_moves_light_from_the_front_to_the_back) {
#define LEAF "'color': 0.5, 'diffuse_transmission': 0.4, 'diffuse_transmission_color': [0.5, 1, 0]"
    const card cards[] = {
        {LEAF, 0},
        {LEAF ", 'thickness': 2, 'attenuation_distance': 1, 'attenuation_color': 0.5", 0},
    };
    image front = render_cards(cards, 1, light_from(lamp), "");
    assert_card(&front, 0,
                grey(lit(gltf_brdf(TOWARD_EYE, lamp, 0.5 * 0.6, 0, 0.5), TOWARD_EYE, lamp)), 1);
    image back = render_cards(cards, 2, light_from((vector){lamp.x, lamp.y, -lamp.z}), "");
    double through = 0.4 * (1 - schlick(0.04, eye_to_half(lamp))) * lamp.z;
    assert_card(&back, 0, along(grey(0), (vector){0.5, 1, 0}, through), 1);
    assert_card(&back, 1, along(grey(0), (vector){0.5, 1, 0}, through / 4), 1);
}

TEST(no_layer_makes_light_and_white_ones_lose_none) {
    const char *const lossless[] = {
        "'clearcoat': 1",
        "'clearcoat': 1, 'clearcoat_roughness': 0.8, 'metallic': 1",
        "'anisotropy': 1, 'metallic': 1, 'roughness': 0.1",
        "'anisotropy': 0.5, 'roughness': 0.6",
        "'diffuse_transmission': 0.7",
        "'ior': 2.4",
        "'ior': 1",
        "'ior': 0, 'reflectance_color': 0.5",
    };
    /* A film's base gets what its brightest channel leaves. */
    const char *const films[] = {"'iridescence': 1",
                                 "'iridescence': 1, 'iridescence_ior': 2.2, 'roughness': 0.1",
                                 "'iridescence': 1, 'metallic': 1"};
    enum { WHOLE = COUNT_OF(lossless), COUNT = 3 * (WHOLE + COUNT_OF(films)) };
    card cards[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        cards[i] =
            (card){i / 3 < WHOLE ? lossless[i / 3] : films[i / 3 - WHOLE], 39.0 * (double)(i % 3)};
    image picture = render_cards(cards, COUNT, EVEN_LIGHT, "");
    for (size_t i = 0; i < COUNT; i++) {
        vector found = card_color(&picture, i);
        assert_near(fmax(found.x, fmax(found.y, found.z)), 0.5, 0.006);
        if (i / 3 < WHOLE)
            assert_card(&picture, i, grey(0.5), 1);
    }
}

static vector ramp(double u, double v) {
    return grey(0.6 * u + 0.3 * v);
}

TEST(a_height_map_leans_the_normal_by_its_slope) {
    write_texture("ramp.png", 64, 32, ramp);
    write_scene("'nodes': [{'mesh': 'plane', 'material': {'plugin': 'pbr', 'params':"
                " {'height': 'ramp.png', 'depth': 0.5, 'strength': 2}}}]");
    image picture = render_scene(16, "--channel normal");
    /* The image is half as high as wide, so V's slope counts twice. */
    assert_near(degrees_between(normal_at(&picture, 8, 8), (vector){-0.6, -0.6, 1}), 0, 0.2);
}

TEST(a_plugin_with_its_own_surface_is_shaded_as_pbr_is) {
    run_ok("mkdir -p own");
    write_text("own/matcap.frag", "#include <veneer/pbr.glsl>\n"
                                  "uniform float roughness = 0.3;\n"
                                  "void surface(inout Surface s) {\n"
                                  "    s.albedo = vec3(0.4);\n"
                                  "    s.roughness = 2.0 * roughness;\n"
                                  "    s.metallic = 0.7;\n"
                                  "    s.occlusion = 0.0;\n"
                                  "    s.emissive = vec3(0.1);\n"
                                  "}\n"
                                  "vec3 shade(Surface s) { return vn_shade_pbr(s); }\n");
    write_scene("'lights': [{'type': 'directional', 'direction': [%g, %g, %g]}],"
                " 'environment': 'studio', 'nodes': [{'mesh': 'plane', 'material': 'matcap'}]",
                -lamp.x, -lamp.y, -lamp.z);
    image picture = render_scene(8, "--shaders own");
    assert_pixel(&picture, 4, 4,
                 grey(0.1 + lit(gltf_brdf(TOWARD_EYE, lamp, 0.4, 0.7, 0.6), TOWARD_EYE, lamp)), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            clearcoat_is_a_fresnel_coat_with_its_own_normal_over_the_base_and_its_emission),
        cmocka_unit_test(anisotropy_roughens_along_the_tangent_as_its_map_and_rotation_turn_it),
        cmocka_unit_test(stretched_and_sheen_lobes_gather_the_environment_from_where_they_point),
        cmocka_unit_test(with_shadows_a_grazing_reflection_comes_from_where_fresnels_term_is_high),
        cmocka_unit_test(iridescence_has_the_colours_of_a_thin_film),
        cmocka_unit_test(ior_and_specular_glossiness_set_what_a_dielectric_reflects),
        cmocka_unit_test(diffuse_transmission_moves_light_from_the_front_to_the_back),
        cmocka_unit_test(no_layer_makes_light_and_white_ones_lose_none),
        cmocka_unit_test(a_height_map_leans_the_normal_by_its_slope),
        cmocka_unit_test(a_plugin_with_its_own_surface_is_shaded_as_pbr_is),
    };
    return RUN_TESTS(tests);
}
