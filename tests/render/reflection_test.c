/* Traced reflections, against mirrored copies and against closed forms. */
#include "floor_shadow.h"
#include "plugin_stage.h"

#include "base/memory.h"

#define METAL(roughness)                                                                           \
    "{'plugin': 'pbr', 'params': {'color': 1, 'metallic': 1, 'roughness': " roughness "}}"
#define UNLIT(color) "{'plugin': 'pbr', 'params': {'unlit': true, 'color': " color "}}"
#define DARK "'lights': [], 'ambient': 0, 'shadows': true"

static const veneer_frame best = {SIDE, SIDE, .quality = VENEER_QUALITY_BEST};

/* ---- A flat mirror shows what a mirrored copy would ---- */

static void check_against_copy(const char *nodes) {
    enum { WIDE = 96, BYTES = 4 * WIDE * WIDE };
    const char *view = "'camera': {'position': [1, 2.6, 6], 'target': [0, -0.3, 0]}, " DARK;
    const veneer_frame frame = {WIDE, WIDE, .samples = 1, .time = 0.5};
    static uint8_t expected[BYTES];
    veneer_scene *scene = stage_load("{%s, 'nodes': [%s, {'scale': [1, -1, 1], 'children': [%s]}]}",
                                     view, nodes, nodes);
    memcpy(expected, stage_capture(scene, frame)->pixels, BYTES);
    veneer_unload(scene);
    scene = stage_load("{%s, 'nodes': [%s, " FLOOR(METAL("0")) "]}", view, nodes);
    const uint8_t *found = stage_capture(scene, frame)->pixels;
    int shown = 0, wrong = 0;
    for (int i = BYTES / 2; i < BYTES; i += 4) {
        shown += expected[i] || expected[i + 1] || expected[i + 2];
        wrong += abs(expected[i] - found[i]) + abs(expected[i + 1] - found[i + 1]) +
                     abs(expected[i + 2] - found[i + 2]) >
                 24;
    }
    veneer_unload(scene);
    /* A pixel on an outline may fall on either side of it. */
    if (shown < 200 || wrong > shown / 16)
        stop_test("%d of the %d pixels of the image are wrong, with %s", wrong, shown, nodes);
}

static const char *hovering(const char *mesh, const char *material) {
    return format(
        "{'mesh': '%s', 'translation': [0, 1.1, 0], 'scale': 0.8, 'rotation': [20, 30, 0],"
        " 'data': [0.2, 0.9, 0.4, 0], 'material': %s}",
        mesh, material);
}

TEST(a_mirror_shows_the_underside_of_a_box_and_of_a_torus) {
    write_glsl("sides",
               "vec3 shade(Surface s) {\n"
               "    return 0.5 + 0.4 * normalize(mat3(vn_local_from_world()) * s.normal);\n"
               "}");
    check_against_copy(hovering("cube", "'sides'"));
    check_against_copy(
        format("{'scale': [-1, 1, 1], 'children': [%s]}", hovering("torus", "'sides'")));
}

TEST(a_mirror_shows_textures_and_the_nodes_data) {
    write_map("dome.png", 64, IMAGE_U8, dome_texel);
    write_glsl("pictured",
               "uniform Texture picture;\n"
               "vec3 shade(Surface s) { return vn_sample(picture, s).rgb * s.data.rgb; }");
    check_against_copy(
        hovering("cube", "{'plugin': 'pictured', 'params': {'picture': 'dome.png'}}"));
}

TEST(a_mirror_shows_vertex_steps_and_their_varyings) {
    write_glsl("bent", "varying float height;\n"
                       "flat varying int code;\n"
                       "void vertex(inout Vertex v) {\n"
                       "    v.position.x += v.position.y * v.position.y * 2.0 * vn_time();\n"
                       "    height = 0.5 + 0.5 * v.position.y;\n"
                       "    code = 3;\n"
                       "}\n"
                       "vec3 shade(Surface s) { return vec3(height, 0.25 * code, s.uv.x); }");
    check_against_copy(hovering("sphere", "'bent'"));
    write_glsl("swollen",
               "#pragma veneer tessellate\n"
               "void vertex(inout Vertex v) { v.position = 1.2 * normalize(v.position); }\n"
               "vec3 shade(Surface s) { return vec3(s.uv, 0.5); }");
    check_against_copy(hovering("cube", "'swollen'"));
}

