/* `veneer plugin check`, and how `list`, `show` and `render` meet faulty plugins. */
#include "sdk/plugins.h"

#include "base/memory.h"

#include <cjson/cJSON.h>
#include <glob.h>
#include <string.h>

#define CRASH "*(volatile int *)0 = 1;"
#define BIND "static void bind(const veneer_host *host, veneer_material *m, void *state)"
#define CREATE "static bool create(const veneer_host *host, veneer_material *m, void **state)"
#define PARAMS(count, list) ".param_count = " #count ", .params = (const veneer_param[]){" list "},"
#define GAIN PARAMS(1, "{.name = \"gain\", .initial = {1}, .maximum = 2}")
#define MODE                                                                                       \
    "{.name = \"mode\", .type = VENEER_CHOICE, .define = \"MODE\","                                \
    " .choices = (const char *const[]){\"plain\", \"fancy\", NULL}}"
#define BUMPS                                                                                      \
    PARAMS(1, "{.name = \"bumps\", .type = VENEER_TEXTURE,"                                        \
              " .content = VENEER_CONTENT_TANGENT_NORMALS}")
#define FRAGMENT(glsl) ".fragment = \"" glsl "\","
#define SHADE(value) "vec3 shade(Surface s) { return " value "; }"
#define LIT "max(dot(s.normal, vn_light(s.position, 0).direction), 0.0)"
/* A surface step that makes its own bitangent, with this sign. */
#define BUMPED(sign)                                                                               \
    "void surface(inout Surface s) { vec3 t = s.world_from_tangent[0], n = "                       \
    "s.world_from_tangent[2];"                                                                     \
    " s.normal = mat3(t, " sign " * cross(n, t), n) * vn_sample_normal(bumps, s).xyz; }"

static outcome check(const char *before, const char *members, const char *options) {
    make_plugin("checked/tried", before, members);
    return run("veneer plugin check checked/tried.so %s", options);
}

static void assert_fault(outcome result, const char *check_name, const char *words) {
    assert_contains(format("%s%s", result.out, result.err), format("FAULT  %s: ", check_name));
    assert_contains(result.out, words);
    assert_int_equal(result.status, 1);
}

static void make_unloadable_plugins(void) {
    compile_plugin("broken/future",
                   "#include <veneer/plugin.h>\nVENEER_EXPORT const veneer_plugin "
                   "veneer_plugin_entry = {.abi_major = VENEER_ABI_MAJOR + 1};",
                   "");
    compile_plugin("broken/nameless", "int unrelated;", "");
    make_plugin("broken/crasher", "__attribute__((constructor)) void f(void) {" CRASH "}",
                PLAIN_FRAGMENT);
    make_plugin(
        "broken/sleeper",
        "#include <unistd.h>\n__attribute__((constructor)) void f(void) {for (;;) pause();}",
        PLAIN_FRAGMENT);
}

static const char *const unloadable[][2] = {
    {"future", "future.so: built for plugin ABI version 2.0"},
    {"nameless", "nameless.so: has no entry symbol"},
    {"crasher", "crasher.so: crashed (Segmentation fault) while loading, in a constructor"},
    {"sleeper", "sleeper.so: did not finish in 5 s while loading, in a constructor"},
};

TEST(every_shipped_plugin_passes) {
    glob_t found;
    assert_int_equal(glob(BUILD_DIR "/lib/veneer/plugins/*.*", 0, NULL, &found), 0);
    assert_in_range(found.gl_pathc, 13, SIZE_MAX);
    for (size_t i = 0; i < found.gl_pathc; i++)
        assert_contains(run_ok("veneer plugin check '%s'", found.gl_pathv[i]).out, ": passed\n");
    globfree(&found);
}

TEST(plugins_that_cannot_load_are_named_with_the_cause) {
    make_unloadable_plugins();
    for (size_t i = 0; i < COUNT_OF(unloadable); i++)
        assert_fault(run("veneer plugin check broken/%s.so", unloadable[i][0]), "descriptor",
                     unloadable[i][1]);
}

