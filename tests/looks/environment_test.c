/* Image-based light, seen through rendered pixels. */
#include "looks.h"

#include "base/memory.h"

#define MIRROR "{'plugin': 'pbr', 'params': {'metallic': 1, 'roughness': 0}}"

static void write_ball(const char *environment, const char *material) {
    write_scene("'environment': %s, 'lights': [], 'nodes': [{'mesh': 'sphere', 'material': %s}]",
                environment, material);
}

/* Each channel is linear in one axis, so its irradiance has a closed form. */
static vector axes(vector direction) {
    return along(grey(0.5), direction, 0.45);
}

static vector turned_about_y(vector v, double degrees) {
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    return (vector){c * v.x + s * v.z, v.y, c * v.z - s * v.x};
}

TEST(diffuse_light_follows_rotation_and_intensity) {
    write_hdr("axes.hdr", 128, axes);
    for (int degrees = 0; degrees <= 70; degrees += 70) {
        write_ball(format("{'file': 'axes.hdr', 'rotation': %d, 'intensity': 0.8}", degrees),
                   "'diffuse'");
        image normals = render_scene(48, "--channel normal"), picture = render_scene(48, "");
        assert_true(covered(&normals, 24, 24));
        for (int i = 0; i < 48 * 48; i++) {
            int x = i % 48, y = i / 48;
            if (!covered(&normals, x, y))
                continue;
            vector n = turned_about_y(normal_at(&normals, x, y), -degrees);
            assert_pixel(&picture, x, y, along(grey(0.4), n, 0.8 * 0.45 * 2 / 3), 1.5);
        }
    }
}

TEST(a_mirror_shows_the_reflected_direction) {
    write_hdr("axes.hdr", 256, axes);
    write_ball("'axes.hdr'", MIRROR);
    image normals = render_scene(256, "--channel normal"), picture = render_scene(256, "");
    for (int y = 44; y < 214; y += 7)
        for (int x = 44; x < 214; x += 7) {
            vector n = normal_at(&normals, x, y);
            assert_pixel(&picture, x, y, axes(along((vector){0, 0, -1}, n, 2 * n.z)), 2);
        }
}

TEST(the_background_has_no_seam_behind_or_at_the_poles) {
    write_hdr("axes.hdr", 256, axes);
    const vector views[][2] = {
        {{-1, 0, 0}, {0, 1, 0}}, {{0, 1, 0}, {0, 0, 1}}, {{0, -1, 0}, {0, 0, -1}}};
    for (size_t view = 0; view < COUNT_OF(views); view++) {
        vector ahead = views[view][0], up = views[view][1];
        vector right = {ahead.y * up.z - ahead.z * up.y, ahead.z * up.x - ahead.x * up.z,
                        ahead.x * up.y - ahead.y * up.x};
        write_json("scene.json",
                   "{'camera': {'position': [0, 0, 0], 'target': [%g, %g, %g], 'fov': 90,"
                   " 'up': [%g, %g, %g]}, 'nodes': [],"
                   " 'environment': {'file': 'axes.hdr', 'background': true, 'intensity': 0.5}}",
                   ahead.x, ahead.y, ahead.z, up.x, up.y, up.z);
        image picture = render_scene(65, "");
        for (int i = 0; i < 65 * 65; i++) {
            vector at = position_at(&picture, i % 65, i / 65);
            vector ray = unit(along(along(ahead, right, at.x), up, at.y));
            assert_pixel(&picture, i % 65, i / 65, along(grey(0), axes(ray), 0.5), 2);
        }
    }
}

TEST(the_background_colour_stays_when_the_environment_is_not_shown) {
    write_hdr("axes.hdr", 16, axes);
    write_scene("'environment': {'file': 'axes.hdr', 'background': false},"
                "'background': [0.1, 0.2, 0.3], 'nodes': [{'mesh': 'sphere', 'material': 'pbr'}]");
    image picture = render_scene(16, "");
    assert_pixel(&picture, 0, 0, ((vector){0.1, 0.2, 0.3}), 1);
}

static vector stripes(vector direction) {
    return grey(sin(512 * atan2(direction.z, direction.x)) > 0 ? 1 : 0.03125);
}

TEST(a_wide_image_keeps_its_detail_in_the_background) {
    /* Two stripes, each two texels wide, span 0.703 degrees. */
    write_hdr("stripes.hdr", 2048, stripes);
    write_json("scene.json",
               "{'camera': {'position': [0, 0, 0], 'target': [1, 0, 0], 'fov': 0.703},"
               "'environment': {'file': 'stripes.hdr', 'background': true},"
               "'nodes': []}");
    image picture = render_scene(6, "");
    assert_pixel(&picture, 1, 3, grey(0.03125), 1);
    assert_pixel(&picture, 4, 3, grey(1), 1);
}

