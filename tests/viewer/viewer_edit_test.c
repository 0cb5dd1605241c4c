/* Editing through the panels, and saving. */
#include "viewer/desktop.h"
#include "viewer/workshop.h"

#include <signal.h>
#include <string.h>

/* With panels, the picture lies from 240 to 450 and a row's control from 600 to 765. */
enum { MIDDLE_X = 345, MIDDLE_Y = 240, SLIDER_LEFT = 600, SLIDER_RIGHT = 780, HALF = 0xbcbcbc };

#define LAMP(level)                                                                                \
    "// A lamp\n{\n  'camera': {'position': [0, 0, 4], 'ortho_height': 4},\n"                      \
    "  'nodes': [{'name': 'shade', 'mesh': 'plane', 'material': 'glow'}],\n"                       \
    "  'materials': {'glow': {'plugin': 'lamp', 'params': {'level': " level " /* dim */}}},\n}\n"

static void open_with_panels(const char *arguments) {
    viewer_open(arguments);
    xdotool("key p");
    wait_for_text("Parameters");
}

static void open_lamp(void) {
    write_text("lamp.glsl", "uniform float level = 1.0; // range(0, 1)\n"
                            "vec3 shade(Surface s) { return vec3(level); }\n");
    write_json("lamp.json", LAMP("0.50"));
    open_with_panels("lamp.json --plugins .");
    wait_for_pixel(MIDDLE_X, MIDDLE_Y, HALF);
}

static void turn_up_the_lamp(void) {
    int y = wait_for_text("level").y;
    xdotool("mousemove %d %d mousedown 1", SLIDER_LEFT, y);
    WAIT_UNTIL(pixel_at(MIDDLE_X, MIDDLE_Y) < HALF, "the picture to follow the slider");
    xdotool("mousemove %d %d", SLIDER_RIGHT, y);
    wait_for_pixel(MIDDLE_X, MIDDLE_Y, 0xffffff);
    xdotool("mouseup 1");
    WAIT_UNTIL(strchr(run_ok("xdotool getwindowname %lu", viewer_window()).out, '*'),
               "a mark in its title");
}

static void expect_file(const char *path, const char *json) {
    write_json("wanted.txt", "%s", json);
    assert_string_equal(read_text(path), read_text("wanted.txt"));
}

/* Saves, and compares the window with what the command draws of the file. */
static void expect_saved_picture(const char *path, const char *options) {
    xdotool("key ctrl+s");
    wait_for_message(format("%s: saved", path));
    image saved = render("%s --size %dx%d %s", path, VIEW_WIDTH, VIEW_HEIGHT, options);
    xdotool("mousemove 400 5 key Escape key Tab");
    WAIT_UNTIL(difference_from(&saved) <= 1.001, "the picture of the saved scene");
}

TEST(a_slider_is_dragged_undone_redone_and_saved) {
    open_lamp();
    turn_up_the_lamp();
    xdotool("key ctrl+z");
    wait_for_pixel(MIDDLE_X, MIDDLE_Y, HALF);
    click_text("Redo");
    wait_for_pixel(MIDDLE_X, MIDDLE_Y, 0xffffff);
    expect_file("lamp.json", LAMP("0.50"));
    expect_saved_picture("lamp.json", "--plugins .");
    expect_file("lamp.json", LAMP("1"));
}

/* Dear ImGui's versions take keys, modifiers and the clipboard in different ways. */
TEST(a_number_is_typed_corrected_cut_and_pasted) {
    open_lamp();
    xdotool("mousemove %d %d keydown ctrl click 1 keyup ctrl", SLIDER_LEFT + 50,
            wait_for_text("level").y);
    xdotool("key ctrl+a key 2 key 9 key 9 key BackSpace key BackSpace key 5 key ctrl+a key ctrl+x "
            "key 0 key period key ctrl+v key Return key ctrl+s");
    wait_for_message("lamp.json: saved");
    expect_file("lamp.json", LAMP("0.25"));
}

TEST(an_edit_outlasts_a_reload_a_drop_a_kill_and_quitting) {
    open_lamp();
    turn_up_the_lamp();
    run_ok("sed -i 's/A lamp/Our lamp/' lamp.json");
    wait_for_message("reloaded");
    write_json("other.json", "{'nodes': []}");
    drop("other.json");
    click_text("Cancel");
    viewer_end(SIGKILL);

    viewer_open("lamp.json --plugins .");
    wait_for_text("unsaved changes from last time");
    wait_for_pixel(400, MIDDLE_Y, 0xffffff);
    xdotool("key q");
    click_text("Save changes");
    viewer_end(0);
    assert_contains(read_text("lamp.json"), "// Our lamp\n");
    assert_contains(read_text("lamp.json"), "\"level\": 1 /* dim */");
    assert_string_equal(run_ok("find state -type f").out, "");
}

TEST(a_bare_model_is_saved_beside_itself_with_what_was_done_to_it) {
    run_ok("mkdir art maps");
    write_text("art/pair.mtl", "newmtl left\nKd 1 1 1\nnewmtl right\nKd 1 1 1\n");
    write_text("art/pair.obj",
               "mtllib pair.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 2 0 0\nvt 0 0\n"
               "o first\nusemtl left\nf 1/1 3/1 2/1\no second\nusemtl right\nf 2/1 4/1 3/1\n"
               "o spare\nf 2/1 5/1 4/1\n");
    write_texture("maps/green.png", GREEN);
    open_with_panels("art/pair.obj --no-shadows --set right.color=1,0,0");
    drop_at("maps/green.png", (spot){700, wait_for_text("diffuse").y});
    wait_for_text("green.png");
    spot spare = wait_for_text("spare");
    click(spare.x - 48, spare.y);
    xdotool("key p");
    wait_for_text("2 triangles");
    expect_saved_picture("art/pair.json", "");
    const char *saved = read_text("art/pair.json");
    assert_contains(saved, "\"mesh\": \"pair.obj\"");
    assert_contains(saved, "\"diffuse\": \"../maps/green.png\"");
    assert_contains(saved, "\"color\": [1, 0, 0]");
    assert_contains(saved, "\"hide\": [\"spare\"]");
}

