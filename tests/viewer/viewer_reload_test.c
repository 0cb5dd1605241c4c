/* Editing files under a running viewer. */
#include "viewer/desktop.h"
#include "viewer/workshop.h"

#include <stdio.h>
#include <string.h>

static void open_workshop(void) {
    workshop_create();
    viewer_open(WORKSHOP);
}

/* The message is on stderr and in the window, over the square as it was. */
static void expect_error(const char *message, int x, uint32_t color) {
    wait_for_message(message);
    wait_for_text(message);
    assert_int_equal(pixel_at(x, SQUARE_Y), color);
}

static void expect_recovery(int x, uint32_t color) {
    wait_for_pixel(x, SQUARE_Y, color);
    assert_false(shows_text("last good picture", TEXT_SIZE));
}

TEST(a_scene_edit_shows_and_a_broken_one_keeps_the_picture) {
    open_workshop();
    wait_for_pixel(SCENE_X, SQUARE_Y, RED);
    write_scene("scene.json", GREEN, "");
    wait_for_pixel(SCENE_X, SQUARE_Y, GREEN);
    write_scene("scene.json", BLUE, "{'matrial': 'plain'},");
    expect_error("nodes[0].matrial: unknown key", SCENE_X, GREEN);
    assert_true(shows_text("last good picture", TEXT_SIZE));
    write_scene("scene.json", BLUE, "");
    expect_recovery(SCENE_X, BLUE);
}

TEST(a_texture_edit_shows_and_a_broken_one_keeps_the_picture) {
    open_workshop();
    write_texture("green.png", GREEN);
    run_ok("cp green.png maps/paint.png");
    wait_for_pixel(TEXTURE_X, SQUARE_Y, GREEN);
    run_ok("truncate -s 40 maps/paint.png");
    expect_error("maps/paint.png", TEXTURE_X, GREEN);
    write_texture("maps/paint.png", BLUE);
    expect_recovery(TEXTURE_X, BLUE);
}

TEST(a_shader_edit_shows_and_an_error_names_the_authors_file_and_line) {
    open_workshop();
    write_ink("shaders/ink.glsl", GREEN);
    wait_for_pixel(SHADER_X, SQUARE_Y, GREEN);
    write_text("shaders/ink.glsl", "// one\n// two\nvec3 ink() {\n    return smudge;\n}\n");
    expect_error("ink.glsl:4", SHADER_X, GREEN);
    write_ink("shaders/ink.glsl", BLUE);
    expect_recovery(SHADER_X, BLUE);
    write_text("shaders/brush.frag", "#include \"ink.glsl\"\n\nvec3 shade(Surface s) { ) }\n");
    expect_error("brush.frag:3", SHADER_X, BLUE);
}

TEST(a_rebuilt_plugin_shows_and_a_broken_or_removed_one_keeps_the_picture) {
    open_workshop();
    build_dye("plugins/dye.so", GREEN, "");
    wait_for_pixel(LIBRARY_X, SQUARE_Y, GREEN);
    build_dye("blue.so", BLUE, "");
    run_ok("head -c 6000 blue.so > plugins/dye.so");
    expect_error("plugins/dye.so", LIBRARY_X, GREEN);
    run_ok("rm plugins/dye.so");
    expect_error("\"dye\"", LIBRARY_X, GREEN);
    run_ok("cp blue.so plugins/dye.so");
    expect_recovery(LIBRARY_X, BLUE);
}

TEST(a_plugin_that_crashes_or_misuses_the_host_in_bind_keeps_the_picture) {
    const char *members = ".bind = bind, .fragment = \"vec3 shade(Surface s) {return vec3(1);}\"";
    const char *bind = "static void bind(const veneer_host *host, veneer_material *m, void *state)";
    open_workshop();
    build_plugin("plugins/dye.so", format("%s { *(volatile int *)state = 1; }", bind), members, "");
    expect_error("crashed", LIBRARY_X, RED);
    build_plugin("plugins/dye.so", format("%s { host->numbers(m, 99); }", bind), members, "");
    expect_error("parameter 99", LIBRARY_X, RED);
}

TEST(a_model_edit_shows) {
    const char *triangle = "v %d -2 0\nv %d -2 0\nv %d 0 0\nf 1 2 3\n";
    workshop_create();
    run_ok("printf '%s' -1 1 0 > shape.obj", triangle);
    write_scene("scene.json", GREEN, "{'mesh': 'shape.obj', 'material': 'plain'},");
    viewer_open(WORKSHOP);
    wait_for_pixel(400, 320, GREEN);
    run_ok("printf '%s' 1 3 2 > shape.obj", triangle);
    wait_for_pixel(560, 320, GREEN);
    assert_int_equal(pixel_at(400, 320), 0);
}

TEST(saves_by_rename_and_saves_in_pieces_are_followed_every_time) {
    open_workshop();
    for (int i = 0; i < 4; i++) {
        write_scene("next.json", i % 2 ? BLUE : GREEN, "");
        run_ok("mv scene.json scene.json~ && cp next.json scene.json && rm scene.json~");
        wait_for_pixel(SCENE_X, SQUARE_Y, i % 2 ? BLUE : GREEN);
    }
    write_scene("next.json", YELLOW, "");
    const char *whole = read_text("next.json");
    FILE *slow = fopen("scene.json", "we");
    fwrite(whole, 1, 100, slow);
    fflush(slow);
    wait_for_text("last good picture");
    assert_int_equal(pixel_at(SCENE_X, SQUARE_Y), BLUE);
    fputs(whole + 100, slow);
    fclose(slow);
    expect_recovery(SCENE_X, YELLOW);
}

