/* The keys, the mouse and the window. */
#include "viewer/desktop.h"
#include "viewer/workshop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A white square that faces the camera and the light, with a normal map that leans 60 degrees to
 * the right. Half the light is #bcbcbc. */
static void open_square(void) {
    float lean[] = {0.5f + 0.5f * sqrtf(0.75f), 0.5f, 0.75f, 1};
    image map = {1, 1, 3, IMAGE_U16, (uint16_t[3]){0}};
    image_set(&map, 0, 0, lean);
    veneer_error error;
    assert_ok(image_write_png("lean.png", &map, &error), error);
    write_json("square.json",
               "{'camera': {'position': [0, 0, 4], 'target': [0, 0, 0], 'fov': 90},"
               " 'background': [0, 0, 0], 'ambient': [0, 0, 0],"
               " 'lights': [{'type': 'directional', 'direction': [0, 0, -1]}],"
               " 'nodes': [{'mesh': 'plane', 'material': {'plugin': 'normal_tangent',"
               "  'params': {'normal': 'lean.png', 'specular': [0, 0, 0]}}}]}");
    viewer_open("square.json");
    wait_for_pixel(400, 240, 0xbcbcbc);
}

/* Distinct colours: red, green, blue and yellow. */
static void open_workshop(void) {
    workshop_create();
    write_texture("maps/paint.png", GREEN);
    write_ink("shaders/ink.glsl", BLUE);
    build_dye("plugins/dye.so", YELLOW, "");
    viewer_open(WORKSHOP);
}

static void expect_vector(const char *camera, const char *key, double x, double y, double z) {
    assert_contains(camera, key);
    char *at = strchr(strstr(camera, key), '[');
    const double wanted[] = {x, y, z};
    for (int i = 0; i < 3; i++)
        assert_near(strtod(at + 1, &at), wanted[i], 1e-3);
}

TEST(the_window_shows_what_render_draws) {
    write_json("ball.json", "{'nodes': [{'mesh': 'torus', 'material': 'diffuse'}]}");
    image wanted = render("ball.json --size %dx%d", VIEW_WIDTH, VIEW_HEIGHT);
    viewer_open("ball.json");
    xdotool("key Tab");
    WAIT_UNTIL(!shows_text("H for keys", TEXT_SIZE), "the text to go");
    assert_near(difference_from(&wanted), 0, 1.001);
}

TEST(dragging_orbits_as_far_as_straight_down_and_home_comes_back) {
    open_square();
    drag(1, 400, 240, 400 - VIEW_HEIGHT / 4, 240);
    expect_vector(read_camera(), "position", sqrt(8), 0, sqrt(8));
    wait_for_pixel(455, 240, 0);
    drag(1, 400, 20, 400, 460);
    expect_vector(read_camera(), "position", 0, 4, 0);
    xdotool("key Home");
    wait_for_pixel(455, 240, 0xbcbcbc);
}

TEST(panning_keeps_the_point_under_the_pointer_and_the_wheel_zooms) {
    open_square();
    drag(2, 400, 240, 520, 180);
    expect_vector(read_camera(), "target", -2, -1, 0);
    wait_for_pixel(520, 180, 0xbcbcbc);
    xdotool("keydown shift mousedown 1 mousemove 400 240 mouseup 1 keyup shift");
    expect_vector(read_camera(), "target", 0, 0, 0);
    assert_int_equal(pixel_at(475, 240), 0);
    xdotool("click --repeat 3 --delay 1 4");
    wait_for_pixel(475, 240, 0xbcbcbc);
}

TEST(framing_brings_back_everything_or_fills_the_view_with_the_selection) {
    open_workshop();
    click(LIBRARY_X, SQUARE_Y);
    xdotool("key f");
    expect_vector(read_camera(), "target", 3, 1, 0);
    wait_for_pixel(400, 60, YELLOW);
    xdotool("key a");
    expect_vector(read_camera(), "target", 0, 1, 0);
    wait_for_pixel(400, 240, 0);
}

TEST(the_light_follows_a_right_drag) {
    open_square();
    drag(3, 400, 240, 400 + VIEW_HEIGHT / 3, 240);
    wait_for_pixel(400, 240, 0xffffff);
    wait_for_text("light turned 60°");
    expect_vector(read_camera(), "position", 0, 0, 4);
}

TEST(normal_mapping_is_switched_off_and_on) {
    open_square();
    xdotool("key n");
    wait_for_pixel(400, 240, 0xffffff);
    wait_for_text("normal mapping off");
    xdotool("key n");
    wait_for_pixel(400, 240, 0xbcbcbc);
}

