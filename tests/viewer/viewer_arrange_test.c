/* Arranging a scene: adding, moving and removing objects, lights and effects. */
#include "viewer/desktop.h"
#include "viewer/workshop.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

/* Beside the panels, a unit is 100 pixels. An arrow is 85 pixels long. */
#define CAMERA "'camera': {'position': [0, 0, 10], 'ortho_height': 2.4}"
#define TILE "{'name': 'tile', 'mesh': 'plane', 'scale': 0.4, 'material': 'red'}"
enum { UNIT = 100, ON_ARROW = 70 };

static void open_scene(const char *members) {
    write_text("red.glsl", "uniform float level = 1.0; // range(0, 1)\n"
                           "vec3 shade(Surface s) { return vec3(level, 0, 0); }\n");
    write_json("scene.json", "{" CAMERA ", %s}", members);
    viewer_open_with_panels("scene.json --plugins . --samples 1");
}

static const char *save(const char *path) {
    xdotool("key ctrl+s");
    wait_for_message(format("%s: saved", path));
    return read_text(path);
}

/* Drags between two points that are measured from the picture's middle, with Y up. */
static void drag_by(bool snaps, int x, int y, int to_x, int to_y) {
    xdotool("%s mousemove %d %d mousedown 1 mousemove %d %d mouseup 1 keyup ctrl",
            snaps ? "keydown ctrl" : "", PICTURE_X + x, PICTURE_Y - y, PICTURE_X + to_x,
            PICTURE_Y - to_y);
}

static void expect_picture_of(const char *path) {
    image saved =
        render("%s --plugins . --size %dx%d --samples 1", path, PANELS_WIDTH, VIEW_HEIGHT);
    xdotool("mousemove 500 5 key Escape key Tab");
    WAIT_UNTIL(difference_from(&saved) <= 1.001, "the picture of the saved scene");
    xdotool("key Tab");
}

static void add(const char *item) {
    click_text("Add");
    click_text(item);
}

TEST(an_object_and_a_light_are_added_moved_undone_and_saved_as_they_look) {
    open_scene("'lights': [], 'nodes': [" TILE "]");
    add("cube");
    click_text("Object");
    type_in_row("Position", "-1");
    wait_for_text("-1");
    /* The cube is 0.5 in radius, and stands on the tile's lower edge at -0.4. */
    drag_by(false, -UNIT, 10 + ON_ARROW, -UNIT, 10 + ON_ARROW + 50);
    add("Point");
    wait_for_text("Point light 1");
    /* The light's icon is at (-0.72, 0.96). It is dragged by its icon, and then by an arrow. */
    drag_by(false, -72, 96, -158, 58);
    drag_by(false, -158 + ON_ARROW, 58, -158 + ON_ARROW + 200, 58);
    assert_contains(save("scene.json"), "\"position\": [0.42, 0.58, 2.4]");
    xdotool("key ctrl+z");
    const char *saved = save("scene.json");
    assert_contains(saved, "\"position\": [-1.58, 0.58, 2.4]");
    assert_contains(saved, "\"translation\": [-1, 0.6, 0.7]");
    expect_picture_of("scene.json");
    xdotool("key ctrl+z key ctrl+z key ctrl+z key ctrl+z key ctrl+z");
    write_json("original.json", "{" CAMERA ", 'lights': [], 'nodes': [" TILE "]}");
    assert_string_equal(save("scene.json"), read_text("original.json"));
}

TEST(handles_turn_and_scale_within_a_turned_parent_and_escape_cancels) {
    open_scene("'nodes': [{'rotation': [0, 0, 90], 'scale': 2, 'children': [" TILE "]}]");
    click(PICTURE_X - 20, PICTURE_Y + 20);
    drag_by(true, ON_ARROW, 0, ON_ARROW + 98, 7);
    xdotool("key g");
    drag_by(true, UNIT + 60, 60, UNIT + 20, 83);
    click_text("Scale");
    drag_by(true, UNIT + 110, 0, UNIT + 55, 0);
    const char *saved = save("scene.json");
    assert_contains(saved, "\"scale\": 0.2");
    assert_contains(saved, "\"translation\": [0, -0.5, 0]");
    assert_contains(saved, "\"rotation\": [0, 0, 30]");
    xdotool("key g mousemove %d %d mousedown 1 mousemove 400 100", PICTURE_X + UNIT, PICTURE_Y);
    wait_for_pixel(385, 115, RED);
    xdotool("key Escape mouseup 1");
    wait_for_pixel(385, 115, 0);
    assert_string_equal(save("scene.json"), saved);
}

