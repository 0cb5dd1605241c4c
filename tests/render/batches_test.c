/* Instancing and culling: few draws, and nothing lost. */
#include "stage.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

static vec color_of(int material) {
    return (vec){(material & 3) / 4.0 + 0.1, (material >> 2) / 4.0 + 0.1, 0.5};
}

static int material_of(int node) {
    return (int)((uint32_t)node * 2654435761u >> 28);
}

/* A cube for each pixel of a picture of this size, some mirrored, unlit, over 16 materials. */
static veneer_scene *load_wall(int columns, int rows) {
    text json = {0};
    text_add(&json,
             "{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': %d},"
             " 'lights': [], 'ambient': 1, 'materials': {",
             rows);
    for (int i = 0; i < 16; i++)
        text_add(&json, "'m%d': {'plugin': 'diffuse', 'params': {'color': [%g, %g, %g]}},", i,
                 color_of(i).x, color_of(i).y, color_of(i).z);
    text_add(&json, "}, 'nodes': [");
    for (int i = 0; i < columns * rows; i++) {
        int column = i % columns, row = i / columns;
        text_add(&json,
                 "{'name': 'n%d', 'mesh': 'cube', 'material': 'm%d', 'scale': [%g, 0.3, 0.3], "
                 "'translation': [%g, %g, 0]},",
                 i, material_of(i), i % 7 ? 0.3 : -0.3, column - (columns - 1) / 2.0,
                 (rows - 1) / 2.0 - row);
    }
    veneer_scene *scene = stage_load("%s]}", json.bytes);
    text_free(&json);
    return scene;
}

TEST(a_hundred_thousand_nodes_all_show_in_at_most_32_draws) {
    veneer_scene *scene = load_wall(400, 250);
    const image *picture = stage_capture(scene, (veneer_frame){400, 250, .samples = 1});
    for (int i = 0; i < 100000; i++)
        check_pixel(picture, i % 400, i / 400, color_of(material_of(i)), 1);
    veneer_scene_info info = veneer_describe_scene(scene);
    assert_in_range(info.draw_calls, 1, 32);
    assert_int_equal(info.objects_drawn, 100000);
    assert_int_equal(info.triangle_count, 1200000);

    /* A window of 40 by 20 on the wall, whose corner is column 100 and row 50. */
    const veneer_camera close = {{-80, 65, 5}, {-80, 65, 0}, .ortho_height = 20};
    picture = stage_capture(
        scene, (veneer_frame){40, 20, .camera = &close, .channel = VENEER_CHANNEL_OBJECT_ID});
    for (int i = 0; i < 800; i++)
        assert_int_equal(object_at(picture, i % 40, i / 40), (50 + i / 40) * 400 + 100 + i % 40);
    info = veneer_describe_scene(scene);
    assert_int_equal(info.objects_drawn, 800);
    assert_in_range(info.draw_calls, 1, 32);
    veneer_unload(scene);
}

static void move_to(veneer_scene *scene, const char *name, float x, float y, float scale_x) {
    float matrix[16] = {scale_x, 0, 0, 0, 0, 0.3f, 0, 0, 0, 0, 0.3f, 0, x, y, 0, 1};
    veneer_set_transform(scene, veneer_find_node(scene, name), matrix);
}

TEST(moved_objects_show_where_they_went_even_when_they_turn_mirrored) {
    veneer_scene *scene = load_wall(30, 20);
    const veneer_frame frame = {30, 20, .channel = VENEER_CHANNEL_OBJECT_ID};
    stage_capture(scene, frame);
    move_to(scene, "n0", 500, 0, 0.3f);
    move_to(scene, "n599", -14.5f, 9.5f, 0.3f);
    const image *picture = stage_capture(scene, frame);
    assert_int_equal(object_at(picture, 0, 0), 599);
    assert_int_equal(object_at(picture, 29, 19), VENEER_NONE);
    assert_int_equal(veneer_describe_scene(scene).objects_drawn, 599);

    move_to(scene, "n0", 14.5f, -9.5f, 0.3f); /* it was mirrored as loaded */
    move_to(scene, "n1", -13.5f, 9.5f, -0.3f);
    picture = stage_capture(scene, frame);
    for (uint32_t i = 0; i < 600; i++)
        assert_int_equal(object_at(picture, (int)i % 30, (int)i / 30), i % 599 ? i : 599 - i);
    picture = stage_capture(scene, (veneer_frame){30, 20, .channel = VENEER_CHANNEL_NORMAL});
    assert_near(normal_at(picture, 1, 0).z, 1, 1e-3);
    assert_near(normal_at(picture, 29, 19).z, 1, 1e-3);
    veneer_unload(scene);
}

