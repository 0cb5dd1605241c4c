/* `veneer inspect` and `plugin source`, the float channels in files, and the parts of `bench`. */
#include "plugin_stage.h"

#include <cjson/cJSON.h>
#include <string.h>

#define GUIDE SOURCE_DIR "/docs/debugging.md"

static const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!found)
        stop_test("there is no \"%s\"", key);
    return found;
}

static float item(const cJSON *array, int index) {
    return (float)cJSON_GetNumberValue(cJSON_GetArrayItem(array, index));
}

static void write_moss(void) {
    write_glsl("moss", "uniform float wetness = 0.5;\n"
                       "vec3 shade(Surface s) {\n"
                       "    vn_debug(wetness * vn_time());\n"
                       "    return s.position * 10.0 / 3.0;\n"
                       "}\n");
    write_json("rock.json", "{" FLAT_VIEW ", 'nodes': [{'name': 'rock', 'mesh': 'plane', "
                            "'scale': [0.5, 1, 1], 'material': 'moss'}]}");
}

#define ROCK "rock.json --plugins plugins --size 8 --set wetness=0.25 --time 12"

TEST(inspect_prints_the_floats_that_an_exr_holds) {
    write_moss();
    cJSON *found = cJSON_Parse(run_ok("veneer inspect " ROCK " --pixel 2,1 --json").out);
    assert_string_equal(member(found, "object")->valuestring, "rock");
    assert_string_equal(member(found, "material")->valuestring, "moss");
    assert_true(member(member(found, "surface"), "roughness")->valuedouble == 0.5);
    const cJSON *debug = cJSON_GetArrayItem(member(found, "debug"), 0);
    assert_string_equal(member(debug, "file")->valuestring, "moss.glsl");
    assert_int_equal(member(debug, "line")->valueint, 3);
    assert_string_equal(member(debug, "text")->valuestring, "wetness * vn_time()");
    assert_true(item(member(debug, "value"), 0) == 3);
    assert_near(item(member(found, "color"), 0), -1.25, 1e-6);

    const struct {
        const char *channel;
        float inspected, expected;
    } cases[] = {{"color", item(member(member(found, "picture"), "linear"), 0), -1.25f},
                 {"position", item(member(member(found, "surface"), "position"), 0), -0.375f},
                 {"debug", 3, 3},
                 {"distance", 5, 5}};
    cJSON_Delete(found);
    for (size_t i = 0; i < 4; i++) {
        outcome written = run("veneer render " ROCK " --channel %s -o %s.exr", cases[i].channel,
                              cases[i].channel);
        if (written.status != 0 && strstr(written.err, "OpenEXR"))
            skip();
        image picture = load_picture(format("%s.exr", cases[i].channel));
        float rgba[4];
        image_get(&picture, 2, 1, rgba);
        assert_near(rgba[0], cases[i].expected, 1e-6);
        assert_true(rgba[0] == cases[i].inspected);
    }
}

TEST(inspect_tells_of_the_background_and_of_a_bad_pixel) {
    write_moss();
    assert_contains(run_ok("veneer inspect " ROCK " --pixel 0,0").out, "pixel 0,0: no object");
    assert_contains(run_ok("veneer inspect " ROCK " --pixel 0,0 --json").out, "\"object\":null");
    outcome outside = run("veneer inspect " ROCK " --pixel 3,8");
    assert_int_equal(outside.status, 2);
    assert_contains(outside.err, "3,8 is outside the picture");
    assert_contains(run("veneer inspect " ROCK " --pixel 3").err, "expected two whole numbers");
    assert_contains(run_ok("veneer render " ROCK " --channel distance -o far.png").err,
                    "write an .exr");
}

TEST(plugin_source_prints_shaders_that_do_not_compile) {
    write_glsl("broken", "#include <veneer/noise.glsl>\n"
                         "uniform Texture rust;\n"
                         "vec3 shade(Surface s) { return oops; }\n");
    const char *all = run_ok("veneer plugin source broken --plugins plugins").out;
    const char *parts[] = {"The vertex shader of pass 0",
                           "#version 450 core",
                           "struct Surface {",
                           "// veneer/noise.glsl:",
                           "const Texture rust",
                           "// plugins/broken.glsl:",
                           "vec3 shade(Surface s) { return oops; }"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        assert_contains(all, parts[i]);
    assert_null(
        strstr(run_ok("veneer plugin source broken --plugins plugins --stage vertex").out, "oops"));
    assert_contains(run_ok("veneer plugin source bloom").out, "vec4 effect(vec2 uv)");
    assert_contains(run("veneer plugin source diffuse --pass 3").err,
                    "it has --pass 0 --stage vertex");
}

TEST(bench_names_each_pass_and_each_material_that_it_drew) {
    write_json("two.json",
               "{" FLAT_VIEW ", 'shadows': true, 'materials': {'near': {'plugin': 'diffuse'},"
               " 'unseen': {'plugin': 'matcap'}}, 'nodes': [{'mesh': 'plane', 'material': 'near'},"
               " {'mesh': 'plane', 'material': 'unseen', 'translation': [9, 0, 0]}]}");
    const char *printed = run_ok("veneer bench two.json --size 8 --frames 2 --json").out;
    assert_contains(printed, "{\"name\":\"shadow maps\",\"ms\":");
    assert_contains(printed, "{\"name\":\"opaque\",\"ms\":");
    assert_contains(printed,
                    "\"material_times\":[{\"name\":\"near\",\"plugin\":\"diffuse\",\"ms\":");
    assert_null(strstr(printed, "unseen"));
}

/* The text of the guide's fenced blocks in one language, by their number from 1. */
static const char *block_of_guide(const char *language, int number) {
    return run_ok("awk '/^```/ { inside = $0 == \"```%s\" && ++count == %d; next } inside' '" GUIDE
                  "'",
                  language, number)
        .out;
}

TEST(the_guide_finds_and_fixes_its_bug) {
    run_ok("mkdir guide");
    write_text("guide/wet.glsl", "%s", block_of_guide("glsl", 1));
    assert_contains(run_ok("cd guide; %s", block_of_guide("sh", 1)).out,
                    "The first NaN or infinity is in `roughness`, after the surface step.");
    const char *traced =
        run_ok("cd guide; sed -i '7s/$/ vn_debug(depth); vn_debug(wetness);/' wet.glsl; %s",
               block_of_guide("sh", 1))
            .out;
    assert_contains(traced, "wet.glsl:7: depth = -0.");
    assert_contains(traced, "wet.glsl:7: wetness = NaN");
    const char *fixed =
        run_ok("cd guide; sed -i 's/sqrt(depth)/sqrt(max(depth, 0.0))/' wet.glsl; %s",
               block_of_guide("sh", 1))
            .out;
    assert_contains(fixed, "wetness = 0\n");
    assert_null(strstr(fixed, "NaN"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(inspect_prints_the_floats_that_an_exr_holds),
        cmocka_unit_test(inspect_tells_of_the_background_and_of_a_bad_pixel),
        cmocka_unit_test(plugin_source_prints_shaders_that_do_not_compile),
        cmocka_unit_test(bench_names_each_pass_and_each_material_that_it_drew),
        cmocka_unit_test(the_guide_finds_and_fixes_its_bug),
    };
    return RUN_TESTS(tests);
}
