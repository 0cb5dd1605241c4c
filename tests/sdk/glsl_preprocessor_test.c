/* #if in a NAME.glsl, and matrices as its parameters. */
#include "support/support.h"

#include "base/memory.h"
#include "plugin/glsl/branches.h"
#include "plugin/plugin.h"

#define SHADE "vec3 shade(Surface s) { return vec3(1); }\n"

/* "yes", "no", or "yesno" if both branches are live. */
static const char *live_branches(const char *before, const char *condition) {
    arena pool = {0};
    const char *live = glsl_without_dead_branches(
        &pool, format("%s\n#if %s\nyes\n#else\nno\n#endif\n", before, condition),
        (const char *[]){"MODE", NULL});
    const char *result =
        format("%s%s", strstr(live, "\nyes\n") ? "yes" : "", strstr(live, "\nno\n") ? "no" : "");
    arena_free(&pool);
    return result;
}

TEST(conditions_follow_the_rules_of_the_glsl_preprocessor) {
    static const char *const cases[][3] = {
        {"", "0", "no"},
        {"", "1 + 2 * 3 == 7 && (1 << 4) == 0x10 && 010 == 8 && -7 / 2 == -3", "yes"},
        {"", "2 <= 2 && 2 >= 2 && !(2 < 2) && (6 & 3 | 8 ^ 1) == 11 && ~0 == -1", "yes"},
        {"", "10 - 3 - 2 != 5 || 7 % 4 != 3", "no"},
        {"", "defined(A) || defined B || C", "no"},
        {"#define A 1 + 2", "A * 2 == 5", "yes"},
        {"#define A B\n#define B 3 // three", "A == /* same */ 3", "yes"},
        {"#define A\n#undef A", "defined A", "no"},
        {"#if 0\n#define A\n#if 1\n#define B\n#endif\n#endif", "defined A || defined B", "no"},
        {"#if 0\n#elif 1\n#define A 1\n#elif 1\n#define A 2\n#endif", "A == 1", "yes"},
        {"#define A \\\n 4", "A == 4", "yes"},
        {"", "__VERSION__ >= 300 && !defined(GL_ES) && VN_ABI_MINOR >= 1", "yes"},
        /* These are settled only when a program is compiled. */
        {"", "defined(VN_SHADOWS)", "yesno"},
        {"", "defined(GL_ARB_gpu_shader_int64)", "yesno"},
        {"", "MODE == 2", "yesno"},
        {"", "MODE == 2 && defined(A)", "no"},
        {"", "MODE || 1", "yes"},
        {"#if MODE\n#define A\n#endif", "defined A", "yesno"},
        {"#if MODE\n#define A", "defined A", "yes"},
        {"#if MODE\n#else\n#define A\n#endif", "defined A", "yesno"},
        /* The driver complains of these. */
        {"", "1 / 0", "yesno"},
        {"", "1.5", "yesno"},
        {"", "(1", "yesno"},
        {"#define A A", "A", "yesno"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (strcmp(live_branches(cases[i][0], cases[i][1]), cases[i][2]) != 0)
            stop_test("#if %s gives %s", cases[i][1], live_branches(cases[i][0], cases[i][1]));
}

static void write_plugin_file(const char *name, const char *source) {
    run_ok("mkdir -p plugins/lib");
    write_text(format("plugins/%s", name), "%s", source);
}

/* The linear colour that a material draws, which must be from 0 to 1. */
static void assert_draws(const char *source, const char *options, float red, float green,
                         float blue) {
    write_plugin_file("it.glsl", source);
    run_ok("veneer render sphere --plugins plugins --material it --size 8x8 --no-shadows "
           "-o it.exr %s",
           options);
    image picture = load_picture("it.exr");
    float rgba[4];
    image_get(&picture, 4, 4, rgba);
    const float expected[] = {red, green, blue};
    for (int i = 0; i < 3; i++)
        assert_near(rgba[i], expected[i], 0.002);
}

TEST(dead_branches_count_for_nothing) {
    assert_draws(
        "#ifdef FANCY\nuniform float gain = 2.0;\n#else\nuniform float gain = 0.5;\n#endif\n"
        "#if 0\n#pragma veneer cull(front) nonsense\nuniform dmat4 m; {\n"
        "#include \"nothing/here.glsl\"\nvoid vertex(inout Vertex v) {}\n#endif\n"
        "vec3 shade(Surface s) { return vec3(gain); }\n",
        "", 0.5f, 0.5f, 0.5f);
}

TEST(a_library_with_guards_options_and_type_macros_can_be_included) {
    write_plugin_file("lib/types.glsl", "#ifndef REAL\n#define REAL highp float\n#endif\n"
                                        "#ifndef SCALE\n#define SCALE 0.25\n#endif\n");
    write_plugin_file("lib/gain.glsl",
                      "#include \"types.glsl\"\n#ifndef FNC_GAIN\n#define FNC_GAIN\n"
                      "uniform REAL amount = SCALE;\nfloat gain() { return amount; }\n#endif\n");
    assert_draws("#define SCALE 0.75\n#ifdef NEVER\n#include \"lib/gain.glsl\"\n#endif\n"
                 "#include \"lib/gain.glsl\"\n#include \"lib/../lib/gain.glsl\"\n"
                 "vec3 shade(Surface s) { return vec3(gain()); }\n",
                 "", 0.75f, 0.75f, 0.75f);
}

TEST(branches_that_follow_a_parameter_stay_even_above_its_hint) {
    write_plugin_file("lib/half.glsl", "float half_of(float x) { return x / 2; }\n");
    const char *source = "#if MODE == 1\n#include \"lib/half.glsl\"\nuniform float extra = 0.5;\n"
                         "float red() { return half_of(extra); }\n#else\n"
                         "float red() { return 1.0; }\n#endif\n#include \"lib/half.glsl\"\n"
                         "uniform int mode; // define(MODE)\n"
                         "vec3 shade(Surface s) { return vec3(red(), half_of(1), 0); }\n";
    assert_draws(source, "", 1, 0.5f, 0);
    assert_draws(source, "--set mode=1", 0.25f, 0.5f, 0);
}

TEST(a_matrix_is_a_parameter_given_by_columns) {
    const char *source =
        "uniform mat3 m = mat3(0.5) * mat3(mat2(0, 1, 1, 0));\n"
        "uniform mat2 same[2];\n"
        "vec3 shade(Surface s) { return m * vec3(same[1] * vec2(1, 0.5), 0.25); }\n";
    assert_draws(source, "", 0.25f, 0.5f, 0.125f);
    /* The columns weighted by 1, 0.5 and 0.25. */
    assert_draws(source, "--set m=0.1,0.2,0.3,0.4,0,0,0,0,0.8", 0.3f, 0.2f, 0.5f);
    assert_draws(source, "--set 'm=[[0.1,0.2,0.3],[0.4,0,0],[0,0,0.8]]'", 0.3f, 0.2f, 0.5f);
    assert_contains(
        run("veneer render sphere --plugins plugins --material it --set m=1,2,3 -o a.png").err,
        "expected a mat3: 3 columns of 3 numbers");
    const char *shown = run_ok("veneer plugin show it --plugins plugins").out;
    assert_contains(shown, "mat3, default [[0, 0.5, 0], [0.5, 0, 0], [0, 0, 0.5]]");
    assert_contains(shown, "mat2[2]");
    run_ok("veneer plugin check plugins/it.glsl");
}

TEST(a_huge_array_is_refused_before_the_driver_sees_it) {
    static const char *const sources[] = {
        "float k[10000000];",
        "#define N 1000\nfloat f() { vec4[N * N] k; return 0.0; }",
        "float f() { const int a = 1, n = 2000; float j, k[n][n]; return 0.0; }",
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        write_text("big.glsl", "\n%s\n" SHADE, sources[i]);
        veneer_error error;
        assert_null(plugin_open("big.glsl", &error));
        assert_contains(error.message, i == 1 ? "big.glsl:3: " : "big.glsl:2: ");
        assert_contains(error.message, "items, over the limit of");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conditions_follow_the_rules_of_the_glsl_preprocessor),
        cmocka_unit_test(dead_branches_count_for_nothing),
        cmocka_unit_test(a_library_with_guards_options_and_type_macros_can_be_included),
        cmocka_unit_test(branches_that_follow_a_parameter_stay_even_above_its_hint),
        cmocka_unit_test(a_matrix_is_a_parameter_given_by_columns),
        cmocka_unit_test(a_huge_array_is_refused_before_the_driver_sees_it),
    };
    return RUN_TESTS(tests);
}
