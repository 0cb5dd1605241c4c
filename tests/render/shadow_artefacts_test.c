/* Shadow maps leave no steps, acne or leaks where geometry says that a surface is wholly lit or
 * wholly dark. */
#include "floor_shadow.h"

#include "base/memory.h"
#include "base/text.h"

static veneer_error error;

static const veneer_quality qualities[] = {VENEER_QUALITY_DRAFT, VENEER_QUALITY_NORMAL,
                                           VENEER_QUALITY_BEST};

/* The best quality is slow, so only every fifth case tries it. */
static size_t quality_count(size_t case_number) {
    return COUNT_OF(qualities) - (case_number % 5 != 0);
}

/* ---- The terminator of a smooth-shaded low-poly ---- */

/* A unit ball of 10 by 6 quads or, if `is_post`, the side of an upright cylinder of 10. */
static void write_round_shape(const char *path, bool is_post) {
    enum { AROUND = 10 };
    int rows = is_post ? 1 : 6;
    text obj = {0};
    for (int i = 0; i < (AROUND + 1) * (rows + 1); i++) {
        int row = i / (AROUND + 1);
        double u = (double)(i % (AROUND + 1)) / AROUND, v = (double)row / rows;
        double ring = is_post ? 1 : sin(M_PI * v), y = -cos(M_PI * v);
        double x = ring * sin(2 * M_PI * u), z = ring * cos(2 * M_PI * u);
        text_add(&obj, "v %f %f %f\nvn %f %f %f\nvt %f %f\n", x, y, z, x, is_post ? 0 : y, z, u, v);
    }
    for (int i = 0; i < AROUND * rows; i++) {
        int first = 1 + i + i / AROUND;
        const int corners[] = {first, first + 1, first + AROUND + 2, first + AROUND + 1};
        text_add(&obj, "f");
        for (int c = 0; c < 4; c++)
            text_add(&obj, " %d/%d/%d", corners[c], corners[c], corners[c]);
        text_add(&obj, "\n");
    }
    write_text(path, "%s", obj.bytes);
    text_free(&obj);
}

#define SIDE_SUN "{'type': 'directional', 'direction': [-1, -0.55, -0.2]}"

static veneer_scene *load_round_shape(const char *light, const char *node) {
    write_round_shape("ball.obj", false);
    write_round_shape("post.obj", true);
    return stage_load("{" FACING_CAMERA ", 'ambient': 0, 'lights': [%s], 'nodes': [{%s}]}", light,
                      node);
}

/* The red of each pixel, out of 255. */
static void capture_red(veneer_scene *scene, bool shadows, veneer_quality quality,
                        double red[SIDE][SIDE]) {
    veneer_settings settings = veneer_get_settings(scene);
    settings.shadows = shadows;
    assert_ok(veneer_set_settings(scene, &settings, &error), error);
    const image *picture = stage_capture(scene, (veneer_frame){SIDE, SIDE, .quality = quality});
    for (int i = 0; i < SIDE * SIDE; i++)
        red[i / SIDE][i % SIDE] = bytes_at(picture, i % SIDE, i / SIDE).x;
}

static void check_shadows_change_nothing(veneer_scene *scene, veneer_quality quality) {
    double plain[SIDE][SIDE], shadowed[SIDE][SIDE];
    capture_red(scene, false, quality, plain);
    capture_red(scene, true, quality, shadowed);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_near(shadowed[i / SIDE][i % SIDE], plain[i / SIDE][i % SIDE], 6);
}

TEST(a_convex_low_poly_does_not_shadow_itself) {
    const char *lights[] = {
        SIDE_SUN, "{'type': 'point', 'position': [-3, 2, 1], 'intensity': 9}",
        ("{'type': 'spot', 'position': [4, -1, 0], 'direction': [-4, 1, 0], 'intensity': 12}")};
    const char *nodes[] = {"'mesh': 'ball.obj', 'material': 'diffuse'",
                           "'mesh': 'post.obj', 'scale': [-0.5, 0.9, 0.5], 'material': 'diffuse'"};
    for (size_t i = 0; i < COUNT_OF(lights) * COUNT_OF(nodes); i++) {
        veneer_scene *scene = load_round_shape(lights[i / 2], nodes[i % 2]);
        for (size_t q = 0; q < quality_count(i); q++)
            check_shadows_change_nothing(scene, qualities[q]);
        veneer_unload(scene);
    }
}

/* This normal leans toward the light everywhere, as the strongest normal map might. */
static void write_leaning_plugin(void) {
    run_ok("mkdir -p plugins");
    write_text("plugins/leaning.glsl",
               "void surface(inout Surface s) { s.normal = vn_light(s.position, 0).direction; }\n"
               "vec3 shade(Surface s) { return vn_light(s.position, 0).color; }\n");
}

static double linear_of(double byte) {
    return linear_from_srgb((float)byte / 255);
}

