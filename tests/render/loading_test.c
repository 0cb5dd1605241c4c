/* From scene values to materials: what is taken from where, and what is refused. */
#include "stage.h"

#include "base/memory.h"

#include <string.h>

#define UNLIT FACING_CAMERA ", 'lights': [], 'ambient': 1"

/* Bad input gives status 2, the message, and no file. */
static void check_refused(const char *options, const char *message) {
    outcome result = run("veneer render bad.json -o never.png --size 8x8 %s", options);
    assert_contains(result.err, message);
    assert_int_equal(result.status, 2);
    assert_false(exists("never.png"));
}

TEST(wrong_values_are_refused_with_their_place) {
    const char *cases[][2] = {
        {"'shinyness': 3",
         "shinyness: unknown parameter of plugin \"normal_object\"; did you mean \"shininess\"?"},
        {"'shininess': -1", "shininess: expected at least 0, found -1"},
        {"'specular_tint': 2", "specular_tint: expected 0 to 1, found 2"},
        {"'shininess': '40'", "shininess: expected a number, found the text \"40\""},
        {"'color': [1, 0]", "color: expected a colour"},
        {"'color': 'red'", "color: expected a colour"},
        {"'diffuse': [1, 0, 0]", "diffuse: expected a texture"},
        {"'specular_model': 'blin'",
         "specular_model: unknown choice \"blin\"; did you mean \"blinn\"?"},
        {"'axes': 'xyz'", "axes: expected r, g and b once each"},
        {"'normal': 'gone.png'", "normal: gone.png: cannot open"},
        {"'normal': {'file': 'n.png', 'green': 'directx'}",
         "normal: \"green\" is only for tangent-space"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_json("bad.json",
                   "{'nodes': [{'mesh': 'cube', 'material': {'plugin': 'normal_object', 'params': "
                   "{\n  %s}}}]}",
                   cases[i][0]);
        check_refused("", format("bad.json:2:3: nodes[0].material.params.%s", cases[i][1]));
    }
}

TEST(unknown_names_are_refused_with_the_nearest) {
    write_json("bad.json", "{'nodes': [{'mesh': 'cube', 'material': 'difuse'}]}");
    check_refused("", "nodes[0].material: ");
    check_refused("", "did you mean \"diffuse\"?");
    write_json("bad.json", "{'materials': {'brick': {'plugin': 'diffuse'}}, 'nodes': [{'mesh': "
                           "'cube', 'material': 'brik'}]}");
    check_refused("", "unknown material \"brik\"; did you mean \"brick\"?");
    write_json("bad.json", "{'nodes': [{'mesh': 'spere'}]}");
    check_refused(
        "",
        "nodes[0].mesh: \"spere\" is neither a shape nor a model file; did you mean \"sphere\"?");
    write_json("bad.json", "{'nodes': [{'mesh': 'cube'}, {'name': 'side', 'camera': {}}]}");
    check_refused("--material tooon", "did you mean \"toon\"?");
    check_refused("--camera sid", "bad.json: no camera \"sid\"; did you mean \"side\"?");
    write_json("bad.json",
               "{'nodes': [{'scale': 1e15, 'children': [{'mesh': 'cube', 'scale': 1e15}]}]}");
    check_refused("", "nodes[0].children[0]: the mesh reaches over the limit");
}

TEST(a_texture_on_a_mesh_with_no_uvs_is_refused) {
    write_text("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_plain_map("red.png", IMAGE_U8, (float[]){1, 0, 0, 1});
    write_json("bad.json", "{'nodes': [{'mesh': 'bare.obj', 'material': {'plugin': 'diffuse', "
                           "'params': {'diffuse': 'red.png'}}}]}");
    check_refused("", "nodes[0]: bare.obj: the mesh has no UVs (texture coordinates), which the "
                      "texture \"diffuse\"");
}

TEST(only_a_check_minds_a_material_that_nothing_uses) {
    write_json("spare.json",
               "{'materials': {'a': {'plugin': 'absent'}, 'b': {'plugin': 'diffuse', 'params':"
               " {'diffuse': 'gone.png'}}}, 'nodes': [{'mesh': 'cube', 'material': 'diffuse'}]}");
    render("spare.json --size 8x8");
    outcome checked = run("veneer check spare.json 2>&1");
    assert_int_not_equal(checked.status, 0);
    assert_contains(checked.out, "materials.a.plugin: ");
    assert_contains(checked.out, "materials.b.params.diffuse: gone.png");
}

static void write_two_part_model(void) {
    write_plain_map("cyan.png", IMAGE_U8, (float[]){0, 1, 1, 1});
    write_text("parts.mtl", "newmtl left\nKd 1 1 1\nmap_Kd cyan.png\nnewmtl right\nKd 1 0 1\n");
    write_text(
        "parts.obj",
        "mtllib parts.mtl\nv -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv -1 1 0\nv 0 1 0\nv 1 1 0\nvt 0 0\n"
        "usemtl left\nf 1/1 2/1 5/1 4/1\nusemtl right\nf 2/1 3/1 6/1 5/1\n");
}

static void check_halves(const char *node, const char *options, vec left, vec right) {
    write_json("halves.json",
               "{" UNLIT ", 'materials': {'dim': {'plugin': 'diffuse', 'params': {'color': 0.25}}},"
               " 'nodes': [{'mesh': 'parts.obj', %s}]}",
               node);
    image picture = render("halves.json --size 8x8 --channel albedo %s", options);
    check_pixel(&picture, 1, 4, left, 1);
    check_pixel(&picture, 6, 4, right, 1);
}

TEST(unset_parameters_take_the_models_values_by_role) {
    write_two_part_model();
    const vec cyan = {0, 1, 1}, magenta = {1, 0, 1}, grey = {0.25, 0.25, 0.25};
    check_halves("", "", cyan, magenta);
    check_halves("'material': 'normal_tangent'", "", cyan, magenta);
    check_halves("'material': 'dim'", "", times(cyan, grey), grey);
    check_halves("'parts': {'right': 'dim'}", "", cyan, grey);
    check_halves("", "--material dim", times(cyan, grey), grey);
    check_halves("'parts': {'right': 'dim'}", "--material toon", cyan, grey);
    write_json("bad.json", "{'nodes': [{'mesh': 'parts.obj', 'parts': {'rigth': 'diffuse'}}]}");
    check_refused(
        "", "parts.rigth: \"parts.obj\" has no material of this name; did you mean \"right\"?");
}

TEST(a_file_is_read_once_however_it_is_named_and_used) {
    write_plain_map("once.png", IMAGE_U8, (float[]){0.5f, 0.5f, 1, 1});
    run_ok("cp '%s' once.glb && mkdir -p sub", shared_data("bakes/cube/cube.glb"));
    write_json("twice.json",
               "{'nodes': [{'mesh': 'once.glb', 'material': {'plugin': 'normal_tangent', 'params': "
               "{'diffuse': 'once.png', 'normal': './once.png'}}},"
               " {'mesh': 'sub/../once.glb', 'material': {'plugin': 'diffuse', 'params': "
               "{'diffuse': 'sub/../once.png'}}}]}");
    /* LeakSanitizer cannot run under a tracer. */
    outcome traced = run_ok("ASAN_OPTIONS=detect_leaks=0 strace -f -e trace=openat -o opened.txt "
                            "veneer check twice.json >/dev/null"
                            " && grep -c once.png opened.txt && grep -c once.glb opened.txt");
    /* A picture's header is read ahead of it, to learn how much memory it will take. */
    assert_string_equal(traced.out, "2\n1\n");
}

static void build_with_shader(const char *glsl, const char *more) {
    build_plugin(
        "trial",
        format(
            "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER, .name "
            "= `trial`,"
            " .fragment = VENEER_FILE(`a.frag`), .files = (const veneer_file[]){{`a.frag`, `%s`},"
            " {`lib/b.glsl`, `#include \\`c.glsl\\`\\nfloat two() { return 2 * one(); }`},"
            " {`lib/c.glsl`, `#include \\`b.glsl\\`\\nfloat one() { return 0.25; }`}, {0}}, %s};",
            glsl, more));
    write_json("bad.json", "{" UNLIT ", 'nodes': [{'mesh': 'plane', 'material': 'trial'}]}");
}

TEST(includes_are_read_once_and_steps_are_found_as_people_write_them) {
    build_with_shader(
        "\\xef\\xbb\\xbf#version 450\\r\\n/* é\\n#include <gone> */\\r\\n#if 0\\n#include "
        "\\`lib/b.glsl\\`\\n"
        "void surface(inout Surface s) { s.albedo.r = 0; }\\n#endif\\n  #  include "
        "\\`lib/b.glsl\\` // yes\\r\\n"
        "#include \\`lib/c.glsl\\`\\nvoid\\nsurface (inout Surface s)\\n{ s.albedo.g = two(); }\\n"
        "vec3 shade(Surface s) { return s.albedo; }",
        "");
    image picture = render("bad.json --size 4x4 --plugins plugins");
    check_pixel(&picture, 1, 1, (vec){1, 0.5, 1}, 1);
}

TEST(shader_faults_name_the_authors_file_and_line) {
    const char *cases[][2] = {
        {"#include <veneer/lighting.glsl>\\n\\nvec3 shade(Surface s) { return nope; }",
         "\na.frag:3: error"},
        {"\\n#include <veneer/lightning.glsl>", "a.frag:2: no file \"veneer/lightning.glsl\" to "
                                                "include; did you mean \"veneer/lighting.glsl\"?"},
        {"vec3 shader(Surface s) { return s.albedo; }", "does not define `vec3 shade(Surface s)`"},
        {"uniform sampler2D map; vec3 shade(Surface s) { return texture(map, s.uv).rgb; }",
         "declares the sampler \"map\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        build_with_shader(cases[i][0], "");
        check_refused("--plugins plugins", cases[i][1]);
    }
    build_with_shader(
        "uniform vec4 tint; vec3 shade(Surface s) { return tint.rgb; }",
        ".params = (const veneer_param[]){{`tint`, .type = VENEER_COLOR}}, .param_count = 1");
    check_refused("--plugins plugins",
                  "takes a uniform of type vec3, but the shader declares vec4");
}

TEST(bench_reports_what_was_drawn) {
    write_json("three.json", "{'nodes': [{'material': 'diffuse', 'children': [{'mesh': 'cube'}, "
                             "{'mesh': 'cube'}, {'mesh': 'plane'}]}]}");
    outcome result = run_ok("veneer bench three.json --size 32x32 --frames 3 --json");
    const char *parts[] = {"{\"load_ms\":",  "\"frame_ms\":",     "\"draw_calls\":1,",
                           "\"objects\":3,", "\"triangles\":26,", "\"renderer\":\""};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_contains(result.out, parts[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_values_are_refused_with_their_place),
        cmocka_unit_test(unknown_names_are_refused_with_the_nearest),
        cmocka_unit_test(a_texture_on_a_mesh_with_no_uvs_is_refused),
        cmocka_unit_test(only_a_check_minds_a_material_that_nothing_uses),
        cmocka_unit_test(unset_parameters_take_the_models_values_by_role),
        cmocka_unit_test(a_file_is_read_once_however_it_is_named_and_used),
        cmocka_unit_test(includes_are_read_once_and_steps_are_found_as_people_write_them),
        cmocka_unit_test(shader_faults_name_the_authors_file_and_line),
        cmocka_unit_test(bench_reports_what_was_drawn),
    };
    return RUN_TESTS(tests);
}
