/* Effects and buffers, against values worked out here. */
#include "stage.h"

#include "base/memory.h"

enum { SIDE = 32 };
static veneer_error error;

static void write_plugin(const char *name, const char *source) {
    run_ok("mkdir -p plugins");
    write_text(format("plugins/%s.glsl", name), "%s", source);
}

/* A view 4 units across, from 5 units away, of a square 2 units across that gives off `light`. */
static veneer_scene *load_square(const char *light, const char *effects) {
    write_plugin("glow", "uniform vec3 light;\nvec3 shade(Surface s) { return light; }");
    return stage_load("{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 4}, "
                      "'background': 0, 'effects': [%s], 'nodes': [{'mesh': 'plane', 'material': "
                      "{'plugin': 'glow', 'params': {'light': %s}}}]}",
                      effects, light);
}

typedef struct light_picture {
    float at[SIDE][SIDE][4];
} light_picture;

static light_picture capture_light(veneer_scene *scene, double time) {
    light_picture picture;
    const veneer_frame frame = {SIDE, SIDE, .time = time, .linear = true};
    assert_ok(veneer_capture(scene, &frame, picture.at, &error), error);
    return picture;
}

static void assert_centre(veneer_scene *scene, double time, double red, double green, double blue) {
    light_picture picture = capture_light(scene, time);
    const double expected[] = {red, green, blue};
    for (int i = 0; i < 3; i++)
        assert_near(picture.at[SIDE / 2][SIDE / 2][i], expected[i], 1e-4);
}

TEST(effects_run_in_order_on_linear_light_and_take_parameters) {
    write_plugin("scale", "uniform float by = 2.0;\nvec4 effect(vec2 uv) { return vn_picture(uv) * "
                          "vec4(by, by, by, 1); }");
    write_plugin("lift", "vec4 effect(vec2 uv) { return vn_picture(uv) + vec4(1, 0, 0, 0); }");
    veneer_scene *scene =
        load_square("[3, 0.5, 0.25]", "'scale', 'lift', {'plugin': 'scale', 'params': {'by': 10}}");
    assert_centre(scene, 0, 70, 10, 5);
    assert_ok(veneer_set_param(scene, "scale#1", "by", (float[]){1}, 1, &error), error);
    assert_centre(scene, 0, 40, 5, 2.5);
    veneer_clear_effects(scene);
    assert_ok(veneer_add_effect(scene, "lift", &error), error);
    assert_centre(scene, 0, 4, 0.5, 0.25);
    veneer_unload(scene);
}

TEST(an_effect_that_changes_nothing_keeps_the_picture_and_its_background) {
    write_plugin("same", "vec4 effect(vec2 uv) { return vn_picture(uv); }");
    const char *command = "sphere --size 48 --samples 1 --background '#8090a0' --plugins plugins";
    image plain = render("%s", command), same = render("%s --effect same", command);
    assert_near(largest_difference(&plain, &same), 0, 1);
}

TEST(an_effect_reads_depth_and_normals_and_may_be_a_library) {
    build_plugin(
        "probe",
        "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER, "
        ".fragment = `#pragma veneer buffer(seen) fill(look)\\n"
        "vec4 look(vec2 uv) { return vec4(vn_scene_depth(uv), vn_scene_normal(uv).zx, 1); }"
        "vec4 effect(vec2 uv) { return texture(seen, uv); }`};");
    veneer_scene *scene = load_square("[1, 1, 1]", "'probe'");
    assert_centre(scene, 0, 5, 1, 0);
    veneer_unload(scene);
}

TEST(a_decal_reads_the_normal_and_position_of_what_is_behind_it) {
    write_plugin("decal",
                 "vec3 shade(Surface s) { return vn_scene_normal(vn_screen_uv(s.position)); }");
    veneer_scene *scene =
        stage_load("{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0]}, 'nodes': ["
                   "{'mesh': 'plane', 'rotation': [0, 30, 0]}, "
                   "{'mesh': 'plane', 'translation': [0, 0, 1], 'material': 'decal'}]}");
    assert_centre(scene, 0, 0.5, 0, sqrt(0.75));
    veneer_unload(scene);
    write_plugin(
        "finder",
        "vec3 shade(Surface s) { return vn_scene_position(vn_screen_uv(s.position)).zzz; }");
    scene = stage_load("{'camera': {'position': [0.2, 0.1, 5], 'target': [0, 0, 0]}, 'nodes': ["
                       "{'mesh': 'plane', 'translation': [0, 0, 0.25]}, {'mesh': 'plane', "
                       "'translation': [0, 0, 1], 'material': 'finder'}]}");
    float pixels[SIDE][SIDE][4];
    assert_ok(veneer_capture(scene, &(veneer_frame){SIDE, SIDE, .samples = 1, .linear = true},
                             pixels, &error),
              error);
    assert_near(pixels[SIDE / 2][SIDE / 2][0], 0.25, 1e-4);
    veneer_unload(scene);
}