TEST(list_and_render_survive_plugins_that_cannot_load) {
    make_unloadable_plugins();
    make_plugin("broken/sound", "", PLAIN_FRAGMENT);
    outcome listed = run_ok("veneer plugin list --plugins broken");
    assert_contains(listed.out, "(broken/sound.so)\n");
    assert_contains(listed.out, "\nnormal_tangent ");
    for (size_t i = 0; i < COUNT_OF(unloadable); i++) {
        assert_contains(listed.err, unloadable[i][1]);
        assert_null(strstr(listed.out, unloadable[i][0]));
    }
    write_plane_scene("sound.json", "sound", "");
    image picture = render("sound.json --plugins broken --size 8x8");
    assert_middle_pixel(&picture, 0, 255, 0);

    write_plane_scene("needy.json", "crasher", "");
    outcome needy = run("veneer render needy.json --plugins broken -o needy.png");
    assert_int_equal(needy.status, 2);
    assert_contains(needy.err, unloadable[2][1]);
    assert_false(exists("needy.png"));
}

TEST(a_crash_in_bind_is_caught) {
    assert_fault(check(BIND "{" CRASH "}", PLAIN_FRAGMENT ".bind = bind", ""), "descriptor",
                 "crashed (Segmentation fault) in `bind`");
    outcome late =
        check("#include <signal.h>\n" BIND "{ if (host->numbers(m, 0)[0] == 2) raise(SIGILL); }",
              PLAIN_FRAGMENT GAIN ".bind = bind", "");
    assert_fault(late, "lifecycle",
                 "crashed (Illegal instruction) in `bind`, with the defaults, gain 2");
}

TEST(leaks_are_caught) {
    outcome result =
        check("#include <stdlib.h>\n#include <unistd.h>\n static void *kept[999]; int n;" CREATE
              "{ kept[n++] = malloc(4000); return dup(0) > 0; }",
              PLAIN_FRAGMENT ".create = create", "--only lifecycle");
    assert_fault(result, "lifecycle", "bytes leak from each `create`");
    assert_contains(result.out, "a file stays open");
}

TEST(a_bad_shader_is_caught_with_its_line) {
    outcome result = check("",
                           ".fragment = VENEER_FILE(\"bad.frag\"), .files = (const veneer_file[]){"
                           "{\"bad.frag\", \"\\n\\n" SHADE("missing") "\"}, {0}}",
                           "");
    assert_fault(result, "shaders", "bad.frag:3");
    assert_contains(result.out, "finite: not run");
    assert_null(strstr(strstr(result.out, "FAULT") + 1, "FAULT"));
}

TEST(a_shader_that_breaks_in_one_combination_is_caught) {
    outcome result =
        check("",
              PARAMS(2, MODE ", {.name = \"wet\", .type = VENEER_BOOL, .define = \"WET\"}")
                  FRAGMENT("#if MODE == 1 && WET\\nslip up;\\n#endif\\n" SHADE("vec3(1)")),
              "--only shaders");
    assert_fault(result, "shaders", "mode \"fancy\", wet true: ");
}

TEST(parameters_and_uniforms_must_agree) {
    outcome misspelt =
        check("", GAIN FRAGMENT("uniform float gian; /* gain */" SHADE("vec3(gian)")),
              "--only parameters");
    assert_fault(misspelt, "parameters", "the parameter \"gain\" has no effect");
    assert_contains(misspelt.out, "nothing sets `uniform float gian`");
    assert_contains(misspelt.out, "did you mean \"gain\"?");

    outcome listed =
        check("",
              FRAGMENT("uniform float a, b = 1.0;" SHADE(
                  "vec3(a * b)")) ".uniforms = (const char *const[]){\"a\", \"c\", NULL}",
              "--only parameters");
    assert_fault(listed, "parameters", "lists \"a\", but no callback sets it");
    assert_contains(listed.out, "lists \"c\", but no shader uses");
    assert_null(strstr(listed.out, "float b"));

    assert_fault(check("", GAIN FRAGMENT("uniform vec3 gain;" SHADE("gain")), "--only shaders"),
                 "shaders", "gain");
}

