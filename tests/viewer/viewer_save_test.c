/* The viewer saves only what was meant, and a saved scene looks as the window did. */
#include "viewer/desktop.h"
#include "viewer/workshop.h"

#include <string.h>

/* Where two squares are without the panels, and where a slider ends with them. */
enum { LEFT_X = 340, RIGHT_X = 460, MIDDLE_Y = 240, SLIDER_RIGHT = 780 };
enum { HALF = 0xbcbcbc, WHITE = 0xffffff };

#define CAMERA "'camera': {'position': [0, 0, 4], 'ortho_height': 8}"
#define TUNED                                                                                      \
    "{" CAMERA ",\n 'materials': {'car': {'plugin': 'red', 'params': {\n"                          \
    "   // agreed with the client\n   'depth': 1}}},\n"                                            \
    " 'nodes': [{'mesh': 'plane', 'translation': [-1, 0, 0], 'material': 'car'},\n"                \
    "  {'mesh': 'plane', 'translation': [1, 0, 0], 'material': {'plugin': 'red'}}]}\n"

static void write_plugins(void) {
    write_text("red.glsl", "uniform float depth = 1.0; // range(0, 1)\n"
                           "vec3 shade(Surface s) { return vec3(depth, 0, 0); }\n");
    write_text("lamp.glsl", "uniform float level = 0.5; // range(0, 1)\n"
                            "vec3 shade(Surface s) { return vec3(level); }\n");
}

static void open_tuned(const char *options) {
    write_plugins();
    write_json("tuned.json", TUNED);
    viewer_open(format("tuned.json --plugins . %s", options));
}

static const char *save(const char *path) {
    xdotool("key ctrl+s");
    wait_for_message(format("%s: saved", path));
    return read_text(path);
}

static void expect_squares(uint32_t left, uint32_t right) {
    wait_for_pixel(LEFT_X, MIDDLE_Y, left);
    wait_for_pixel(RIGHT_X, MIDDLE_Y, right);
}

static void expect_saved_squares(const char *path, uint32_t left, uint32_t right) {
    save(path);
    image picture = render("%s --plugins . --size 80x48", path);
    for (int side = 0; side < 2; side++) {
        float rgba[4];
        image_get(&picture, (side ? RIGHT_X : LEFT_X) / 10, MIDDLE_Y / 10, rgba);
        for (int i = 0; i < 3; i++)
            assert_near(rgba[i] * 255, (side ? right : left) >> (16 - 8 * i) & 255, 1);
    }
}

static void turn_up(const char *label) {
    xdotool("key p");
    click(SLIDER_RIGHT - 20, wait_for_text(label).y);
    xdotool("key p");
}

TEST(what_is_tried_is_not_saved_with_another_edit) {
    open_tuned("--material lamp --set level=1 --exposure 0");
    expect_squares(WHITE, WHITE);
    const char *before = read_text("tuned.json");
    xdotool("key p");
    click_text("Keep this view");
    xdotool("key p");
    const char *saved = save("tuned.json");
    wait_for_text("only being tried");
    assert_string_not_equal(saved, before);
    assert_string_equal(strstr(saved, "\"materials\""), strstr(before, "\"materials\""));
    xdotool("key BackSpace");
    expect_squares(RED, RED);
}

TEST(a_tried_material_is_kept_where_its_own_value_is_changed) {
    open_tuned("--material lamp");
    expect_squares(HALF, HALF);
    click(RIGHT_X, MIDDLE_Y);
    turn_up("level");
    expect_squares(HALF, WHITE);
    expect_saved_squares("tuned.json", RED, WHITE);
    assert_contains(read_text("tuned.json"), "// agreed with the client\n   \"depth\": 1");
}

TEST(enter_keeps_all_that_is_tried_and_one_undo_takes_it_back) {
    open_tuned("--material lamp --set level=1");
    expect_squares(WHITE, WHITE);
    const char *before = read_text("tuned.json");
    xdotool("key Return");
    expect_saved_squares("tuned.json", WHITE, WHITE);
    xdotool("key ctrl+z");
    assert_string_equal(save("tuned.json"), before);
}

TEST(a_tried_material_stays_on_one_of_the_parts_that_share_a_material) {
    write_plugins();
    write_text("pair.mtl", "newmtl steel\n");
    write_text("pair.obj", "mtllib pair.mtl\nv -2 -1 0\nv 0 -1 0\nv -1 1 0\nv 2 -1 0\nv 1 1 0\n"
                           "o screw\nusemtl steel\nf 1 2 3\no cap\nusemtl steel\nf 2 4 5\n");
    write_json("pair.json", "{" CAMERA ", 'nodes': [{'mesh': 'pair.obj', 'material': 'red'}]}");
    viewer_open("pair.json --plugins .");
    click(RIGHT_X, MIDDLE_Y);
    drop("lamp.glsl");
    expect_squares(RED, HALF);
    run_ok("convert -size 8x4 xc:gray sky.hdr");
    drop("sky.hdr");
    expect_saved_squares("pair.json", RED, RED);
    assert_contains(read_text("pair.json"), "sky.hdr");
    expect_squares(RED, HALF);
    turn_up("level");
    expect_squares(RED, WHITE);
    expect_saved_squares("pair.json", RED, WHITE);
    assert_contains(read_text("pair.json"), "\"cap/steel\"");
}