TEST(a_mirror_shows_holes_and_what_is_blended_or_behind_glass) {
    write_glsl("holed", "#pragma veneer double_sided\n"
                        "vec3 shade(Surface s) {\n"
                        "    if (length(s.uv - 0.5) < 0.4) discard;\n"
                        "    return s.front ? vec3(1, 0.2, 0) : vec3(0, 0.2, 1);\n"
                        "}");
    write_glsl("veil", "#pragma veneer blend(alpha)\n"
                       "vec4 shade(Surface s) { return vec4(0, 1, 0, 0.4); }");
    write_glsl(
        "glow",
        "#pragma veneer pass(dim) blend(multiply)\n"
        "#pragma veneer pass(glow) blend(add)\n"
        "vec3 shade(Surface s) { return VN_PASS == 0 ? vec3(0.5, 1, 1) : vec3(0, 0, 0.3); }");
    const char *core = "{'mesh': 'sphere', 'translation': [0, 1.1, 0], 'scale': 0.6, "
                       "'material': " UNLIT("[1, 0.8, 0.9]") "}";
    const char *covers[] = {"'holed'", "'veil'", "'glow'",
                            ("{'plugin': 'pbr', 'params': {'color': [1, 0.5, 0.1], 'metallic': 0, "
                             "'roughness': 0.6, 'ior': 1, 'transmission': 1}}")};
    for (size_t i = 0; i < COUNT_OF(covers); i++)
        check_against_copy(format("%s, %s", core, hovering("cube", covers[i])));
}

/* ---- Closed forms ---- */

/* It glows over X below 0, at Y = 2. */
#define GLOWING_HALF                                                                               \
    "{'mesh': 'plane', 'rotation': [90, 0, 0], 'translation': [-50, 2, 0], 'scale': 50, "          \
    "'material': " UNLIT("0.8") "}"

/* A normal that leans by an angle turns the ray by twice that. */
TEST(a_plugins_own_normal_bends_the_reflection) {
    write_glsl("leaning",
               "vec3 shade(Surface s) {\n"
               "    return vn_reflection(reflect(-s.view, vec3(-sin(0.3), cos(0.3), 0)), 0.0);\n"
               "}");
    veneer_scene *scene =
        stage_load("{" ABOVE ", " DARK ", 'nodes': [" FLOOR("'leaning'") ", " GLOWING_HALF "]}");
    const image *picture = stage_capture(scene, square);
    for (int x = 0; x < SIDE; x++)
        assert_near(linear_at(picture, x, SIDE / 2), floor_x(x) < 2 * tan(0.6) ? 0.8 : 0, 0.01);
    veneer_unload(scene);
}

/* Along one axis, the share of GGX's slopes below s is 1/2 + s / (2 sqrt(alpha^2 + s^2)). */
TEST(roughness_blurs_an_edge_as_ggx_does) {
    const double alpha = 0.3 * 0.3;
    veneer_scene *scene =
        stage_load("{'camera': {'position': [0, 0.2, 0], 'ortho_height': 2}, " DARK
                   ", 'nodes': [" FLOOR(METAL("0.3")) ", " GLOWING_HALF "]}");
    for (int is_best = 0; is_best < 2; is_best++) {
        const image *picture = stage_capture(scene, is_best ? best : square);
        for (int x = 0; x < SIDE; x++) {
            double slope = -tan(atan(pixel_place(picture, x, 0).x / 2) / 2);
            assert_near(linear_at(picture, x, SIDE / 2),
                        0.8 * (0.5 + slope / (2 * hypot(alpha, slope))), is_best ? 0.03 : 0.09);
        }
    }
    veneer_unload(scene);
}

/* At X on a unit ball, the ray from the front turns toward (2 X z, 0, 2 z^2 - 1). */
TEST(a_chrome_ball_shows_its_neighbour_where_geometry_puts_it) {
    veneer_scene *scene =
        stage_load("{" FACING_CAMERA ", " DARK ", 'nodes': [{'mesh': 'sphere', 'material': " METAL(
            "0") "}, "
                 "{'mesh': 'sphere', 'translation': [4, 0, 1], 'scale': 1.5, 'material': " UNLIT(
                     "0.8") "}]}");
    for (int is_best = 0; is_best < 2; is_best++) {
        const image *picture = stage_capture(scene, is_best ? best : square);
        for (int column = 2; column < SIDE - 2; column++) {
            double x = pixel_place(picture, column, 0).x, z = sqrt(1 - x * x);
            double passes_at = fabs((4 - x) * (2 * z * z - 1) - (1 - z) * 2 * x * z);
            if (x < 0 || fabs(passes_at - 1.5) > 0.3)
                assert_near(linear_at(picture, column, SIDE / 2),
                            x > 0 && passes_at < 1.5 ? 0.8 : 0, 0.03);
        }
    }
    veneer_unload(scene);
}

