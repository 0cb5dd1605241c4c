/* Materials that discard, write depth, follow the view or light other points, in every output. */
#include "floor_scene.h"

#include "base/memory.h"

enum { SIDE = 32 };

#define RAISED(mesh, material)                                                                     \
    "{'mesh': '" mesh "', 'translation': [1, 0, 3], 'material': '" material "'}"

TEST(a_discard_in_an_overriding_file_cuts_the_shadow_and_the_channels) {
    build_plugin("card",
                 "static const veneer_file files[] = {{`card.frag`,"
                 " `vec3 shade(Surface s) { return vec3(1); }`}, {0}};\n"
                 "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {"
                 "VENEER_PLUGIN_HEADER, .fragment = VENEER_FILE(`card.frag`), .files = files};");
    run_ok("mkdir -p own");
    write_text("own/cut.glsl",
               "#define CUT if (vn_barycentric().x < 2.0 && s.uv.y > 0.5) discard\n");
    write_text("own/card.frag", "#include \"cut.glsl\"\n#if 0\n#include \"missing.glsl\"\n#endif\n"
                                "vec3 shade(Surface s) { CUT; return vec3(1); }\n");
    write_json("card.json", FLOOR_SCENE, RAISED("plane", "card"));
    const char *command = "card.json --plugins plugins --shaders own --size 32x32";
    image color = render("%s", command), objects = render("%s --channel object_id", command);
    assert_true(is_shadowed(&color, -2, -0.5));
    assert_false(is_shadowed(&color, -2, 0.5));
    assert_near(red_at(&objects, 1, -0.5), 2, 0.01);
    assert_near(red_at(&objects, 1, 0.5), 1, 0.01);
}

TEST(a_discard_in_a_comment_or_a_dead_branch_costs_no_draw_call) {
    write_glsl("optional",
               "uniform bool cuts = false; // define(CUTS)\n"
               "vec3 shade(Surface s) { // discard\n"
               "#if CUTS\n    if (s.uv.x > 0.5) discard;\n#endif\n    return s.albedo;\n}");
    uint32_t calls[2];
    for (int cuts = 0; cuts < 2; cuts++) {
        veneer_scene *scene = stage_load(
            FLOOR_SCENE, format("{'mesh': 'plane', 'translation': [0, 0, 1], 'material': {'plugin':"
                                " 'optional', 'params': {'cuts': %s}}}",
                                cuts ? "true" : "false"));
        stage_capture(scene, (veneer_frame){SIDE, SIDE, .samples = 1});
        calls[cuts] = veneer_describe_scene(scene).draw_calls;
    }
    /* Without the discard, it shares the floor's call in the shadow map. */
    assert_int_equal(calls[0] + 1, calls[1]);
}

TEST(a_shape_that_is_traced_along_the_view_casts_its_own_outline) {
    write_glsl("ball", "vec3 shade(Surface s) {\n"
                       "    if (length(cross(s.position - vec3(1, 0, 3), s.view)) > 0.8) discard;\n"
                       "    vec4 clip = vn_clip_from_world() * vec4(s.position, 1);\n"
                       "    gl_FragDepth = clip.z / clip.w;\n"
                       "    return vec3(1);\n"
                       "}");
    const image *picture = draw_over_floor(SIDE, RAISED("cube", "ball"));
    /* An ellipse around (-2, 0), with radii of 0.8 times the root of 2, and 0.8. */
    for (int i = 0; i < 14 * 16; i++) {
        int column = i % 14, row = i / 14;
        double x = -3.875 + 0.25 * column, y = -1.875 + 0.25 * row;
        double radius = hypot((x + 2) / M_SQRT2, y);
        if (fabs(radius - 0.8) > 0.12)
            assert_int_equal(is_shadowed(picture, x, y), radius < 0.8);
    }
}