/* More than the GPU is sent in one piece, and more than once. */
TEST(a_whole_wall_can_move_in_every_frame) {
    enum { COLUMNS = 400, ROWS = 360, COUNT = COLUMNS * ROWS };
    veneer_scene *scene = load_wall(COLUMNS, ROWS);
    const veneer_frame frame = {COLUMNS, ROWS, .channel = VENEER_CHANNEL_OBJECT_ID};
    for (int shift = 0; shift < 3; shift++) {
        for (int i = 0; i < COUNT; i++) {
            float matrix[16];
            int row = (i / COLUMNS + shift) % ROWS;
            veneer_get_transform(scene, (uint32_t)i, matrix);
            matrix[13] = (ROWS - 1) / 2.0f - (float)row;
            veneer_set_transform(scene, (uint32_t)i, matrix);
        }
        const image *picture = stage_capture(scene, frame);
        for (int i = 0; i < COUNT; i++)
            assert_int_equal(object_at(picture, i % COLUMNS, (i / COLUMNS + shift) % ROWS), i);
    }
    veneer_unload(scene);
}

TEST(a_leaf_that_moves_and_then_gains_a_child_takes_it_along) {
    veneer_scene *scene = load_wall(2, 1);
    const veneer_frame frame = {4, 1, .channel = VENEER_CHANNEL_OBJECT_ID};
    stage_capture(scene, frame);
    move_to(scene, "n0", 1 / 0.3f, 0, 1);
    move_to(scene, "n1", -1.5f, 0, 0.3f);
    veneer_error error;
    assert_ok(veneer_set_parent(scene, 0, 1, &error), error);
    const image *picture = stage_capture(scene, frame);
    assert_int_equal(object_at(picture, 0, 0), 1);
    assert_int_equal(object_at(picture, 1, 0), 0);
    veneer_unload(scene);
}

TEST(children_follow_a_moved_parent) {
    veneer_scene *scene = stage_load(
        "{" FACING_CAMERA
        ", 'nodes': [{'name': 'arm', 'translation': [9, 0, 0], 'children': [{'scale': 1},"
        " {'translation': [1, 0, 0], 'children': [{'mesh': 'cube', 'material': 'diffuse', 'scale': "
        "0.5}]}]}]}");
    const veneer_frame frame = {20, 20, .channel = VENEER_CHANNEL_OBJECT_ID};
    assert_int_equal(object_at(stage_capture(scene, frame), 18, 10), VENEER_NONE);
    assert_int_equal(veneer_describe_scene(scene).draw_calls, 0);
    float columns[16];
    veneer_get_transform(scene, veneer_find_node(scene, "arm"), columns);
    for (int i = 0; i < 16; i++)
        assert_near(columns[i], i == 12 ? 9 : i % 5 == 0, 0);
    move_to(scene, "arm", 0.5f, 0, 0.3f);
    assert_int_equal(object_at(stage_capture(scene, frame), 18, 10), 0);
    assert_string_equal(veneer_describe_object(scene, 0).name, "nodes[0].children[1].children[0]");
    veneer_unload(scene);
}

static double next_random(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 8) / 8388608.0 - 1;
}