/* The floor sends each ray straight up, and a mirror at 45 degrees sends it on toward +X. */
TEST(a_mirror_in_a_mirror_shows_what_it_faces) {
    const char *tilted[] = {
        "{'mesh': 'plane', 'rotation': [90, 0, 0], 'scale': 9, 'material': " METAL("0") "}",
        "{'mesh': 'cube', 'translation': [0, 1, 0], 'scale': [9, 1, 9], 'material': " METAL(
            "0") "}"};
    for (size_t i = 0; i < COUNT_OF(tilted); i++) {
        veneer_scene *scene = stage_load(
            "{" ABOVE ", " DARK
            ", 'nodes': [" FLOOR(METAL("0")) ", {'translation': [0, 10, 0], "
                                             "'rotation': [0, 0, 45], 'children': [%s]}, {'mesh': "
                                             "'cube', 'translation': [20, 13, 0], "
                                             "'scale': [1, 3, 9], 'material': " UNLIT("0.8") "}]}",
            tilted[i]);
        const image *picture = stage_capture(scene, i ? best : square);
        for (int x = 0; x < SIDE; x++)
            if (fabs(floor_x(x)) > 0.2)
                assert_near(linear_at(picture, x, SIDE / 2), floor_x(x) > 0 ? 0.8 : 0, 0.01);
        veneer_unload(scene);
    }
}

/* ---- With the other features ---- */

TEST(a_plugin_that_needs_the_rasteriser_is_matte_in_a_mirror) {
    write_glsl("deep",
               "layout(depth_less) out float gl_FragDepth;\n"
               "vec3 shade(Surface s) { gl_FragDepth = gl_FragCoord.z; return vec3(1, 0, 0); }");
    veneer_scene *scene =
        stage_load("{" ABOVE ", 'shadows': true, 'ambient': 1, 'lights': [], 'nodes': [" FLOOR(
            METAL("0")) ", {'mesh': 'cube', 'translation': [0, 30, 0], 'material': 'deep'}]}");
    /* Its albedo is taken to be a half, and the floor hides little of its sky. */
    assert_near(linear_at(stage_capture(scene, square), SIDE / 2, SIDE / 2), 0.5, 0.03);
    veneer_unload(scene);
}

static veneer_scene *load_painted_cube(const char *color) {
    return stage_load(
        "{" ABOVE ", 'shadows': true, 'ambient': 0.2, 'nodes': [" FLOOR(
            METAL("0.1")) ", {'mesh': 'cube', 'translation': [0, 2, 0], 'material': 'paint'}], "
                          "'materials': {'paint': " MATTE("%s") "}}",
        color);
}

TEST(a_mirror_follows_an_edit_and_owes_nothing_to_earlier_frames) {
    uint8_t expected[4 * SIDE * SIDE];
    veneer_scene *scene = load_painted_cube("[0, 1, 0]");
    memcpy(expected, stage_capture(scene, square)->pixels, sizeof expected);
    veneer_unload(scene);
    scene = load_painted_cube("[1, 0, 0]");
    stage_capture(scene, (veneer_frame){8, 8, .quality = VENEER_QUALITY_BEST});
    veneer_error error;
    assert_ok(veneer_set_param_json(scene, "paint", "color", "[0, 1, 0]", &error), error);
    assert_memory_equal(stage_capture(scene, square)->pixels, expected, sizeof expected);
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirror_shows_the_underside_of_a_box_and_of_a_torus),
        cmocka_unit_test(a_mirror_shows_textures_and_the_nodes_data),
        cmocka_unit_test(a_mirror_shows_vertex_steps_and_their_varyings),
        cmocka_unit_test(a_mirror_shows_holes_and_what_is_blended_or_behind_glass),
        cmocka_unit_test(a_plugins_own_normal_bends_the_reflection),
        cmocka_unit_test(roughness_blurs_an_edge_as_ggx_does),
        cmocka_unit_test(a_chrome_ball_shows_its_neighbour_where_geometry_puts_it),
        cmocka_unit_test(a_mirror_in_a_mirror_shows_what_it_faces),
        cmocka_unit_test(a_plugin_that_needs_the_rasteriser_is_matte_in_a_mirror),
        cmocka_unit_test(a_mirror_follows_an_edit_and_owes_nothing_to_earlier_frames),
    };
    return RUN_STAGED_TESTS(tests);
}