TEST(a_shadow_follows_a_caster_that_bind_moves_with_the_camera) {
    build_plugin(
        "follower",
        "static void bind(const veneer_host *host, veneer_material *material, void *state) {"
        " host->set_uniform(material, 0, &host->view(material)->position[2], 1); }\n"
        "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER,"
        " .vertex = `uniform float z; void vertex(inout Vertex v) { v.position.y += z - 9.0; }`,"
        " .fragment = `vec3 shade(Surface s) { return vec3(1); }`,"
        " .uniforms = (const char *const[]){`z`, 0}, .bind = bind};");
    veneer_scene *scene = stage_load(FLOOR_SCENE, RAISED("plane", "follower"));
    for (int moved = 0; moved < 2; moved++) {
        veneer_camera camera = {.position = {0, 0, moved ? 11 : 9}, .ortho_height = 8};
        const image *picture =
            stage_capture(scene, (veneer_frame){SIDE, SIDE, .samples = 1, .camera = &camera});
        assert_int_equal(is_shadowed(picture, -2, 0), !moved);
        assert_int_equal(is_shadowed(picture, -2, 2), moved);
    }
}

TEST(light_at_a_point_off_the_triangle_has_shadows_and_no_acne) {
    /* A slanted card shows the light that reaches the floor behind it. */
    write_glsl("window",
               "vec3 shade(Surface s) { return vn_light(vec3(s.position.xy, 0), 0).color; }");
    const image *picture = draw_over_floor(
        SIDE,
        RAISED("plane", "diffuse") ", {'mesh': 'plane', 'material': 'window', 'shadows': false,"
                                   " 'scale': [8, 4, 1], 'rotation': [0, -55, 0],"
                                   " 'translation': [0, 0, 4]}");
    assert_true(is_shadowed(picture, -2, 0));
    for (int column = 0; column < 22; column++)
        assert_near(red_at(picture, -2.375 + 0.25 * column, 2.5), 255, 0.5);
}

TEST(the_invalid_channel_finds_nan_in_any_field_of_the_surface) {
    write_glsl("spoilt", "uniform int which; uniform float negative = -1.0;\n"
                         "float at(int i) { return i == which ? sqrt(negative) : 0.5; }\n"
                         "void surface(inout Surface s) {\n"
                         "    s.roughness = at(1); s.metallic = at(2); s.occlusion = at(3);\n"
                         "    s.emissive.b = at(4); s.normal_variance = at(5); s.uv.y = at(6);\n"
                         "    s.albedo.g = at(7); s.alpha = at(8); s.normal.x = at(9);\n"
                         "}\n"
                         "vec3 shade(Surface s) { return vec3(0); }");
    for (int which = 0; which <= 9; which++) {
        const image *picture =
            stage_capture(load_plane("spoilt", format("'which': %d", which), ""),
                          (veneer_frame){2, 2, .channel = VENEER_CHANNEL_INVALID});
        assert_near(bytes_at(picture, 0, 0).x, which ? 255 : 0, 0.01);
    }
}

TEST(a_vertex_input_that_nothing_feeds_is_refused) {
    write_glsl("heat", "in float _HEAT; varying float heat;\n"
                       "void vertex(inout Vertex v) { heat = _HEAT; }\n"
                       "vec3 shade(Surface s) { return vec3(heat); }");
    assert_contains(plane_refusal("heat", ""), "the input \"_HEAT\", which nothing feeds");
}

TEST(a_linear_capture_holds_the_exact_floats_that_shade_returned) {
    write_glsl("exact", "vec3 shade(Surface s) { return vec3(-0.5, 0.123456789, 100000.0); }");
    const float expected[] = {-0.5f, 0.123456789f, 100000, 1};
    float pixels[4][4][4];
    veneer_error error;
    assert_ok(veneer_capture(load_plane("exact", "", ""), &(veneer_frame){4, 4, .linear = true},
                             pixels, &error),
              error);
    assert_memory_equal(pixels[1][1], expected, sizeof expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_discard_in_an_overriding_file_cuts_the_shadow_and_the_channels),
        cmocka_unit_test(a_discard_in_a_comment_or_a_dead_branch_costs_no_draw_call),
        cmocka_unit_test(a_shape_that_is_traced_along_the_view_casts_its_own_outline),
        cmocka_unit_test(a_shadow_follows_a_caster_that_bind_moves_with_the_camera),
        cmocka_unit_test(light_at_a_point_off_the_triangle_has_shadows_and_no_acne),
        cmocka_unit_test(the_invalid_channel_finds_nan_in_any_field_of_the_surface),
        cmocka_unit_test(a_vertex_input_that_nothing_feeds_is_refused),
        cmocka_unit_test(a_linear_capture_holds_the_exact_floats_that_shade_returned),
    };
    return RUN_STAGED_TESTS(tests);
}
