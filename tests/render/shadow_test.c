/* The shadows of directional, spot and point lights, and the ground, against geometry. */
#include "floor_shadow.h"

#include "base/memory.h"

static veneer_error error;

TEST(a_shadows_edge_is_where_geometry_puts_it_for_each_kind_of_light_at_any_scale) {
    const char *spot = "{'type': 'spot', 'position': [-2, 6, 0], 'direction': [1, -2, 0], "
                       "'inner_angle': 35, 'outer_angle': 40, 'intensity': 30}";
    /* The roof's edge is at (0, 2), so each of these puts the shadow's at X = 1. */
    const char *lights[] = {SUN,
                            "{'type': 'directional', 'direction': [1, -2, 0], 'softness': 0.1}",
                            "{'type': 'point', 'position': [-0.5, 3, 0], 'intensity': 9}",
                            "{'type': 'point', 'position': [-9, 20, 0], 'intensity': 300}", spot};
    for (size_t i = 0; i < COUNT_OF(lights); i++)
        assert_near(
            shadow_edge(stage_load(
                "{" ABOVE ", 'ambient': 0, 'lights': [%s], 'nodes': [" FLOOR(
                    "'diffuse'") ", {" ROOF ", 'scale': [-1.5, 4, 1], 'material': 'diffuse'}]}",
                lights[i])),
            1, 0.05);
    for (int power = -4; power <= 4; power += 8)
        assert_near(shadow_edge(stage_load(
                        "{'camera': {'position': [0, 0.2e%d, 0], 'ortho_height': 8e%d}, 'ambient': "
                        "0, 'lights': [" SUN
                        "], 'nodes': [{'scale': 1e%d, 'material': 'diffuse', 'children': ["
                        "{'mesh': 'plane', 'rotation': [-90, 0, 0], 'scale': 5000}, {" ROOF
                        ", 'scale': [1.5, 4, 1]}]}]}",
                        power, power, power)),
                    1, 0.05);
}

/* The share of a unit disc that lies to the left of a line at X. */
static double share_of_disc(double x) {
    double cut = fmax(fmin(x, 1), -1);
    return 0.5 + (asin(cut) + cut * sqrt(1 - cut * cut)) / M_PI;
}

/* The roof's edge cuts a disc of light, whose radius is `softness` times the distance. A texel of
 * the map is far smaller than that. */
static void check_penumbra(const char *plugin, double share_of_pixels_lit, double tolerance) {
    veneer_scene *scene =
        stage_load("{" ABOVE ", 'shadows': true, 'ambient': 0, 'lights': [{'type': 'directional', "
                   "'direction': [0, -1, 0], 'softness': 0.12}], 'nodes': [" FLOOR(
                       "'%s'") ", {" ROOF ", 'scale': [1.5, 4, 1], 'material': 'diffuse'}]}",
                   plugin);
    const image *picture = stage_capture(scene, square);
    for (int x = SIDE / 2 - 4; x < SIDE / 2 + 4; x++) {
        double mean = 0;
        for (int y = 16; y < 48; y++)
            mean += linear_at(picture, x, y) / (32 * share_of_pixels_lit);
        assert_near(mean, share_of_disc(floor_x(x) / (0.12 * 2)), tolerance);
    }
    veneer_unload(scene);
}

TEST(a_penumbra_is_as_wide_as_the_lights_softness_makes_it) {
    check_penumbra("diffuse", 1, 0.05);
}

