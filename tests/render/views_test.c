/* What lasts between frames belongs to one viewport, and nothing else disturbs it. */
#include "plugin_stage.h"

#include "base/memory.h"

enum { SIDE = 16, BYTES = SIDE * SIDE * 4 };

static veneer_scene *load_cube_on_floor(void) {
    return stage_load("{'shadows': true, 'ambient': 0.3, 'nodes': [{'mesh': 'cube', 'material':"
                      " 'diffuse'}, {'mesh': 'plane', 'material': 'diffuse', 'scale': 9,"
                      " 'rotation': [-90, 0, 0], 'translation': [0, -1, 0]}]}");
}

/* Glass keeps a running mean, and mirrors that see each other take further targets. */
static veneer_scene *load_glass_and_mirrors(void) {
    return stage_load(
        "{'shadows': true, 'ambient': 0.3, 'materials': {'chrome': {'plugin': 'pbr', 'params': "
        "{'metallic': 1, 'roughness': 0.1}}}, 'nodes': [{'mesh': 'cube', 'material': {'plugin': "
        "'pbr', "
        "'params': {'transmission': 1, 'thickness': 2, 'roughness': 0, 'dispersion': 2}}}, "
        "{'mesh': "
        "'cube', 'material': 'chrome', 'translation': [-3, 0, 0]}, {'mesh': 'plane', 'material': "
        "'chrome', 'scale': 9, 'rotation': [-90, 0, 0], 'translation': [0, -1, 0]}]}");
}

static uint32_t refine(veneer_scene *scene, veneer_frame frame) {
    stage_capture(scene, frame);
    return veneer_describe_scene(scene).refinements_left;
}

TEST(a_pick_leaves_the_refinement_and_its_statistics_alone) {
    veneer_scene *scene = load_cube_on_floor();
    const veneer_frame frame = {SIDE, SIDE, .samples = 64, .progressive = true};
    uint32_t left = refine(scene, frame), found;
    assert_true(left > 2);
    veneer_error error;
    assert_ok(veneer_pick(scene, &frame, SIDE / 2, SIDE / 2, &found, &error), error);
    assert_int_equal(found, 0);
    assert_int_equal(veneer_describe_scene(scene).refinements_left, left);
    assert_int_equal(refine(scene, frame), left - 1);
    veneer_unload(scene);
}

static void check_refining_with_others_between(veneer_scene *(*load)(void)) {
    enum { SETS = 3 };
    const veneer_frame first = {SIDE, SIDE, .camera = &(veneer_camera){.position = {2, 3, 4}},
                                .quality = VENEER_QUALITY_BEST, .progressive = true};
    veneer_frame second = first, ordinary = {2 * SIDE, SIDE, .samples = 16};
    second.camera = &(veneer_camera){.position = {-30, 20, 9}};
    veneer_scene *alone = load(), *shared = load();
    uint8_t expected[BYTES];
    for (uint32_t set = 1; set <= SETS; set++) {
        memcpy(expected, stage_capture(alone, first)->pixels, BYTES);
        assert_memory_equal(stage_capture(shared, first)->pixels, expected, BYTES);
        assert_int_equal(veneer_describe_scene(shared).refinements_left, 65 - set);
        if (set < SETS)
            assert_int_equal(refine(shared, second), 65 - set);
        stage_capture(shared, ordinary);
    }
    veneer_unload(shared);
    veneer_unload(alone);
}

TEST(a_viewport_refines_to_the_same_picture_whatever_is_drawn_in_between) {
    check_refining_with_others_between(load_cube_on_floor);
    check_refining_with_others_between(load_glass_and_mirrors);
}

TEST(a_moving_viewport_does_not_take_the_view_of_one_that_rests) {
    veneer_scene *scene = stage_load("{'nodes': [{'mesh': 'cube', 'material': 'diffuse'}]}");
    const veneer_frame resting = {SIDE, SIDE, .samples = 256, .progressive = true};
    uint32_t left = refine(scene, resting);
    for (uint32_t i = 1; i <= 12; i++) {
        veneer_frame moving = resting;
        moving.camera = &(veneer_camera){.position = {(float)i, 1, 5}};
        assert_int_equal(refine(scene, moving), left);
        assert_int_equal(refine(scene, resting), left - i);
    }
    veneer_unload(scene);
}

TEST(each_sample_of_a_pixel_has_a_row_of_its_own) {
    /* An edge that rises by one pixel across the picture passes every sample's row in turn. */
    enum { WIDTH = 512, SAMPLES = 24 };
    veneer_scene *scene = stage_load(
        "{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 2}, 'nodes':"
        " [{'mesh': 'plane', 'material': 'diffuse', 'scale': [400, 1, 1], 'rotation': [0, 0, "
        "0.125],"
        " 'translation': [0, -0.5, 0]}]}");
    const uint8_t(*pixels)[4] =
        stage_capture(scene, (veneer_frame){WIDTH, 2, SAMPLES, .transparent = true})->pixels;
    bool seen[256] = {0};
    int levels = 0;
    for (int x = 0; x < WIDTH; x++) {
        levels += !seen[pixels[x][3]];
        seen[pixels[x][3]] = true;
    }
    assert_int_equal(levels, SAMPLES + 1);
    veneer_unload(scene);
}

TEST(preparing_compiles_the_programs_of_shadows_too) {
    /* Only the programs of shadow maps are compiled without that macro. */
    write_glsl("faulty_caster",
               "#ifndef VN_SHADOWS\n#error in a shadow map\n#endif\n"
               "vec3 shade(Surface s) { if (s.uv.x > 0.5) discard; return s.albedo; }");
    veneer_scene *scene =
        stage_load("{'shadows': true, 'nodes': [{'mesh': 'cube', 'material': 'faulty_caster'}]}");
    veneer_error error;
    assert_false(veneer_prepare(scene, &error));
    assert_contains(error.message, "in a shadow map");
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pick_leaves_the_refinement_and_its_statistics_alone),
        cmocka_unit_test(a_viewport_refines_to_the_same_picture_whatever_is_drawn_in_between),
        cmocka_unit_test(a_moving_viewport_does_not_take_the_view_of_one_that_rests),
        cmocka_unit_test(each_sample_of_a_pixel_has_a_row_of_its_own),
        cmocka_unit_test(preparing_compiles_the_programs_of_shadows_too),
    };
    return RUN_STAGED_TESTS(tests);
}
