/* Each option gives the picture that the scene's own key gives. */
#include "support/support.h"

#include "base/memory.h"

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

TEST(a_slip_is_named) {
    static const char *const slips[][2] = {
        {"--set colr=1",
         "--set colr=1: no material has the parameter \"colr\"; did you mean \"color\"?"},
        {"--set blu.color=1", "no object has the material \"blu\"; did you mean \"blue\"?"},
        {"--set color", "--set: expected [MATERIAL.]PARAM=VALUE"},
        {"--set color=0,5", "found 2 numbers"},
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
        cmocka_unit_test(a_slip_is_named),
    };
    return RUN_TESTS(tests);
}