#define COUNTER                                                                                    \
    "#pragma veneer buffer(count) size(4) fill(begin) step(add)\n"                                 \
    "#pragma veneer buffer(sum) size(SIDE, 2) step(gather)\n"                                      \
    "uniform float by = 1.0, tint = 0.0;\n"                                                        \
    "vec4 begin(vec2 uv) { return vec4(100, 0, 0, 0); }\n"                                         \
    "vec4 add(vec2 uv) { return texture(count, uv) + vec4(by, 0, 0, 0); }\n"                       \
    "vec4 gather(vec2 uv) { return texture(sum, uv) + vec4(vn_step_index()); }\n"                  \
    "vec3 shade(Surface s) { return vec3(texelFetch(count, ivec2(1), 0).r, texelFetch(sum, "       \
    "ivec2(1), 0).r, tint); }\n"

static veneer_scene *load_counter(const char *params) {
    return stage_load("{'materials': {'m': {'plugin': 'counter', 'params': {%s}}}, 'camera': "
                      "{'position': [0, 0, 2], 'target': [0, 0, 0]}, 'nodes': [{'mesh': 'plane', "
                      "'material': 'm'}]}",
                      params);
}

TEST(a_buffer_has_had_sixty_steps_a_second_in_whatever_order_frames_come) {
    write_plugin("counter", "const int SIDE = 8;\n" COUNTER);
    veneer_scene *scene = load_counter("");
    const double times[] = {0.5, 0, 1, 0.26, 7.0 / 60, -3};
    const int steps[] = {30, 0, 60, 15, 7, 0};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_centre(scene, times[i], 100 + steps[i], steps[i] * (steps[i] - 1) / 2.0, 0);
    assert_true(veneer_describe_scene(scene).animated);
    assert_false(veneer_capture(scene, &(veneer_frame){8, 8, .time = 1e4}, NULL, &error));
    assert_contains(error.message, "over the limit of 36000 in one frame");
    veneer_unload(scene);
}

TEST(only_a_parameter_that_a_buffer_reads_restarts_it) {
    write_plugin("counter", "#define SIDE 8\n" COUNTER);
    veneer_scene *scene = load_counter("");
    assert_centre(scene, 1, 160, 1770, 0);
    veneer_scene *reloaded = load_counter("'tint': 0.5");
    assert_ok(veneer_prepare(reloaded, &error), error);
    veneer_unload(scene);
    assert_centre(reloaded, 1, 160, 1770, 0.5);
    assert_in_range(veneer_describe_scene(reloaded).draw_calls, 1, 5);
    assert_ok(veneer_set_param(reloaded, "m", "by", (float[]){2}, 1, &error), error);
    assert_centre(reloaded, 1, 220, 1770, 0.5);
    veneer_unload(reloaded);
}

TEST(a_shadow_follows_a_vertex_step_that_reads_a_buffer) {
    write_plugin("creep",
                 "#pragma veneer buffer(way) size(1) step(go)\n"
                 "vec4 go(vec2 uv) { return texture(way, uv) + 1.0 / 64.0; }\n"
                 "void vertex(inout Vertex v) { v.position.x += texelFetch(way, ivec2(0), 0).r; }\n"
                 "vec3 shade(Surface s) { return vec3(1); }");
    const char *text =
        "{'shadows': true, 'camera': {'position': [0, 1, 8], 'target': [0, 0, 0]}, 'lights': "
        "[{'type': "
        "'directional', 'direction': [0.3, 0.3, -1]}], 'nodes': [{'mesh': 'plane', 'scale': 3}, "
        "{'mesh': 'cube', 'scale': 0.5, 'translation': [0, 0, 2], 'material': 'creep'}]}";
    veneer_scene *played = stage_load("%s", text);
    light_picture first = capture_light(played, 0), later = capture_light(played, 1);
    veneer_unload(played);
    veneer_scene *fresh = stage_load("%s", text);
    light_picture expected = capture_light(fresh, 1);
    assert_memory_equal(&later, &expected, sizeof later);
    assert_memory_not_equal(&first, &later, sizeof later);
    veneer_unload(fresh);
}

TEST(bloom_adds_its_share_of_the_light_above_the_threshold) {
    veneer_scene *scene = load_square(
        "[5, 5, 5]", "{'plugin': 'bloom', 'params': {'threshold': 1, 'strength': 0.5}}");
    light_picture picture = capture_light(scene, 0);
    double total = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        total += picture.at[i / SIDE][i % SIDE][0];
    assert_near(total / (SIDE * SIDE / 4.0), 5 + 0.5 * (5 - 1), 0.02);
    assert_true(picture.at[SIDE / 2][SIDE / 4 - 1][0] > 0.1f);
    veneer_unload(scene);
}