TEST(a_duplicate_stands_beside_its_original_and_is_one_step_to_undo) {
    open_scene("'nodes': [" TILE "]");
    click(PICTURE_X - 20, PICTURE_Y + 20);
    xdotool("key ctrl+d");
    wait_for_pixel(PICTURE_X + 88 - 20, PICTURE_Y + 20, RED);
    assert_contains(save("scene.json"), "\"name\": \"tile 2\"");
    click(PICTURE_X - 20, PICTURE_Y + 20);
    xdotool("key Delete");
    wait_for_pixel(PICTURE_X - 20, PICTURE_Y + 20, 0);
    xdotool("key ctrl+z key ctrl+z");
    assert_null(strstr(save("scene.json"), "tile 2"));
    wait_for_pixel(PICTURE_X - 20, PICTURE_Y + 20, RED);
}

TEST(a_light_is_picked_and_each_of_its_keys_has_a_control) {
    open_scene("'lights': [{'type': 'spot', 'position': [1, 1, 0], 'direction': [-1, 0, 0]}],"
               "'nodes': [" TILE "]");
    click(PICTURE_X + UNIT, PICTURE_Y - UNIT);
    const char *const rows[][2] = {{"Intensity", "3"},
                                   {"Outer angle", "60"},
                                   {"Inner angle", "20"},
                                   {"Range", "9"},
                                   {"Softness", "0.1"}};
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++)
        type_in_row(rows[i][0], rows[i][1]);
    click(CONTROL_X, wait_for_text("Casts shadow").y);
    choose_in_row("Falloff", "polynomial");
    type_in_row("quadratic", "2");
    /* The dot that aims it is as far from the light as the view's middle is. */
    drag_by(false, UNIT - 141, UNIT, UNIT, -50);
    const char *saved = save("scene.json");
    const char *const keys[] = {"\"intensity\": 3",    "\"outer_angle\": 60",
                                "\"inner_angle\": 20", "\"range\": 9",
                                "\"softness\": 0.1",   "\"shadows\": false",
                                "\"quadratic\": 2",    "\"direction\": [0, -1, 0]"};
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++)
        assert_contains(saved, keys[i]);
}

