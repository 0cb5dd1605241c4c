/* The debug, distance and position channels, vn_debug, and veneer_inspect. */
#include "plugin_stage.h"

#include "base/memory.h"

#define SMALL .width = 8, .height = 8

/* Where FLAT_VIEW puts the centre of a pixel of an 8 by 8 picture. */
static double x_of(int column) {
    return (column + 0.5) / 4 - 1;
}

static double y_of(int row) {
    return 1 - (row + 0.5) / 4;
}

static const float *pixel_of(veneer_scene *scene, veneer_frame frame, int x, int y) {
    const image *picture = stage_capture(scene, frame);
    assert_int_equal(picture->type, IMAGE_F32);
    return (const float *)picture->pixels + 4 * (size_t)(y * picture->width + x);
}

static void assert_numbers(const float *found, const double *expected, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_near(found[i], expected[i], 1e-5 * fmax(1, fabs(expected[i])));
}

#define ASSERT_NUMBERS(found, ...)                                                                 \
    assert_numbers(found, (double[]){__VA_ARGS__}, COUNT_OF(((double[]){__VA_ARGS__})))

/* Valid until the next call. */
static const veneer_inspection *inspect(veneer_scene *scene, veneer_frame frame, int x, int y) {
    static veneer_inspection *found;
    veneer_error error;
    veneer_free_inspection(found);
    assert_ok(found = veneer_inspect(scene, &frame, x, y, &error), error);
    return found;
}

static const float *field(const veneer_inspection *found, const char *name) {
    for (uint32_t i = 0; i < found->field_count; i++)
        if (strcmp(found->fields[i].name, name) == 0)
            return found->fields[i].value;
    stop_test("the surface has no field %s", name);
}

TEST(distance_and_position_are_exact_floats) {
    veneer_scene *scene =
        stage_load("{" FLAT_VIEW ", 'nodes': [{'mesh': 'plane', 'scale': [0.5, 1, 1],"
                   " 'translation': [0, 0, -300]}]}");
    veneer_frame frame = {SMALL, .channel = VENEER_CHANNEL_POSITION};
    ASSERT_NUMBERS(pixel_of(scene, frame, 2, 1), x_of(2), y_of(1), -300, 1);
    ASSERT_NUMBERS(pixel_of(scene, frame, 0, 1), 0, 0, 0, 0);
    frame.channel = VENEER_CHANNEL_DISTANCE;
    ASSERT_NUMBERS(pixel_of(scene, frame, 2, 1), 305, 305, 305, 1);

    /* At 90 degrees, a plane at distance 0.5 is seen from -0.5 to 0.5. */
    frame.camera = &(veneer_camera){{0, 0, -299.5f}, {0, 0, -300}, .fov_y_degrees = 90};
    assert_near(pixel_of(scene, frame, 2, 1)[0], hypot(hypot(x_of(2) / 2, y_of(1) / 2), 0.5), 1e-4);
}

TEST(distance_follows_a_surface_only_if_it_says_that_it_moves) {
    const char *sunken = "void surface(inout Surface s) { s.position.z -= 0.25; }\n"
                         "vec3 shade(Surface s) { return vec3(1); }\n";
    write_glsl("unmoved", sunken);
    write_glsl("moved", format("#pragma veneer moves_position\n%s", sunken));
    const veneer_frame frame = {SMALL, .channel = VENEER_CHANNEL_DISTANCE};
    ASSERT_NUMBERS(pixel_of(load_plane("unmoved", "", ""), frame, 2, 1), 5);
    veneer_scene *scene = load_plane("moved", "", "");
    ASSERT_NUMBERS(pixel_of(scene, frame, 2, 1), 5.25);
    ASSERT_NUMBERS(field(inspect(scene, frame, 2, 1), "position"), x_of(2), y_of(1), -0.25);
}

TEST(inspect_sees_a_tessellated_surface) {
    write_glsl("dome",
               "#pragma veneer tessellate\n"
               "void vertex(inout Vertex v) { v.position.z = 1.0 - v.position.x * v.position.x; }\n"
               "vec3 shade(Surface s) { return vec3(vn_debug(s.position.z)); }\n");
    const veneer_inspection *found =
        inspect(load_plane("dome", "", ""), (veneer_frame){64, 64, .samples = 1}, 32, 32);
    assert_int_equal(found->object, 0);
    assert_near(found->debug->value[0], 1, 0.02);
}