TEST(sixteen_sets_of_the_best_quality_make_a_true_penumbra) {
    veneer_scene *scene = stage_load(
        "{" ABOVE ", 'shadows': true, 'ambient': 0, 'lights': [{'type': 'directional', "
        "'direction': [0, -1, 0], 'softness': 0.3}], 'nodes': [" FLOOR(
            "'diffuse'") ", {" ROOF ", 'scale': [1.5, 4, 1], 'material': " MATTE("0") "}]}");
    const image *picture = NULL;
    for (int set = 0; set <= 16; set++)
        picture = stage_capture(
            scene, (veneer_frame){SIDE, SIDE, .quality = VENEER_QUALITY_BEST, .progressive = true});
    for (int x = SIDE / 2 - 8; x < SIDE / 2 + 8; x++)
        assert_near(linear_at(picture, x, SIDE / 2), share_of_disc(floor_x(x) / (0.3 * 2)), 0.05);
    veneer_unload(scene);
}

TEST(what_is_half_clear_casts_an_even_shadow) {
    veneer_scene *scene =
        stage_load("{" ABOVE ", 'ambient': 0, 'lights': [" SUN "], 'nodes': [" FLOOR(
            "'diffuse'") ", {" ROOF ", 'scale': [1.5, 4, 1], 'material': {'plugin': 'diffuse', "
                         "'params': {'opacity': 0.5}}}]}");
    double left[SIDE];
    light_left(scene, square, left);
    for (int x = SIDE / 2 - 14; x < SIDE / 2 + 6; x++)
        assert_near(left[x], 0.5, 0.1);
    veneer_unload(scene);
}

TEST(every_lit_plugin_takes_shadows) {
    const char *plugins[] = {"normal_tangent", "normal_object", "pbr",       "toon",
                             "parallax",       "classic",       "triplanar", "wave"};
    for (size_t i = 0; i < COUNT_OF(plugins); i++) {
        /* Toon's bands and outline, and wave's ripples, are their own. */
        const char *params = i == 3 ? "'outline': 0" : i == 7 ? "'amplitude': 0" : "";
        assert_near(
            shadow_edge(stage_load(
                "{" ABOVE ", 'ambient': 0, 'lights': [" SUN "], 'nodes': [" FLOOR(
                    "{'plugin': '%s', 'params': {%s}}") ", {" ROOF ", 'scale': [1.5, 4, 1], "
                                                        "'material': 'diffuse'}]}",
                plugins[i], params)),
            1, 0.07);
    }
}

