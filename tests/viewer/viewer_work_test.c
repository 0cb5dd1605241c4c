/* Baking, reducing and exporting in the viewer write the files that the commands write. */
#include "viewer/desktop.h"
#include "viewer/workshop.h"

#include <math.h>
#include <string.h>

/* Two squares that face the camera, each with half of the map. */
static void write_low(void) {
    write_text("wall_low.obj", "v -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 0\n"
                               "vt 0 0\nvt 0.5 0\nvt 0.5 1\nvt 0 1\nvt 1 0\nvt 1 1\n"
                               "o west\nf 1/1 2/2 3/3 4/4\no east\nf 2/2 5/5 6/6 3/3\n");
}

/* A sheet 0.1 in front of them, whose normals lean along X. */
static void write_high(double lean) {
    write_text("wall_high.obj",
               "v -1.1 -1.1 0.1\nv 1.1 -1.1 0.1\nv 1.1 1.1 0.1\nv -1.1 1.1 0.1\n"
               "vn %g 0 %g\nf 1//1 2//1 3//1 4//1\n",
               lean, sqrt(1 - lean * lean));
}

static void open_bake_panel(void) {
    write_low();
    write_high(0.6);
    viewer_open_with_panels("wall_low.obj --no-shadows --samples 1");
    xdotool("key 2");
    click_text("Bake");
    wait_for_text("wall_high.obj");
    choose_in_row("Size", "256");
}

enum { WEST_X = PICTURE_X - 60, EAST_X = PICTURE_X + 60, FLAT = 0x8080ff, LEANING = 0xcc80e6 };

static bool has_red_near(int x, int y) {
    for (int i = 0; i < 12; i++)
        if (pixel_at(x + i, y + i / 2) == 0xff3030)
            return true;
    return false;
}

TEST(a_bake_appears_on_the_model_and_follows_its_files_and_a_parts_distance) {
    open_bake_panel();
    click_text("Bake the maps");
    wait_for_pixel(WEST_X, PICTURE_Y, LEANING);
    run_ok("veneer bake --low wall_low.obj --high wall_high.obj --size 256 -o wanted.glb && "
           "cmp wanted.glb wall_low_baked.glb");
    write_high(-0.6);
    wait_for_pixel(WEST_X, PICTURE_Y, 0x3380e6);

    /* The first distance that is offered is too short to start in front of the high-poly. */
    click(CONTROL_X, wait_for_text("the same").y);
    wait_for_message("rays missed (50%)");
    WAIT_UNTIL(has_red_near(WEST_X, PICTURE_Y), "the misses in red");
    assert_false(has_red_near(EAST_X, PICTURE_Y));
    click_text("Show misses");
    wait_for_pixel(WEST_X, PICTURE_Y, FLAT);

    click_text("Compare with");
    drag(1, PICTURE_X, PICTURE_Y + 100, WEST_X - 40, PICTURE_Y + 100);
    wait_for_pixel(WEST_X, PICTURE_Y, 0x3380e6);
}

TEST(baked_images_go_into_the_low_polys_material) {
    open_bake_panel();
    choose_in_row("Write", "images in a folder");
    click(CONTROL_X, wait_for_text("DirectX green").y);
    click_text("Bake the maps");
    wait_for_pixel(WEST_X, PICTURE_Y, LEANING);
    run_ok("veneer bake --low wall_low.obj --high wall_high.obj --size 256 --map normal,ao "
           "--green dx -o wanted && diff -r wanted wall_low_maps");
    xdotool("key ctrl+s");
    wait_for_message("wall_low.json: saved");
    const char *saved = read_text("wall_low.json");
    assert_contains(saved, "\"file\": \"wall_low_maps/wall_low_normal.png\"");
    assert_contains(saved, "\"green\": \"directx\"");
    assert_contains(saved, "wall_low_maps/wall_low_occlusion.png");
}

