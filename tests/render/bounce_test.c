/* Light that comes from other surfaces and through glass, against closed forms. */
#include "floor.h"

static const veneer_frame best = {SIDE, SIDE, .quality = VENEER_QUALITY_BEST};

/* The share of the sky over a point that a parallel rectangle hides, with one corner above it.
 * Its sides are in units of its height. */
static double corner_share(double a, double b) {
    double p = hypot(1, a), q = hypot(1, b);
    return (a / p * atan(b / p) + b / q * atan(a / q)) / (2 * M_PI);
}

/* For a square with sides of 4, 2 above the origin. */
static double square_share(double x) {
    return 2 * (corner_share((2 - x) / 2, 1) + corner_share((2 + x) / 2, 1));
}

#define CEILING "'mesh': 'plane', 'rotation': [90, 0, 0], 'translation': [0, 2, 0], 'scale': 2"

/* The floor's middle row is `open` plus `added` times the share. */
static void check_floor(veneer_scene *scene, veneer_frame frame, double (*share)(double x),
                        double open, vec added, double tolerance) {
    const image *picture = stage_capture(scene, frame);
    for (int x = 0; x < SIDE; x++) {
        vec found = bytes_at(picture, x, SIDE / 2);
        double part = share(floor_x(x));
        assert_near(linear_from_srgb((float)found.x / 255), open + added.x * part, tolerance);
        assert_near(linear_from_srgb((float)found.y / 255), open + added.y * part, tolerance);
        assert_near(linear_from_srgb((float)found.z / 255), open + added.z * part, tolerance);
    }
    veneer_unload(scene);
}

static double sphere_share(double x) {
    return 1.5 / pow(hypot(x, 1.5), 3);
}

#define SPHERE "'mesh': 'sphere', 'translation': [0, 1.5, 0]"
#define DARK_ROOM(lights, rest)                                                                    \
    "{" ABOVE ", 'shadows': true, 'ambient': 0, 'lights': [" lights "], 'nodes': [" rest "]}"

TEST(a_glowing_sphere_lights_the_floor) {
    check_floor(
        stage_load(DARK_ROOM(
            "",
            FLOOR("'diffuse'") ", {" SPHERE ", 'material': {'plugin': 'pbr', "
                               "'params': {'color': 0, 'metallic': 0, 'emissive': [2, 1, 0]}}}")),
        best, sphere_share, 0, (vec){2, 1, 0}, 0.04);
}

/* The floor lets the light up, and is lit only by the ceiling. What is above that must not show. */
TEST(a_lamps_light_comes_back_in_the_colour_of_the_nearest_surface) {
    check_floor(
        stage_load(DARK_ROOM(
            "{'type': 'directional', 'direction': [0, 1, 0]}",
            "{'shadows': false, 'children': [" FLOOR(
                "'diffuse'") "]}, {" CEILING
                             ", 'material': " MATTE(
                                 "[0.9, 0.3, 0]") "},"
                                                  "{'mesh': 'cube', 'translation': [0, 2.5, 0], "
                                                  "'scale': 0.4, 'material': {'plugin': 'pbr', "
                                                  "'params': {'emissive': [0, 0, 9]}}}")),
        best, square_share, 0, (vec){0.9, 0.3, 0}, 0.02);
}

/* It takes a little ambient light for rays to be traced at all. */
TEST(a_lights_bounce_reaches_the_floor_by_default_too) {
    const char *light = "'shadows': true, 'ambient': 1e-4, 'lights': [{'type': 'directional', "
                        "'direction': [0, 1, 0]}]";
    veneer_scene *scene = stage_load(
        "{%s, %s, 'nodes': [{'shadows': false, 'children': [%s]}, {%s, 'material': %s}]}", ABOVE,
        light, FLOOR("'diffuse'"), CEILING, MATTE("[0.9, 0.3, 0]"));
    check_floor(scene, (veneer_frame){.width = SIDE, .height = SIDE}, square_share, 0,
                (vec){0.9, 0.3, 0}, 0.05);
}

TEST(white_things_under_an_even_sky_neither_gain_nor_lose_light) {
    check_floor(
        stage_load("{" ABOVE ", 'shadows': true, 'ambient': 0.5, 'lights': [], 'nodes': [" FLOOR(
            "'diffuse'") ", {" SPHERE ", 'material': 'diffuse'}]}"),
        best, sphere_share, 0.5, (vec){0}, 0.015);
}

TEST(tinted_glass_colours_the_light_of_the_sky) {
    check_floor(
        stage_load("{" ABOVE ", 'shadows': true, 'ambient': 0.5, 'lights': [], 'nodes': [" FLOOR(
            "'diffuse'") ", {" CEILING ", 'material': {'plugin': 'pbr', 'params': {'color': "
                         "[1, 0.5, 0], 'metallic': 0, 'transmission': 1}}}]}"),
        (veneer_frame){SIDE, SIDE, .samples = 1}, square_share, 0.5, (vec){0, -0.25, -0.5}, 0.04);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glowing_sphere_lights_the_floor),
        cmocka_unit_test(a_lamps_light_comes_back_in_the_colour_of_the_nearest_surface),
        cmocka_unit_test(a_lights_bounce_reaches_the_floor_by_default_too),
        cmocka_unit_test(white_things_under_an_even_sky_neither_gain_nor_lose_light),
        cmocka_unit_test(tinted_glass_colours_the_light_of_the_sky),
    };
    return RUN_STAGED_TESTS(tests);
}
