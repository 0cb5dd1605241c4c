/* Surfaces that move for each pixel, and the choice of which passes cast shadows. */
#include "floor_scene.h"

enum { SIDE = 64 };

/* A ball of radius 0.9, traced within a cube. It shows the light that arrives, with no cosine. */
#define BALL                                                                                       \
    "#pragma veneer moves_position\n"                                                              \
    "void surface(inout Surface s) {\n"                                                            \
    "    vec3 from = s.position - vn_world_from_local()[3].xyz;\n"                                 \
    "    vec3 aside = from - s.view * dot(from, s.view);\n"                                        \
    "    if (length(aside) > 0.9) discard;\n"                                                      \
    "    s.normal = aside + s.view * sqrt(0.81 - dot(aside, aside));\n"                            \
    "    s.position += s.normal - from;\n"                                                         \
    "}\n"                                                                                          \
    "vec3 shade(Surface s) { return vn_light(s.position, 0).color * vec3(1, 0, 0); }\n"

TEST(a_traced_ball_casts_a_balls_shadow_and_lights_its_whole_near_half) {
    write_glsl("ball", BALL);
    const image *picture =
        draw_over_floor(SIDE, "{'mesh': 'cube', 'translation': [1, 0, 3], 'material': 'ball'}");
    int lit = 0;
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            vec place = pixel_place(picture, column, row);
            double x = 4 * place.x, y = 4 * place.y, shadow = hypot((x + 2) * M_SQRT1_2, y) / 0.9;
            if (x < 0 && fabs(shadow - 1) > 0.2)
                assert_int_equal(is_shadowed(picture, x, y), shadow < 1);
            double height_squared = 0.81 - (x - 1) * (x - 1) - y * y;
            if (height_squared < 0.01 || x - 1 + sqrt(height_squared) < 0.2)
                continue;
            check_pixel(picture, column, row, (vec){1, 0, 0}, 1);
            lit++;
        }
    }
    assert_in_range(lit, 100, 163);
}

TEST(a_librarys_traced_ball_meets_the_floor_in_a_circle) {
    run_ok("mkdir -p plugins");
    write_text("plugins/source.inc", BALL);
    const char *quoted = run_ok("sed 's/.*/`&\\\\n`/' plugins/source.inc").out;
    build_plugin("built", format("VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {"
                                 "VENEER_PLUGIN_HEADER, .needs_minor = 2, .fragment = %s};",
                                 quoted));
    /* Sunk by 0.72, the ball shows within a radius of 0.54. */
    const image *objects = stage_capture(
        stage_load(FLOOR_SCENE,
                   "{'mesh': 'cube', 'translation': [0, 0, -0.72], 'material': 'built'}"),
        (veneer_frame){SIDE, SIDE, .channel = VENEER_CHANNEL_OBJECT_ID});
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec place = pixel_place(objects, i % SIDE, i / SIDE);
        assert_int_equal(object_at(objects, i % SIDE, i / SIDE),
                         4 * hypot(place.x, place.y) < 0.54);
    }
}

static void trench_texel(vec place, float rgba[4]) {
    rgba[0] = rgba[1] = rgba[2] = fabs(place.x) < 0.5 ? 0 : 1;
    rgba[3] = 1;
}

TEST(relief_shadows_itself_and_uncovers_what_lies_within_it) {
    write_map("trench.png", 64, IMAGE_U8, trench_texel);
    write_glsl("black", "vec3 shade(Surface s) { return vec3(0); }");
    for (int relief = 0; relief < 2; relief++) {
        /* The trench runs from X = -1.5 to 1.5, and is 1.2 deep. A card lies half way down it. */
        const image *picture = draw_over_floor(
            SIDE,
            format(
                "{'mesh': 'plane', 'scale': 3, 'translation': [0, 0, 2], 'material': {'plugin': "
                "'parallax',"
                " 'params': {'height': 'trench.png', 'depth': 0.2, 'specular': 0, 'relief': %s}}},"
                " {'mesh': 'plane', 'scale': [3, 0.5, 1], 'translation': [0, 2, 1.4], 'material': "
                "'black'}",
                relief ? "true" : "false"));
        assert_int_equal(is_shadowed(picture, 0.55, 0), relief);
        assert_int_equal(is_shadowed(picture, -0.5, 2), relief);
        assert_near(red_at(picture, 0.05, 0), encoded(M_SQRT1_2), 1.5);
        assert_near(red_at(picture, 2.2, 2), encoded(M_SQRT1_2), 1.5);
    }
}

TEST(a_hint_says_which_passes_cast_shadows) {
    static const char *const hints[] = {"", "casts_shadow(on)", "casts_shadow(off)"};
    for (int i = 0; i < 3; i++) {
        write_glsl(format("pair%d", i),
                   format("#pragma veneer pass(card) %s pass(copy) vertex(shift) %s\n"
                          "void shift(inout Vertex v) { v.position.y += 2.5; }\n"
                          "vec3 shade(Surface s) { return vec3(1); }",
                          hints[i], hints[i > 0]));
        const image *picture = draw_over_floor(
            SIDE, format("{'mesh': 'plane', 'translation': [1, 0, 3], 'material': 'pair%d'}", i));
        assert_int_equal(is_shadowed(picture, -2, 0), i < 2);
        assert_int_equal(is_shadowed(picture, -2, 2.5), i > 0);
    }
    write_glsl("unsure",
               "#pragma veneer casts_shadow(maybe)\nvec3 shade(Surface s) { return vec3(1); }");
    assert_contains(plane_refusal("unsure", ""), "unsure.glsl:1: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_traced_ball_casts_a_balls_shadow_and_lights_its_whole_near_half),
        cmocka_unit_test(a_librarys_traced_ball_meets_the_floor_in_a_circle),
        cmocka_unit_test(relief_shadows_itself_and_uncovers_what_lies_within_it),
        cmocka_unit_test(a_hint_says_which_passes_cast_shadows),
    };
    return RUN_STAGED_TESTS(tests);
}