TEST(a_variant_is_picked) {
    run_ok("cp '%s' sofa.glb", shared_data("models/GlamVelvetSofa/GlamVelvetSofa.glb"));
    open_with_panels("sofa.glb --material diffuse --no-shadows");
    click(700, wait_for_text("Variant").y);
    click_text("Pale Pink");
    xdotool("key ctrl+s");
    wait_for_message("sofa.json: saved");
    assert_contains(read_text("sofa.json"), "\"variant\": \"Pale Pink\"");
}

TEST(a_bare_model_plays_and_its_timeline_sets_the_time) {
    run_ok("cp '%s'/*.glb rig.glb", shared_data("animated/RiggedSimple"));
    viewer_open("rig.glb --material diffuse --no-shadows");
    click(400, wait_for_text("Pause").y);
    wait_for_text("paused at 0.");
    xdotool("key ctrl+s");
    wait_for_message("rig.json: saved");
    assert_contains(read_text("rig.json"), "\"animation\": ");
}

TEST(the_doctor_names_a_wrong_green_and_previews_its_fix_beside_it) {
    run_ok("cp '%s' wall.jpg",
           shared_data("normalmaps/directx/ambientcg_Tiles033_1K_NormalDX.jpg"));
    const char *scene =
        "{\"camera\": {\"position\": [0, 0, 4], \"ortho_height\": 0.5}, \"nodes\": [{\"mesh\": "
        "\"plane\", \"material\":"
        " {\"plugin\": \"normal_tangent\", \"params\": {\"normal\": {\"file\": \"wall.jpg\"";
    write_text("wrong.json", "%s}}}}]}", scene);
    write_text("right.json", "%s, \"green\": \"directx\"}}}}]}", scene);
    open_with_panels("wrong.json");
    click_text("Check");
    wait_for_text("DirectX");
    click_text("Preview it");
    wait_for_text("the map fixed");
    xdotool("key 2 key Tab");
    image wrong = render("wrong.json --size 800x480 --channel normal");
    image split = render("right.json --size 800x480 --channel normal");
    assert_true(largest_difference(&wrong, &split) > 50);
    for (int i = 0; i < VIEW_HEIGHT * VIEW_WIDTH / 2; i++) {
        float rgba[4];
        image_get(&wrong, i % (VIEW_WIDTH / 2), i / (VIEW_WIDTH / 2), rgba);
        image_set(&split, i % (VIEW_WIDTH / 2), i / (VIEW_WIDTH / 2), rgba);
    }
    WAIT_UNTIL(difference_from(&split) <= 3, "the map on the left and its fix on the right");
}

TEST(a_dropped_glsl_file_is_a_material_that_reloads) {
    open_lamp();
    run_ok("mkdir downloads");
    write_text("downloads/tint.glsl", "vec3 shade(Surface s) { return vec3(0, 1, 0); }");
    drop("downloads/tint.glsl");
    wait_for_pixel(MIDDLE_X, MIDDLE_Y, GREEN);
    write_text("downloads/tint.glsl", "vec3 shade(Surface s) { return vec3(0, 0, 1); }");
    wait_for_pixel(MIDDLE_X, MIDDLE_Y, BLUE);
}

TEST(a_plugin_that_damages_the_heap_brings_the_viewer_back_as_it_was) {
#ifdef __SANITIZE_ADDRESS__
    skip(); /* ASan ends the program first */
#endif
    workshop_create();
    viewer_open(WORKSHOP);
    drag(2, 400, 400, 420, 400);
    const char *camera = read_camera();
    /* The probe, which runs first, must survive it. */
    build_plugin("plugins/dye.so",
                 "#include <stdlib.h>\nextern char *program_invocation_short_name;\n"
                 "static void bind(const veneer_host *host, veneer_material *m, void *state) {\n"
                 "    void *volatile block = malloc(4000);\n"
                 "    free(block);\n"
                 "    if (!program_invocation_short_name[6]) free(block);\n"
                 "}",
                 ".bind = bind, .fragment = \"vec3 shade(Surface s) { return vec3(1); }\"", "");
    wait_for_message("dye");
    viewer_find_again();
    assert_string_equal(read_camera(), camera);
    build_dye("plugins/dye.so", GREEN, "");
    wait_for_pixel(LIBRARY_X + 20, SQUARE_Y, GREEN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEWER_TEST(a_slider_is_dragged_undone_redone_and_saved),
        VIEWER_TEST(a_number_is_typed_corrected_cut_and_pasted),
        VIEWER_TEST(an_edit_outlasts_a_reload_a_drop_a_kill_and_quitting),
        VIEWER_TEST(a_bare_model_is_saved_beside_itself_with_what_was_done_to_it),
        VIEWER_TEST(a_variant_is_picked),
        VIEWER_TEST(a_bare_model_plays_and_its_timeline_sets_the_time),
        VIEWER_TEST(the_doctor_names_a_wrong_green_and_previews_its_fix_beside_it),
        VIEWER_TEST(a_dropped_glsl_file_is_a_material_that_reloads),
        VIEWER_TEST(a_plugin_that_damages_the_heap_brings_the_viewer_back_as_it_was),
    };
    int status = RUN_TESTS(tests);
    desktop_stop();
    return status;
}