TEST(nan_is_caught_with_where_it_shows) {
    const char *cases[][2] = {
        {FRAGMENT(SHADE("vec3(sqrt(-1.0 - s.uv.x * s.uv.x))")), "NaN or infinity on a sphere"},
        {FRAGMENT(SHADE("abs(normalize(vec3(dFdx(s.uv), 0)))")), "a mesh whose UVs are all equal"},
        {FRAGMENT(SHADE("abs(normalize(s.view + vn_scene_light(s.position, 0).direction))")),
         "lit from straight behind"},
        {GAIN FRAGMENT("uniform float gain;" SHADE("s.albedo / gain")), "gain 0: NaN"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_fault(check("", cases[i][0], "--only finite"), "finite", cases[i][1]);
}

TEST(nan_is_traced_to_its_step_and_field) {
    const char *members = FRAGMENT(
        "void surface(inout Surface s) { s.metallic = sqrt(-1.0 - s.uv.x * s.uv.x); }" SHADE(
            "vec3(s.metallic)"));
    assert_fault(check("", members, "--only finite"), "finite",
                 "the first is in `metallic`, after the surface step");
}

TEST(reflecting_more_light_than_arrives_is_a_warning) {
#define DIFFUSE(gain)                                                                              \
    "vec3 shade(Surface s) { vec3 sum = vec3(3) + vn_ambient(s.normal);"                           \
    " for (int i = 0; i < vn_light_count(s.position); i++) { Light l = vn_light(s.position, i);"   \
    " sum += " gain " * l.color * max(dot(s.normal, l.direction), 0.0); } return sum; }"
    outcome result = check("", FRAGMENT(DIFFUSE("1.0")), "--only energy");
    assert_contains(result.out, "ok     energy");
    result = check("", FRAGMENT(DIFFUSE("1.5")), "");
    assert_contains(result.out, "warn   energy: with the defaults: it reflects more light than it "
                                "receives, 150% of the direct light");
    assert_contains(result.out, "passed");
    assert_int_equal(result.status, 0);
    result = check("", FRAGMENT(SHADE("2.0 * vn_ambient(s.normal)")), "--only energy");
    assert_contains(result.out, "200% of the ambient light");
}

TEST(every_pass_array_and_sampler_is_checked) {
    const char *cases[][3] = {
        {"#pragma veneer pass(a)\n#pragma veneer pass(b) shade(f)\nvec3 f(Surface s) { return "
         "oops; }",
         "shaders", "tried.glsl:3"},
        {"#pragma veneer pass(a) shade(f)\n#pragma veneer pass(b) blend(add)\n"
         "vec3 f(Surface s) { return vec3(sqrt(-1.0 - s.uv.x * s.uv.x)); }",
         "finite", "NaN"},
        {"uniform float w[2] = {1, 1};\nvoid surface(inout Surface s) { s.albedo /= w[1]; }",
         "finite", "w with one item of 1: NaN"},
        {"uniform samplerCube sky;", "parameters", "\"sky\" has no effect"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("tried.glsl", "%s\n" SHADE("s.albedo"), cases[i][0]);
        assert_fault(run("veneer plugin check tried.glsl --only %s", cases[i][1]), cases[i][1],
                     cases[i][2]);
    }
}

TEST(an_ignored_handedness_sign_is_caught) {
    outcome result = check("", BUMPS FRAGMENT(BUMPED("1.0") SHADE("s.albedo")), "--keep kept");
    assert_fault(result, "mirrored_uvs", "the bitangent must follow the handedness sign");
    assert_contains(result.out, "tried.so: failed\n");
    run_ok("veneer check kept/mirrored_uvs-2.json --plugins checked");
}

TEST(an_ignored_negative_scale_is_caught) {
    const char *members = BUMPS FRAGMENT(BUMPED("(s.mirrored_uv ? -1.0 : 1.0)") SHADE("s.albedo"));
    assert_int_equal(check("", members, "--only mirrored_uvs").status, 0);
    assert_fault(check("", members, "--only mirrored_nodes"), "mirrored_nodes", "a mirrored node");
}

TEST(sound_plugins_that_depend_on_uvs_or_the_world_pass) {
    const char *sound[] = {
        BUMPS FRAGMENT(BUMPED("s.handedness") SHADE("vec3(s.uv, 0) * " LIT)),
        BUMPS FRAGMENT(BUMPED("s.handedness") SHADE("s.normal * 0.5 + 0.5")),
        FRAGMENT(SHADE("vec3(mod(floor(s.uv.x * 4.0) + floor(s.uv.y * 4.0), 2.0))")),
        FRAGMENT(SHADE("vec3(s.uv.x, s.position.x * 0.5 + 0.5, 0)")),
    };
    for (size_t i = 0; i < COUNT_OF(sound); i++) {
        make_plugin("checked/sound", "", sound[i]);
        run_ok("for only in mirrored_uvs mirrored_nodes; do "
               "veneer plugin check checked/sound.so --only $only || exit; done");
    }
}

TEST(values_that_create_refuses_are_left_out) {
    const char *fussy =
        CREATE "{ return host->numbers(m, 0)[0] > 0 || host->refuse(m, 0, \"0\"); }";
    outcome result = check(
        fussy, GAIN FRAGMENT("uniform float gain;" SHADE("s.albedo / gain")) ".create = create",
        "--only finite");
    assert_contains(result.out, "ok     finite");
    assert_fault(check(CREATE "{ return false; }", PLAIN_FRAGMENT ".create = create", ""),
                 "lifecycle", "`create` refuses");
}

TEST(checking_leaves_no_files_and_tells_bad_usage_from_faults) {
    make_plugin("checked/plain", "", PLAIN_FRAGMENT);
    run_ok("mkdir temporary && TMPDIR=$PWD/temporary veneer plugin check checked/plain.so && "
           "rmdir temporary");
    outcome missing = run("veneer plugin check absent.so");
    assert_int_equal(missing.status, 2);
    assert_contains(missing.err, "absent.so: no such file");
    outcome no_gl = run("veneer plugin check checked/plain.so --gpu nonesuch");
    assert_in_range(no_gl.status, 2, 3);
    assert_contains(no_gl.err, "nonesuch");
    assert_null(strstr(no_gl.out, "FAULT"));
}

TEST(show_and_list_give_the_table_and_keep_names_as_text) {
    make_plugin("shown/odd", "",
                PLAIN_FRAGMENT ".description = \"\\\"hi\\\"\\033[2J\"," PARAMS(
                    2, MODE ", {.name = \"size\", .type = VENEER_VEC2, .initial = {1, 2.5f},"
                            " .minimum = 1, .maximum = VENEER_UNBOUNDED}"));
    const char *page = run_ok("veneer plugin show ODD --plugins shown").out;
    assert_contains(page, "odd: \"hi\"\\x1b[2J\n");
    assert_contains(page, "mode  choice of plain | fancy, default \"plain\"\n");
    assert_contains(page, "size  vec2 from 1, default [1, 2.5]\n");

    cJSON *all = cJSON_Parse(run_ok("veneer plugin list --json --plugins shown").out);
    const cJSON *odd = all ? all->child : NULL;
    while (odd && strcmp(cJSON_GetStringValue(cJSON_GetObjectItem(odd, "name")), "odd") != 0)
        odd = odd->next;
    assert_non_null(odd);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(odd, "description")),
                        "\"hi\"\033[2J");
    const cJSON *size = cJSON_GetArrayItem(cJSON_GetObjectItem(odd, "params"), 1);
    assert_near(cJSON_GetNumberValue(cJSON_GetObjectItem(size, "minimum")), 1, 0);
    assert_null(cJSON_GetObjectItem(size, "maximum"));
    cJSON_Delete(all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_plugin_passes),
        cmocka_unit_test(plugins_that_cannot_load_are_named_with_the_cause),
        cmocka_unit_test(list_and_render_survive_plugins_that_cannot_load),
        cmocka_unit_test(a_crash_in_bind_is_caught),
        cmocka_unit_test(leaks_are_caught),
        cmocka_unit_test(a_bad_shader_is_caught_with_its_line),
        cmocka_unit_test(a_shader_that_breaks_in_one_combination_is_caught),
        cmocka_unit_test(parameters_and_uniforms_must_agree),
        cmocka_unit_test(nan_is_caught_with_where_it_shows),
        cmocka_unit_test(nan_is_traced_to_its_step_and_field),
        cmocka_unit_test(reflecting_more_light_than_arrives_is_a_warning),
        cmocka_unit_test(every_pass_array_and_sampler_is_checked),
        cmocka_unit_test(an_ignored_handedness_sign_is_caught),
        cmocka_unit_test(an_ignored_negative_scale_is_caught),
        cmocka_unit_test(sound_plugins_that_depend_on_uvs_or_the_world_pass),
        cmocka_unit_test(values_that_create_refuses_are_left_out),
        cmocka_unit_test(checking_leaves_no_files_and_tells_bad_usage_from_faults),
        cmocka_unit_test(show_and_list_give_the_table_and_keep_names_as_text),
    };
    return RUN_TESTS(tests);
}
