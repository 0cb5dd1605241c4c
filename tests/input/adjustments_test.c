/* Each option gives the picture that the scene's own key gives. */
#include "support/support.h"

#include "base/memory.h"
#include "input/colors.h"

#define SMALL "--size 24x24 --samples 1"

static void write_scene(const char *path, const char *top, const char *red, const char *blue) {
    write_json(path,
               "{%s 'camera': {'position': [0, 0, 6]}, 'materials': {"
               "'red.001': {'plugin': 'diffuse', 'params': {%s}}, 'blue': {'plugin': 'diffuse', "
               "'params': {%s}}},"
               "'nodes': [{'name': 'left', 'mesh': 'sphere', 'material': 'red.001', 'translation': "
               "[-1, 0, 0]},"
               "{'mesh': 'sphere', 'material': 'blue', 'translation': [1, 0, 0]}]}",
               top, red, blue);
}

TEST(options_equal_the_scenes_keys) {
    static const struct {
        const char *options, *top, *red, *blue;
    } cases[] = {
        {"--exposure 1.5 --tonemap agx --background 0.1,0.2,0.4",
         "'exposure': 1.5, 'tonemap': 'agx', 'background': [0.1, 0.2, 0.4],", "", ""},
        {"--environment sky.png --environment-rotation 70 --environment-intensity 2 --blur .3",
         "'environment': {'file': '../sky.png', 'rotation': 70, 'intensity': 2, 'background': "
         "true, 'blur': 0.3},",
         "", ""},
        {"--background 336699 --set color=.5 --set red.001.Color=1,0,0 --set blue.diffuse=sky.png",
         "'background': '#336699',", "'color': [1, 0, 0]", "'color': 0.5, 'diffuse': '../sky.png'"},
        {"--background 51,102,153 --ambient .2 --set blue.color=808080 --set red.001.color=255, "
         "128, 0",
         "'background': '#336699', 'ambient': 0.2,", "'color': '#ff8000'", "'color': '#808080'"},
    };
    run_ok("mkdir in && convert -size 16x8 xc:gray -fill orange -draw 'rectangle 0,0 5,4' sky.png");
    write_scene("in/plain.json", "", "", "");
    image plain = render("in/plain.json " SMALL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scene("in/keys.json", cases[i].top, cases[i].red, cases[i].blue);
        image keys = render("in/keys.json " SMALL);
        image options = render("in/plain.json " SMALL " %s", cases[i].options);
        assert_true(largest_difference(&keys, &options) == 0);
        assert_true(largest_difference(&keys, &plain) > 20);
    }
}

TEST(a_hidden_node_leaves_the_background) {
    write_scene("two.json", "", "", "");
    image picture = render("two.json " SMALL " --hide left --transparent");
    float left[4], right[4];
    image_get(&picture, 7, 12, left);
    image_get(&picture, 17, 12, right);
    assert_true(left[3] == 0 && right[3] == 1);
}

TEST(a_shapes_name_is_an_input) {
    image picture = render("sphere " SMALL " --no-shadows --channel roughness --set roughness=0.2");
    float middle[4];
    image_get(&picture, 12, 12, middle);
    assert_near(middle[0], 0.2, 1.0 / 255);
}

/* The JSON that a colour becomes, or the error. */
static const char *color_of(const char *typed, color_use use) {
    veneer_error error;
    cJSON *color = typed_color(typed, use, &error);
    char *json = cJSON_PrintUnformatted(color);
    const char *result = format("%s", color ? json : error.message);
    cJSON_free(json);
    cJSON_Delete(color);
    return result;
}

TEST(a_colour_is_read_as_meant_or_refused) {
    static const char *const orange[] = {"255,136,0", "255 136 0", "ff8800",
                                         "#f80",      "0xff8800",  "rgb(255, 136, 0)"};
    for (size_t i = 0; i < COUNT_OF(orange); i++)
        for (color_use use = 0; use <= COLOR_OF_ANYTHING; use++)
            assert_string_equal(color_of(orange[i], use), "\"#ff8800\"");
    assert_string_equal(color_of("128", COLOR_OF_SURFACE), "\"#808080\"");
    assert_string_equal(color_of("20,20,20", COLOR_OF_SURFACE), "\"#141414\"");
    assert_string_equal(color_of("255,0,0,1", COLOR_OF_SURFACE), "\"#ff0000ff\"");
    assert_string_equal(color_of("1,0,0", COLOR_OF_SURFACE), "[1,0,0]");
    assert_string_equal(color_of("20,10,0", COLOR_OF_LIGHT), "[20,10,0]");
    assert_string_equal(color_of("255.0,128,0", COLOR_OF_LIGHT), "[255,128,0]");
    assert_contains(color_of("200,60,40", COLOR_OF_LIGHT), "write c83c28 for the first");
    assert_contains(color_of("40,60,90", COLOR_OF_ANYTHING), "could be an 8-bit sRGB colour");
    assert_contains(color_of("300,0,0", COLOR_OF_SURFACE), "from 0 to 255");
    assert_contains(color_of("80808", COLOR_OF_SURFACE), "from 0 to 255");
}

