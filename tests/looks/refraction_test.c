/* Paths through solid glass and liquids, which are traced where a scene has shadows. */
#include "optics.h"

#include "base/file.h"
#include "base/memory.h"

#define TRACED "'shadows': true, 'background': 0, 'lights': []"
#define BEST "--quality best"

/* Its surface reflects nothing. The value of its thickness must not matter. */
static const char *solid(const char *shape, const char *params) {
    return format("{%s, 'material': {'plugin': 'pbr', 'params': {" GLASS
                  "'reflectance': 0, 'thickness': 0.01, %s}}}",
                  shape, params);
}

/* A slab that fills the picture, between two values of Z. */
static const char *slab(double near, double far, const char *params) {
    return solid(format("'mesh': 'cube', 'scale': [2, 2, %g], 'translation': [0, 0, %g]",
                        (near - far) / 2, (near + far) / 2),
                 params);
}

static vector middle_of(const char *nodes, const char *options) {
    write_scene(TRACED ", 'nodes': [%s]", nodes);
    image picture = render_scene(8, options);
    return linear_at(&picture, 4, 4);
}

static void check_color(vector found, vector expected, double tolerance) {
    assert_near(found.x, expected.x, tolerance);
    assert_near(found.y, expected.y, tolerance);
    assert_near(found.z, expected.z, tolerance);
}

/* The X at which a ramp on a wall was seen. */
static double place_on_wall(const image *picture, int x, int y) {
    return 20 * stored_at(picture, x, y).y - 10;
}

TEST(a_ball_shows_what_snells_law_finds_even_outside_the_picture) {
    write_texture("ramp.png", 256, 2, ramp);
    write_scene(TRACED ", 'nodes': [%s, %s]", solid("'mesh': 'sphere'", "'ior': 1.5"),
                wall("'diffuse': 'ramp.png'", 3));
    image picture = render_scene(65, "");
    for (int x = 4; x <= 60; x += 4)
        assert_near(place_on_wall(&picture, x, 32), through_lens(position_at(&picture, x, 32).x),
                    0.1);
    assert_true(place_on_wall(&picture, 4, 32) > 2);
}

/* How far a slab of thickness 3, turned by 50 degrees, moves a ray along X. */
static double shift(double ior) {
    double outside = 50 * M_PI / 180, inside = asin(sin(outside) / ior);
    return -3 * sin(outside - inside) / cos(inside);
}

TEST(dispersion_moves_each_colour_by_its_own_index) {
    write_texture("ramp.png", 256, 2, ramp);
    write_scene(TRACED ", 'nodes': [%s, %s]",
                solid("'mesh': 'cube', 'scale': [3, 2, 1.5], 'rotation': [0, 50, 0], "
                      "'translation': [0, 0, -1]",
                      "'dispersion': 20"),
                wall("'diffuse': 'ramp.png'", 6));
    image picture = render_scene(33, "");
    check_color(along(grey(-10), stored_at(&picture, 16, 16), 20),
                (vector){shift(1.25), shift(1.5), shift(1.75)}, 0.08);
}

/* Its long face stands at 45 degrees, which is beyond the critical angle if the index is
 * over 1.414. */
TEST(a_prism_reflects_totally_inside_if_its_index_is_high_enough) {
    write_text("prism.obj", "v -1 -1 1\nv 1 -1 1\nv 1 -1 -1\nv -1 1 1\nv 1 1 1\nv 1 1 -1\ns off\n"
                            "f 1 2 5 4\nf 2 3 6 5\nf 3 1 4 6\nf 1 3 2\nf 4 5 6\n");
    const char *walls = format("%s, {'rotation': [0, -90, 0], 'children': [%s]}",
                               wall("'color': [0, 0, 0.8]", 3), wall("'color': [0.8, 0, 0]", 9));
    const char *prism = "'mesh': 'prism.obj'";
    check_color(middle_of(format("%s, %s", walls, solid(prism, "'ior': 1.5")), ""),
                (vector){0.8, 0, 0}, 0.01);
    check_color(middle_of(format("%s, %s", walls, solid(prism, "'ior': 1.2")), ""),
                (vector){0, 0, 0.8}, 0.01);
}

#define TAKES_RED "'attenuation_color': [0.5, 1, 1], 'attenuation_distance': 1"
#define TAKES_BLUE "'attenuation_color': [1, 1, 0.5], 'attenuation_distance': 1, 'ior': 1.33"