TEST(a_dropped_model_is_added_and_save_as_keeps_its_path_right_through_undo) {
    run_ok("mkdir art other");
    write_text("art/wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    open_scene("'nodes': [" TILE "]");
    drop_at("art/wedge.obj", (spot){PICTURE_X + UNIT, PICTURE_Y - UNIT});
    click_text("Add to the scene");
    wait_for_text("2 objects");
    xdotool("key Delete key ctrl+shift+s");
    wait_for_text("Save the scene as");
    write_text("other/copy.json", "precious");
    xdotool("type other/copy");
    xdotool("key Return");
    wait_for_text("exists already");
    assert_string_equal(read_text("other/copy.json"), "precious");
    xdotool("key Escape key ctrl+shift+s");
    wait_for_text("Save the scene as");
    xdotool("type other/new");
    xdotool("key Return");
    wait_for_message("other/new.json: saved");
    xdotool("key ctrl+z");
    const char *saved = save("other/new.json");
    assert_contains(saved, "\"mesh\": \"../art/wedge.obj\"");
    assert_contains(saved, "\"translation\": [1, -0.4, 0]");
    assert_null(strstr(read_text("scene.json"), "wedge"));
}

TEST(effects_are_added_ordered_and_tuned) {
    write_text("add.glsl", "uniform float amount = 0.25; // range(0, 1)\n"
                           "vec4 effect(vec2 uv) { return vec4(vn_picture(uv).rgb + amount, 1); }");
    write_text("swap.glsl", "vec4 effect(vec2 uv) { return vec4(0, vn_picture(uv).r, 0, 1); }");
    open_scene("'effects': ['swap'], 'nodes': [" TILE "]");
    click_text("Effects");
    click_text("Add an effect");
    click_text("add");
    type_in_row("amount", "0.5");
    wait_for_pixel(PICTURE_X + UNIT, PICTURE_Y, 0xbcbcbc);
    click_text("Run later");
    wait_for_pixel(PICTURE_X + UNIT, PICTURE_Y, 0x00bc00);
    save("scene.json");
    expect_picture_of("scene.json");
    click_text("Remove");
    wait_for_pixel(PICTURE_X + UNIT, PICTURE_Y, 0);
    assert_null(strstr(save("scene.json"), "amount"));
}

TEST(an_array_gains_loses_and_changes_items) {
    write_text("steps.glsl", "uniform float steps[3];\nvec3 shade(Surface s) { return "
                             "vec3(steps[0], steps[1], steps[2]); }");
    open_scene(
        "'nodes': [{'mesh': 'plane', 'material': {'plugin': 'steps', 'params': {'steps': [1]}}}]");
    wait_for_pixel(PICTURE_X, PICTURE_Y, RED);
    click_text("Add item");
    wait_for_pixel(PICTURE_X, PICTURE_Y, YELLOW);
    type_in_row("item 0", "0");
    wait_for_pixel(PICTURE_X, PICTURE_Y, GREEN);
    click_text("Remove last");
    wait_for_pixel(PICTURE_X, PICTURE_Y, 0);
    assert_contains(save("scene.json"), "\"steps\": [0]");
}

TEST(a_pixel_is_inspected_and_any_debug_value_is_shown) {
    write_text("told.glsl",
               "vec3 shade(Surface s) {\n    float first = 0.125, height = s.position.y;\n"
               "    vn_debug(first); vn_debug(height); vn_debug(7.0);\n"
               "    return vec3(0, 1, 0);\n}\n");
    open_scene("'nodes': [{'mesh': 'plane', 'material': 'told'}]");
    click_text("Inspect");
    xdotool("mousemove %d %d", PICTURE_X, PICTURE_Y - 51);
    wait_for_text("height = 0.505");
    click(PICTURE_X, PICTURE_Y - 26);
    wait_for_text("Pinned");
    click(860, wait_for_text("first = 0.125").y);
    wait_for_pixel(PICTURE_X + 50, PICTURE_Y, 0x202020);
    click(860, wait_for_text("height = 0.255").y);
    wait_for_pixel(PICTURE_X + 50, PICTURE_Y - 76, 0xc1c1c1);
    click_text("Fit the range");
    wait_for_pixel(PICTURE_X + 50, PICTURE_Y + 50, 0x3f3f3f);
}

/* The plugin's `create` leaves a mark for each load of the scene. */
TEST(a_large_scene_is_edited_without_loading_it_again) {
    build_plugin(
        "counted.so",
        "#include <stdio.h>\n#include <string.h>\nextern char *program_invocation_short_name;\n"
        "static bool create(const veneer_host *host, veneer_material *m, void **state) {\n"
        "    FILE *log = program_invocation_short_name[6] ? NULL : fopen(\"loads\", \"a\");\n"
        "    if (log) { fputc('x', log); fclose(log); }\n    return true;\n}",
        ".create = create, .fragment = \"vec3 shade(Surface s) { return vec3(0, 0, 1); }\"", "");
    text nodes = {0};
    text_add(&nodes, "'lights': [], 'nodes': [\n");
    for (int i = 0; i < 2500; i++)
        text_add(&nodes,
                 "%s{'mesh': 'plane', 'scale': 0.01, 'translation': [%.2f, %.2f, 0], 'material': "
                 "'counted'}, // %d\n",
                 i == 1200 ? TILE ",\n" : "", i % 50 * 0.04 - 1, floor(i / 50.0) * -0.01 - 0.7, i);
    text_add(&nodes, "]");
    open_scene(nodes.bytes);
    text_free(&nodes);
    const char *original = read_text("scene.json"), *loads = read_text("loads");
    click(PICTURE_X - 20, PICTURE_Y + 20);
    type_in_row("level", "0.5");
    drag_by(true, ON_ARROW, 0, ON_ARROW - UNIT, 0);
    xdotool("key ctrl+d");
    wait_for_text("2502 objects");
    click(PICTURE_X - UNIT - 20, PICTURE_Y + 20);
    xdotool("key Delete");
    add("Point");
    add("cube");
    wait_for_text("2502 objects");
    xdotool("key ctrl+z key ctrl+z key ctrl+z key ctrl+y key ctrl+y key ctrl+y key Escape key Tab");
    wait_for_pixel(PANELS_WIDTH / 2 - 24, PICTURE_Y, 0xbc0000);
    read_camera();
    assert_string_equal(read_text("loads"), loads);
    run_ok("import -window %lu live.png", viewer_window());
    const char *saved = save("scene.json");
    image live = load_picture("live.png");
    image loaded =
        render("scene.json --plugins . --size %dx%d --samples 1", PANELS_WIDTH, VIEW_HEIGHT);
    assert_near(largest_difference(&live, &loaded), 0, 1.001);
    const char *tile = strstr(original, "\n{\"name\"");
    assert_memory_equal(strstr(saved, "\"nodes\""), strstr(original, "\"nodes\""),
                        (size_t)(tile - strstr(original, "\"nodes\"")));
    assert_contains(saved, "\"counted\"}, // 2499\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEWER_TEST(an_object_and_a_light_are_added_moved_undone_and_saved_as_they_look),
        VIEWER_TEST(handles_turn_and_scale_within_a_turned_parent_and_escape_cancels),
        VIEWER_TEST(a_duplicate_stands_beside_its_original_and_is_one_step_to_undo),
        VIEWER_TEST(a_light_is_picked_and_each_of_its_keys_has_a_control),
        VIEWER_TEST(a_dropped_model_is_added_and_save_as_keeps_its_path_right_through_undo),
        VIEWER_TEST(effects_are_added_ordered_and_tuned),
        VIEWER_TEST(an_array_gains_loses_and_changes_items),
        VIEWER_TEST(a_pixel_is_inspected_and_any_debug_value_is_shown),
        VIEWER_TEST(a_large_scene_is_edited_without_loading_it_again),
    };
    int status = RUN_TESTS(tests);
    desktop_stop();
    return status;
}
