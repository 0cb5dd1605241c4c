/* Where the sky's light cannot go, and what bounces in its place. */
#include "floor_shadow.h"
#include "plugin_stage.h"

#include "base/memory.h"

/* Both have walls of no thickness, which face inward. */
static void write_rooms(void) {
    write_text("box.obj", "v 2 2 2\nv -2 2 2\nv -2 2 -2\nv 2 2 -2\nv 2 0 2\nv -2 0 2\nv -2 0 -2\n"
                          "v 2 0 -2\ns off\nf 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\n"
                          "f 4 8 5 1\n");
    write_text("wedge.obj", "v -3 0 3\nv -3 0 -3\nv 4 0 3\nv 4 0 -3\nv 4 2.5 3\nv 4 2.5 -3\ns off\n"
                            "f 1 3 4 2\nf 1 2 6 5\nf 3 5 6 4\nf 1 5 3\nf 2 4 6\n");
}

#define GLASS_AND_CHROME                                                                           \
    "{'mesh': 'sphere', 'translation': [-0.5, 0.4, -0.5], 'scale': 0.3, 'material': {'plugin': "   \
    "'pbr', 'params': {'transmission': 1, 'metallic': 0, 'roughness': 0}}}, "                      \
    "{'mesh': 'torus', 'translation': [-0.6, 1, 0.2], 'scale': 0.3, 'material': {'plugin': "       \
    "'pbr', 'params': {'transmission': 1, 'thickness': 1, 'roughness': 0.2}}}, "                   \
    "{'mesh': 'cube', 'translation': [0.3, 0.3, -0.6], 'scale': 0.25, 'material': {'plugin': "     \
    "'pbr', 'params': {'metallic': 1, 'roughness': 0.1}}}"

TEST(a_sealed_room_lets_in_no_sky_at_any_quality) {
    write_rooms();
    const char *rooms[] = {
        "{'mesh': 'box.obj', 'material': 'diffuse', 'rotation': [8, 100, -6]}",
        "{'mesh': 'wedge.obj', 'material': 'diffuse'}",
        "{'mesh': 'box.obj', 'material': 'diffuse'}, {'mesh': 'plane', 'rotation': [-90, 0, 0], "
        "'translation': [0, -0.01, 0], 'scale': 500, 'material': 'diffuse'}",
        "{'mesh': 'box.obj', 'material': 'diffuse'}, " GLASS_AND_CHROME};
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        veneer_scene *scene = stage_load(
            "{'camera': {'position': [0.9, 0.9, 1.1], 'target': [-2, 0.5, -2], 'fov': 100}, "
            "'shadows': true, 'environment': 'studio', 'exposure': 3, 'lights': [], 'nodes': [%s]}",
            rooms[i]);
        for (veneer_quality quality = 0; quality <= VENEER_QUALITY_BEST; quality++) {
            int side = quality == VENEER_QUALITY_BEST ? SIDE / 2 : 2 * SIDE;
            const image *picture =
                stage_capture(scene, (veneer_frame){side, side, .quality = quality});
            for (int k = 0; k < side * side; k++)
                assert_near(bytes_at(picture, k % side, k / side).y, 0, 0);
        }
        veneer_unload(scene);
    }
}

/* Inside a sphere of albedo a, light from a lamp at its centre adds up to a / (1 - a) of what
 * arrives. */
TEST(a_lamp_fills_a_closed_room_by_default) {
    write_glsl(
        "inside",
        "#pragma veneer double_sided\n"
        "uniform vec3 color = vec3(0.5); // color role(base_color)\n"
        "vec3 shade(Surface s) {\n"
        "    Light lamp = vn_light(s.position, 0);\n"
        "    return color * (vn_ambient(s.normal) + lamp.color * dot(lamp.direction, s.normal));\n"
        "}");
    veneer_scene *scene = stage_load(
        "{'camera': {'position': [0, 0, 1], 'target': [0, 0, 0]}, 'shadows': true, 'ambient': 0, "
        "'lights': [{'type': 'point', 'position': [0, 0, 0], 'intensity': 2}], "
        "'nodes': [{'mesh': 'sphere', 'scale': 2, 'material': 'inside'}]}");
    const image *picture = stage_capture(scene, square);
    for (int x = 0; x < SIDE; x++)
        assert_near(linear_at(picture, x, SIDE / 2), 2.0 / 4 * 0.5 / (1 - 0.5), 0.03);
    veneer_unload(scene);
}

/* Beside a long black wall of height h, a floor at a distance d keeps (1 + d / hypot(d, h)) / 2. */
TEST(a_contact_line_is_unbroken_however_large_the_floor) {
    veneer_scene *scene = stage_load(
        "{" ABOVE ", 'shadows': true, 'ambient': 0.8, 'lights': [], 'nodes': [{'mesh': 'plane', "
        "'rotation': [-90, 0, 0], 'scale': 2000, 'material': 'diffuse'}, {'mesh': 'plane', "
        "'rotation': [0, 90, 0], 'scale': [50, 2, 1], 'material': " MATTE("0") "}]}");
    const image *picture = stage_capture(scene, square);
    double distance = floor_x(0.5 * SIDE);
    for (int y = 0; y < SIDE; y++)
        assert_near(linear_at(picture, SIDE / 2, y), 0.8 * (1 + distance / hypot(distance, 2)) / 2,
                    0.1);
    veneer_unload(scene);
}

static const float even = 1.0f / 4096;