TEST(channels_are_picked_by_number_or_in_turn) {
    open_square();
    xdotool("key 2");
    wait_for_pixel(400, 240, 0xee80bf);
    xdotool("key c");
    wait_for_pixel(400, 240, 0x8080ff);
    wait_for_text("geometric_normal");
    xdotool("key 4");
    wait_for_pixel(400, 240, 0xff8080);
    xdotool("key 7 key shift+c");
    wait_for_pixel(430, 270, 0xc03f00);
    xdotool("key 9 key c key c key c");
    wait_for_text("occlusion");
    wait_for_pixel(400, 240, 0xffffff);
}

/* Just right of the square's top right corner, where a tangent's line runs. */
static bool red_beside_corner(void) {
    for (int y = 178; y <= 182; y++)
        if (pixel_at(462, y) >> 16 > 2 * (pixel_at(462, y) & 255) + 50)
            return true;
    return false;
}

TEST(tangent_frames_are_drawn_at_the_vertices) {
    open_square();
    assert_false(red_beside_corner());
    xdotool("key t");
    WAIT_UNTIL(red_beside_corner(), "a red tangent");
}

TEST(a_click_shows_an_objects_name_material_and_parameters) {
    open_workshop();
    click(SCENE_X, SQUARE_Y);
    wait_for_text("first");
    xdotool("key p");
    const char *shown[] = {"plain", "diffuse", "shininess", "77"};
    for (size_t i = 0; i < sizeof shown / sizeof shown[0]; i++)
        wait_for_text(shown[i]);
    xdotool("key p");
    click(400, 400);
    WAIT_UNTIL(!shows_text("first", TEXT_SIZE), "the object's name to go");
}

TEST(materials_cycle_on_the_selection_or_on_all_and_past_a_broken_plugin) {
    open_workshop();
    write_text("plugins/broken.so", "not a library");
    wait_for_message("reloaded");
    click(LIBRARY_X, SQUARE_Y);
    xdotool("key m");
    wait_for_pixel(LIBRARY_X, SQUARE_Y, RED);
    xdotool("key m key m");
    wait_for_message("plugins/broken.so");
    wait_for_text("plugins/broken.so");
    assert_int_equal(pixel_at(LIBRARY_X, SQUARE_Y), GREEN);
    xdotool("key m");
    wait_for_pixel(LIBRARY_X, SQUARE_Y, BLUE);
    xdotool("key BackSpace");
    wait_for_pixel(LIBRARY_X, SQUARE_Y, YELLOW);
    xdotool("key Escape key m key m key shift+m");
    wait_for_pixel(SHADER_X, SQUARE_Y, RED);
    wait_for_pixel(LIBRARY_X, SQUARE_Y, RED);
}

TEST(the_material_and_camera_options_set_the_first_picture) {
    workshop_create();
    write_scene("scene.json", GREEN,
                "{'name': 'near', 'camera': {'position': [3, 1, 1], 'target': [3, 1, 0]}},");
    viewer_open(WORKSHOP " --material plain --camera near --samples 1");
    wait_for_pixel(400, 20, GREEN);
}

TEST(screenshots_hold_the_bare_picture_and_never_overwrite) {
    open_square();
    write_text("square-001.png", "precious");
    click(400, 240);
    xdotool("key s key 2 key s");
    wait_for_text("Saved square-003.png");
    assert_string_equal(read_text("square-001.png"), "precious");
    assert_string_equal(read_text("stdout"), "square-002.png\nsquare-003.png\n");
    const char *channels[] = {"color", "normal"};
    for (int i = 0; i < 2; i++) {
        image saved = load_picture(format("square-00%d.png", 2 + i));
        image wanted = render("square.json --size 800x480 --channel %s", channels[i]);
        assert_int_equal(saved.type, wanted.type);
        assert_near(largest_difference(&saved, &wanted), 0, 0);
    }
}