TEST(the_debug_channel_holds_the_last_value_of_any_type) {
    write_glsl("probe", "uniform int kind;\n"
                        "void surface(inout Surface s) { if (kind > 0) vn_debug(-1234.5); }\n"
                        "vec3 shade(Surface s) {\n"
                        "    if (kind == 2) vn_debug(s.position.xy * 100.0);\n"
                        "    if (kind == 3) vn_debug(ivec3(1, -2, 3));\n"
                        "    if (kind == 4) vn_debug(vec4(1, 2, 3, -4));\n"
                        "    if (kind == 5) vn_debug(s.front);\n"
                        "    return vec3(0.5);\n"
                        "}\n");
    const double expected[][4] = {{0, 0, 0, 1},
                                  {-1234.5, -1234.5, -1234.5, 1},
                                  {100 * x_of(2), 100 * y_of(1), 0, 1},
                                  {1, -2, 3, 1},
                                  {1, 2, 3, -4},
                                  {1, 1, 1, 1}};
    for (size_t kind = 0; kind < COUNT_OF(expected); kind++)
        assert_numbers(pixel_of(load_plane("probe", format("'kind': %zu", kind), ""),
                                (veneer_frame){SMALL, .channel = VENEER_CHANNEL_DEBUG}, 2, 1),
                       expected[kind], 4);
}

TEST(vn_debug_gives_its_value_back_and_costs_nothing_in_the_picture) {
    write_glsl("quiet", "vec3 shade(Surface s) {\n"
                        "    vn_debug(vn_time());\n"
                        "    return vn_debug(vec3(0.1, 0.2, 0.3));\n"
                        "}\n");
    veneer_scene *scene = load_plane("quiet", "", "");
    assert_linear(capture_small(scene, 0), 4, 4, 0.1, 0.2, 0.3);
    assert_false(veneer_describe_scene(scene).animated); /* the linker dropped the time */
}

TEST(inspect_gives_the_surface_the_lights_and_each_debug_value) {
    write_glsl("moss", "// A comment, with vn_debug(nothing) in it.\n"
                       "#define SHOW(v) vn_debug(v)\n"
                       "void surface(inout Surface s) {\n"
                       "    s.roughness = vn_debug(0.25); vn_debug(s.uv);\n"
                       "    s.albedo = vec3(0.2, 0.4, 0.8);\n"
                       "    for (int i = 0; i < 2; i++)\n"
                       "        vn_debug(max(i, /* at least */\n"
                       "                     0));\n"
                       "}\n"
                       "vec3 shade(Surface s) {\n"
                       "    SHOW(s.alpha);\n"
                       "    return s.albedo * vn_light(s.position, 0).color;\n"
                       "}\n");
    veneer_scene *scene = stage_load(
        "{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 2},"
        " 'ambient': [0.1, 0.2, 0.3], 'lights': ["
        "{'type': 'point', 'position': [%g, %g, 2], 'intensity': 8},"
        " {'type': 'directional', 'direction': [0, -3, -4], 'intensity': 3}],"
        " 'nodes': [{'mesh': 'plane', 'translation': [0, 0, -1]},"
        " {'mesh': 'plane', 'material': 'moss'}, {'mesh': 'plane', 'translation': [0, 0, -2]}]}",
        x_of(2), y_of(1));
    const veneer_inspection *found = inspect(scene, (veneer_frame){SMALL}, 2, 1);
    assert_int_equal(found->object, 1);
    ASSERT_NUMBERS(field(found, "position"), x_of(2), y_of(1), 0);
    ASSERT_NUMBERS(field(found, "world_from_tangent"), 1, 0, 0, 0, 1, 0, 0, 0, 1);
    ASSERT_NUMBERS(field(found, "front"), 1);
    ASSERT_NUMBERS(field(found, "albedo"), 0.2, 0.4, 0.8);
    ASSERT_NUMBERS(field(found, "roughness"), 0.25);
    ASSERT_NUMBERS(field(found, "emissive"), 0, 0, 0);
    ASSERT_NUMBERS(found->color, 0.6, 1.2, 2.4, 1);
    ASSERT_NUMBERS(found->ambient, 0.1, 0.2, 0.3);
    assert_null(found->invalid_step);

    assert_int_equal(found->light_count, 2);
    ASSERT_NUMBERS(found->lights[0].direction, 0, 0, 1);
    ASSERT_NUMBERS(found->lights[0].color, 2, 2, 2);
    ASSERT_NUMBERS(found->lights[1].direction, 0, 0.6, 0.8);

    const struct {
        uint32_t line, count;
        const char *text;
        double value[2];
    } expected[] = {{4, 1, "0.25", {0.25}},
                    {4, 2, "s.uv", {x_of(2) / 2 + 0.5, y_of(1) / 2 + 0.5}},
                    {7, 1, "max(i, 0)", {0}},
                    {7, 1, "max(i, 0)", {1}},
                    {2, 1, "v", {1}}};
    assert_int_equal(found->debug_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_contains(found->debug[i].file, "moss.glsl");
        assert_int_equal(found->debug[i].line, expected[i].line);
        assert_string_equal(found->debug[i].text, expected[i].text);
        assert_int_equal(found->debug[i].count, expected[i].count);
        assert_numbers(found->debug[i].value, expected[i].value, expected[i].count);
    }
}

