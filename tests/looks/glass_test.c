/* pbr's transmission: what it shows of the scene behind. */
#include "cards.h"
#include "optics.h"

#include "base/memory.h"

#define DARK "'ambient': [0, 0, 0], 'lights': []"

TEST(glass_tints_and_absorbs_what_its_surface_lets_in) {
    const card cards[] = {
        {GLASS "'color': [1, 0.5, 0.25]", 0},
        {"'transmission': 0.5, 'roughness': 0, 'metallic': 0.5, 'ior': 2", 60},
        {GLASS "'thickness': 0.5, 'attenuation_distance': 0.25, 'attenuation_color': [0.9, 0.5, 0]",
         0},
        {GLASS "'ior': 1", 75},
    };
    const char *scaled =
        "{'mesh': 'plane', 'translation': [0, 1, 0.1], 'scale': [10, 0.2, 3], 'material':"
        " {'plugin': 'pbr', 'params': {" GLASS "'thickness': 1, 'attenuation_distance': 1,"
        " 'attenuation_color': 0.5}}}";
    image picture = render_cards(cards, COUNT_OF(cards), DARK,
                                 format("%s, %s", wall("'color': 0.8", 2), scaled));
    assert_card(&picture, 0, along(grey(0), (vector){1, 0.5, 0.25}, 0.8 * 0.96), 1);
    assert_card(&picture, 1, grey(0.8 * 0.25 * (1 - schlick(1 / 9.0, 0.5))), 1);
    assert_card(&picture, 2, along(grey(0), (vector){0.81, 0.25, 0}, 0.8 * 0.96), 1);
    assert_card(&picture, 3, grey(0.8), 1);
    /* A node's scale stretches the thickness, and not the attenuation's distance. */
    assert_pixel(&picture, 8, 1, grey(0.8 * 0.96 / 8), 1);
}

/* How far a run of 3 inside a card that is turned by 50 degrees moves a ray along X. */
static double shift(double ior) {
    double outside = 50 * M_PI / 180;
    return -3 * sin(outside - asin(sin(outside) / ior));
}

TEST(a_volume_bends_by_snells_law_and_dispersion_bends_blue_most) {
    write_texture("ramp.png", 256, 2, ramp);
    const card cards[] = {{"'opacity': 0", 0},
                          {"'opacity': 0", 0},
                          {GLASS "'reflectance': 0, 'thickness': 3, 'dispersion': 20", 50},
                          {GLASS "'reflectance': 0", 50},
                          {"'opacity': 0", 0}};
    image picture = render_cards(cards, COUNT_OF(cards), DARK, wall("'diffuse': 'ramp.png'", 4));
    /* The wall's encoded value tells where it was seen. An Abbe number of 1 spreads 0.5 over 0.5.
     */
    double half_pixel = 1.25 / CARD_PIXELS;
    vector seen = along(grey(-10 - half_pixel), stored_at(&picture, 5 * CARD_PIXELS / 2, 8), 20);
    assert_near(seen.x, shift(1.25), 0.08);
    assert_near(seen.y, shift(1.5), 0.08);
    assert_near(seen.z, shift(1.75), 0.08);
    assert_near(stored_at(&picture, 7 * CARD_PIXELS / 2, 8).y * 20 - 10 - half_pixel, 2.5, 0.08);
}

TEST(a_ball_turns_the_picture_over_and_a_rod_only_across_its_axis) {
    write_texture("ramp.png", 256, 2, ramp);
    const char *const bodies[] = {"'sphere'", "'cylinder'", "'cylinder', 'rotation': [0, 0, 90]"};
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        write_scene(
            "'lights': [], 'nodes': [{'mesh': %s, 'material': {'plugin': 'pbr', 'params': {" GLASS
            "'reflectance': 0, 'thickness': 2}}}, {'mesh': 'plane', 'translation': [0, 0, -3],"
            " 'material': {'plugin': 'pbr', 'params': {'unlit': true, 'diffuse': 'ramp.png'}}}]",
            bodies[i]);
        image picture = render_scene(65, "");
        for (int x = 16; x <= 48; x += 8) {
            double offset = position_at(&picture, x, 32).x;
            assert_near(stored_at(&picture, x, 32).y * 2 - 1, i < 2 ? through_lens(offset) : offset,
                        0.04);
        }
    }
}

/* The light a sixteenth of the picture into the dark side of an edge behind the glass. */
static double smear(const char *params, double gap) {
    write_scene("'lights': [], 'background': [0, 0, 0], 'nodes': [{'mesh': 'plane', 'material': "
                "{'plugin': 'pbr',"
                " 'params': {'transmission': 1, 'reflectance': 0, %s}}},"
                " {'translation': [-10, 0, 0], 'children': [%s]}, {'translation': [10, 0, 0], "
                "'children': [%s]}]",
                params, wall("'color': 1", gap), wall("'color': 0", gap));
    image picture = render_scene(64, "");
    return linear_at(&picture, 35, 32).x;
}

