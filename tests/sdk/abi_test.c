/* What must never change within ABI 1.x. abi_1_0/ holds the header as it was frozen. */
#include "sdk/plugins.h"

#include <veneer/plugin.h>

#define AT(type, field, offset) assert_int_equal(offsetof(type, field), offset)

TEST(fields_keep_their_offsets) {
    if (sizeof(void *) != 8)
        skip();
    AT(veneer_plugin, abi_major, 0);
    AT(veneer_plugin, abi_minor, 2);
    AT(veneer_plugin, size, 4);
    AT(veneer_plugin, param_size, 8);
    AT(veneer_plugin, name, 16);
    AT(veneer_plugin, description, 24);
    AT(veneer_plugin, params, 32);
    AT(veneer_plugin, param_count, 40);
    AT(veneer_plugin, fragment, 48);
    AT(veneer_plugin, vertex, 56);
    AT(veneer_plugin, files, 64);
    AT(veneer_plugin, uniforms, 72);
    AT(veneer_plugin, double_sided, 80);
    AT(veneer_plugin, alpha_mode, 84);
    AT(veneer_plugin, alpha_cutoff, 88);
    AT(veneer_plugin, create, 96);
    AT(veneer_plugin, bind, 104);
    AT(veneer_plugin, destroy, 112);
    AT(veneer_plugin, passes, 120);
    AT(veneer_plugin, needs_minor, 136);
    AT(veneer_plugin, displacement_param, 144);

    AT(veneer_pass, cull, 24);
    AT(veneer_pass, reads, 48);
    AT(veneer_pass, repeat_param, 56);
    AT(veneer_texels, flags, 20);
    AT(veneer_texels, floats, 32);

    AT(veneer_param, name, 0);
    AT(veneer_param, description, 8);
    AT(veneer_param, type, 16);
    AT(veneer_param, role, 20);
    AT(veneer_param, content, 24);
    AT(veneer_param, flags, 28);
    AT(veneer_param, initial, 32);
    AT(veneer_param, minimum, 48);
    AT(veneer_param, maximum, 52);
    AT(veneer_param, choices, 56);
    AT(veneer_param, initial_text, 64);
    AT(veneer_param, define, 72);
    AT(veneer_param, sampler, 80);
    AT(veneer_param, initial_count, 96);

    AT(veneer_host, size, 0);
    AT(veneer_host, abi_minor, 4);
    AT(veneer_host, numbers, 8);
    AT(veneer_host, text, 16);
    AT(veneer_host, is_set, 24);
    AT(veneer_host, define, 32);
    AT(veneer_host, limit_displacement, 40);
    AT(veneer_host, refuse, 48);
    AT(veneer_host, set_uniform, 56);
    AT(veneer_host, view, 64);
    AT(veneer_host, time, 72);
    AT(veneer_host, item_count, 80);
    AT(veneer_host, set_texture, 88);

    AT(veneer_view, size, 0);
    AT(veneer_view, width, 4);
    AT(veneer_view, height, 8);
    AT(veneer_view, orthographic, 12);
    AT(veneer_view, position, 16);
    AT(veneer_view, view_from_world, 28);
    AT(veneer_view, clip_from_world, 92);

    AT(veneer_file, name, 0);
    AT(veneer_file, text, 8);
    assert_int_equal(sizeof(veneer_file), 16);
}

TEST(constants_keep_their_values) {
    /* Each `NAME = NUMBER` of the frozen header becomes an assertion about today's. */
    run_ok("(echo '#include <veneer/plugin.h>'; grep -oE 'VENEER_[A-Z0-9_]+ = [0-9]+' '" SOURCE_DIR
           "/tests/sdk/abi_1_0/veneer/plugin.h' | sed -E 's/(.*) = (.*)/_Static_assert(\\1 == \\2, "
           "\"\");/') > constants.c && gcc -fsyntax-only -I'" SOURCE_DIR
           "/host/include' constants.c");
    assert_contains(read_text("constants.c"), "VENEER_ROLE_UNLIT == 18");
}