TEST(volumes_absorb_over_their_own_lengths_whether_apart_touching_overlapping_or_nested) {
    /* The first slab runs from Z = 1 to -1. Where the second lies in it, only the second counts. */
    const struct {
        double near, far, in_first;
    } seconds[] = {{-1.5, -2.5, 2}, {-1, -2, 2}, {-0.5, -1.5, 1.5}, {0.5, -0.5, 1}};
    for (size_t i = 0; i < COUNT_OF(seconds); i++) {
        const char *nodes = format("%s, %s, %s", wall("'color': 0.8", 3), slab(1, -1, TAKES_RED),
                                   slab(seconds[i].near, seconds[i].far, TAKES_BLUE));
        check_color(middle_of(nodes, ""), (vector){0.8 * pow(0.5, seconds[i].in_first), 0.8, 0.4},
                    0.01);
    }
}

/* The cube's faces each show the whole texture, which is clear on one side of a slanting line. */
static vector half_clear(double u, double v) {
    return grey(u + 0.37 * v > 0.6);
}

TEST(a_mirrored_volume_is_clear_right_up_to_the_edge_of_its_map) {
    write_texture("clear.png", 256, 256, half_clear);
    write_scene(TRACED ", 'nodes': [%s, %s]", wall("'color': 0.8", 0.5),
                solid("'mesh': 'cube', 'scale': [-1, 1, 1]",
                      "'transmission_map': 'clear.png', " TAKES_RED));
    image picture = render_scene(128, ""), uvs = render_scene(128, "--channel uv");
    for (int i = 0; i < 128 * 128; i++) {
        vector uv = stored_at(&uvs, i % 128, i / 128);
        double beyond = uv.x + 0.37 * uv.y - 0.6;
        if (fabs(beyond) > 0.01)
            assert_near(linear_at(&picture, i % 128, i / 128).x,
                        beyond > 0 ? 0.8 * pow(0.5, 1.5) : 0, 0.01);
    }
}

TEST(a_ball_vanishes_in_a_liquid_of_its_own_index) {
    write_texture("ramp.png", 256, 2, ramp);
    write_scene(TRACED ", 'nodes': [%s, %s, %s]", slab(1.5, -1.5, "'color': 1"),
                solid("'mesh': 'sphere'", "'ior': 1.5"), wall("'diffuse': 'ramp.png'", 3));
    image picture = render_scene(33, "");
    for (int x = 0; x < 33; x++)
        assert_near(place_on_wall(&picture, x, 16), position_at(&picture, x, 16).x, 0.08);
}

TEST(what_is_solid_or_blended_shows_within_a_volume_and_behind_it) {
    const char *veil = "'color': [0, 1, 0], 'opacity': 0.25";
    const char *glass = slab(1, -1, TAKES_RED);
    check_color(middle_of(format("%s, %s", glass, wall("'color': 0.8", 0)), ""),
                (vector){0.4, 0.8, 0.8}, 0.01);
    for (int depth = 0; depth <= 2; depth += 2)
        check_color(
            middle_of(format("%s, %s, %s", glass, wall(veil, depth), wall("'color': 0.8", 3)), ""),
            (vector){0.15, 0.85, 0.6}, 0.01);
}

/* With a reflectance of F at each side, a slab passes (1 - F) / (1 + F) and reflects the rest. */
TEST(at_the_best_quality_a_slab_reflects_from_both_sides) {
    const char *nodes = format(
        "%s, {'rotation': [0, 180, 0], 'children': [%s]}, {'mesh': 'cube', 'scale': [2, 2, 0.5], "
        "'material': {'plugin': 'pbr', 'params': {" GLASS "'thickness': 1, 'ior': 2}}}",
        wall("'color': [1, 0, 0]", 3), wall("'color': [0, 1, 0]", 20));
    check_color(middle_of(nodes, BEST), (vector){0.8, 0.2, 0}, 0.025);
}

#define EVEN_SKY                                                                                   \
    "'shadows': true, 'lights': [], 'environment': {'file': 'grey.hdr', 'background': true}"

