/* Tessellation, pbr's displacement, and the corners of a vertex's triangle. */
#include "floor_scene.h"

enum { SIDE = 64 };

static const image *capture(veneer_scene *scene) {
    return stage_capture(scene, (veneer_frame){SIDE, SIDE, .samples = 1});
}

TEST(the_vertex_step_runs_every_few_pixels_even_on_two_triangles) {
    write_glsl("fine",
               "#pragma veneer tessellate\nvarying float wave;\n"
               "void vertex(inout Vertex v) { wave = 0.5 + 0.4 * sin(40.0 * v.position.x); }\n"
               "vec3 shade(Surface s) { return vec3(wave); }");
    enum { WIDTH = 2048, HEIGHT = 8 };
    veneer_scene *scene =
        stage_load("{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': %.9g},"
                   " 'nodes': [{'mesh': 'plane', 'material': 'fine'}]}",
                   2.0 * HEIGHT / WIDTH);
    const image *strip = stage_capture(scene, (veneer_frame){WIDTH, HEIGHT, .samples = 1});
    for (int x = 0; x < WIDTH; x++) {
        double wave = 0.5 + 0.4 * sin(40 * ((x + 0.5) * 2 / WIDTH - 1));
        /* Where a driver joins an edge to the rings inside it, triangles lean and are longer. A
         * chord of 12 pixels strays from this wave by 0.011, which is 6 of 255 in its troughs. */
        check_pixel(strip, x, HEIGHT / 2, (vec){wave, wave, wave}, 6);
    }
}

TEST(seams_and_hard_edges_do_not_crack) {
    write_glsl("torn",
               "#pragma veneer tessellate double_sided\n"
               "void vertex(inout Vertex v) { v.position += v.normal * (0.1 + 0.2 * v.uv.x); }\n"
               "vec3 shade(Surface s) { return vec3(0, 1, 0); }");
    static const char *const shapes[] = {"cube", "sphere", "cylinder", "torus"};
    for (int i = 0; i < 4; i++) {
        /* From the inside, a closed surface covers every pixel. */
        veneer_scene *scene = stage_load(
            "{'background': 0, 'nodes': [{'mesh': '%s', 'material': 'torn'}]}", shapes[i]);
        for (int turn = 0; turn < 8; turn++) {
            veneer_camera camera = {
                .position = {i == 3 ? 0.75f : 0.01f, 0.02f, 0.03f},
                .target = {turn & 1 ? 9 : -9, turn & 2 ? 8 : -8, turn & 4 ? 7 : -7},
                .fov_y_degrees = 120};
            const image *picture =
                stage_capture(scene, (veneer_frame){SIDE, SIDE, .samples = 4, .camera = &camera});
            for (int k = 0; k < SIDE * SIDE; k++)
                if (bytes_at(picture, k % SIDE, k / SIDE).y < 254)
                    stop_test("the %s has a crack at %d, %d", shapes[i], k % SIDE, k / SIDE);
        }
    }
}

static void ridge_texel(vec place, float rgba[4]) {
    rgba[0] = rgba[1] = rgba[2] = (float)fmax(1 - 4 * fabs(place.x), 0);
    rgba[3] = 1;
}

#define RIDGE                                                                                      \
    "{'mesh': 'plane', 'scale': 2, 'translation': [0, 0, 0.01], 'material': {'plugin': 'pbr',"     \
    " 'params': {'height': 'ridge.png', 'displacement': %g, 'midlevel': 0, 'reflectance': 0}}}"

TEST(pbr_raises_a_ridge_that_casts_a_shadow_and_has_its_true_slope) {
    write_map("ridge.png", 256, IMAGE_U16, ridge_texel);
    /* The ridge is 2 high and 1 wide, so its shadow reaches X = -2. */
    const image *picture = draw_over_floor(4 * SIDE, format(RIDGE, 1.0));
    assert_true(is_shadowed(picture, -1.5, 0));
    assert_false(is_shadowed(picture, -2.2, 0));
    for (int i = 0; i < 10; i++)
        assert_near(red_at(picture, 0.15 + 0.02 * i, 0.1 * i), encoded(5 / sqrt(34)), 3);
    const image *normals =
        stage_capture(stage_load(FLOOR_SCENE, format(RIDGE, 1.0)),
                      (veneer_frame){SIDE, SIDE, .channel = VENEER_CHANNEL_NORMAL});
    assert_near(degrees_between(normal_at(normals, SIDE / 2 + 1, SIDE / 2),
                                (vec){4 / sqrt(17), 0, 1 / sqrt(17)}),
                0, 0.5);
}

TEST(displacement_can_be_turned_on_and_off_and_costs_no_draw_call_when_off) {
    write_map("ridge.png", 256, IMAGE_U16, ridge_texel);
    veneer_scene *scene = stage_load(FLOOR_SCENE, format(RIDGE, 0.0));
    uint32_t calls[3];
    for (int i = 0; i < 3; i++) {
        veneer_error error;
        assert_ok(
            veneer_set_param(scene, "pbr", "displacement", &(float){(float)(i % 2)}, 1, &error),
            error);
        assert_int_equal(is_shadowed(capture(scene), -1, 0), i % 2);
        calls[i] = veneer_describe_scene(scene).draw_calls;
    }
    assert_int_equal(calls[0], calls[2]);
    assert_true(calls[1] > calls[0]);
}

TEST(the_vertex_step_sees_its_triangles_corners) {
    write_glsl(
        "shrunk",
        "void vertex(inout Vertex v) {\n"
        "    mat3 corners = mat3(vn_triangle_corner(0).position, vn_triangle_corner(1).position,\n"
        "                        vn_triangle_corner(2).position);\n"
        "    v.position = corners * mix(vn_barycentric(), vec3(1.0 / 3.0), 0.5);\n"
        "}\n"
        "vec3 shade(Surface s) { return vec3(1, 0, 0); }");
    write_text("wedge.obj", "v -1 -1 0\nv 2 -1 0\nv -1 2 0\nf 1 2 3\n");
    const image *picture = capture(
        stage_load("{" FLAT_VIEW ", 'nodes': [{'mesh': 'wedge.obj', 'material': 'shrunk'}]}"));
    for (int i = 0; i < SIDE * SIDE; i++) {
        vec place = pixel_place(picture, i % SIDE, i / SIDE);
        if (fabs(place.x + place.y - 0.5) > 0.01)
            assert_int_equal(bytes_at(picture, i % SIDE, i / SIDE).x == 255,
                             place.x > -0.5 && place.y > -0.5 && place.x + place.y < 0.5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vertex_step_runs_every_few_pixels_even_on_two_triangles),
        cmocka_unit_test(seams_and_hard_edges_do_not_crack),
        cmocka_unit_test(pbr_raises_a_ridge_that_casts_a_shadow_and_has_its_true_slope),
        cmocka_unit_test(displacement_can_be_turned_on_and_off_and_costs_no_draw_call_when_off),
        cmocka_unit_test(the_vertex_step_sees_its_triangles_corners),
    };
    return RUN_STAGED_TESTS(tests);
}