TEST(a_library_records_debug_values_too) {
    build_plugin("built", "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {"
                          "VENEER_PLUGIN_HEADER,"
                          " .fragment = `vec3 shade(Surface s) {\\n vn_debug(7.0 * s.alpha);"
                          " return vec3(0); }`};");
    veneer_scene *scene = load_plane("built", "", "");
    const veneer_inspection *found = inspect(scene, (veneer_frame){SMALL}, 4, 4);
    assert_int_equal(found->debug_count, 1);
    assert_contains(found->debug->file, "built.so");
    assert_int_equal(found->debug->line, 2);
    ASSERT_NUMBERS(found->debug->value, 7);
}

TEST(inspect_agrees_with_the_picture_in_shadow_and_ambient_occlusion) {
    write_glsl("lit", "vec3 shade(Surface s) {\n"
                      "    return vn_debug(vn_light(s.position, 0).color + vn_ambient(s.normal));\n"
                      "}\n");
    veneer_scene *scene =
        stage_load("{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 2},"
                   " 'shadows': true, 'ground': true, 'ambient': [0.3, 0.3, 0.3],"
                   " 'lights': [{'type': 'directional', 'direction': [1, 0, -1]}],"
                   " 'nodes': [{'material': 'lit', 'children': [{'mesh': 'plane'},"
                   " {'mesh': 'cube', 'scale': 0.25, 'translation': [-0.5, 0, 0.25]}]}]}");
    const veneer_frame frame = {32, 32, .linear = true};
    for (int x = 14; x < 30; x += 3) {
        const veneer_inspection *found = inspect(scene, frame, x, 16);
        const double color[] = {found->color[0], found->color[1], found->color[2]};
        assert_numbers(pixel_of(scene, frame, x, 16), color, 3);
        assert_numbers(
            pixel_of(scene, (veneer_frame){32, 32, .channel = VENEER_CHANNEL_DEBUG}, x, 16), color,
            3);
        assert_near(found->lights->color[0] + found->ambient[0], color[0], 1e-6);
        /* The cube's shadow ends at x = 0.25, which is column 20. */
        if (x != 20)
            assert_near(found->lights->visibility, x > 20, 1e-3);
    }
}

TEST(inspect_sees_through_holes_and_reads_the_scene_as_the_picture_does) {
    write_glsl("holed",
               "vec3 shade(Surface s) { if (s.position.x < 0.0) discard; return vec3(1); }");
    write_glsl("red", "vec3 shade(Surface s) { return vec3(0.5, 0, 0); }");
    write_glsl("glass", "vec3 shade(Surface s) {\n"
                        "    vec2 uv = vn_screen_uv(s.position);\n"
                        "    vn_debug(vec2(vn_scene_color(uv, 0.0).r, vn_scene_depth(uv)));\n"
                        "    return vec3(0);\n"
                        "}\n");
    const char *behind =
        ", {'mesh': 'plane', 'material': 'red', 'translation': [0, 0, -2], 'scale': [1, 0.5, 1]}";
    veneer_scene *scene = load_plane("holed", "", behind);
    assert_int_equal(inspect(scene, (veneer_frame){SMALL}, 6, 4)->object, 0);
    assert_int_equal(inspect(scene, (veneer_frame){SMALL}, 1, 4)->object, 1);
    assert_int_equal(inspect(scene, (veneer_frame){SMALL}, 1, 0)->object, VENEER_NONE);

    scene = load_plane("glass", "", behind);
    ASSERT_NUMBERS(pixel_of(scene, (veneer_frame){SMALL, .channel = VENEER_CHANNEL_DEBUG}, 4, 4),
                   0.5, 7);
    ASSERT_NUMBERS(inspect(scene, (veneer_frame){SMALL}, 4, 4)->debug->value, 0.5, 7);
}

