/* From NAME.glsl to a descriptor. Nothing is compiled. */
#include "support/support.h"

#include "plugin/plugin.h"

#include <string.h>

#define SHADE "vec3 shade(Surface s) { return vec3(1); }\n"

static plugin *opened;
static veneer_error error;

static const veneer_plugin *read_glsl(const char *source) {
    plugin_close(opened);
    write_text("glow.glsl", "%s", source);
    opened = plugin_open("glow.glsl", &error);
    return opened ? &opened->descriptor : NULL;
}

static const veneer_plugin *read_ok(const char *source) {
    const veneer_plugin *descriptor = read_glsl(source);
    assert_ok(descriptor, error);
    return descriptor;
}

TEST(uniforms_are_parameters_with_hints_and_descriptions) {
    const veneer_plugin *glow =
        read_ok("\xef\xbb\xbf// A soft\r\n// glow\r\n"
                "uniform vec3 tint = vec3(1, 0.5, 0);  // color\r\n"
                "uniform float power = 3.0;            // range(0, 8) How tight\r\n"
                "                                      // the rim is\r\n"
                "// choices(flat, soft light) define(MODE): How it falls off\n"
                "uniform int mode = 1;\n"
                "uniform vec4 ink; /* colour of the lines */\n"
                "uniform float heat; // color temperature\n"
                "uniform Texture bumps; // role(normal_map), required\n"
                "uniform Texture mask; // data no_uvs default(0)\n"
                "uniform sampler3D cloud; // data clamp\n"
                "uniform float a, b = 2.0; // range(1, inf) sin(x) scales\n"
                "/* uniform float gone; */\n" SHADE);
    assert_string_equal(glow->description, "A soft glow");
    assert_int_equal(glow->param_count, 10);
    const veneer_param *p = glow->params;
    assert_true(p[0].type == VENEER_COLOR && p[0].initial[1] == 0.5f && !*p[0].description);
    assert_true(p[1].initial[0] == 3 && p[1].minimum == 0 && p[1].maximum == 8);
    assert_string_equal(p[1].description, "How tight the rim is");
    assert_true(p[2].type == VENEER_CHOICE && p[2].initial[0] == 1);
    assert_string_equal(p[2].choices[1], "soft light");
    assert_string_equal(p[2].define, "MODE");
    assert_string_equal(p[2].description, "How it falls off");
    assert_int_equal(p[3].type, VENEER_COLOR_ALPHA);
    assert_string_equal(p[3].description, "colour of the lines");
    assert_string_equal(p[4].description, "color temperature");
    assert_true(p[5].role == VENEER_ROLE_NORMAL_MAP && p[5].flags == VENEER_PARAM_REQUIRED &&
                p[5].content == VENEER_CONTENT_TANGENT_NORMALS);
    assert_true(p[6].content == VENEER_CONTENT_DATA && p[6].flags == VENEER_PARAM_NO_UVS &&
                p[6].initial[0] == 0 && p[6].initial[3] == 1);
    assert_true(p[7].sampler == VENEER_SAMPLER_3D && p[7].flags & VENEER_PARAM_CLAMP);
    assert_true(p[8].initial[0] == 1 && p[9].initial[0] == 2 && p[9].maximum == VENEER_UNBOUNDED);
    assert_string_equal(p[9].description, "sin(x) scales");
}

