/* veneer_evaluate, against values computed here. */
#include "plugin_stage.h"

#include "base/memory.h"

enum { SIDE = 8 };

/* The square from -1 to 1 that faces +Z, with UVs from 0 to 1. */
static const float positions[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
static const float normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1};
static const float tangents[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
static const float uvs[] = {0, 0, 1, 0, 1, 1, 0, 1};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
static const veneer_mesh_data square = {4, 6, indices, positions, normals, tangents, .uvs = {uvs}};

static const float upright[] = {0, SIDE, SIDE, SIDE, SIDE, 0, 0, 0};
static const float mirrored[] = {SIDE, SIDE, 0, SIDE, 0, 0, SIDE, 0};

static float results[VENEER_FIELD_COUNT][SIDE][SIDE][4];

static veneer_evaluation of_every_field(const float *pixel_positions) {
    veneer_evaluation wanted = {
        .mesh = &square, .pixel_positions = pixel_positions, .width = SIDE, .height = SIDE};
    for (int field = 0; field < VENEER_FIELD_COUNT; field++)
        wanted.fields[field] = results[field][0][0];
    return wanted;
}

static void evaluate(veneer_scene *scene, veneer_evaluation wanted) {
    veneer_error error;
    assert_ok(veneer_evaluate(scene, &wanted, &error), error);
}

static void assert_field(veneer_field field, int x, int y, const double expected[4]) {
    for (int i = 0; i < 4; i++)
        if (!(fabs(results[field][y][x][i] - expected[i]) <= 1e-5 * fmax(fabs(expected[i]), 1)))
            stop_test("field %d at %d, %d has %g as its number %d; expected %g", field, x, y,
                      results[field][y][x][i], i, expected[i]);
}

TEST(each_field_is_what_the_steps_give_at_the_centre_of_a_texel) {
    write_glsl("known", "void vertex(inout Vertex v) { v.position.z += vn_time(); }\n"
                        "void surface(inout Surface s) {\n"
                        "    s.albedo = vec3(s.uv, s.data.x); s.alpha = 0.25;\n"
                        "    s.normal = s.world_from_tangent * vec3(3, 0, 4);\n"
                        "    s.occlusion = 0.1; s.roughness = 0.2; s.metallic = 0.3;\n"
                        "    s.emissive = s.view * 100000.0;\n"
                        "}\n"
                        "vec3 shade(Surface s) { return -s.albedo; }");
    veneer_scene *scene =
        stage_load("{'exposure': 3, 'nodes': [{'mesh': 'cube', 'material': 'known',"
                   " 'translation': [10, 0, 0], 'scale': 2, 'data': [7, 0, 0, 0]}]}");
    veneer_evaluation wanted = of_every_field(upright);
    wanted.time = 0.5;
    evaluate(scene, wanted);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        double u = (x + 0.5) / SIDE, v = 1 - (y + 0.5) / SIDE;
        if (u != v) /* on the diagonal, either triangle may be drawn */
            assert_field(VENEER_FIELD_POSITION, x, y,
                         (double[]){8 + 4 * u, 4 * v - 2, 1, u > v ? 1 : 2});
        assert_field(VENEER_FIELD_GEOMETRIC_NORMAL, x, y, (double[]){0, 0, 1, 0});
        assert_field(VENEER_FIELD_TANGENT, x, y, (double[]){1, 0, 0, 1});
        assert_field(VENEER_FIELD_UV, x, y, (double[]){u, v, u, v});
        assert_field(VENEER_FIELD_VERTEX_COLOR, x, y, (double[]){1, 1, 1, 1});
        assert_field(VENEER_FIELD_ALBEDO, x, y, (double[]){u, v, 7, 0.25});
        assert_field(VENEER_FIELD_NORMAL, x, y, (double[]){0.6, 0, 0.8, 1});
        assert_field(VENEER_FIELD_ORM, x, y, (double[]){0.1, 0.2, 0.3, 0});
        assert_field(VENEER_FIELD_EMISSIVE, x, y, (double[]){0, 0, 100000, 0});
        assert_field(VENEER_FIELD_COLOR, x, y, (double[]){-u, -v, -7, 0.25});
    }
}

TEST(a_discard_in_either_step_leaves_only_the_fields_of_the_mesh) {
    write_glsl("halved", "vec3 shade(Surface s) { if (s.uv.x > 0.5) discard; return vec3(1); }");
    veneer_evaluation wanted = of_every_field(upright);
    wanted.fields[VENEER_FIELD_COLOR] = wanted.fields[VENEER_FIELD_UV] = NULL;
    evaluate(load_plane("halved", "", ""), wanted);
    assert_field(VENEER_FIELD_NORMAL, 0, 0, (double[]){0, 0, 1, 1});
    assert_field(VENEER_FIELD_NORMAL, 7, 7, (double[]){0, 0, 0, 0});
    assert_field(VENEER_FIELD_POSITION, 7, 7, (double[]){0.875, -0.875, 0, 1});
}

