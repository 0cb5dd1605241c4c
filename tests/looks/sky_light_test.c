/* The environment's light on pbr where a scene has shadows, against sums over the panorama. */
#include "cards.h"

#include "base/memory.h"

enum { WIDTH = 256 };

#define SKY "'shadows': true, 'lights': [], 'environment': {'file': 'sky.hdr', 'background': false}"

/* A dim sky, a broad lamp ahead of a card that is turned toward +X, and a sun. */
static vector lamp_and_sun(vector direction) {
    bool in_lamp = degrees_between(direction, unit((vector){1, 0.3, -0.2})) < 20;
    bool in_sun = degrees_between(direction, unit((vector){0.6, -0.5, 0.6})) < 2;
    return grey(in_sun ? 256 : in_lamp ? 2 : 0.0625);
}

static double sum_over_sky(double degrees, double base, double metallic, double roughness) {
    vector n = card_normal(degrees);
    double sum = 0;
    for (int i = 0; i < WIDTH * WIDTH / 2; i++) {
        vector l = panorama_direction(i % WIDTH, i / WIDTH, WIDTH);
        double solid_angle = sqrt(1 - l.y * l.y) * pow(2 * M_PI / WIDTH, 2);
        sum += gltf_brdf(n, l, base, metallic, roughness) * fmax(dot(n, l), 0) * solid_angle *
               lamp_and_sun(l).x;
    }
    return sum;
}

static image render_card(double degrees, const char *params, const char *options) {
    write_scene(SKY ", 'nodes': [{'mesh': 'plane', 'rotation': [0, %g, 0], 'material': "
                    "{'plugin': 'pbr', 'params': {%s}}}]",
                degrees, params);
    return render_scene(9, options);
}

/* The surfaces are dark, so that light which bounces twice among the facets hardly counts. */
TEST(the_best_quality_gives_the_integral_of_the_brdf) {
    write_hdr("sky.hdr", WIDTH, lamp_and_sun);
    const struct {
        double degrees, base, metallic, roughness;
    } cases[] = {
        {0, 0.2, 1, 0.5}, {40, 0.2, 1, 0.3}, {65, 0.2, 1, 0.45}, {65, 0, 0, 0.6}, {50, 0, 0, 0.25}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        image picture = render_card(cases[i].degrees,
                                    format("'color': %g, 'metallic': %g, 'roughness': %g",
                                           cases[i].base, cases[i].metallic, cases[i].roughness),
                                    "--quality best");
        double expected =
            sum_over_sky(cases[i].degrees, cases[i].base, cases[i].metallic, cases[i].roughness);
        assert_near(linear_at(&picture, 4, 4).y / expected, 1, 0.08);
    }
}

/* All of it lies just behind the plane Z = 0. */
static vector lamp_below_horizon(vector direction) {
    return grey(direction.z < -0.03 && direction.z > -0.2 && direction.x > 0.9 ? 64 : 0.125);
}

TEST(a_lamp_just_below_a_matte_surfaces_horizon_hardly_lights_it) {
    write_hdr("sky.hdr", WIDTH, lamp_below_horizon);
    write_scene(SKY ", 'nodes': [{'mesh': 'plane', 'material': 'diffuse'}]");
    image picture = render_scene(9, "");
    assert_near(linear_at(&picture, 4, 4).y, 0.125, 0.003);
}

/* It leans 60 degrees toward +X, so it mirrors the eye 30 degrees below the surface. */
static vector steep_normal(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return (vector){0.5 + 0.25 * sqrt(3), 0.5, 0.75};
}

static vector graded_by_height(vector direction) {
    return grey(0.5 + 0.5 * direction.z);
}

/* Beside a modelled bump, the ray would meet the flat metal and leave it 30 degrees above. */
TEST(a_ray_that_a_normal_map_turns_into_the_mesh_bounces_off_it) {
    write_hdr("sky.hdr", WIDTH, graded_by_height);
    write_texture("steep.png", 4, 4, steep_normal);
    const char *metal = "'color': 0.6, 'metallic': 1, 'roughness': 0, 'normal': 'steep.png'";
    for (int is_best = 0; is_best < 2; is_best++) {
        image picture = render_card(0, metal, is_best ? "--quality best" : "");
        assert_near(linear_at(&picture, 4, 4).y, pow(schlick(0.6, 0.5), 2) * 0.75, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_quality_gives_the_integral_of_the_brdf),
        cmocka_unit_test(a_lamp_just_below_a_matte_surfaces_horizon_hardly_lights_it),
        cmocka_unit_test(a_ray_that_a_normal_map_turns_into_the_mesh_bounces_off_it),
    };
    return RUN_TESTS(tests);
}