TEST(every_pass_at_the_point_gives_its_debug_values) {
    write_glsl("coated", "#pragma veneer pass(base)\n"
                         "#pragma veneer pass(coat) shade(gloss) blend(add)\n"
                         "vec3 shade(Surface s) { return vec3(vn_debug(0.25)); }\n"
                         "vec3 gloss(Surface s) { return vec3(vn_debug(0.5)); }\n");
    const veneer_inspection *found =
        inspect(load_plane("coated", "", ""), (veneer_frame){SMALL}, 4, 4);
    assert_int_equal(found->debug_count, 2);
    assert_true(found->debug[0].value[0] == 0.25f && found->debug[1].value[0] == 0.5f);
    assert_true(found->pass == 0 && found->color[0] == 0.25f);
}

TEST(many_layers_and_long_loops_lose_nothing_but_the_surplus) {
    write_glsl("looped", "vec3 shade(Surface s) {\n"
                         "    for (int i = 0; i < 300; i++) vn_debug(i);\n"
                         "    return vec3(0);\n"
                         "}\n");
    const char *layers = "";
    for (int i = 1; i <= 20; i++)
        layers = format("%s, {'mesh': 'plane', 'material': 'looped', 'translation': [0, 0, %g]}",
                        layers, i * 0.1);
    const veneer_inspection *found =
        inspect(load_plane("looped", "", layers), (veneer_frame){SMALL}, 4, 4);
    assert_int_equal(found->object, 20);
    assert_true(found->debug_count == 256 && found->debug_omitted == 44);
    assert_true(found->debug[255].value[0] == 255);
}

TEST(the_first_step_and_field_with_a_nan_are_named) {
    write_glsl("spoiled",
               "uniform vec3 bad;\n"
               "float spoil(float x) { return x > 0.0 ? uintBitsToFloat(0x7fc00000u) : 1.0; }\n"
               "void vertex(inout Vertex v) { v.uv.x *= spoil(bad.x); }\n"
               "void surface(inout Surface s) { s.roughness = spoil(bad.y) * s.uv.x; }\n"
               "vec3 shade(Surface s) { return vec3(s.roughness * spoil(bad.z)); }\n");
    const char *cases[][3] = {{"1, 1, 1", "vertex", "uv"},
                              {"0, 1, 1", "surface", "roughness"},
                              {"0, 0, 1", "shade", "color"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        veneer_scene *scene = load_plane("spoiled", format("'bad': [%s]", cases[i][0]), "");
        const veneer_inspection *found = inspect(scene, (veneer_frame){SMALL}, 4, 4);
        assert_non_null(found->invalid_step);
        assert_string_equal(found->invalid_step, cases[i][1]);
        assert_string_equal(found->invalid_field, cases[i][2]);
    }
}

TEST(a_pixel_outside_the_picture_is_refused) {
    veneer_error error;
    assert_null(
        veneer_inspect(load_plane("diffuse", "", ""), &(veneer_frame){SMALL}, 8, 0, &error));
    assert_contains(error.message, "the pixel 8,0 is outside the picture, which is 8x8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distance_and_position_are_exact_floats),
        cmocka_unit_test(distance_follows_a_surface_only_if_it_says_that_it_moves),
        cmocka_unit_test(inspect_sees_a_tessellated_surface),
        cmocka_unit_test(the_debug_channel_holds_the_last_value_of_any_type),
        cmocka_unit_test(vn_debug_gives_its_value_back_and_costs_nothing_in_the_picture),
        cmocka_unit_test(inspect_gives_the_surface_the_lights_and_each_debug_value),
        cmocka_unit_test(a_library_records_debug_values_too),
        cmocka_unit_test(inspect_agrees_with_the_picture_in_shadow_and_ambient_occlusion),
        cmocka_unit_test(inspect_sees_through_holes_and_reads_the_scene_as_the_picture_does),
        cmocka_unit_test(every_pass_at_the_point_gives_its_debug_values),
        cmocka_unit_test(many_layers_and_long_loops_lose_nothing_but_the_surplus),
        cmocka_unit_test(the_first_step_and_field_with_a_nan_are_named),
        cmocka_unit_test(a_pixel_outside_the_picture_is_refused),
    };
    return RUN_STAGED_TESTS(tests);
}