TEST(a_triangle_is_seen_from_its_front_however_it_is_laid_out) {
    write_glsl("faceted",
               "#pragma veneer double_sided\n"
               "void surface(inout Surface s) {\n"
               "    s.normal = cross(dFdx(s.position), dFdy(s.position));\n"
               "    s.albedo = vec3(s.front, s.mirrored_uv, vn_pixel_size(s.position));\n"
               "}\n"
               "vec3 shade(Surface s) { return s.albedo; }");
    for (int i = 0; i < 4; i++) {
        evaluate(stage_load("{'nodes': [{'mesh': 'plane', 'material': 'faceted',"
                            " 'scale': [%d, 1, 1]}]}",
                            i / 2 ? -1 : 1),
                 of_every_field(i % 2 ? mirrored : upright));
        assert_field(VENEER_FIELD_NORMAL, 2, 3, (double[]){0, 0, 1, 1});
        assert_field(VENEER_FIELD_ALBEDO, 2, 3, (double[]){1, 0, 2.0 / SIDE, 1});
    }
}

TEST(points_give_each_vertex_after_the_vertex_step) {
    write_glsl("numbered", "void vertex(inout Vertex v) { v.position.z = vn_vertex_index(); }\n"
                           "vec3 shade(Surface s) { return s.albedo; }");
    veneer_evaluation wanted = of_every_field((float[]){0.5f, 0.5f, 1, 0, 2.9f, 0.9f, 7.5f, 7.5f});
    wanted.points = true;
    evaluate(load_plane("numbered", "", ""), wanted);
    assert_field(VENEER_FIELD_POSITION, 0, 0, (double[]){-1, -1, 0, 1});
    assert_field(VENEER_FIELD_POSITION, 1, 0, (double[]){1, -1, 1, 1});
    assert_field(VENEER_FIELD_POSITION, 2, 0, (double[]){1, 1, 2, 1});
    assert_field(VENEER_FIELD_POSITION, 7, 7, (double[]){-1, 1, 3, 1});
    assert_field(VENEER_FIELD_POSITION, 3, 0, (double[]){0, 0, 0, 0});
    assert_field(VENEER_FIELD_POSITION, 0, 1, (double[]){0, 0, 0, 0});
}

TEST(the_colour_has_the_shadows_and_the_ambient_occlusion_of_the_scene) {
    write_glsl("lit",
               "vec3 shade(Surface s) {\n"
               "    return vec3(vn_light(s.position, 0).color.r, vn_ambient(s.normal).r, 0);\n"
               "}");
    /* A black card lies just over the right half. */
    evaluate(stage_load("{'shadows': true, 'ambient': 1, 'lights': [{'type': 'directional',"
                        " 'direction': [0, 0, -1], 'intensity': 1}], 'nodes': [{'mesh': 'plane',"
                        " 'material': 'lit'}, {'mesh': 'plane', 'translation': [1, 0, 0.06],"
                        " 'material': {'plugin': 'pbr', 'params': {'color': [0, 0, 0]}}}]}"),
             of_every_field(upright));
    const float *open = results[VENEER_FIELD_COLOR][4][0];
    const float *covered = results[VENEER_FIELD_COLOR][4][7];
    assert_near(open[0], 1, 0.01);
    assert_near(open[1], 1, 0.05);
    assert_near(covered[0], 0, 0.01);
    assert_near(covered[1], 0, 0.05);
}

TEST(a_large_image_has_no_seam_between_its_bands) {
    enum { WIDTH = 4096, HEIGHT = 300 };
    float(*found)[4] = memory_take((size_t)WIDTH * HEIGHT, sizeof *found);
    evaluate(
        load_plane("diffuse", "", ""),
        (veneer_evaluation){.mesh = &square,
                            .pixel_positions = (float[]){0, HEIGHT, WIDTH, HEIGHT, WIDTH, 0, 0, 0},
                            .width = WIDTH,
                            .height = HEIGHT,
                            .fields[VENEER_FIELD_UV] = *found});
    for (int y = 0; y < HEIGHT; y++)
        assert_near(found[y * WIDTH + 5][1], 1 - (y + 0.5) / HEIGHT, 1e-5);
    free(found);
}

TEST(a_faulty_evaluation_is_refused_with_its_cause) {
    veneer_scene *scene = load_plane("diffuse", "", "");
    veneer_mesh_data out_of_range = square, no_normals = square;
    out_of_range.vertex_count = 3;
    no_normals.normals = NULL;
    const struct {
        veneer_evaluation wanted;
        const char *message;
    } cases[] = {
        {{5, &square, upright, .width = 1, .height = 1}, "cannot evaluate object 5"},
        {{0, &square, upright, .width = 0, .height = 1}, "the evaluation is 0x1"},
        {{0, &out_of_range, upright, .width = 1, .height = 1}, "indices[5] is 3"},
        {{0, &no_normals, upright, .width = 1, .height = 1}, "normals and tangents"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        veneer_error error;
        assert_false(veneer_evaluate(scene, &cases[i].wanted, &error));
        assert_contains(error.message, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_field_is_what_the_steps_give_at_the_centre_of_a_texel),
        cmocka_unit_test(a_discard_in_either_step_leaves_only_the_fields_of_the_mesh),
        cmocka_unit_test(a_triangle_is_seen_from_its_front_however_it_is_laid_out),
        cmocka_unit_test(points_give_each_vertex_after_the_vertex_step),
        cmocka_unit_test(the_colour_has_the_shadows_and_the_ambient_occlusion_of_the_scene),
        cmocka_unit_test(a_large_image_has_no_seam_between_its_bands),
        cmocka_unit_test(a_faulty_evaluation_is_refused_with_its_cause),
    };
    return RUN_STAGED_TESTS(tests);
}