TEST(outline_draws_its_width_inside_a_silhouette) {
    veneer_scene *scene = load_square(
        "[1, 1, 1]", "{'plugin': 'outline', 'params': {'ink': [0, 0, 0.5], 'width': 3}}");
    light_picture picture = capture_light(scene, 0);
    for (int x = 0; x < SIDE / 2; x++)
        assert_near(picture.at[SIDE / 2][x][2],
                    x < SIDE / 4       ? 0
                    : x < SIDE / 4 + 3 ? 0.5
                                       : 1,
                    1e-6);
    veneer_unload(scene);
}

TEST(depth_of_field_keeps_the_focus_sharp_and_spreads_the_rest_by_the_thin_lens) {
    veneer_scene *sharp =
        load_square("[1, 1, 1]", "{'plugin': 'depth_of_field', 'params': {'blur': 0.1}}");
    /* At half the focal distance, the circle's radius is `blur` times the height: 3.2 pixels. */
    veneer_scene *near = load_square(
        "[1, 1, 1]", "{'plugin': 'depth_of_field', 'params': {'blur': 0.1, 'focus': 10}}");
    light_picture focused = capture_light(sharp, 0), blurred = capture_light(near, 0);
    for (int x = 0; x < SIDE / 2; x++) {
        assert_near(focused.at[SIDE / 2][x][0], x >= SIDE / 4, 1e-4);
        /* The share of a disc that lies beyond a straight edge. */
        double d = fmax(-1, fmin((SIDE / 4.0 - x - 0.5) / 3.2, 1));
        assert_near(blurred.at[SIDE / 2][x][0], (acos(d) - d * sqrt(1 - d * d)) / M_PI, 0.07);
    }
    veneer_unload(sharp);
    veneer_unload(near);
}

TEST(mistakes_are_named) {
    static const char *const cases[][2] = {
        {"buffer(b) size(9000) step(f)",
         "bad.glsl:2: buffer \"b\": size: expected from 1 to the limit of 4096"},
        {"buffer(b) size(8) step(g)", "defines no function `vec4 g(vec2 uv)`"},
        {"buffer(b) step(f)", "only an effect's buffers can follow the picture's"},
        {"buffer(b) size(8)", "it needs step() or fill()"},
        {"buffer(b) sise(8)", "did you mean \"size\"?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_plugin("bad", format("vec4 f(vec2 uv) { return vec4(0); }\n#pragma veneer %s\n"
                                   "vec3 shade(Surface s) { return vec3(0); }",
                                   cases[i][0]));
        assert_contains(run("veneer plugin show bad --plugins plugins").err, cases[i][1]);
    }
    assert_contains(run("veneer render cube --material bloom -o a.png").err,
                    "is an effect, not a material");
    assert_contains(run("veneer render cube --effect toon -o a.png").err, "\"toon\" is a material");
    write_plugin(
        "nan",
        "vec4 effect(vec2 uv) { return vn_picture(uv) / (vn_picture(uv).r * step(0.5, uv.x)); }");
    assert_contains(run("veneer plugin check plugins/nan.glsl --only finite").out,
                    "from `effect` at pixel");
}

TEST(the_examples_of_the_manual_draw) {
    run_ok("mkdir -p manual; cd manual; awk '/^```glsl /{f=$2; next} /^```/{f=\"\"} f{print > f}' "
           "'" SOURCE_DIR "/docs/effects.md'");
    const char *command = "plane --size 32 --plugins manual --material ripples --effect grade "
                          "--set grade.saturation=0";
    image still = render("%s", command), moved = render("%s --time 0.4", command);
    float rgba[4];
    image_get(&moved, 16, 16, rgba);
    assert_near(rgba[0], rgba[2], 1.0 / 255);
    assert_true(largest_difference(&still, &moved) > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects_run_in_order_on_linear_light_and_take_parameters),
        cmocka_unit_test(an_effect_that_changes_nothing_keeps_the_picture_and_its_background),
        cmocka_unit_test(an_effect_reads_depth_and_normals_and_may_be_a_library),
        cmocka_unit_test(a_decal_reads_the_normal_and_position_of_what_is_behind_it),
        cmocka_unit_test(a_buffer_has_had_sixty_steps_a_second_in_whatever_order_frames_come),
        cmocka_unit_test(only_a_parameter_that_a_buffer_reads_restarts_it),
        cmocka_unit_test(a_shadow_follows_a_vertex_step_that_reads_a_buffer),
        cmocka_unit_test(bloom_adds_its_share_of_the_light_above_the_threshold),
        cmocka_unit_test(outline_draws_its_width_inside_a_silhouette),
        cmocka_unit_test(
            depth_of_field_keeps_the_focus_sharp_and_spreads_the_rest_by_the_thin_lens),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(the_examples_of_the_manual_draw),
    };
    return RUN_STAGED_TESTS(tests);
}