TEST(initialisers_are_worked_out_as_glsl_does) {
    const struct {
        const char *declaration;
        float last; /* of its components */
    } cases[] = {{"float x = -1.5e-1f", -0.15f},
                 {"float x = 1 + 2 * (3 - .5)", 6},
                 {"float x = 7 / 2", 3},
                 {"float x = 7 / 2.0", 3.5f},
                 {"float x = radians(180.0) / PI", 1},
                 {"highp float x = HALF", 0.5f},
                 {"bool x = true", 1},
                 {"uint x = 0x10u", 16},
                 {"vec3 x = vec3(0.25)", 0.25f},
                 {"vec4 x = vec4(vec2(1), 2, 3) / 6.0", 0.5f},
                 {"vec2 x = normalize(vec2(3, 4))", 0.8f},
                 {"vec2 x[] = vec2[](vec2(1), vec2(2, 9))", 9},
                 {"float[N] x = {1, 2, 4,}", 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const veneer_param *x =
            read_ok(format("#define PI 3.14159265 // nearly\n#define N 3\n"
                           "const float ONE = 1.0, HALF = ONE / 2.0;\nuniform %s;" SHADE,
                           cases[i].declaration))
                ->params;
        uint32_t count = plugin_type_components(x->type) * (x->count ? x->count : 1);
        assert_near((x->count ? x->initial_array : x->initial)[count - 1], cases[i].last, 1e-6);
    }
}

TEST(each_pass_gets_its_state_and_only_the_steps_that_it_uses) {
    const veneer_plugin *glow =
        read_ok("#pragma veneer double_sided alpha_cutoff(0.3) displacement(width) needs(1.1)\n"
                "#pragma veneer pass(body) vertex(none)\n"
                "#pragma veneer pass(rim) shade(inked) cull(front) blend(add) // glows\n"
                "#pragma veneer depth_test(always) depth_write(on) depth_offset(2, 1) repeat(4)\n"
                "#include <veneer/lighting.glsl>\n"
                "uniform float width;\nvarying float height;\n"
                "float blur(float x) { return fwidth(x); }\n"
                "void vertex(inout Vertex v) { height = width; }\n"
                "vec3 shade(Surface s) { return vec3(blur(1.0)); }\n"
                "vec3 inked(Surface s) { return shade(s) * height * vn_scene_depth(s); }\n");
    assert_true(glow->double_sided && glow->alpha_mode == VENEER_ALPHA_MASK &&
                glow->alpha_cutoff == 0.3f && glow->needs_minor == 1);
    assert_int_equal(glow->pass_count, 2);
    const veneer_pass *body = &glow->passes[0], *rim = &glow->passes[1];
    assert_true(!body->vertex && !body->reads && !body->blend && !strstr(body->fragment, "inked"));
    assert_true(rim->cull == VENEER_CULL_FRONT && rim->blend == VENEER_BLEND_ADD &&
                rim->depth_test == VENEER_DEPTH_ALWAYS && rim->depth_write == VENEER_WRITE_ON &&
                rim->depth_offset == 2 && rim->depth_offset_slope == 1 && rim->repeat == 4 &&
                rim->reads == VENEER_READS_DEPTH);
    assert_contains(rim->vertex, "out float height;");
    assert_true(!strstr(rim->vertex, "fwidth") && !strstr(rim->vertex, "lighting"));
    assert_contains(rim->fragment, "in float height;");
    assert_contains(rim->fragment, "vec3 shade(Surface s) { return vn_own_shade(s)");
}

TEST(errors_name_the_line_and_the_cause) {
    const char *cases[][2] = {
        {"uniform float a = 9.0; // range(0, 8)", "uniform \"a\": `initial` is 9, outside its own"},
        {"uniform float a; // rnage(0, 8)", "uniform \"a\": unknown hint \"rnage\"; did you mean"},
        {"uniform float a; // range(0)", "uniform \"a\": expected a hint such as range(0, 8)"},
        {"uniform float a; // range(0, 0,5)", "uniform \"a\": expected a hint such as range"},
        {"uniform float a; // role(roughnes)", "uniform \"a\": unknown role \"roughnes\"; did you"},
        {"uniform float a = 1.0", "uniform \"a\": expected ; after it"},
        {"uniform vec3 a = 1.0;", "uniform \"a\": the initialiser has 1 component; expected 3"},
        {"uniform float a = b;", "cannot work out a default from \"b\""},
        {"uniform dvec3 a;", "expected a parameter's type"},
        {"uniform float step;", "uniform \"step\": that name would hide GLSL's function step()"},
        {"#pragma veneer blend(additive)", "unknown blend \"additive\""},
        {"#pragma veneer doublesided", "unknown hint \"doublesided\"; did you mean"},
        {"#pragma veneer shade(ink)", "shade: the file defines no function \"ink\""},
        {"#pragma veneer repeat(shells)", "repeats by \"shells\", which is no parameter"},
        {"#pragma veneer tessellate(4) needs(1.7)", "needs plugin ABI version 1.7, but this"},
        {"void f() { if (true) {}", "this { is never closed"},
        {"void main() {}", "Veneer has its own main()"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_null(read_glsl(format("// Faulty\n\n%s\n" SHADE, cases[i][0])));
        assert_contains(error.message, format("glow.glsl:3: %s", cases[i][1]));
    }
    assert_null(read_glsl(""));
    assert_contains(error.message, "glow.glsl: does not define `vec3 shade(Surface s)`");
    assert_null(read_glsl("#define A A\nuniform float a = A;"));
    assert_contains(error.message, "defined by itself");
}

TEST(included_files_bring_their_parameters_and_keep_their_lines) {
    run_ok("mkdir -p lib");
    write_text("lib/wind.glsl", "#include \"../glow.glsl\"\nuniform float gust = 2.0;");
    const char *source = "#include \"lib/wind.glsl\"\n#include \"lib/wind.glsl\" // again\n";
    assert_string_equal(read_ok(format("%s" SHADE, source))->params[0].name, "gust");
    assert_null(read_glsl(format("%suniform dvec3 a;", source)));
    assert_contains(error.message, "glow.glsl:3: ");
    write_text("lib/wind.glsl", "\nuniform dvec3 a;");
    assert_null(read_glsl(source));
    assert_contains(error.message, "lib/wind.glsl:2: ");
}

TEST(every_cut_of_a_file_is_read_or_refused) {
    const char *source = read_text(SOURCE_DIR "/tools/sdk/template/glsl/NAME.glsl.in");
    for (int length = 0; source[length]; length++)
        if (!read_glsl(format("%.*s", length, source)))
            assert_contains(error.message, "glow.glsl:");
    plugin_close(opened);
    opened = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniforms_are_parameters_with_hints_and_descriptions),
        cmocka_unit_test(initialisers_are_worked_out_as_glsl_does),
        cmocka_unit_test(each_pass_gets_its_state_and_only_the_steps_that_it_uses),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
        cmocka_unit_test(included_files_bring_their_parameters_and_keep_their_lines),
        cmocka_unit_test(every_cut_of_a_file_is_read_or_refused),
    };
    return RUN_TESTS(tests);
}