/* An even sky, and a sun toward (-1, 2, 0) that gives the floor far more. */
static void write_sunny_sky(void) {
    veneer_error error;
    image sky = {256, 128, 3, IMAGE_U16, NULL};
    assert_ok(image_allocate(&sky, &error), error);
    for (int i = 0; i < sky.width * sky.height; i++) {
        int x = i % sky.width, y = i / sky.width;
        float level = srgb_from_linear((x == 0 || x == 255) && y / 2 == 9 ? 1 : even);
        image_set(&sky, x, y, (float[]){level, level, level, 1});
    }
    assert_ok(image_write_png("sun.png", &sky, &error), error);
    image_free(&sky);
}

TEST(a_sun_in_a_panorama_leaves_only_the_rest_of_the_sky_in_its_shadow) {
    write_sunny_sky();
    /* The sphere is far enough to hide little else: 1 / 125 times the cosine. */
    for (int has_ground = 0; has_ground < 2; has_ground++) {
        veneer_scene *scene = stage_load(
            "{" ABOVE ", 'shadows': true, 'ground': %s, 'lights': [], 'environment': {'file': "
            "'sun.png', 'intensity': 1024}, 'nodes': [" FLOOR(
                "'diffuse'") ", {'mesh': 'sphere', "
                             "'translation': [-5, 10, 0], 'material': " MATTE("0") "}]}",
            has_ground ? "true" : "false");
        const image *picture = stage_capture(scene, square);
        assert_near(linear_at(picture, SIDE / 2, SIDE / 2), 1024 * even, 0.03);
        assert_true(linear_at(picture, 4, SIDE / 2) > 2 * 1024 * even);
        veneer_unload(scene);
    }
}

/* White metal reflects an even sky as it is, however rough. */
TEST(rough_metal_shows_no_highlight_of_a_sun_that_is_hidden) {
    write_sunny_sky();
    veneer_scene *scene =
        stage_load("{" ABOVE ", 'shadows': true, 'lights': [], 'environment': {'file': 'sun.png', "
                   "'intensity': 1024}, "
                   "'nodes': [" FLOOR("{'plugin': 'pbr', 'params': {'metallic': 1, 'roughness': "
                                      "0.6}}") ", {'mesh': 'sphere', 'translation': [-5, 10, 0], "
                                               "'material': " MATTE("0") "}]}");
    const image *picture =
        stage_capture(scene, (veneer_frame){SIDE, SIDE, .quality = VENEER_QUALITY_BEST});
    assert_near(linear_at(picture, SIDE / 2, SIDE / 2), 1024 * even, 0.04);
    assert_true(linear_at(picture, 4, SIDE / 2) > 2 * 1024 * even);
    veneer_unload(scene);
}

/* A disc of radius r at a height h hides r^2 / (r^2 + h^2) of the sky from the point under it. */
TEST(cut_outs_and_vertex_steps_occlude_with_the_shape_that_they_show) {
    write_glsl("disc",
               "vec3 shade(Surface s) { if (length(s.uv - 0.5) > 0.25) discard; return vec3(0); }");
    write_glsl("lowered",
               "void vertex(inout Vertex v) { v.position = vec3(v.position.xy * 0.5, 1); }\n"
               "vec3 shade(Surface s) { return vec3(0); }");
    const char *discs[] = {"'mesh': 'plane', 'translation': [0, 2, 0], 'material': 'disc'",
                           "'mesh': 'sphere', 'translation': [0, 6, 0], 'material': 'lowered'"};
    for (size_t i = 0; i < COUNT_OF(discs); i++) {
        veneer_scene *scene = stage_load(
            "{" ABOVE ", 'shadows': true, 'ambient': 0.8, 'lights': [], 'nodes': [" FLOOR(
                "'diffuse'") ", {'rotation': [90, 0, 0], 'scale': 4, %s}]}",
            discs[i]);
        const image *picture =
            stage_capture(scene, (veneer_frame){SIDE, SIDE, .quality = VENEER_QUALITY_BEST});
        assert_near(linear_at(picture, SIDE / 2, SIDE / 2), 0.8 * 0.5, 0.025);
        veneer_unload(scene);
    }
}

static uint32_t count_sets(veneer_scene *scene, veneer_frame frame) {
    uint32_t count = 0;
    frame.progressive = true;
    do {
        stage_capture(scene, frame);
        count++;
    } while (veneer_describe_scene(scene).refinements_left);
    return count;
}

TEST(the_best_quality_stops_once_the_picture_has_settled_unless_samples_are_given) {
    veneer_scene *scene =
        stage_load("{" ABOVE ", 'shadows': true, 'nodes': [" FLOOR("'diffuse'") "]}");
    assert_int_equal(count_sets(scene, (veneer_frame){8, 8, .quality = VENEER_QUALITY_BEST}), 17);
    assert_int_equal(
        count_sets(scene, (veneer_frame){8, 8, .samples = 70, .quality = VENEER_QUALITY_BEST}), 70);
    veneer_unload(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sealed_room_lets_in_no_sky_at_any_quality),
        cmocka_unit_test(a_lamp_fills_a_closed_room_by_default),
        cmocka_unit_test(a_contact_line_is_unbroken_however_large_the_floor),
        cmocka_unit_test(a_sun_in_a_panorama_leaves_only_the_rest_of_the_sky_in_its_shadow),
        cmocka_unit_test(rough_metal_shows_no_highlight_of_a_sun_that_is_hidden),
        cmocka_unit_test(cut_outs_and_vertex_steps_occlude_with_the_shape_that_they_show),
        cmocka_unit_test(
            the_best_quality_stops_once_the_picture_has_settled_unless_samples_are_given),
    };
    return RUN_STAGED_TESTS(tests);
}