static vector daylight(vector direction) {
    return grey(direction.y > 0 ? 0x1p20 : 0);
}

TEST(light_in_physical_units_is_not_clipped) {
    write_hdr("day.hdr", 64, daylight);
    write_ball(format("{'file': 'day.hdr', 'intensity': %.9g}", 0x1p-20), "'diffuse'");
    image picture = render_scene(33, "");
    assert_pixel(&picture, 16, 16, grey(0.5), 1.5);
}

static vector srgb_grey(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return grey(0.5);
}

TEST(a_png_of_any_shape_is_read_as_srgb) {
    write_texture("sky.png", 1, 3, srgb_grey);
    write_ball("'sky.png'", "'diffuse'");
    image picture = render_scene(16, "");
    assert_pixel(&picture, 8, 5, grey(0.214), 1);
}

TEST(a_cut_off_image_is_refused_by_name) {
    write_hdr("whole.hdr", 64, axes);
    run_ok("head -c 3000 whole.hdr > half.hdr");
    write_ball("'half.hdr'", "'pbr'");
    outcome result = run("veneer render scene.json -o never.png");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "environment");
    assert_contains(result.err, "half.hdr");
    assert_false(exists("never.png"));
}

TEST(the_studio_is_grey_with_a_clear_horizon) {
    write_ball("'studio'", MIRROR);
    image picture = render_scene(128, "");
    for (int i = 0; i < 128 * 128; i++)
        assert_pixel(&picture, i % 128, i / 128, grey(linear_at(&picture, i % 128, i / 128).y),
                     0.1);
    assert_true(linear_at(&picture, 64, 61).y > 2.5 * linear_at(&picture, 64, 66).y);
}

TEST(the_studio_and_its_default_light_bring_white_near_one) {
    write_json("scene.json", "{'environment': 'studio', 'nodes': [{'mesh': 'sphere', 'material':"
                             " {'plugin': 'diffuse', 'params': {'color': [0.5, 0.5, 0.5]}}}]}");
    image picture = render_scene(32, "");
    double brightest = 0;
    for (int i = 0; i < 32 * 32; i++)
        brightest = fmax(brightest, linear_at(&picture, i % 32, i / 32).y);
    assert_near(brightest / 0.5, 1, 0.1);
}

/* The Khronos PBR Neutral specification's equations. */
static vector neutral(vector color) {
    const double f90 = 0.04, start = 0.8 - f90, desaturation = 0.15;
    double least = fmin(color.x, fmin(color.y, color.z));
    color = along(color, grey(least <= 2 * f90 ? least - least * least / (4 * f90) : f90), -1);
    double peak = fmax(color.x, fmax(color.y, color.z));
    if (peak <= start)
        return color;
    double new_peak = 1 - (1 - start) * (1 - start) / (peak + 1 - 2 * start);
    double kept = 1 / (desaturation * (peak - new_peak) + 1);
    return along(grey(new_peak * (1 - kept)), color, new_peak / peak * kept);
}

TEST(neutral_tone_mapping_follows_its_formula) {
    const vector colors[] = {{0.02, 0.05, 0.3}, {0.5, 0.3, 0.2}, {1, 1, 1}, {6, 1.5, 0.1}};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        write_scene("'tonemap': 'neutral', 'lights': [], 'nodes': [{'mesh': 'plane', 'material':"
                    " {'plugin': 'pbr', 'params': {'emissive': [%g, %g, %g]}}}]",
                    colors[i].x, colors[i].y, colors[i].z);
        image picture = render_scene(8, "");
        assert_pixel(&picture, 4, 4, neutral(colors[i]), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(diffuse_light_follows_rotation_and_intensity),
        cmocka_unit_test(a_mirror_shows_the_reflected_direction),
        cmocka_unit_test(the_background_has_no_seam_behind_or_at_the_poles),
        cmocka_unit_test(the_background_colour_stays_when_the_environment_is_not_shown),
        cmocka_unit_test(a_wide_image_keeps_its_detail_in_the_background),
        cmocka_unit_test(light_in_physical_units_is_not_clipped),
        cmocka_unit_test(a_png_of_any_shape_is_read_as_srgb),
        cmocka_unit_test(a_cut_off_image_is_refused_by_name),
        cmocka_unit_test(the_studio_is_grey_with_a_clear_horizon),
        cmocka_unit_test(the_studio_and_its_default_light_bring_white_near_one),
        cmocka_unit_test(neutral_tone_mapping_follows_its_formula),
    };
    return RUN_TESTS(tests);
}
