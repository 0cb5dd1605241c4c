/* Bad handles, and nodes by name. */
#include "stage.h"

#include "base/memory.h"

static veneer_error error;
static const float moved[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 9, 9, 9, 1};

static void try_handle(veneer_scene *scene, uint32_t bad) {
    float matrix[16];
    veneer_remove_node(scene, bad);
    veneer_set_visible(scene, bad, false);
    veneer_set_transform(scene, bad, moved);
    veneer_get_transform(scene, bad, matrix);
    assert_true(matrix[0] == 1 && matrix[12] == 0);
    assert_false(veneer_set_parent(scene, bad, VENEER_NONE, &error));
    assert_false(veneer_set_material(scene, bad, "toon", &error));
    assert_false(veneer_set_animation(scene, bad, 0, 0, &error));
    assert_true(veneer_describe_node(scene, bad).removed);
    assert_int_equal(veneer_describe_object(scene, bad).node, VENEER_NONE);
    assert_null(veneer_describe_node_source(scene, bad).mesh);
    assert_null(veneer_describe_object_source(scene, bad).mesh);
    assert_int_equal(veneer_describe_material(scene, bad).param_count, 0);
    assert_string_equal(veneer_describe_param(scene, bad, 0).name, "");
    assert_string_equal(veneer_describe_param(scene, 0, scene ? 1000 : 0).name, "");
    assert_true(veneer_describe_light(scene, bad).intensity == 0);
    assert_true(veneer_describe_clip(scene, bad, 0).duration == 0);
    assert_true(veneer_describe_clip(scene, 0, bad).duration == 0);
}

TEST(a_bad_number_changes_nothing) {
    veneer_scene *scene =
        stage_load("{'lights': [], 'ambient': 1, 'nodes': [{'mesh': 'cube'}, {'mesh': 'cube'}]}");
    veneer_remove_node(scene, 1);
    uint8_t before[8 * 8 * 4];
    memcpy(before, stage_capture(scene, (veneer_frame){8, 8, .samples = 1})->pixels, sizeof before);
    try_handle(scene, veneer_find_node(scene, "absent"));
    try_handle(scene, 1);
    try_handle(scene, 12345);
    assert_memory_equal(before, stage_capture(scene, (veneer_frame){8, 8, .samples = 1})->pixels,
                        sizeof before);
    veneer_unload(scene);
}

TEST(a_null_scene_or_renderer_is_an_error) {
    try_handle(NULL, 0);
    const veneer_frame frame = {8, 8, .samples = 1};
    veneer_settings settings = veneer_get_settings(NULL);
    veneer_camera camera = veneer_get_camera(NULL, 1);
    veneer_fit_camera(NULL, 1, &camera);
    veneer_pose(NULL, 1);
    veneer_clear_effects(NULL);
    veneer_finish(NULL);
    veneer_list_files(NULL, &(veneer_scene_desc){0});
    uint32_t found;
    const bool worked[] = {
        veneer_describe_scene(NULL).node_count,
        *veneer_gl_renderer(NULL),
        veneer_find_node(NULL, "a") != VENEER_NONE,
        veneer_add_node(NULL, VENEER_NONE, &(veneer_node_desc){0}, &error) != VENEER_NONE,
        veneer_set_settings(NULL, &settings, &error),
        veneer_set_mesh(NULL, "a", &(veneer_mesh_data){0}, &error),
        veneer_set_image(NULL, "a", &(veneer_image){0}, &error),
        veneer_add_material(NULL, "a", "toon", &error),
        veneer_add_effect(NULL, "bloom", &error),
        veneer_set_param(NULL, "a", "b", moved, 1, &error),
        veneer_set_param_text(NULL, "a", "b", "c", &error),
        veneer_set_param_json(NULL, "a", "b", "1", &error),
        veneer_set_lights(NULL, NULL, 0, &error),
        veneer_prepare(NULL, &error),
        veneer_draw(NULL, &frame, 0, &error),
        veneer_capture(NULL, &frame, NULL, &error),
        veneer_pick(NULL, &frame, 0, 0, &found, &error),
        veneer_evaluate(NULL, &(veneer_evaluation){0}, &error),
        veneer_load(NULL, &(veneer_scene_desc){0}, &error),
        veneer_draw_overlay(NULL, &(veneer_overlay){0}, 0, &error),
    };
    for (size_t i = 0; i < COUNT_OF(worked); i++)
        assert_false(worked[i]);
    assert_contains(error.message, "is NULL, as it is after");
}

/* A plain list of each name's nodes, oldest first, gives the expected answers. */
TEST(a_name_finds_its_oldest_node_through_any_additions_and_removals) {
    enum { NAMES = 7, STEPS = 2000 };
    static uint32_t nodes[NAMES][STEPS];
    size_t counts[NAMES] = {0};
    veneer_scene *scene = stage_load("{'nodes': []}");
    unsigned seed = 5;
    for (int step = 0; step < STEPS; step++) {
        int which = rand_r(&seed) % NAMES;
        const char name[] = {(char)('a' + which), '\0'};
        if (counts[which] && rand_r(&seed) % 2) {
            size_t at = (size_t)rand_r(&seed) % counts[which]--;
            veneer_remove_node(scene, nodes[which][at]);
            memmove(&nodes[which][at], &nodes[which][at + 1],
                    (counts[which] - at) * sizeof(uint32_t));
        } else {
            nodes[which][counts[which]++] =
                veneer_add_node(scene, VENEER_NONE, &(veneer_node_desc){.name = name}, &error);
        }
        assert_int_equal(veneer_find_node(scene, name),
                         counts[which] ? nodes[which][0] : VENEER_NONE);
    }
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_number_changes_nothing),
        cmocka_unit_test(a_null_scene_or_renderer_is_an_error),
        cmocka_unit_test(a_name_finds_its_oldest_node_through_any_additions_and_removals),
    };
    return RUN_STAGED_TESTS(tests);
}