TEST(set_and_hide_keep_the_framing_and_the_turntable_of_the_scenes_keys) {
    static const char scene[] =
        "{%s 'nodes': [{'mesh': 'torus', 'rotation': [30, 0, 40], 'material': {'plugin': 'pbr', "
        "'params': {'diffuse': '%s'}}}, {'name': 'far', 'mesh': 'cube', 'translation': [9, 0, 0], "
        "'visible': %s, 'material': 'diffuse'}]}";
    run_ok("convert -size 8x8 xc:orange new.png");
    write_json("keys.json", scene, "'shadows': true,", "new.png", "false");
    write_json("options.json", scene, "", "missing.png", "true");
    run_ok("veneer render keys.json --turntable 3 -o keys/ " SMALL);
    outcome result = run_ok("veneer render options.json --turntable 3 -o options/ " SMALL
                            " --set pbr.diffuse=new.png --hide far --shadows");
    assert_null(strstr(result.err, "missing.png"));
    run_ok("for i in 0 1 2; do cmp keys/*$i.png options/*$i.png || exit; done");
}

TEST(up_turns_a_model_upright) {
    static const char *const cases[][2] = {
        {"Z", "-90, 0, 0"}, {"x", "0, 0, 90"}, {"-y", "180, 0, 0"}};
    static const char scene[] =
        "{'nodes': [{'rotation': [%s], 'children': [{'mesh': 'cube', 'scale': [1, 2, 3]},"
        "{'mesh': 'sphere', 'translation': [2, 3, 4]}]}]}";
    write_json("lying.json", scene, "0, 0, 0");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_json("turned.json", scene, cases[i][1]);
        image turned = render("turned.json --channel normal " SMALL);
        image upright = render("lying.json --channel normal --up %s " SMALL, cases[i][0]);
        assert_true(largest_difference(&turned, &upright) == 0);
    }
}

TEST(a_matrix_is_set_column_by_column) {
    write_text("mix.glsl", "uniform mat2 m = mat2(1.0);\n"
                           "vec3 shade(Surface s) { return vec3(m[0].y, m[1].x, m[1].y); }\n");
    image picture = render("sphere --plugins . --material mix --tonemap none --no-shadows " SMALL
                           " --set 'm=0 1 0 1'");
    float middle[4];
    image_get(&picture, 12, 12, middle);
    assert_true(middle[0] == 1 && middle[1] == 0 && middle[2] == 1);
}

TEST(a_wrong_name_for_a_part_or_a_camera_is_an_error_with_its_place) {
    write_text("two.mtl", "newmtl steel\n");
    write_text("two.obj",
               "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\no cap\nusemtl steel\nf 1 2 3\n");
    write_json("part.json", "{'nodes': [{'mesh': 'two.obj', 'parts': {'cup/steel': 'toon'}}]}");
    assert_contains(run("veneer check part.json").err, "has no node and material of this name");
    write_json("camera.json", "{'camera': 'eey', 'nodes': [{'name': 'eye', 'camera': {}}]}");
    assert_contains(run("veneer check camera.json").err,
                    "camera.json:1:2: camera: no camera \"eey\"; did you mean \"eye\"?");
}

TEST(a_slip_is_named) {
    static const char *const slips[][2] = {
        {"--set colr=1",
         "--set colr=1: no material has the parameter \"colr\"; did you mean \"color\"?"},
        {"--set blu.color=1", "no object has the material \"blu\"; did you mean \"blue\"?"},
        {"--set color", "--set: expected [MATERIAL.]PARAM=VALUE"},
        {"--set color=0,5", "--set color=0,5: red.001.color: expected a colour"},
        {"--set color=300,0,0", "--set color=300,0,0: expected three 8-bit numbers"},
        {"--set diffuse=gone.png", "--set diffuse=gone.png: /"},
        {"--background 0,5", "--background: expected #rrggbb"},
        {"--blur 2", "--blur: expected 0 to 1, found 2"},
        {"--hide lft", "--hide: no node is named \"lft\"; did you mean \"left\"?"},
        {"--environment gone.hdr", "gone.hdr"},
    };
    write_scene("two.json", "", "", "");
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        outcome result = run("veneer render two.json -o never.png %s", slips[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, slips[i][1]);
    }
    assert_false(exists("never.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_equal_the_scenes_keys),
        cmocka_unit_test(a_hidden_node_leaves_the_background),
        cmocka_unit_test(a_shapes_name_is_an_input),
        cmocka_unit_test(a_colour_is_read_as_meant_or_refused),
        cmocka_unit_test(set_and_hide_keep_the_framing_and_the_turntable_of_the_scenes_keys),
        cmocka_unit_test(up_turns_a_model_upright),
        cmocka_unit_test(a_matrix_is_set_column_by_column),
        cmocka_unit_test(a_wrong_name_for_a_part_or_a_camera_is_an_error_with_its_place),
        cmocka_unit_test(a_slip_is_named),
    };
    return RUN_TESTS(tests);
}