TEST(rough_glass_blurs_what_is_far_behind_it_and_not_what_touches_it) {
    assert_near(smear("'roughness': 0", 1), 0, 0.002);
    assert_near(smear("'roughness': 0.3", 0.02), 0, 0.002);
    assert_near(smear("'roughness': 0.3, 'ior': 1", 1), 0, 0.002);
    /* The specification's BTDF is a GGX lobe, whose slopes along one axis have this tail. The edge
     * is 3.5 pixels away, and a ray leans twice as far as its facet. */
    double slope = 3.5 / 32 / (2 * 0.09);
    assert_near(smear("'roughness': 0.3", 1), 0.5 - 0.5 * slope / sqrt(1 + slope * slope), 0.05);
    /* By Snell's law, each side of a volume leans a ray by half as much as its facet. */
    slope = 3.5 / 32 / (0.5 * M_SQRT2 * 0.25);
    assert_near(smear("'roughness': 0.5, 'thickness': 0.01", 1),
                0.5 - 0.5 * slope / sqrt(1 + slope * slope), 0.05);
}

TEST(a_light_behind_rough_glass_shows_as_the_specifications_btdf) {
    const vector mirrored = unit((vector){0.3, 0.1, 1});
    const card cards[] = {{"'transmission': 0.6, 'roughness': 0.6, 'color': 0.3", 0}};
    image picture = render_cards(
        cards, 1, light_from((vector){mirrored.x, mirrored.y, -mirrored.z}), wall("'color': 0", 1));
    double btdf = 0.6 * 0.3 * 0.96 * specular_brdf(TOWARD_EYE, mirrored, 0.6);
    assert_card(&picture, 0, grey(btdf * M_PI * mirrored.z), 1);
}

TEST(clear_glass_vanishes_in_even_light) {
    const card cards[] = {
        {GLASS "'thickness': 1", 0},
        {GLASS "'thickness': 1, 'ior': 2.4", 75},
        {"'transmission': 1, 'roughness': 0.9", 40},
        {"'transmission': 0.5, 'roughness': 0.4", 75},
    };
    image picture =
        render_cards(cards, COUNT_OF(cards), EVEN_LIGHT ", 'background': [0.5, 0.5, 0.5]", "");
    for (size_t i = 0; i < COUNT_OF(cards); i++)
        assert_card(&picture, i, grey(0.5), 1);
}

/* The light on a white wall, beside a pane that the sun reaches it through. */
static double light_behind(const char *pane) {
    write_scene("'shadows': true, 'lights': [{'type': 'directional', 'direction': [1, 0, -1]}], "
                "'nodes': [%s,"
                " {'mesh': 'plane', 'translation': [-2.5, 0, 1.5], %s}]",
                "{'mesh': 'plane', 'scale': 4, 'translation': [0, 0, -1], 'material': 'diffuse'}",
                pane);
    image picture = render_scene(16, "");
    double sum = 0;
    for (int i = 0; i < 64; i++)
        sum += linear_at(&picture, 4 + i % 8, 4 + i / 8).x;
    return sum / 64 / sqrt(0.5);
}

TEST(glass_and_thin_slats_shade_by_what_they_stop) {
    assert_near(light_behind("'material': {'plugin': 'pbr', 'params': {'transmission': 1}}"), 1,
                0.02);
    assert_near(
        light_behind("'material': {'plugin': 'pbr', 'params': {'transmission': 1, 'color': 0.5}}"),
        0.5, 0.1);
    assert_near(light_behind(format("'material': {'plugin': 'pbr', 'alpha_mode': 'mask', 'params':"
                                    " {'diffuse': {'file': '%s', 'repeat': [97, 1]}}}",
                                    shared_data("faults/thin-cutout/slats.png"))),
                0.625, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glass_tints_and_absorbs_what_its_surface_lets_in),
        cmocka_unit_test(a_volume_bends_by_snells_law_and_dispersion_bends_blue_most),
        cmocka_unit_test(a_ball_turns_the_picture_over_and_a_rod_only_across_its_axis),
        cmocka_unit_test(rough_glass_blurs_what_is_far_behind_it_and_not_what_touches_it),
        cmocka_unit_test(a_light_behind_rough_glass_shows_as_the_specifications_btdf),
        cmocka_unit_test(clear_glass_vanishes_in_even_light),
        cmocka_unit_test(glass_and_thin_slats_shade_by_what_they_stop),
    };
    return RUN_TESTS(tests);
}
