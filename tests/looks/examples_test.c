/* toon, matcap, parallax, wave and classic, against pixels computed here. */
#include "looks.h"

#include "base/memory.h"
#include "base/text.h"

#define SIDE_LIGHT "'lights': [{'type': 'directional', 'direction': [-2, -1, -2]}]"
#define BALL "'nodes': [{'mesh': 'sphere', 'material': {'plugin': '%s', 'params': {%s}}}]"

TEST(toon_rounds_light_up_to_bands_with_a_crisp_highlight) {
    write_scene(SIDE_LIGHT ", " BALL, "toon",
                "'bands': 4, 'outline': 0, 'color': [0.6, 0.6, 0.6], 'shininess': 20");
    image normals = render_scene(128, "--channel normal"), picture = render_scene(128, "");
    vector l = unit((vector){2, 1, 2}), h = unit(along(l, TOWARD_EYE, 1));
    int highlights = 0;
    for (int i = 0; i < 128 * 128; i++) {
        int x = i % 128, y = i / 128;
        vector n = normal_at(&normals, x, y);
        double level = 3 * dot(n, l), lobe = pow(dot(n, h), 20);
        if (n.z < 0.4 || fabs(level - round(level)) < 0.1 || fabs(lobe - 0.5) < 0.05)
            continue; /* Edges are smoothed. */
        highlights += lobe > 0.5;
        assert_pixel(&picture, x, y, grey(0.6 * fmax(ceil(level), 0) / 3 + 0.25 * (lobe > 0.5)), 1);
    }
    assert_true(highlights > 20);
}

TEST(toon_inks_a_silhouette_and_not_a_steep_flat_face) {
    const char *params = "'outline': 4, 'ink': [1, 0, 0], 'color': [0, 0, 0]";
    write_scene("'lights': [], " BALL, "toon", params);
    image ball = render_scene(128, "");
    assert_pixel(&ball, 1, 64, ((vector){1, 0, 0}), 1);
    assert_pixel(&ball, 6, 64, grey(0), 1);
    write_scene("'lights': [], 'background': [1, 1, 1], 'nodes': [{'mesh': 'plane',"
                " 'rotation': [0, 86, 0], 'material': {'plugin': 'toon', 'params': {%s}}}]",
                params);
    image face = render_scene(128, "");
    assert_pixel(&face, 64, 64, grey(0), 1);
}

static vector uv_as_color(double u, double v) {
    return (vector){u, v, 0};
}

TEST(matcap_reads_its_picture_by_the_normal_as_the_camera_sees_it) {
    write_texture("ramp.png", 128, 128, uv_as_color);
    write_json("scene.json",
               "{'camera': {'position': [3, 4, -2], 'target': [0, 0, 0], 'ortho_height': 2}," BALL
               "}",
               "matcap", "'matcap': 'ramp.png'");
    image picture = render_scene(64, "");
    for (int y = 12; y < 52; y += 3)
        for (int x = 12; x < 52; x += 3) {
            vector expected = along(grey(0.5), position_at(&picture, x, y), 0.5);
            assert_near(stored_at(&picture, x, y).x, expected.x, 2.0 / 255);
            assert_near(stored_at(&picture, x, y).y, expected.y, 2.0 / 255);
        }
}

TEST(the_built_in_matcap_is_lit_from_the_upper_left_whatever_the_lights) {
    write_scene("'lights': [], " BALL, "matcap", "");
    image dark = render_scene(32, "");
    write_scene(SIDE_LIGHT ", " BALL, "matcap", "");
    image lit = render_scene(32, "");
    assert_near(largest_difference(&dark, &lit), 0, 0);
    assert_true(linear_at(&dark, 10, 8).y > 4 * linear_at(&dark, 20, 24).y);
}

/* A slope that rises to the right, with a block standing on it. */
static vector relief(double u, double v) {
    return grey(fabs(u - 0.5) < 0.0625 && fabs(v - 0.5) < 0.25 ? 1 : 0.5 * u);
}

typedef struct parallax_case {
    const char *node, *texture;
    /* What a step along the turned plane's X does in the image, in widths of the image. */
    vector step;
    bool back;
} parallax_case;

/* Walks the ray finely from where the unmoved albedo says that it enters. */
static vector landing(vector entry, const parallax_case *test) {
    double run = 0.2 * tan(40 * M_PI / 180);
    for (int i = 0; i < 1000; i++) {
        vector at = along(entry, test->step, run * i / 1000);
        double height = relief(at.x, at.y).x;
        if (i / 1000.0 >= (test->back ? height : 1 - height))
            return at;
    }
    return along(entry, test->step, run);
}

