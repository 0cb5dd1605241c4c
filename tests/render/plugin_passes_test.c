/* GLSL materials, their passes and their reads of the scene, against pixels computed here. */
#include "plugin_stage.h"

#include "base/memory.h"

#define PAINT "uniform vec3 color; // color\nvec3 shade(Surface s) { return color; }"
/* A red card over the left half, at a depth. */
#define CARD(z)                                                                                    \
    ", {'mesh': 'plane', 'translation': [-1, 0, " #z "],"                                          \
    " 'material': {'plugin': 'paint', 'params': {'color': [1, 0, 0]}}}"

TEST(a_glsl_file_is_a_material_with_no_compiler_on_the_path) {
    write_glsl("glow", "uniform vec3 tint = vec3(1, 0.5, 0);  // color\n"
                       "uniform float power = 3.0;            // range(0, 8) How tight\n"
                       "vec3 shade(Surface s) { return tint * pow(0.5, power); }\n");
    write_json("glow.json", "{" FLAT_VIEW ", 'nodes': [{'mesh': 'plane', 'material':"
                            " {'plugin': 'glow', 'params': {'tint': '#00ffff', 'power': 1}}}]}");
    const char *veneer = "PATH= '" BUILD_DIR "/bin/veneer'";
    run_ok("%s render glow.json --plugins plugins --size 8x8 -o glow.png", veneer);
    image picture = load_picture("glow.png");
    assert_linear(&picture, 4, 4, 0, 0.5, 0.5);
    assert_contains(run_ok("%s schema --plugins plugins", veneer).out, "\"How tight\"");
    assert_linear(capture_small(load_plane("glow", "", ""), 0), 4, 4, 0.125, 0.0625, 0);
    assert_contains(plane_refusal("glow", "'power': 9"), "expected 0 to 8, found 9");
}

TEST(a_reload_follows_an_included_file) {
    write_glsl("outer", "#include \"tone.inc\"\nvec3 shade(Surface s) { return vec3(tone); }");
    for (int i = 1; i <= 2; i++) {
        write_text("plugins/tone.inc", "uniform float tone = %d.0 / 4.0;", i);
        run_ok("sleep 0.05");
        assert_linear(capture_small(load_plane("outer", "", ""), 0), 4, 4, i / 4.0, i / 4.0,
                      i / 4.0);
    }
}

TEST(each_blend_mode_follows_its_formula) {
    /* C is (0.5, 0.25, 0), A is 0.5, and B is (0.2, 0.4, 0.6). */
    const struct {
        const char *name;
        double pixel[3];
    } modes[] = {{"opaque", {0.5, 0.25, 0}},
                 {"alpha", {0.35, 0.325, 0.3}},
                 {"premultiplied", {0.6, 0.45, 0.3}},
                 {"add", {0.45, 0.525, 0.6}},
                 {"multiply", {0.15, 0.25, 0.3}}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        write_glsl(modes[i].name,
                   format("#pragma veneer blend(%s)\n"
                          "vec4 shade(Surface s) { return vec4(0.5, 0.25, 0, 0.5); }",
                          modes[i].name));
        const double *wanted = modes[i].pixel;
        assert_linear(capture_small(load_plane(modes[i].name, "", ""), 0), 4, 4, wanted[0],
                      wanted[1], wanted[2]);
    }
}

TEST(passes_are_drawn_in_order_and_as_often_as_they_say) {
    write_glsl(
        "layers",
        "#pragma veneer pass(base)\n"
        "#pragma veneer pass(steps) shade(stair) blend(add) depth_test(equal) repeat(count)\n"
        "#pragma veneer pass(dim) shade(halve) blend(multiply)\n"
        "uniform int count = 3; // range(0, 8)\n"
        "vec3 shade(Surface s) { return vec3(0.2); }\n"
        "vec3 stair(Surface s) { return 0.1 * vec3(vn_repeat_index(), 1, VN_PASS)\n"
        "                               * vec3(1, 1, 1.0 / float(vn_repeat_count())); }\n"
        "vec3 halve(Surface s) { return vec3(0.5); }\n");
    assert_linear(capture_small(load_plane("layers", "'count': 4", ""), 0), 4, 4, 0.4, 0.3, 0.15);
    assert_linear(capture_small(load_plane("layers", "'count': 0", ""), 0), 4, 4, 0.1, 0.1, 0.1);
}