TEST(light_that_a_normal_map_catches_fades_smoothly_beyond_the_terminator) {
    write_leaning_plugin();
    veneer_scene *scene = load_round_shape(SIDE_SUN, "'mesh': 'ball.obj', 'material': 'leaning'");
    double red[SIDE][SIDE];
    capture_red(scene, true, VENEER_QUALITY_NORMAL, red);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        double right = floor_x(x) / 4, up = -floor_x(y) / 4, reach = hypot(right, up);
        if (reach > 0.75)
            continue;
        double facing = (right + 0.55 * up + 0.2 * sqrt(1 - reach * reach)) / 1.159;
        if (facing > 0.05 || facing < -0.5)
            assert_near(red[y][x], facing > 0 ? 255 : 0, 3);
        /* The fade is about 7 pixels wide. */
        assert_near(linear_of(red[y][x]), linear_of(red[y][x + 1]), 0.25);
        assert_near(linear_of(red[y][x]), linear_of(red[y + 1][x]), 0.25);
    }
    veneer_unload(scene);
}

/* ---- Contact ---- */

/* A thin board stands at X = 0. The floor is dark right up to its foot on one side, and lit right
 * up to it on the other, whichever side the camera leans to. */
TEST(a_shadow_begins_at_the_foot_of_its_caster) {
    const char *lights[] = {"{'type': 'directional', 'direction': [1, -0.7, 0.2]}",
                            "{'type': 'point', 'position': [-2, 1.5, -0.5], 'intensity': 8}"};
    for (int i = 0; i < 4; i++) {
        int side = i % 2 ? 1 : -1;
        veneer_scene *scene = stage_load(
            "{'camera': {'position': [%d, 2, 0], 'target': [0, 0, 0], 'up': [0, 0, -1], "
            "'ortho_height': 0.5}, 'ambient': 0, 'lights': [%s], 'nodes': [" FLOOR(
                "'diffuse'") ", {'mesh': 'plane', 'rotation': [0, %d, 0], 'material': 'diffuse'}]}",
            side, lights[i / 2], 90 * side);
        double left[SIDE];
        light_left(scene, (veneer_frame){SIDE, SIDE, .samples = 4}, left);
        for (int x = 0; x < SIDE / 2; x++)
            assert_near(left[SIDE / 2 + (side > 0 ? x : -1 - x)], side < 0, 0.05);
        veneer_unload(scene);
    }
}

/* ---- Soft lights ---- */

#define SOFT_SUN "{'type': 'directional', 'direction': [-1, -1, 0], 'softness': 0.2}"

/* The light's lowest point is 34 degrees high, and nothing rises above 20 degrees. */
TEST(a_soft_light_leaves_no_acne_in_a_valley) {
    write_text("valley.obj", "v -4 1.4 4\nv 0 0 4\nv 4 1.4 4\nv -4 1.4 -4\nv 0 0 -4\nv 4 1.4 -4\n"
                             "s off\nf 1 2 5 4\nf 2 3 6 5\n");
    veneer_scene *scene =
        stage_load("{'camera': {'position': [0, 9, 0], 'ortho_height': 7}, 'ambient': 0, 'lights': "
                   "[" SOFT_SUN "], 'nodes': [{'mesh': 'valley.obj', 'material': 'diffuse'}]}");
    check_shadows_change_nothing(scene, VENEER_QUALITY_NORMAL);
    veneer_unload(scene);
}

/* As in the shadow of a nose, the ridge that casts is near, while most of what the light sees of
 * the caster is far. The ridge is at (0, 1), so the umbra reaches from X = -0.66 to the wall at 0.
 */
TEST(a_soft_light_does_not_leak_behind_a_ridge) {
    write_text("ridge.obj", "v 0 0 9\nv 0 1 9\nv 6 4 9\nv 0 0 -9\nv 0 1 -9\nv 6 4 -9\n"
                            "s off\nf 1 2 5 4\nf 2 3 6 5\n");
    veneer_scene *scene = stage_load(
        "{'camera': {'position': [0, 0.2, 0], 'ortho_height': 2}, 'shadows': true, 'ambient': 0, "
        "'lights': [" SOFT_SUN "], 'nodes': [" FLOOR("'diffuse'") ", {'mesh': 'ridge.obj', "
                                                                  "'material': 'diffuse'}]}");
    double red[SIDE][SIDE];
    capture_red(scene, true, VENEER_QUALITY_NORMAL, red);
    for (int y = 0; y < SIDE; y++)
        for (int x = SIDE / 4; x < SIDE; x++)
            assert_near(red[y][x], 0, 2);
    veneer_unload(scene);
}

/* The light sees the top of a log, but the outline that casts is half as high. A point on the floor
 * gets the segment of the light's disc that lies beyond the tangent from there. */