static image render_relief(const parallax_case *test, double depth, const char *channel) {
    write_scene("'nodes': [{'rotation': [0, 40, 0], 'children': [{'mesh': 'plane', %s 'material':"
                " {'plugin': 'parallax', 'double_sided': true, 'params': {'depth': %g,"
                " 'steps': 64, 'height': {'file': 'relief.png', %s},"
                " 'diffuse': {'file': 'ramp.png', %s}}}}]}]",
                test->node, depth, test->texture, test->texture);
    return render_scene(256, format("--channel %s", channel));
}

static bool well_inside(vector at) {
    return fabs(at.x - 0.5) < 0.45 && fabs(at.y - 0.5) < 0.45;
}

TEST(parallax_lands_where_the_ray_meets_the_relief) {
    write_texture("ramp.png", 256, 256, uv_as_color);
    write_texture("relief.png", 256, 256, relief);
    const parallax_case cases[] = {
        {"", "", {1, 0, 0}, false},
        {"'scale': [-1, 1, 1],", "", {-1, 0, 0}, false},
        {"'rotation': [0, 0, 90],", "", {0, -1, 0}, false},
        {"'rotation': [0, 180, 0],", "", {-1, 0, 0}, true},
        {"", "'repeat': [-2, 1]", {-1, 0, 0}, false},
        {"", "'rotation': 180", {-1, 0, 0}, false},
    };
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        image flat = render_relief(&cases[c], 0, "albedo");
        image deep = render_relief(&cases[c], 0.2, "albedo");
        int tested = 0, right = 0;
        for (int i = 0; i < 256 * 256; i += 7) {
            vector entry = stored_at(&flat, i % 256, i / 256), expected = landing(entry, &cases[c]);
            if (!well_inside(entry) || !well_inside(expected))
                continue;
            vector off = along(stored_at(&deep, i % 256, i / 256), expected, -1);
            tested++;
            right += dot(off, off) < 0.012 * 0.012;
        }
        /* The rest graze the block's edges. */
        if (tested < 2000 || right < 0.97 * tested)
            stop_test("case %zu: %d of %d pixels are right", c, right, tested);
    }
}

TEST(parallax_takes_normals_from_the_heights_when_it_has_no_normal_map) {
    write_texture("ramp.png", 2, 2, uv_as_color);
    write_texture("relief.png", 256, 256, relief);
    image normals = render_relief(&(parallax_case){.node = "", .texture = ""}, 0.2, "normal");
    double tilt = 40 * M_PI / 180 - atan(0.2 * 0.5);
    assert_near(degrees_between(normal_at(&normals, 100, 20), (vector){sin(tilt), 0, cos(tilt)}), 0,
                0.2);
}

/* A square in z = 0, in narrow strips, whose U runs either way. */
static void write_strips(const char *path, int count, bool mirrored) {
    text file = {0};
    text_add(&file, "vn 0 0 1\n");
    for (int i = 0; i <= count; i++) {
        double u = (double)i / count;
        for (int v = 0; v < 2; v++)
            text_add(&file, "v %g %d 0\nvt %g %d\n", 2 * u - 1, 2 * v - 1, mirrored ? 1 - u : u, v);
        if (i > 0)
            text_add(&file, "f -4/-4/1 -2/-2/1 -1/-1/1 -3/-3/1\n");
    }
    write_text(path, "%s", text_string(&file));
    text_free(&file);
}

TEST(parallax_follows_mirrored_uvs) {
    write_texture("ramp.png", 256, 256, uv_as_color);
    write_texture("relief.png", 256, 256, relief);
    write_strips("mirrored.obj", 1, true);
    image expected = render_relief(&(parallax_case){.node = "'scale': [-1, 1, 1],", .texture = ""},
                                   0.2, "color");
    run_ok("sed -i 's/\"plane\", \"scale\": .-1, 1, 1./\"mirrored.obj\"/' scene.json");
    assert_contains(read_text("scene.json"), "mirrored.obj");
    image found = render_scene(256, "");
    assert_near(largest_difference(&expected, &found), 0, 2);
}

TEST(the_waves_normals_follow_its_shape_through_time) {
    write_strips("strips.obj", 200, false);
    write_scene("'nodes': [{'mesh': 'strips.obj', 'material': {'plugin': 'wave', 'params':"
                " {'amplitude': 0.1, 'wavelength': 0.8, 'frequency': 0.25}}}]");
    const double times[] = {0, 0.7, 4000000.7};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        image normals = render_scene(64, format("--channel normal --time %.1f", times[i]));
        for (int x = 0; x < 64; x++) {
            double angle = 2 * M_PI * (position_at(&normals, x, 32).x / 0.8 - 0.25 * times[i]);
            vector expected = {-0.1 * 2 * M_PI / 0.8 * cos(angle), 0, 1};
            assert_near(degrees_between(normal_at(&normals, x, 32), expected), 0, 0.1);
        }
    }
}