TEST(depth_tests_offsets_and_culling_are_the_passes_own) {
    write_glsl("paint", PAINT);
    const struct {
        const char *hints, *others;
        bool left, right; /* whether it shows there */
    } cases[] = {{"depth_test(farther)", CARD(1), true, false},
                 {"depth_test(always)", CARD(1), true, true},
                 {"depth_offset(-64)", CARD(0), false, true},
                 {"depth_offset(64)", CARD(0), true, true},
                 {"cull(front)", CARD(-1), false, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = format("state%zu", i);
        write_glsl(name, format("#pragma veneer %s\n" PAINT, cases[i].hints));
        const image *picture =
            capture_small(load_plane(name, "'color': [0, 1, 0]", cases[i].others), 0);
        assert_linear(picture, 1, 4, !cases[i].left, cases[i].left, 0);
        assert_linear(picture, 6, 4, cases[i].right ? 0 : 0.2, cases[i].right ? 1 : 0.4,
                      cases[i].right ? 0 : 0.6);
    }
}

TEST(a_pass_reads_the_colour_the_blur_and_the_depth_behind_it) {
    write_glsl("paint", PAINT);
    write_glsl("pane", "uniform float level;\n"
                       "vec3 shade(Surface s) { vec2 at = vn_screen_uv(s.position);\n"
                       "  float gap = vn_scene_depth(at) - vn_view_depth(s.position);\n"
                       "  return vec3(vn_scene_color(at, level).gr, min(gap / 8.0, 1.0)); }");
    const image *sharp = capture_small(load_plane("pane", "", CARD(-2)), 0);
    assert_linear(sharp, 1, 4, 0, 1, 0.25);
    assert_linear(sharp, 6, 4, 0.4, 0.2, 1);
    /* The last level is the mean of the card and the background. */
    assert_linear(capture_small(load_plane("pane", "'level': 3", CARD(-2)), 0), 1, 4, 0.2, 0.6,
                  0.25);
}

TEST(ten_thousand_furry_objects_take_one_call_a_pass) {
    veneer_scene *scene =
        stage_load("{" FLAT_VIEW ", 'nodes': [{'material': {'plugin': 'fur',"
                   " 'params': {'shells': 2}}, 'children': [%s {}]}]}",
                   run_ok("seq -f \"{'mesh': 'plane', 'scale': 0.01, 'translation': "
                          "[%%g, 0, 0]},\" 0 0.0001 0.99995")
                       .out);
    capture_small(scene, 0);
    assert_int_equal(veneer_describe_scene(scene).object_count, 10000);
    assert_int_equal(veneer_describe_scene(scene).draw_calls, 2);
}

TEST(what_cannot_work_is_refused_by_name) {
    const char *cases[][2] = {
        {"\n\nvec3 f() { return missing; }", "plugins/faulty.glsl:3: error"},
        {"void vertex(inout Vertex v) {\n gl_Position.z = 0.0; }", "Veneer sets gl_Position"},
        {"layout(std140) uniform Mine { vec4 tint; };\n"
         "void surface(inout Surface s) { s.albedo = tint.rgb; }",
         "the block \"Mine\""},
        {"#extension GL_VENEER_none : require", "lacks the extension GL_VENEER_none"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_glsl("faulty", format("%s\nvec3 shade(Surface s) { return s.albedo; }", cases[i][0]));
        assert_contains(plane_refusal("faulty", ""), cases[i][1]);
    }
}

TEST(a_shader_can_enable_an_extension_and_ask_for_the_version) {
    write_glsl(
        "extended",
        "#extension GL_ARB_shader_group_vote : require\n"
        "#ifdef GL_VENEER_none\n#extension GL_VENEER_none : require\n#endif\n"
        "vec3 shade(Surface s) { return vec3(anyInvocationARB(s.front), VN_ABI_MINOR, 0); }");
    assert_linear(capture_small(load_plane("extended", "", ""), 0), 4, 4, 1, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glsl_file_is_a_material_with_no_compiler_on_the_path),
        cmocka_unit_test(a_reload_follows_an_included_file),
        cmocka_unit_test(each_blend_mode_follows_its_formula),
        cmocka_unit_test(passes_are_drawn_in_order_and_as_often_as_they_say),
        cmocka_unit_test(depth_tests_offsets_and_culling_are_the_passes_own),
        cmocka_unit_test(a_pass_reads_the_colour_the_blur_and_the_depth_behind_it),
        cmocka_unit_test(ten_thousand_furry_objects_take_one_call_a_pass),
        cmocka_unit_test(what_cannot_work_is_refused_by_name),
        cmocka_unit_test(a_shader_can_enable_an_extension_and_ask_for_the_version),
    };
    return RUN_STAGED_TESTS(tests);
}