TEST(a_penumbra_is_as_wide_as_the_casters_outline_is_high) {
    veneer_scene *scene = stage_load(
        "{'camera': {'position': [1, 0.01, 0], 'target': [1, 0, 0], 'ortho_height': 4}, 'shadows': "
        "true, 'ambient': 0, "
        "'lights': [{'type': 'directional', 'direction': [0, -1, 0], 'softness': 0.2}], 'nodes': "
        "[%s, {'mesh': 'cylinder', 'rotation': [90, 0, 0], 'translation': [0, 1.1, 0], 'scale': "
        "[1, 2, 1]}]}",
        FLOOR("'diffuse'"));
    double left[SIDE];
    light_left(scene, square, left);
    for (int column = SIDE / 4; column < SIDE; column++) {
        double x = 1 + floor_x(column) / 2, slope = tan(atan2(x, 1.1) - asin(1 / hypot(x, 1.1)));
        double edge = fmin(fmax(slope / 0.2, -1), 1);
        assert_near(left[column], 0.5 + (asin(edge) + edge * sqrt(1 - edge * edge)) / M_PI, 0.06);
    }
    veneer_unload(scene);
}

/* ---- Sealed rooms ---- */

/* Both have walls of no thickness, which face inward. */
static void write_rooms(void) {
    write_text("box.obj", "v 2 2 2\nv -2 2 2\nv -2 2 -2\nv 2 2 -2\nv 2 0 2\nv -2 0 2\nv -2 0 -2\n"
                          "v 2 0 -2\ns off\nf 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\n"
                          "f 4 8 5 1\n");
    write_text("tent.obj", "v 0 3 0\nv 3 0 3\nv -3 0 3\nv -3 0 -3\nv 3 0 -3\ns off\n"
                           "f 5 4 3 2\nf 1 2 3\nf 1 3 4\nf 1 4 5\nf 1 5 2\n");
}

static void check_room_is_black(size_t case_number, const char *light, const char *nodes) {
    veneer_scene *scene = stage_load(
        "{'camera': {'position': [0.9, 0.9, 1.1], 'target': [-2, 1, -2], 'fov': 100}, 'shadows': "
        "true, 'ambient': 0, 'lights': [%s], 'nodes': [%s]}",
        light, nodes);
    for (size_t q = 0; q < quality_count(case_number); q++) {
        int side = qualities[q] == VENEER_QUALITY_BEST ? SIDE / 2 : 3 * SIDE;
        const image *picture =
            stage_capture(scene, (veneer_frame){side, side, .quality = qualities[q]});
        for (int i = 0; i < picture->width * picture->height; i++)
            assert_near(bytes_at(picture, i % picture->width, i / picture->width).x, 0, 0);
    }
    veneer_unload(scene);
}

TEST(a_sealed_room_is_black_to_its_edges_and_corners) {
    write_rooms();
    write_leaning_plugin();
    const char *lights[] = {
        "{'type': 'directional', 'direction': [-1, -0.6, -0.4], 'intensity': 9}",
        "{'type': 'point', 'position': [9, 5, 6], 'intensity': 900}"};
    const char *rooms[] = {
        "{'mesh': 'box.obj', 'material': 'diffuse'}",
        "{'mesh': 'box.obj', 'material': 'diffuse', 'rotation': [8, 100, -6]}",
        "{'mesh': 'box.obj', 'material': 'leaning'}",
        "{'mesh': 'tent.obj', 'material': 'diffuse', 'rotation': [0, -15, 0]}",
        ("{'mesh': 'plane', 'rotation': [-90, 0, 0], 'scale': 500, 'material': 'diffuse'}, "
         "{'mesh': 'box.obj', 'translation': [0, -0.1, 0], 'material': 'diffuse'}")};
    for (size_t i = 0; i < COUNT_OF(lights) * COUNT_OF(rooms); i++)
        check_room_is_black(i, lights[i % 2], rooms[i / 2]);
    check_room_is_black(1, "{'type': 'point', 'position': [300, 200, 150], 'intensity': 1e6}",
                        rooms[4]);
}

/* Such walls cover no texels of the shadow map. */
TEST(a_sealed_room_is_black_when_the_light_sees_its_walls_edge_on) {
    write_rooms();
    const char *lights[] = {
        "{'type': 'directional', 'direction': [0, -1, 0], 'intensity': 9}",
        "{'type': 'directional', 'direction': [-1, -1, 0], 'intensity': 9, 'softness': 0.15}",
        "{'type': 'directional', 'direction': [-1, -1, -0.02], 'intensity': 9}",
        "{'type': 'point', 'position': [-2, 6, 5], 'intensity': 300}"};
    for (size_t i = 0; i < COUNT_OF(lights); i++)
        check_room_is_black(i, lights[i],
                            "{'mesh': 'box.obj', 'material': 'diffuse'}, " FLOOR("'diffuse'"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convex_low_poly_does_not_shadow_itself),
        cmocka_unit_test(light_that_a_normal_map_catches_fades_smoothly_beyond_the_terminator),
        cmocka_unit_test(a_shadow_begins_at_the_foot_of_its_caster),
        cmocka_unit_test(a_soft_light_leaves_no_acne_in_a_valley),
        cmocka_unit_test(a_soft_light_does_not_leak_behind_a_ridge),
        cmocka_unit_test(a_penumbra_is_as_wide_as_the_casters_outline_is_high),
        cmocka_unit_test(a_sealed_room_is_black_to_its_edges_and_corners),
        cmocka_unit_test(a_sealed_room_is_black_when_the_light_sees_its_walls_edge_on),
    };
    return RUN_STAGED_TESTS(tests);
}