TEST(cut_outs_vertex_steps_and_clear_things_cast_what_they_show) {
    run_ok("mkdir -p plugins");
    write_text("plugins/pushed.glsl", "void vertex(inout Vertex v) { v.position.x += 1.0 / 1.5; "
                                      "}\nvec3 shade(Surface s) { return vec3(1); }\n");
    write_text("plugins/cut.glsl", "void surface(inout Surface s) { s.alpha = float(s.position.x < "
                                   "-0.5); }\nvec3 shade(Surface s) { return vec3(1); }\n");
    const struct {
        const char *rest;
        double edge;
    } cases[] = {{"'material': 'pushed'", 2},
                 {"'material': {'plugin': 'cut', 'alpha_mode': 'mask'}", 0.5},
                 {"'material': {'plugin': 'diffuse', 'params': {'opacity': 0.5}}", 0.5},
                 {"'material': 'diffuse', 'shadows': false", 0},
                 {"'material': 'diffuse', 'visible': false", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_near(shadow_edge(stage_load(
                        "{" ABOVE ", 'ambient': 0, 'lights': [" SUN "], 'nodes': [" FLOOR(
                            "'diffuse'") ", {" ROOF ", 'scale': [1.5, 4, 1], %s}]}",
                        cases[i].rest)),
                    cases[i].edge, 0.05);
}

TEST(a_solid_casts_when_mirrored_or_inside_out_and_keeps_a_lamp_in) {
    write_text("out.obj",
               "v 1 1 1\nv -1 1 1\nv -1 1 -1\nv 1 1 -1\nv 1 -1 1\nv -1 -1 1\nv -1 -1 -1\n"
               "v 1 -1 -1\nf 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\n"
               "f 4 8 5 1\n");
    /* Each reaches from below the floor to Y = 2, so only its far faces would cast nothing. */
    const char *blocks[] = {"'mesh': 'cube', 'scale': [1.5, 2.5, 4]",
                            "'mesh': 'cube', 'scale': [-1.5, 2.5, 4]",
                            "'mesh': 'out.obj', 'scale': [1.5, 2.5, 4]"};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        assert_near(
            shadow_edge(stage_load(
                "{" ABOVE ", 'ambient': 0, 'lights': [" SUN "], 'nodes': [" FLOOR(
                    "'diffuse'") ", {%s, 'translation': [-1.5, -0.5, 0], 'material': 'diffuse'}]}",
                blocks[i])),
            1, 0.05);
    assert_near(
        shadow_edge(stage_load("{" ABOVE ", 'ambient': 0, 'lights': [{'type': 'point', 'position': "
                               "[0, 3, 0], 'intensity': 9}], 'nodes': [" FLOOR(
                                   "'diffuse'") ", {'mesh': 'cube', 'translation': [0, "
                                                "3, 0], 'material': 'diffuse'}]}")),
        4, 0.01);
}

/* Neighbouring pixels share their lookups, and here only some of them make any. */
TEST(a_plugin_may_ask_for_light_in_some_pixels_alone) {
    run_ok("mkdir -p plugins");
    write_text("plugins/patchy.glsl",
               "vec3 shade(Surface s) {\n"
               "    vec3 sum = vec3(0);\n"
               "    for (int i = 0; i < int(gl_FragCoord.x + gl_FragCoord.y) %% 2; i++)\n"
               "        sum += vn_light(s.position, 0).color;\n"
               "    return sum;\n}\n");
    check_penumbra("patchy", 0.5, 0.1);
}

TEST(an_open_surface_has_no_acne_even_where_light_grazes) {
    veneer_scene *scene = stage_load(
        "{" ABOVE ", 'ambient': 0.1, 'lights': [{'type': 'directional', 'direction': [9, -1, 3], "
        "'intensity': 2, 'softness': 0.1},"
        " {'type': 'point', 'position': [1, 0.4, 0.3], 'intensity': 0.1}], 'nodes': [" FLOOR(
            "'diffuse'") "]}");
    double left[SIDE];
    light_left(scene, square, left);
    for (int x = 0; x < SIDE; x++)
        assert_near(left[x], 1, 0.01);
    veneer_unload(scene);
}

TEST(the_ground_shows_only_the_shadow_and_is_no_object) {
    veneer_scene *scene = stage_load(
        "{'camera': {'position': [0, 9, 0], 'ortho_height': 8}, 'shadows': true, 'ground': true, "
        "'ambient': 0, 'background': 0.5, 'lights': [" SUN "],"
        " 'nodes': [{'mesh': 'cube', 'translation': [0, 1, 0], 'material': 'diffuse'}]}");
    int shaded = SIDE * 11 / 16, lit = SIDE * 5 / 16; /* X = 1.5 and -1.5 */
    assert_near(linear_at(stage_capture(scene, square), shaded, SIDE / 2), 0, 0.01);
    assert_near(linear_at(stage_capture(scene, square), lit, SIDE / 2), 0.5, 0.005);
    const image *clear = stage_capture(scene, (veneer_frame){SIDE, SIDE, .transparent = true});
    assert_true(is_drawn(clear, shaded, SIDE / 2) && !is_drawn(clear, lit, SIDE / 2));
    uint32_t found;
    assert_ok(veneer_pick(scene, &square, shaded, SIDE / 2, &found, &error), error);
    assert_int_equal(found, VENEER_NONE);
    assert_near(veneer_describe_scene(scene).bounds[1][0], 1, 0);
    veneer_unload(scene);
}

TEST(what_has_not_moved_is_not_drawn_again) {
    veneer_scene *scene =
        stage_load("{" ABOVE ", 'shadows': true, 'lights': [" SUN "], 'nodes': [" FLOOR(
            "'diffuse'") ", {" ROOF ", 'name': 'roof', 'material': " MATTE("0") "}]}");
    stage_capture(scene, square);
    uint32_t first = veneer_describe_scene(scene).draw_calls;
    assert_near(linear_at(stage_capture(scene, square), SIDE / 2 - 4, SIDE / 2), 0.03, 0.01);
    assert_in_range(veneer_describe_scene(scene).draw_calls, 1, first - 1);
    veneer_set_transform(scene, veneer_find_node(scene, "roof"),
                         (float[16]){1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 2, 3, 1});
    assert_near(linear_at(stage_capture(scene, square), SIDE / 2 - 4, SIDE / 2), 0.03 + 2 / sqrt(5),
                0.01);
    veneer_unload(scene);
}

TEST(of_too_many_lights_the_brightest_cast_shadows_and_a_warning_says_so) {
    const char *lights = "";
    for (int i = 0; i < 12; i++)
        lights = format("%s{'type': 'point', 'position': [-0.5, 3, %d], 'intensity': %g},", lights,
                        11 - i, i < 11 ? 0.001 : 9);
    write_json("many.json",
               "{" ABOVE ", 'shadows': true, 'ambient': 0, 'lights': [%s], 'nodes': [" FLOOR(
                   "'diffuse'") ", {" ROOF ", 'scale': [1.5, 4, 1], 'material': 'diffuse'}]}",
               lights);
    assert_contains(run_ok("veneer render many.json --size 64x64 -o many.png").err,
                    "many.json: 4 of its lights cast no shadows");
    image picture = load_picture("many.png");
    assert_near(linear_at(&picture, SIDE / 2, SIDE / 2), 0, 0.002);
}

/* The top of a thin post throws its shadow far beyond the bounds that the shadow map is fitted to.
 */
TEST(the_ground_is_clear_beside_a_long_shadow) {
    veneer_scene *scene = stage_load(
        "{'camera': {'position': [0, 9, 0], 'ortho_height': 8}, 'shadows': true, 'ground': true, "
        "'ambient': 0, 'background': 0.5, 'lights': [{'type': 'directional', 'direction': [1, -1, "
        "0]}], "
        "'nodes': [{'mesh': 'cube', 'translation': [0, 2, 0], 'scale': [0.1, 2, 0.1]}]}");
    const image *picture = stage_capture(scene, square);
    for (int x = 0; x < SIDE; x++)
        assert_near(linear_at(picture, x, SIDE / 2 + 6), 0.5, 0.01);
    assert_true(linear_at(picture, SIDE / 2 + 8, SIDE / 2) < 0.2);
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ground_is_clear_beside_a_long_shadow),
        cmocka_unit_test(
            a_shadows_edge_is_where_geometry_puts_it_for_each_kind_of_light_at_any_scale),
        cmocka_unit_test(a_penumbra_is_as_wide_as_the_lights_softness_makes_it),
        cmocka_unit_test(sixteen_sets_of_the_best_quality_make_a_true_penumbra),
        cmocka_unit_test(what_is_half_clear_casts_an_even_shadow),
        cmocka_unit_test(every_lit_plugin_takes_shadows),
        cmocka_unit_test(cut_outs_vertex_steps_and_clear_things_cast_what_they_show),
        cmocka_unit_test(a_solid_casts_when_mirrored_or_inside_out_and_keeps_a_lamp_in),
        cmocka_unit_test(a_plugin_may_ask_for_light_in_some_pixels_alone),
        cmocka_unit_test(an_open_surface_has_no_acne_even_where_light_grazes),
        cmocka_unit_test(the_ground_shows_only_the_shadow_and_is_no_object),
        cmocka_unit_test(what_has_not_moved_is_not_drawn_again),
        cmocka_unit_test(of_too_many_lights_the_brightest_cast_shadows_and_a_warning_says_so),
    };
    return RUN_STAGED_TESTS(tests);
}