TEST(a_dropped_scene_or_model_replaces_the_scene_and_a_bad_file_does_not) {
    open_workshop();
    write_text("notes.json", "[1]");
    drop("notes.json");
    wait_for_message("notes.json");
    write_texture("maps/paint.png", CYAN);
    wait_for_pixel(TEXTURE_X, SQUARE_Y, CYAN);

    write_scene("other scene.json", BLUE, "");
    drop("other scene.json");
    wait_for_pixel(SCENE_X, SQUARE_Y, BLUE);
    write_scene("other scene.json", GREEN, "");
    wait_for_pixel(SCENE_X, SQUARE_Y, GREEN);

    write_text("shape.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    drop("shape.obj");
    wait_for_text("shape.obj · 1 object · 1 triangle");
}

TEST(a_dropped_plugin_is_used_and_watched_but_its_neighbours_are_not) {
    open_workshop();
    run_ok("mkdir downloads");
    build_dye("downloads/gift.so", CYAN, "");
    build_dye("downloads/brush.so", RED, "");
    click(LIBRARY_X, SQUARE_Y);
    drop("downloads/gift.so");
    wait_for_pixel(LIBRARY_X, SQUARE_Y, CYAN);
    build_dye("downloads/gift.so", GREEN, "");
    wait_for_pixel(LIBRARY_X, SQUARE_Y, GREEN);
    assert_int_equal(pixel_at(SHADER_X, SQUARE_Y), BLUE);
}

TEST(the_keys_are_listed_on_request) {
    open_square();
    assert_false(shows_text("move the light", TEXT_SIZE));
    xdotool("key h");
    wait_for_text("move the light");
    wait_for_text("dismiss, quit");
}

TEST(the_picture_follows_the_windows_size_down_to_a_pixel) {
    open_square();
    xdotool("key h key 3 windowsize %lu 1 1", viewer_window());
    wait_for_pixel(0, 0, 0x8080ff);
    xdotool("windowsize %lu 1200 960", viewer_window());
    wait_for_pixel(600 + 115, 480 + 115, 0x8080ff);
    assert_int_equal(pixel_at(600 + 125, 480), 0);
    wait_for_text("H for keys");
}

TEST(a_dense_screen_doubles_the_window_and_its_text) {
    desktop_set_dpi(192);
    workshop_create();
    viewer_start(WORKSHOP " --quality draft");
    WAIT_UNTIL(shows_text("H for keys", 2 * TEXT_SIZE), "text of twice the size");
    assert_contains(run_ok("xdotool getwindowgeometry %lu", viewer_window()).out, "2560x1440");
    xdotool("key p");
    click(1280 + 3 * 240, 720 - 240);
    WAIT_UNTIL(shows_text("fourth (P", 2 * TEXT_SIZE), "the clicked object's name");
}

/* Whether the main thread is not woken, and no thread works, for a third of a second. */
static bool sleeps(void) {
    long wakings = viewer_wakings();
    double seconds = viewer_seconds();
    run_ok("for i in 1 2 3; do echo $i > unrelated.txt; sleep 0.11; done");
    return viewer_wakings() == wakings && viewer_seconds() - seconds < 0.01;
}

TEST(it_sleeps_when_nothing_changes) {
    open_workshop();
    write_scene("scene.json", CYAN, "");
    wait_for_pixel(SCENE_X, SQUARE_Y, CYAN);
    WAIT_UNTIL(!shows_text("Reloaded", TEXT_SIZE), "the notice to go");
    WAIT_UNTIL(sleeps() && sleeps() && sleeps() && sleeps(), "a second of sleep");
}

TEST(a_still_picture_is_refined_to_the_best_and_then_it_sleeps) {
    write_json("ring.json", "{'nodes': [{'mesh': 'torus', 'material': 'toon'}]}");
    image best = render("ring.json --material diffuse --size 96x64 --quality best");
    image normal = render("ring.json --material diffuse --size 96x64");
    assert_true(largest_difference(&best, &normal) > 5);
    viewer_start("ring.json --material diffuse --size 96x64");
    xdotool("key Tab");
    WAIT_UNTIL(difference_from(&best) <= 1.001, "the best picture");
    WAIT_UNTIL(!viewer_has_child() && sleeps(), "sleep");
}

/* The plugin hangs in every process but the window's, as an endless step of refinement would. */
TEST(a_key_and_a_save_do_not_wait_for_refinement) {
    workshop_create();
    build_plugin("plugins/dye.so",
                 "#include <stdlib.h>\n#include <unistd.h>\n"
                 "static void bind(const veneer_host *host, veneer_material *m, void *state) {\n"
                 "    if (getenv(\"VENEER_REFINER\") && !access(\"scene.json\", F_OK))\n"
                 "        while (!system(\"touch stuck\")) pause();\n"
                 "}",
                 ".bind = bind, .fragment = \"vec3 shade(Surface s) { return vec3(1); }\"", "");
    viewer_start(WORKSHOP " --size 800x480 --samples 1");
    WAIT_UNTIL(exists("stuck"), "refinement to begin");
    wait_for_text("refining");
    write_ink("shaders/ink.glsl", BLUE);
    wait_for_pixel(SHADER_X, SQUARE_Y, BLUE);
    xdotool("key 3");
    wait_for_pixel(SHADER_X, SQUARE_Y, 0x8080ff);
    WAIT_UNTIL(!viewer_has_child(), "refinement to stop");
}

TEST(a_small_window_has_all_the_panels_as_tabs) {
    workshop_create();
    viewer_start(WORKSHOP " --size 400x300 --quality draft");
    xdotool("key p");
    wait_for_text("Parameters");
    click_text("Scene");
    wait_for_text("fourth");
}

TEST(effects_are_not_among_the_materials) {
    workshop_create();
    build_plugin("plugins/aaa.so", "",
                 ".fragment = \"vec4 effect(vec2 uv) { return vn_picture(uv); }\"", "");
    run_ok("sed -i 's/\"materials\": {/&\"glow\": {\"plugin\": \"aaa\"},/' scene.json");
    viewer_open(WORKSHOP);
    xdotool("key m key m key m");
    wait_for_text("brush (3 of");
    assert_string_equal(read_text("stderr"), "");
}

TEST(a_material_that_uses_time_plays_until_it_is_paused) {
    workshop_create();
    write_text("shaders/ink.glsl", "vec3 ink() { return vec3(fract(vn_time() * 0.3), 0, 1); }");
    viewer_open(WORKSHOP " --samples 1");
    for (int i = 0; i < 3; i++) {
        uint32_t before = pixel_at(SHADER_X, SQUARE_Y);
        WAIT_UNTIL(pixel_at(SHADER_X, SQUARE_Y) != before, "the colour to move");
    }
    xdotool("key space");
    wait_for_text("paused at");
    WAIT_UNTIL(sleeps(), "sleep");
    uint32_t held = pixel_at(SHADER_X, SQUARE_Y);
    xdotool("key space");
    WAIT_UNTIL(pixel_at(SHADER_X, SQUARE_Y) != held, "the colour to move again");
}

TEST(a_slow_first_load_shows_its_progress) {
    workshop_create();
    build_plugin("plugins/dye.so",
                 "#include <unistd.h>\n"
                 "__attribute__((constructor)) static void dawdle(void) {\n"
                 "    for (int i = 0; i < 400 && access(\"go\", F_OK); i++) usleep(10000);\n"
                 "}",
                 ".fragment = \"vec3 shade(Surface s) { return vec3(0, 1, 0); }\"", "");
    viewer_start(WORKSHOP " --size 800x480");
    wait_for_text("Loading scene.json");
    write_text("go", "now");
    wait_for_pixel(LIBRARY_X, SQUARE_Y, GREEN);
}

TEST(a_first_load_that_fails_is_bad_input) {
    outcome result = run("veneer view absent.json");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "absent.json: cannot open");
}