TEST(a_long_bake_leaves_the_window_alive_and_is_cancelled_without_a_trace) {
    open_bake_panel();
    choose_in_row("Size", "8192");
    click_text("Bake the maps");
    wait_for_text("Baking");
    xdotool("key 4");
    wait_for_pixel(WEST_X, PICTURE_Y, 0xff8080);
    click_text("Cancel");
    wait_for_text("was cancelled");
    assert_false(viewer_has_child());
    assert_string_equal(run("ls -A | grep baked").out, "");
}

TEST(a_failed_bake_says_why) {
    open_bake_panel();
    write_text("wall_high.obj", "v 50 0 0\nv 51 0 0\nv 50 1 0\nf 1 2 3\n");
    click_text("Bake the maps");
    wait_for_text("Baking failed");
    wait_for_message("rays missed it, so nothing was written");
}

static void write_dome(void) {
    enum { SIDE = 16 };
    const char *lines = "";
    for (int i = 0; i < SIDE * SIDE; i++) {
        double x = i % SIDE / 7.5 - 1, y = floor((double)i / SIDE) / 7.5 - 1;
        lines = format("%sv %g %g %g\n", lines, x, y, 0.2 * cos(2 * x) * cos(2 * y));
    }
    for (int i = 1; i < SIDE * (SIDE - 1); i++)
        if (i % SIDE)
            lines = format("%sf %d %d %d %d\n", lines, i, i + 1, i + SIDE + 1, i + SIDE);
    write_text("dome.obj", "%s", lines);
}

TEST(a_scan_is_reduced_given_a_plugin_exported_and_pictured) {
    write_dome();
    write_text(
        "moss.glsl",
        "void surface(inout Surface s) { s.albedo = vec3(0, s.position.x / 2.0 + 0.5, 0); }\n"
        "vec3 shade(Surface s) { return vec3(0, 1, 0); }\n");
    viewer_open_with_panels("dome.obj --no-shadows --samples 1 --tonemap none");
    click_text("Reduce");
    type_in_row("Triangles", "60");
    choose_in_row("Size", "256");
    click_text("Reduce the model");
    wait_for_text("Compare with the original");
    run_ok("veneer reduce dome.obj --triangles 60 --size 256 -o wanted.glb && cmp wanted.glb "
           "dome_low.glb");

    drop_at("moss.glsl", (spot){PICTURE_X, PICTURE_Y});
    wait_for_pixel(PICTURE_X, PICTURE_Y, GREEN);
    click_text("Export");
    choose_in_row("Size", "256");
    click_text("Export the scene");
    wait_for_message("dome_export.glb");
    wait_for_text("Wrote");

    xdotool("key Return");
    wait_for_text("Kept moss");
    xdotool("key ctrl+s");
    wait_for_message("dome.json: saved");
    run_ok("mkdir wanted && veneer export dome.json --plugins . --size 256 -o "
           "wanted/dome_export.glb && cmp wanted/dome_export.glb dome_export.glb");
    click_text("Keep this view");
    xdotool("key ctrl+s");
    wait_for_message("dome.json: saved");
    click_text("Save a picture");
    wait_for_text("Save the picture as");
    xdotool("key Return");
    WAIT_UNTIL(exists("dome.png"), "the picture");
    image picture = load_picture("dome.png");
    image wanted = render("dome.json --plugins . --size %dx%d", PANELS_WIDTH, VIEW_HEIGHT);
    assert_near(largest_difference(&picture, &wanted), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEWER_TEST(a_bake_appears_on_the_model_and_follows_its_files_and_a_parts_distance),
        VIEWER_TEST(baked_images_go_into_the_low_polys_material),
        VIEWER_TEST(a_long_bake_leaves_the_window_alive_and_is_cancelled_without_a_trace),
        VIEWER_TEST(a_failed_bake_says_why),
        VIEWER_TEST(a_scan_is_reduced_given_a_plugin_exported_and_pictured),
    };
    int status = RUN_TESTS(tests);
    desktop_stop();
    return status;
}