/* A triangle with a lamp of 1,000 candelas and a camera, with Z up. */
#define LIT_MODEL                                                                                  \
    "{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_lights_punctual'], 'extensions': "      \
    "{'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': 1000}]}}, 'scenes': "      \
    "[{'nodes': [0, 1, 2]}], 'nodes': [{'mesh': 0}, {'translation': [0, 0, 2], 'extensions': "     \
    "{'KHR_lights_punctual': {'light': 0}}}, {'name': 'eye', 'camera': 0, 'translation': [0, 0, "  \
    "3]}], 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.8, 'znear': 0.1}}], "     \
    "'materials': [{'pbrMetallicRoughness': {'metallicFactor': 0}}], 'meshes': [{'primitives': "   \
    "[{'material': 0, 'attributes': {'POSITION': 0}}]}], 'accessors': [{'bufferView': 0, "         \
    "'componentType': 5126, 'count': 3, 'type': 'VEC3'}], 'bufferViews': [{'buffer': 0, "          \
    "'byteLength': 36}], 'buffers': [{'byteLength': 36, 'uri': 'data:application/octet-stream;"    \
    "base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}]}"

TEST(a_bare_model_keeps_its_dimmed_lamps_its_camera_and_its_up_axis) {
    write_json("lit.gltf", LIT_MODEL);
    viewer_open("lit.gltf --up z --no-shadows --samples 1");
    save("lit.json");
    image bare = render("lit.gltf --up z --no-shadows --size 80x48");
    image saved = render("lit.json --size 80x48");
    assert_true(largest_difference(&bare, &saved) == 0);
    float lit[4];
    image_get(&saved, 43, 21, lit);
    assert_true(lit[0] > 0.6 && lit[0] < 0.995);
}

TEST(editing_one_default_light_keeps_the_look_of_all) {
    write_json(
        "ball.json",
        "{'shadows': true, 'ground': true, 'nodes': [{'mesh': 'sphere', 'material': 'diffuse'}]}");
    image before = render("ball.json --size 80x48");
    viewer_open("ball.json --samples 1");
    xdotool("key p");
    click_text("Lighting");
    click_text("Picture");
    spot label = wait_for_text("Casts shadow");
    click(600, label.y);
    save("ball.json");
    run_ok("grep -q '\"shadows\": false' ball.json && sed -i 's/\"shadows\": false/\"shadows\": "
           "true/' ball.json");
    image after = render("ball.json --size 80x48");
    assert_true(largest_difference(&before, &after) <= 1.001);
}

TEST(a_matrix_is_edited_column_by_column) {
    write_text("mix.glsl", "uniform mat2 blend = mat2(1.0);\n"
                           "vec3 shade(Surface s) { return vec3(blend[0].x, blend[1].x, 0); }\n");
    write_json("mix.json",
               "{" CAMERA ", 'nodes': [{'mesh': 'plane', 'scale': 3, 'material': 'mix'}]}");
    viewer_open("mix.json --plugins .");
    xdotool("key p");
    xdotool("mousemove 610 %d keydown ctrl click 1 keyup ctrl key 1 key Return key p",
            wait_for_text("column 1").y);
    expect_squares(YELLOW, YELLOW);
    assert_contains(save("mix.json"), "\"blend\": [[1, 0], [1, 1]]");
}

TEST(with_no_input_it_asks_for_a_file) {
    write_plugins();
    write_json("tuned.json", TUNED);
    viewer_start("--plugins . --no-shadows --size %dx%d --quality draft", VIEW_WIDTH, VIEW_HEIGHT);
    click_text("tuned.json");
    expect_squares(RED, RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEWER_TEST(what_is_tried_is_not_saved_with_another_edit),
        VIEWER_TEST(a_tried_material_is_kept_where_its_own_value_is_changed),
        VIEWER_TEST(enter_keeps_all_that_is_tried_and_one_undo_takes_it_back),
        VIEWER_TEST(a_tried_material_stays_on_one_of_the_parts_that_share_a_material),
        VIEWER_TEST(a_bare_model_keeps_its_dimmed_lamps_its_camera_and_its_up_axis),
        VIEWER_TEST(editing_one_default_light_keeps_the_look_of_all),
        VIEWER_TEST(a_matrix_is_edited_column_by_column),
        VIEWER_TEST(with_no_input_it_asks_for_a_file),
    };
    int status = RUN_TESTS(tests);
    desktop_stop();
    return status;
}