/* A plugin with a vertex step and no promise about it is never culled, so it is the reference. */
TEST(culling_never_changes_a_picture) {
    build_plugin("unculled",
                 "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER,"
                 " .name = `unculled`, .fragment = `vec3 shade(Surface s) { return vec3(1); }`,"
                 " .vertex = `void vertex(inout Vertex v) {}`};");
    uint32_t seed = 7;
    text nodes = {0};
    for (int i = 0; i < 1500; i++) {
        text_add(&nodes, "{'mesh': '%s'", i % 3 ? "cube" : "plane");
        const char *keys[] = {"translation", "rotation", "scale"};
        const double sizes[] = {20, 180, i % 50 ? 0.7 : 6};
        for (int k = 0; k < 9; k++)
            text_add(&nodes, "%s%g%s", k % 3 ? "," : format(", '%s': [", keys[k / 3]),
                     sizes[k / 3] * next_random(&seed), k % 3 == 2 ? "]" : "");
        text_add(&nodes, "},");
    }
    veneer_scene *culled =
        stage_load("{'nodes': [{'material': 'diffuse', 'children': [%s]}]}", nodes.bytes);
    veneer_scene *whole =
        stage_load("{'nodes': [{'material': 'unculled', 'children': [%s]}]}", nodes.bytes);
    text_free(&nodes);
    for (int view = 0; view < 24; view++) {
        veneer_camera camera = {.fov_y_degrees = 20 + 4 * (float)view,
                                .ortho_height = view % 4 ? 0 : 12};
        for (int i = 0; i < 3; i++)
            camera.position[i] = (float)(20 * next_random(&seed));
        const veneer_frame frame = {64, 48, .camera = &camera, .channel = VENEER_CHANNEL_OBJECT_ID};
        uint32_t expected[64 * 48];
        memcpy(expected, stage_capture(whole, frame)->pixels, sizeof expected);
        const image *found = stage_capture(culled, frame);
        /* The two fit depth differently, which can settle a tie between crossing faces either way.
         */
        int differing = 0;
        for (int i = 0; i < 64 * 48; i++) {
            assert_int_equal(object_at(found, i % 64, i / 64) == VENEER_NONE, expected[i] == 0);
            differing += object_at(found, i % 64, i / 64) != expected[i] - 1;
        }
        assert_in_range(differing, 0, 2);
        assert_int_equal(veneer_describe_scene(whole).objects_drawn, 1500);
        assert_in_range(veneer_describe_scene(culled).objects_drawn, 1, 1499);
    }
    veneer_unload(culled);
    veneer_unload(whole);
}

TEST(depth_holds_from_millimetres_to_kilometres) {
    veneer_scene *scene =
        stage_load("{'camera': {'position': [0, 0, 0], 'target': [0, 0, -1]}, 'nodes': "
                   "[{'material': 'diffuse', 'children': ["
                   "{'mesh': 'plane', 'scale': 0.0005, 'translation': [0, 0, -0.004]},"
                   "{'mesh': 'plane', 'scale': 1500, 'translation': [0, 0, -5000]},"
                   "{'mesh': 'plane', 'scale': 9000, 'translation': [0, 0, -5000.02]}]}]}");
    const image *picture =
        stage_capture(scene, (veneer_frame){20, 20, .channel = VENEER_CHANNEL_OBJECT_ID});
    assert_int_equal(object_at(picture, 10, 10), 0);
    assert_int_equal(object_at(picture, 15, 10), 1);
    assert_int_equal(object_at(picture, 19, 10), 2);
    veneer_unload(scene);
}

TEST(a_scene_with_no_camera_is_framed_at_any_size_and_shape) {
    const char *scales[] = {"1e-4", "[3000, 200, 1000]", "[1, 40, 1]"};
    for (size_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        veneer_scene *scene = stage_load(
            "{'nodes': [{'mesh': 'cube', 'material': 'diffuse', 'scale': %s}]}", scales[i / 2]);
        int width = i % 2 ? 200 : 100, height = 300 - width;
        const image *picture =
            stage_capture(scene, (veneer_frame){width, height, .channel = VENEER_CHANNEL_NORMAL});
        double reach = 0;
        for (int p = 0; p < width * height; p++) {
            vec place = pixel_place(picture, p % width, p / width);
            if (is_drawn(picture, p % width, p / width))
                reach = fmax(reach, fmax(fabs(place.x), fabs(place.y)));
        }
        assert_near(reach, 0.89, 0.03);
        veneer_unload(scene);
    }
}

TEST(an_empty_scene_is_its_background) {
    veneer_scene *scene = stage_load("{'background': [0.2, 0.4, 0.6], 'nodes': []}");
    check_pixel(stage_capture(scene, (veneer_frame){.width = 3, .height = 1}), 2, 0,
                (vec){0.2, 0.4, 0.6}, 1);
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hundred_thousand_nodes_all_show_in_at_most_32_draws),
        cmocka_unit_test(moved_objects_show_where_they_went_even_when_they_turn_mirrored),
        cmocka_unit_test(a_whole_wall_can_move_in_every_frame),
        cmocka_unit_test(a_leaf_that_moves_and_then_gains_a_child_takes_it_along),
        cmocka_unit_test(children_follow_a_moved_parent),
        cmocka_unit_test(culling_never_changes_a_picture),
        cmocka_unit_test(depth_holds_from_millimetres_to_kilometres),
        cmocka_unit_test(a_scene_with_no_camera_is_framed_at_any_size_and_shape),
        cmocka_unit_test(an_empty_scene_is_its_background),
    };
    return RUN_STAGED_TESTS(tests);
}
