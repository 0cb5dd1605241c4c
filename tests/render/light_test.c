/* Ambient occlusion, tone maps and sample counts, against geometry and closed forms. */
#include "floor_shadow.h"

#include "base/memory.h"

#include <string.h>

static veneer_error error;

/* A sphere of radius r at distance d hides (r / d)^2 cos(angle from the normal) of an even sky. */
TEST(a_sphere_over_a_plane_hides_what_the_closed_form_says) {
    veneer_scene *scene = stage_load("{" ABOVE ", 'ambient': 0.8, 'lights': [], 'nodes': [" FLOOR(
        "'diffuse'") ", {'mesh': 'sphere', 'translation': [0, "
                     "1.5, 0], 'material': " MATTE("0") "}]}");
    for (int best = 0; best < 2; best++) {
        double left[SIDE], sum = 0;
        light_left(scene,
                   (veneer_frame){SIDE, SIDE,
                                  .quality = best ? VENEER_QUALITY_BEST : VENEER_QUALITY_NORMAL},
                   left);
        for (int x = 0; x < SIDE; x++) {
            double expected = 1 - 1.5 / pow(hypot(floor_x(x), 1.5), 3);
            assert_near(left[x], expected, best ? 0.02 : 0.08);
            sum += fabs(left[x] - expected);
        }
        assert_near(sum / SIDE, 0, best ? 0.008 : 0.025);
    }
    veneer_unload(scene);
}

TEST(white_things_under_an_even_sky_lose_no_light_to_each_other) {
    veneer_scene *scene = stage_load("{" ABOVE ", 'ambient': 0.5, 'lights': [], 'nodes': [" FLOOR(
        "'diffuse'") ", {'mesh': 'sphere', 'translation': [0, 1.5, 0], 'material': 'diffuse'}]}");
    double left[SIDE];
    light_left(scene, square, left);
    for (int x = 0; x < SIDE; x++)
        assert_near(left[x], 1, 0.03);
    veneer_unload(scene);
}

TEST(a_sun_in_the_environment_casts_a_shadow) {
    /* One texel of light toward (-1, 2, 0): at the left edge, 26.6 degrees from the top. */
    image sky = {256, 128, 3, IMAGE_U16, NULL};
    assert_ok(image_allocate(&sky, &error), error);
    for (int i = 0; i < 4; i++)
        image_set(&sky, i % 2 * 255, 18 + i / 2, (float[]){1, 1, 1, 1});
    assert_ok(image_write_png("sun.png", &sky, &error), error);
    image_free(&sky);
    assert_near(
        shadow_edge(stage_load(
            "{" ABOVE
            ", 'lights': [], 'environment': {'file': 'sun.png', 'intensity': 100}, 'nodes': "
            "[" FLOOR("'diffuse'") ", {" ROOF
                                   ", 'scale': [1.5, 4, 1], 'material': " MATTE("0") "}]}")),
        1, 0.07);
}

TEST(exposure_and_tone_maps_follow_their_formulas) {
    /* Both keep a grey grey, so their matrices drop out. */
    double v = 0.4 / 0.6, x = (log2(0.4) + 12.47393) / 16.5;
    double curve = 15.5 * pow(x, 6) - 40.14 * pow(x, 5) + 31.96 * pow(x, 4) - 6.868 * pow(x, 3) +
                   0.4298 * x * x + 0.1191 * x - 0.00232;
    const struct {
        const char *name;
        double grey;
    } cases[] = {
        {"none", 0.4},
        {"agx", pow(curve, 2.2)},
        {"aces", (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081)}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        veneer_scene *scene = stage_load(
            "{" FACING_CAMERA
            ", 'lights': [], 'ambient': 0.1, 'exposure': 2, 'tonemap': '%s', 'background': 0.3, "
            "'nodes': [{'mesh': 'plane', 'scale': 0.5, 'material': 'diffuse'}]}",
            cases[i].name);
        check_pixel(stage_capture(scene, square), SIDE / 2, SIDE / 2,
                    scaled((vec){1, 1, 1}, cases[i].grey), 1);
        check_pixel(stage_capture(scene, square), 0, 0, (vec){0.3, 0.3, 0.3}, 1);
        veneer_unload(scene);
    }
}

TEST(sixteen_samples_give_sixteen_steps_of_coverage) {
    /* The edge crosses one column of pixels from bottom to top. */
    veneer_scene *scene = stage_load(
        "{" FACING_CAMERA ", 'lights': [], 'ambient': 1, 'nodes': [{'rotation': [0, 0, -0.8], "
        "'translation': [0.015625, 0, 0], 'children': [{'mesh': 'plane', "
        "'scale': 2, 'translation': [-2, 0, 0], 'material': 'diffuse'}]}]}");
    const image *picture = stage_capture(scene, (veneer_frame){SIDE, SIDE, .samples = 16});
    for (int y = 0; y < SIDE; y++)
        assert_near(linear_at(picture, SIDE / 2, y), 0.5 + (31.5 - y) * tan(radians(0.8)),
                    1.0 / 32 + 0.012);
    veneer_unload(scene);
}

TEST(progressive_frames_end_at_the_best_picture_and_start_again_after_an_edit) {
    veneer_scene *scene = stage_load(
        "{'shadows': true, 'ambient': 0, 'nodes': [{'mesh': 'cube', 'material': 'diffuse'}, " FLOOR(
            "'diffuse'") "]}");
    veneer_frame frame = {8, 8, .quality = VENEER_QUALITY_BEST};
    uint8_t best[8 * 8 * 4];
    memcpy(best, stage_capture(scene, frame)->pixels, sizeof best);
    veneer_set_visible(scene, 0, true);
    frame.progressive = true;
    const image *picture;
    uint32_t left = 65, before;
    do {
        before = left;
        picture = stage_capture(scene, frame);
        left = veneer_describe_scene(scene).refinements_left;
    } while (left == before - 1 && left > 0);
    assert_int_equal(left, 0);
    assert_memory_equal(picture->pixels, best, sizeof best);
    veneer_unload(scene);
}

TEST(a_model_lit_by_its_own_lamps_is_not_burnt_out) {
    image picture = render("%s --size 64x64", shared_data("faults/candela/lit.gltf"));
    vec middle = bytes_at(&picture, SIDE / 2, SIDE / 2);
    assert_true(middle.x > middle.y + 10 && middle.y > middle.z + 10);
    assert_in_range((int)middle.x, 60, 235);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_over_a_plane_hides_what_the_closed_form_says),
        cmocka_unit_test(white_things_under_an_even_sky_lose_no_light_to_each_other),
        cmocka_unit_test(a_sun_in_the_environment_casts_a_shadow),
        cmocka_unit_test(exposure_and_tone_maps_follow_their_formulas),
        cmocka_unit_test(sixteen_samples_give_sixteen_steps_of_coverage),
        cmocka_unit_test(progressive_frames_end_at_the_best_picture_and_start_again_after_an_edit),
        cmocka_unit_test(a_model_lit_by_its_own_lamps_is_not_burnt_out),
    };
    return RUN_STAGED_TESTS(tests);
}