TEST(a_wave_that_reaches_into_view_is_not_culled) {
    /* At rest the strips lie above the view, from 1.2 up. */
    write_strips("strips.obj", 200, false);
    write_scene("'nodes': [{'mesh': 'strips.obj', 'translation': [0, 2.2, 0], 'material':"
                " {'plugin': 'wave', 'params':"
                " {'amplitude': 0.7, 'wavelength': 2, 'sway': [0, 5, 0]}}}]");
    image picture = render_scene(64, "--channel normal");
    assert_true(covered(&picture, 16, 14));
    for (int i = 0; i < 64 * 64; i++) {
        vector at = position_at(&picture, i % 64, i / 64);
        double above_edge = at.y - (1.2 + 0.7 * sin(M_PI * at.x));
        if (fabs(above_edge) > 0.01)
            assert_int_equal(covered(&picture, i % 64, i / 64), above_edge > 0);
    }
}

TEST(a_wave_with_no_direction_is_refused) {
    write_scene(BALL, "wave", "'direction': [0, 0, 0]");
    outcome result = run("veneer render scene.json -o never.png");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "direction: expected a direction");
}

static vector tilted(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return (vector){0.64, 0.5, 0.98};
}

TEST(classic_is_blinn_phong_for_vertex_lights_and_further_ones) {
    write_texture("tilted.png", 2, 2, tilted);
    const struct {
        const char *node;
        vector normal;
    } cases[] = {{"'scale': 1", {0.28, 0, 0.96}},
                 {"'scale': [-1, 1, 1], 'rotation': [0, 0, 90]", {0, -0.28, 0.96}},
                 {"'rotation': [180, 0, 0]", {-0.28, 0, 0.96}}};
    text lights = {0};
    for (int i = 0; i < 6; i++)
        text_add(&lights, "{'type': 'directional', 'direction': [%d, 1, -3], 'intensity': 0.2},",
                 i - 3);
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        write_scene("'lights': [%s], 'nodes': [{'mesh': 'plane', %s, 'material':"
                    " {'plugin': 'classic', 'double_sided': true,"
                    " 'params': {'normal': 'tilted.png', 'color': [0.5, 0.5, 0.5]}}}]",
                    text_string(&lights), cases[c].node);
        double sum = 0;
        for (int i = 0; i < 6; i++) {
            vector l = unit((vector){3 - i, -1, 3}), h = unit(along(l, TOWARD_EYE, 1));
            sum += 0.2 * (0.5 * dot(cases[c].normal, l) + 0.25 * pow(dot(cases[c].normal, h), 32));
        }
        image picture = render_scene(8, "");
        assert_pixel(&picture, 3, 5, grey(sum), 1);
    }
    text_free(&lights);
}

TEST(classic_interpolates_its_half_vector_from_the_vertices) {
    write_scene("'lights': [{'type': 'point', 'position': [0, 0, 1], 'intensity': 0.7}],"
                "'nodes': [{'mesh': 'plane', 'material': 'classic'}]");
    image picture = render_scene(32, "");
    for (int i = 0; i < 32 * 32; i++) {
        vector l = along(TOWARD_EYE, position_at(&picture, i % 32, i / 32), -1);
        /* Each corner is the root of 3 from the light. */
        vector h = unit(along(TOWARD_EYE, l, 1 / sqrt(3)));
        double expected = 0.7 / dot(l, l) * (unit(l).z + 0.25 * pow(h.z, 32));
        assert_pixel(&picture, i % 32, i / 32, grey(expected), 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(toon_rounds_light_up_to_bands_with_a_crisp_highlight),
        cmocka_unit_test(toon_inks_a_silhouette_and_not_a_steep_flat_face),
        cmocka_unit_test(matcap_reads_its_picture_by_the_normal_as_the_camera_sees_it),
        cmocka_unit_test(the_built_in_matcap_is_lit_from_the_upper_left_whatever_the_lights),
        cmocka_unit_test(parallax_lands_where_the_ray_meets_the_relief),
        cmocka_unit_test(parallax_takes_normals_from_the_heights_when_it_has_no_normal_map),
        cmocka_unit_test(parallax_follows_mirrored_uvs),
        cmocka_unit_test(the_waves_normals_follow_its_shape_through_time),
        cmocka_unit_test(a_wave_that_reaches_into_view_is_not_culled),
        cmocka_unit_test(a_wave_with_no_direction_is_refused),
        cmocka_unit_test(classic_is_blinn_phong_for_vertex_lights_and_further_ones),
        cmocka_unit_test(classic_interpolates_its_half_vector_from_the_vertices),
    };
    return RUN_TESTS(tests);
}