TEST(no_display_is_a_system_fault_that_points_to_render) {
    outcome result = run("env -u DISPLAY veneer view 'my room.json'");
    assert_int_equal(result.status, 3);
    assert_contains(result.err, "DISPLAY");
    assert_contains(result.err, "veneer render 'my room.json' -o ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEWER_TEST(the_window_shows_what_render_draws),
        VIEWER_TEST(dragging_orbits_as_far_as_straight_down_and_home_comes_back),
        VIEWER_TEST(panning_keeps_the_point_under_the_pointer_and_the_wheel_zooms),
        VIEWER_TEST(framing_brings_back_everything_or_fills_the_view_with_the_selection),
        VIEWER_TEST(the_light_follows_a_right_drag),
        VIEWER_TEST(normal_mapping_is_switched_off_and_on),
        VIEWER_TEST(channels_are_picked_by_number_or_in_turn),
        VIEWER_TEST(tangent_frames_are_drawn_at_the_vertices),
        VIEWER_TEST(a_click_shows_an_objects_name_material_and_parameters),
        VIEWER_TEST(materials_cycle_on_the_selection_or_on_all_and_past_a_broken_plugin),
        VIEWER_TEST(the_material_and_camera_options_set_the_first_picture),
        VIEWER_TEST(screenshots_hold_the_bare_picture_and_never_overwrite),
        VIEWER_TEST(a_dropped_scene_or_model_replaces_the_scene_and_a_bad_file_does_not),
        VIEWER_TEST(a_dropped_plugin_is_used_and_watched_but_its_neighbours_are_not),
        VIEWER_TEST(the_keys_are_listed_on_request),
        VIEWER_TEST(the_picture_follows_the_windows_size_down_to_a_pixel),
        VIEWER_TEST(a_dense_screen_doubles_the_window_and_its_text),
        VIEWER_TEST(it_sleeps_when_nothing_changes),
        VIEWER_TEST(a_still_picture_is_refined_to_the_best_and_then_it_sleeps),
        VIEWER_TEST(a_key_and_a_save_do_not_wait_for_refinement),
        VIEWER_TEST(a_small_window_has_all_the_panels_as_tabs),
        VIEWER_TEST(effects_are_not_among_the_materials),
        VIEWER_TEST(a_material_that_uses_time_plays_until_it_is_paused),
        VIEWER_TEST(a_slow_first_load_shows_its_progress),
        VIEWER_TEST(a_first_load_that_fails_is_bad_input),
        VIEWER_TEST(no_display_is_a_system_fault_that_points_to_render),
    };
    int status = RUN_TESTS(tests);
    desktop_stop();
    return status;
}