TEST(clear_and_frosted_glass_vanish_in_even_light) {
    write_hdr("grey.hdr", 8, half_grey);
    for (int i = 0; i < 4; i++) {
        write_scene(EVEN_SKY
                    ", 'nodes': [{"
                    "'mesh': 'torus', 'rotation': [60, 0, 0], 'material': {'plugin': 'pbr', "
                    "'params': {'transmission': 1, 'thickness': 1, 'roughness': %g}}}]",
                    i < 2 ? 0 : 0.6);
        image picture = render_scene(24, i % 2 ? BEST : "");
        /* Paths on an outline are noisy, so this is the root mean square. */
        double squares = 0;
        for (int k = 0; k < 24 * 24; k++)
            squares += pow(linear_at(&picture, k % 24, k / 24).y - 0.5, 2);
        assert_near(sqrt(squares) / 24, 0, 0.015);
    }
}

/* A sheet has no far side to find, so its thickness stands for one. */
TEST(an_open_mesh_is_taken_for_a_slab) {
    const char *sheet = "{'mesh': 'plane', 'material': {'plugin': 'pbr', 'params': {" GLASS
                        "'reflectance': 0, 'thickness': 1, " TAKES_RED "}}}";
    check_color(middle_of(format("%s, %s", sheet, wall("'color': 0.8", 3)), ""),
                (vector){0.4, 0.8, 0.8}, 0.01);
}

/* Rays see neither the antialiasing of the square, nor the shells of the fur. */
TEST(a_window_shows_the_picture_as_it_is_without_one) {
    const char *things[] = {"{'mesh': 'plane', 'scale': 0.6, 'rotation': [0, 0, 20], 'material': "
                            "{'plugin': 'pbr', 'params': {'unlit': true, 'color': 0.8}}}",
                            "{'mesh': 'sphere', 'scale': 0.6, 'material': 'fur'}"};
    const char *keys = "'shadows': true, 'lights': [{'type': 'directional', 'direction': [0, 0, "
                       "-1], 'shadows': false}]";
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        write_scene("%s, 'nodes': [%s]", keys, things[i]);
        image bare = render("scene.json --size 32x32");
        write_scene("%s, 'nodes': [%s, %s]", keys, things[i], slab(1.1, 1, "'color': 1"));
        image behind = render("scene.json --size 32x32");
        for (int k = 0; k < 32 * 32; k++)
            assert_near(linear_at(&behind, k % 32, k / 32).x, linear_at(&bare, k % 32, k / 32).x,
                        0.02);
    }
}

/* Of even light, a pane with an index of 1.5 passes 0.845: (1 - F) / (1 + F) over the hemisphere.
 */
TEST(the_skys_light_passes_a_volume_with_its_tint_once_and_less_its_reflections) {
    write_hdr("grey.hdr", 8, half_grey);
    write_scene(EVEN_SKY ", 'nodes': [{'mesh': 'plane', "
                         "'material': 'diffuse'}, %s]",
                solid("'mesh': 'cube', 'scale': [2000, 2000, 0.5], 'translation': [0, 0, 20]",
                      "'color': [1, 0.5, 0.25]"));
    image picture = render_scene(16, "");
    check_color(linear_at(&picture, 8, 8), along(grey(0), (vector){1, 0.5, 0.25}, 0.5 * 0.845),
                0.015);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_shows_what_snells_law_finds_even_outside_the_picture),
        cmocka_unit_test(dispersion_moves_each_colour_by_its_own_index),
        cmocka_unit_test(a_prism_reflects_totally_inside_if_its_index_is_high_enough),
        cmocka_unit_test(
            volumes_absorb_over_their_own_lengths_whether_apart_touching_overlapping_or_nested),
        cmocka_unit_test(a_mirrored_volume_is_clear_right_up_to_the_edge_of_its_map),
        cmocka_unit_test(a_ball_vanishes_in_a_liquid_of_its_own_index),
        cmocka_unit_test(what_is_solid_or_blended_shows_within_a_volume_and_behind_it),
        cmocka_unit_test(at_the_best_quality_a_slab_reflects_from_both_sides),
        cmocka_unit_test(clear_and_frosted_glass_vanish_in_even_light),
        cmocka_unit_test(an_open_mesh_is_taken_for_a_slab),
        cmocka_unit_test(a_window_shows_the_picture_as_it_is_without_one),
        cmocka_unit_test(
            the_skys_light_passes_a_volume_with_its_tint_once_and_less_its_reflections),
    };
    return RUN_TESTS(tests);
}