TEST(links_are_followed_to_their_files_and_when_they_are_pointed_elsewhere) {
    workshop_create();
    run_ok("mkdir art && mv maps art/v1 && cp -r art/v1 art/v2 && ln -s art/v1 maps");
    write_texture("art/far.png", BLUE);
    run_ok("ln -sf ../far.png art/v2/paint.png");
    viewer_open(WORKSHOP);
    write_texture("art/v1/paint.png", GREEN);
    wait_for_pixel(TEXTURE_X, SQUARE_Y, GREEN);
    run_ok("ln -sfn art/v2 maps");
    wait_for_pixel(TEXTURE_X, SQUARE_Y, BLUE);
    write_texture("art/far.png", YELLOW);
    wait_for_pixel(TEXTURE_X, SQUARE_Y, YELLOW);
}

TEST(folders_may_be_made_later_or_deleted_and_made_again) {
    workshop_create();
    viewer_open("--plugins not/yet " WORKSHOP);
    run_ok("rm -r maps");
    expect_error("maps/paint.png", TEXTURE_X, RED);
    run_ok("mkdir maps");
    write_texture("maps/paint.png", GREEN);
    expect_recovery(TEXTURE_X, GREEN);
    run_ok("mkdir -p not/yet");
    build_dye("not/yet/dye.so", BLUE, "");
    wait_for_pixel(LIBRARY_X, SQUARE_Y, BLUE);
    run_ok("mkdir shaders/brush");
    write_ink("shaders/brush/ink.glsl", CYAN);
    wait_for_pixel(SHADER_X, SQUARE_Y, CYAN);
}

TEST(a_missing_texture_or_plugin_is_taken_up_when_it_arrives) {
    open_workshop();
    write_scene("scene.json", RED,
                "{'mesh': 'plane', 'translation': [-2, -1, 0], 'material': 'late'},"
                "{'mesh': 'plane', 'translation': [2, -1, 0], 'material':"
                " {'plugin': 'diffuse', 'params': {'diffuse': 'new/late.png'}}},");
    wait_for_message("late");
    build_dye("plugins/late.so", GREEN, "");
    wait_for_message("new/late.png");
    run_ok("mkdir new");
    write_texture("new/late.png", BLUE);
    wait_for_pixel(240, 320, GREEN);
    wait_for_pixel(560, 320, BLUE);
}

TEST(the_camera_the_selection_and_a_swapped_material_outlast_a_reload) {
    open_workshop();
    write_texture("maps/paint.png", GREEN);
    wait_for_pixel(TEXTURE_X, SQUARE_Y, GREEN);
    click(LIBRARY_X, SQUARE_Y);
    xdotool("key m key m");
    drag(2, 400, 400, 420, 400);
    wait_for_pixel(LIBRARY_X + 75, SQUARE_Y, GREEN);
    const char *camera = read_camera();

    write_texture("maps/paint.png", BLUE);
    write_scene("scene.json", RED, "{'mesh': 'cube', 'material': 'dye', 'translation': [0,-2,0]},");
    wait_for_pixel(420, 340, RED);
    wait_for_pixel(LIBRARY_X + 75, SQUARE_Y, BLUE);
    assert_int_equal(pixel_at(SHADER_X, SQUARE_Y), RED);
    assert_true(shows_text("fourth", TEXT_SIZE));
    assert_string_equal(read_camera(), camera);
}

TEST(an_edit_to_the_scenes_camera_shows_until_the_user_moves_it) {
    open_workshop();
    run_ok("sed -i 's/height\": 6/height\": 12/' scene.json");
    wait_for_message("reloaded");
    assert_contains(read_camera(), "\"ortho_height\": 12 ");
    drag(2, 400, 400, 420, 400);
    const char *camera = read_camera();
    run_ok("sed -i 's/height\": 12/height\": 3/' scene.json");
    wait_for_message("reloaded");
    assert_string_equal(read_camera(), camera);
}

TEST(a_fitted_camera_stays_when_the_objects_move) {
    const char *scene = "{\"nodes\": [{\"mesh\": \"cube\", \"material\": \"diffuse\", \"scale\":";
    write_text("scene.json", "%s 1}]}", scene);
    viewer_open("scene.json");
    const char *camera = read_camera();
    write_text("scene.json", "%s 0.5}]}", scene);
    wait_for_message("reloaded");
    assert_string_equal(read_camera(), camera);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VIEWER_TEST(a_scene_edit_shows_and_a_broken_one_keeps_the_picture),
        VIEWER_TEST(a_texture_edit_shows_and_a_broken_one_keeps_the_picture),
        VIEWER_TEST(a_shader_edit_shows_and_an_error_names_the_authors_file_and_line),
        VIEWER_TEST(a_rebuilt_plugin_shows_and_a_broken_or_removed_one_keeps_the_picture),
        VIEWER_TEST(a_plugin_that_crashes_or_misuses_the_host_in_bind_keeps_the_picture),
        VIEWER_TEST(a_model_edit_shows),
        VIEWER_TEST(saves_by_rename_and_saves_in_pieces_are_followed_every_time),
        VIEWER_TEST(links_are_followed_to_their_files_and_when_they_are_pointed_elsewhere),
        VIEWER_TEST(folders_may_be_made_later_or_deleted_and_made_again),
        VIEWER_TEST(a_missing_texture_or_plugin_is_taken_up_when_it_arrives),
        VIEWER_TEST(the_camera_the_selection_and_a_swapped_material_outlast_a_reload),
        VIEWER_TEST(an_edit_to_the_scenes_camera_shows_until_the_user_moves_it),
        VIEWER_TEST(a_fitted_camera_stays_when_the_objects_move),
    };
    int status = RUN_TESTS(tests);
    desktop_stop();
    return status;
}