/* Each member of the frozen veneer.h is asked for its offset under both headers. */
TEST(the_librarys_structs_keep_their_layout) {
    write_text("members.awk",
               "/^typedef struct .*\\{/ { type = $3; print \"SHOW(sizeof(\" type \"))\"; next }\n"
               "/^\\}/ { type = \"\" }\n"
               "type && /^    [a-z].*;/ && !/reserved|\\(\\*/ { sub(/[[;,].*/, \"\"); sub(/.*[ "
               "*]/, \"\")\n"
               "  print \"SHOW(offsetof(\" type \", \" $0 \"))\" }\n");
    write_text("layout.c",
               "#include <stdio.h>\n#include <veneer/veneer.h>\n"
               "#define SHOW(what) printf(#what \" %%zu\\n\", what);\n"
               "int main(void) {\n%s}\n",
               run_ok("awk -f members.awk '" SOURCE_DIR "/tests/sdk/abi_1_0/veneer/veneer.h'").out);
    const char *frozen = run_ok("gcc -I'" SOURCE_DIR "/tests/sdk/abi_1_0' layout.c && ./a.out").out;
    assert_contains(frozen, "offsetof(veneer_frame, light_rotation) 48\n");
    assert_string_equal(run_ok("gcc -I'" SOURCE_DIR "/host/include' layout.c && ./a.out").out,
                        frozen);
}

TEST(a_plugin_built_against_the_frozen_header_renders) {
    compile_plugin(
        "old/frozen",
        "#include <veneer/plugin.h>\n#include <string.h>\n"
        "static bool create(const veneer_host *host, veneer_material *m, void **state) {\n"
        "  if (!host->is_set(m, 1)) return host->refuse(m, 1, \"say a word\");\n"
        "  host->define(m, \"LETTERS\", (int32_t)strlen(host->text(m, 1)));\n"
        "  host->limit_displacement(m, 0);\n"
        "  return VENEER_HOST_HAS(host, time); }\n"
        "static void bind(const veneer_host *host, veneer_material *m, void *state) {\n"
        "  float green = host->numbers(m, 0)[0] * (float)host->time(m);\n"
        "  float blue = host->view(m)->position[2] / (float)host->view(m)->width;\n"
        "  host->set_uniform(m, 0, (float[]){green, blue}, 2); }\n"
        "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER,\n"
        "  .params = (const veneer_param[]){{.name = \"rate\", .initial = {0.25f}},\n"
        "    {.name = \"word\", .type = VENEER_TEXT}}, .param_count = 2,\n"
        "  .vertex = \"out float red; void vertex(inout Vertex v) { red = LETTERS / 4.0; }\",\n"
        "  .fragment = VENEER_FILE(\"a.frag\"), .files = (const veneer_file[]){{\"a.frag\",\n"
        "    \"in float red; uniform vec2 rest;\"\n"
        "    \"vec3 shade(Surface s) { return vec3(red, rest); }\"}, {0}},\n"
        "  .uniforms = (const char *const[]){\"rest\", NULL}, .create = create, .bind = bind};\n",
        "-I'" SOURCE_DIR "/tests/sdk/abi_1_0'");
    /* Linear (4 / 4, 0.25 * 2, 3 / 15). */
    write_plane_scene("plane.json", "frozen", "'word': 'four'");
    image picture = render("plane.json --plugins old --size 15x15 --time 2");
    assert_middle_pixel(&picture, 255, 188, 124);
    write_plane_scene("plane.json", "frozen", "");
    assert_contains(run("veneer render plane.json --plugins old -o x.png").err, "say a word");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_keep_their_offsets),
        cmocka_unit_test(the_librarys_structs_keep_their_layout),
        cmocka_unit_test(constants_keep_their_values),
        cmocka_unit_test(a_plugin_built_against_the_frozen_header_renders),
    };
    return RUN_TESTS(tests);
}
