/* What each of Khronos's test models is for, as its README gives it. */
#include "mesh/vector.h"
#include "model/models.h"

#include <glob.h>

/* A square picture along an axis, read by world coordinates. */
typedef struct view {
    image picture;
    vector right, up;
    double height;
} view;

typedef struct box {
    double left, right, bottom, top;
} box;

enum { RED, GREEN, BLUE };

static const vector front = {0, 0, 1}, back = {0, 0, -1};
static const char *const white_light =
    "'ambient':[0,0,0],'lights':[{'type':'directional','direction':[-0.3,-0.4,-1]}]";

static const char *path_of(const char *name) {
    glob_t found;
    assert_int_equal(glob(shared_data(format("models/%s/*.gl*", name)), 0, NULL, &found), 0);
    const char *path = format("%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static view look(const char *name, vector from, double height, int size, const char *channel) {
    view made = {.up = from.y == 0 ? (vector){0, 1, 0} : (vector){0, 0, -1}, .height = height};
    made.right = vector_cross(made.up, from);
    vector eye = vector_scale(from, 2 * height);
    write_json("scene.json",
               "{'camera':{'position':[%g,%g,%g],'target':[0,0,0],'up':[0,%g,%g],"
               "'ortho_height':%g},%s,'nodes':[{'mesh':'%s'}]}",
               eye.x, eye.y, eye.z, made.up.y, made.up.z, height, white_light, path_of(name));
    made.picture = render("scene.json --size %dx%d --samples 1 --channel %s", size, size, channel);
    return made;
}

static vector color_at_point(const view *seen, vector point) {
    int size = seen->picture.width;
    float rgba[4];
    image_get(&seen->picture, (int)((0.5 + vector_dot(point, seen->right) / seen->height) * size),
              (int)((0.5 - vector_dot(point, seen->up) / seen->height) * size), rgba);
    return vector_load(rgba);
}

static vector color_at(const view *seen, double x, double y) {
    return color_at_point(seen, (vector){x, y, 0});
}

static vector normal_at(const view *seen, double x, double y) {
    return vector_unit(vector_add(color_at(seen, x, y), (vector){1, 1, 1}, -0.5));
}

static double distance(vector a, vector b) {
    vector between = vector_add(a, b, -1);
    return sqrt(vector_dot(between, between));
}

enum { STEPS = 24 };

static vector sample(const view *seen, box area, int index) {
    int column = index % STEPS, row = index / STEPS;
    return color_at(seen, area.left + (area.right - area.left) * (column + 0.5) / STEPS,
                    area.bottom + (area.top - area.bottom) * (row + 0.5) / STEPS);
}

/* The share of an area in which one channel is well above both others. */
static double share(const view *seen, box area, int channel) {
    int count = 0;
    for (int i = 0; i < STEPS * STEPS; i++) {
        float rgb[3];
        vector_store(sample(seen, area, i), rgb);
        count += rgb[channel] > 0.2 + fmaxf(rgb[(channel + 1) % 3], rgb[(channel + 2) % 3]);
    }
    return (double)count / (STEPS * STEPS);
}

static vector mean(const view *seen, box area) {
    vector sum = {0};
    for (int i = 0; i < STEPS * STEPS; i++)
        sum = vector_add(sum, sample(seen, area, i), 1.0 / (STEPS * STEPS));
    return sum;
}

static void assert_green_tick(const view *seen, box area) {
    assert_true(share(seen, area, GREEN) > 0.02);
    assert_near(share(seen, area, RED), 0, 0);
}

/* How strongly the blue stripes show. The marble behind them is reddish. */
static double stripes_at(const view *seen, double x, double y) {
    double most = -1;
    for (int i = 0; i < STEPS * STEPS; i++) {
        vector color = sample(seen, (box){x - 0.15, x + 0.4, y - 0.02, y + 0.02}, i);
        most = fmax(most, color.y - color.x);
    }
    return most;
}

TEST(alpha_modes_ignore_blend_and_cut) {
    view seen = look("AlphaBlendModeTest", front, 9, 900, "color");
    assert_green_tick(&seen, (box){-2.71, -2.49, -0.06, 0.07});
    assert_green_tick(&seen, (box){-1.21, -0.99, -0.06, 0.07});
    double whole = stripes_at(&seen, -3, 0.5), last = whole + 0.02;
    assert_true(whole > 0.15);
    assert_near(stripes_at(&seen, -3, 1.7), whole, 0.03);
    for (int step = 0; step < 5; step++) {
        double blended = stripes_at(&seen, -1.5, 0.4 + 0.3 * step);
        assert_true(blended < last - 0.01);
        last = blended;
    }
    /* The heights of the model's green arrows. */
    const double cuts[3] = {1.46, 1.07, 0.68};
    for (int i = 0; i < 3; i++) {
        assert_near(stripes_at(&seen, 1.5 * i, cuts[i] - 0.04), whole, 0.03);
        assert_true(stripes_at(&seen, 1.5 * i, cuts[i] + 0.04) < whole / 10);
    }
}

TEST(files_with_spaces_are_found) {
    view seen = look("Box With Spaces", front, 2, 1024, "albedo");
    image logo = load_picture(shared_data("models/Box With Spaces/glTF Logo With Spaces.png"));
    view expected = {logo, seen.right, seen.up, 2};
    for (int i = 0; i < 16; i++) {
        int column = i % 4, row = i / 4;
        box area = {column / 2.0 - 1, column / 2.0 - 0.5, row / 2.0 - 1, row / 2.0 - 0.5};
        assert_near(distance(mean(&seen, area), mean(&expected, area)), 0, 0.03);
    }
}

TEST(the_sofa_is_navy_with_its_fabrics_relief_and_five_variants) {
    view mapped = look("GlamVelvetSofa", front, 2.4, 256, "normal");
    view plain = look("GlamVelvetSofa", front, 2.4, 256, "geometric_normal");
    double bend = 0;
    for (int i = -50; i < 50; i++)
        bend +=
            distance(normal_at(&mapped, i * 0.015, 0.3), normal_at(&plain, i * 0.015, 0.3)) / 100;
    assert_true(bend > 0.02 && bend < 0.5);
    const model *loaded = load(path_of("GlamVelvetSofa"));
    assert_int_equal(loaded->warning_count, 0);
    assert_int_equal(loaded->variant_count, 5);
    /* Its base colour is grey: all of the navy comes from the sheen and specular extensions. */
    view lit = look("GlamVelvetSofa", front, 2.4, 256, "color");
    vector sum = {0};
    for (int i = -50; i < 50; i++)
        sum = vector_add(sum, color_at(&lit, i * 0.015, 0.3), 1);
    assert_true(sum.z > 1.1 * sum.y && sum.y > 1.05 * sum.x);
}

TEST(spheres_grow_rougher_to_the_right_and_more_metallic_upward) {
    view seen = look("MetalRoughSpheresNoTextures", front, 0.014, 700, "color");
    vector toward_light = vector_unit((vector){0.3, 0.4, 1});
    vector highlight = vector_scale(vector_unit(vector_add(toward_light, front, 1)), 0.00035);
    for (int i = 1; i < 7; i++) {
        /* Away from the highlight a smooth sphere has only its diffuse light, which metal lacks. */
        double y = 0.001 * i - 0.0001;
        assert_true(color_at(&seen, -0.0001, y).x < color_at(&seen, -0.0001, y - 0.001).x - 0.02);
    }
    assert_near(color_at(&seen, -0.0001, 0.0059).x, 0, 0.02);
    for (int i = 4; i < 7; i++)
        assert_true(color_at(&seen, 0.001 * i + highlight.x, 0.006 + highlight.y).x <
                    color_at(&seen, 0.001 * (i - 1) + highlight.x, 0.006 + highlight.y).x - 0.02);
}

TEST(negative_scales_cull_and_light_like_positive_ones) {
    view seen = look("NegativeScaleTest", front, 10, 500, "color");
    for (int i = 0; i < 4; i++) {
        double left = i % 2 ? 1.45 : -0.44, bottom = i < 2 ? 1.07 : 2.23;
        assert_green_tick(&seen, (box){left, left + 0.9, bottom, bottom + 0.9});
    }
    view normals = look("NegativeScaleTest", front, 10, 500, "normal");
    for (int i = 0; i < 6; i++) {
        int row = i / 2;
        double x = i % 2 ? 3 : 1, y = -1 - 1.25 * row;
        vector expected = {0.42, 0.4, sqrt(1 - 0.42 * 0.42 - 0.4 * 0.4)};
        assert_near(distance(normal_at(&normals, x + 0.21, y + 0.2), expected), 0, 0.05);
    }
}

/* `columns` holds the x of a modelled dome, then those of the mapped ones beside it. */
static void assert_domes_match(const view *seen, const double *columns, int count) {
    for (int cell = 0; cell < 5 * (count - 1); cell++) {
        double x = columns[1 + cell / 5], y = 0.4 * (cell % 5 - 2), error = 0;
        for (int i = 0; i < 16; i++) {
            double dx = 0.061 * cos(i * M_PI / 8 + 0.1), dy = 0.061 * sin(i * M_PI / 8 + 0.1);
            vector modelled = normal_at(seen, columns[0] + dx, y + dy);
            assert_true(fabs(modelled.z) < 0.9);
            error += distance(modelled, normal_at(seen, x + dx, y + dy)) / 16;
        }
        assert_near(error * 180 / M_PI, 0, 3);
    }
}

TEST(mapped_domes_match_modelled_ones_from_both_sides) {
    for (int side = 0; side < 2; side++) {
        view seen = look("NormalTangentTest", side ? back : front, 3, 1000, "normal");
        for (int i = 0; i < 3; i++)
            assert_domes_match(&seen, (double[]){0.8 * i - 0.96, 0.8 * i - 0.64}, 2);
        seen = look("NormalTangentMirrorTest", side ? back : front, 3, 1000, "normal");
        assert_domes_match(&seen, (double[]){-1.275, -0.955, -0.629, -0.291}, 4);
        assert_domes_match(&seen, (double[]){0.3, 0.62, 0.941, 1.264}, 4);
    }
}

TEST(each_arrow_points_at_its_target) {
    /* The middle of each target, whose vertices are not transformed. */
    const vector targets[6] = {{5, 2.95, -2.13},  {-5, 3.52, 0.34}, {3.34, 5, -1.34},
                               {-0.82, -5, 3.46}, {-1.02, 3.43, 5}, {1.15, 3.4, -5}};
    for (int i = 0; i < 6; i++) {
        double sign = i % 2 ? -1 : 1;
        vector from = {i < 2 ? sign : 0, i == 2 || i == 3 ? sign : 0, i > 3 ? sign : 0};
        view seen = look("OrientationTest", from, 12, 120, "albedo");
        vector color = color_at_point(&seen, targets[i]);
        assert_near(distance(color_at_point(&seen, vector_scale(targets[i], 0.65)), color), 0,
                    0.01);
        assert_true(distance(color_at_point(&seen, vector_scale(targets[i], -0.65)), color) > 0.3);
    }
}

TEST(texture_coordinates_begin_at_the_top_left) {
    view seen = look("TextureCoordinateTest", front, 2.4, 240, "albedo");
    for (int i = 0; i < 4; i++) {
        double x = i % 2 ? 1 : -1, y = i < 2 ? 1 : -1;
        /* Black chequers fill only the outer corner of each square. */
        vector outer = mean(&seen, (box){1.0 * x, 1.15 * x, 1.0 * y, 1.15 * y});
        vector clear = color_at(&seen, 0.4 * x, 0.4 * y);
        assert_true(distance(outer, (vector){0}) < 0.9 * distance(clear, (vector){0}));
        vector other = mean(&seen, (box){1.0 * x, 1.15 * x, 0.22 * y, 0.3 * y});
        assert_near(distance(other, clear), 0, 0.05);
    }
}

TEST(textures_equal_their_factors_whatever_their_colour_profiles) {
    view seen = look("TextureEncodingTest", front, 16, 320, "color");
    for (int row = 0; row < 3; row++) {
        vector factors = color_at(&seen, -2.62, 2.17 - 3 * row);
        assert_true(factors.y > 0.1);
        for (int column = 1; column < 4; column++)
            assert_near(distance(color_at(&seen, 3 * column - 2.62, 2.17 - 3 * row), factors), 0,
                        2.0 / 255);
    }
    assert_near(color_at(&seen, -2.62, -0.83).y, 136.0 / 255, 1.0 / 255);
}

TEST(samplers_and_sidedness_show_only_green) {
    view seen = look("TextureSettingsTest", front, 12, 480, "color");
    const double bottoms[8] = {2.095, 1.07, 0.017, -1.02, -2.054, -3.091, -4.128, -5.165};
    for (int row = 0; row < 8; row++) {
        box test = {0.05, 0.85, bottoms[row] + 0.05, bottoms[row] + 0.85};
        box expected = {2.2, 3, test.bottom, test.top};
        assert_green_tick(&seen, test);
        assert_near(share(&seen, test, GREEN), share(&seen, expected, GREEN), 0.05);
    }
}

TEST(texture_transforms_aim_at_the_green_marks) {
    view seen = look("TextureTransformTest", front, 3.6, 360, "albedo");
    const vector offsets[3] = {{0, 0.75, 0}, {0, 0, 0.75}, {0, 0.75, 0.75}};
    for (int i = 0; i < 3; i++)
        assert_near(distance(color_at(&seen, 1.1 * i - 1.5, 0.95), offsets[i]), 0, 0.05);
    /* The arrows' heads, just short of the marks. */
    const double heads[3][2] = {{-1.27, -0.85}, {-0.09, -0.46}, {0.97, -0.67}};
    for (int i = 0; i < 3; i++)
        assert_near(color_at(&seen, heads[i][0], heads[i][1]).x, 0, 0.05);
}

TEST(a_two_sided_plane_is_lit_from_each_side) {
    for (int side = -1; side <= 1; side += 2) {
        view seen = look("TwoSidedPlane", (vector){0, side, 0}, 2, 32, "normal");
        assert_near(normal_at(&seen, 0, 0).y, side, 0.02);
    }
}

TEST(vertex_colours_leave_one_tick_in_each_square) {
    view seen = look("VertexColorTest", front, 2, 256, "albedo");
    const double lefts[3] = {-0.76, -0.21, 0.38};
    for (int channel = RED; channel <= BLUE; channel++) {
        box test = {lefts[channel], lefts[channel] + 0.42, 0.13, 0.55};
        box expected = {test.left, test.right, -0.74, -0.32};
        assert_true(share(&seen, test, channel) > 0.15);
        assert_near(distance(mean(&seen, test), mean(&seen, expected)), 0, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alpha_modes_ignore_blend_and_cut),
        cmocka_unit_test(files_with_spaces_are_found),
        cmocka_unit_test(the_sofa_is_navy_with_its_fabrics_relief_and_five_variants),
        cmocka_unit_test(spheres_grow_rougher_to_the_right_and_more_metallic_upward),
        cmocka_unit_test(negative_scales_cull_and_light_like_positive_ones),
        cmocka_unit_test(mapped_domes_match_modelled_ones_from_both_sides),
        cmocka_unit_test(each_arrow_points_at_its_target),
        cmocka_unit_test(texture_coordinates_begin_at_the_top_left),
        cmocka_unit_test(textures_equal_their_factors_whatever_their_colour_profiles),
        cmocka_unit_test(samplers_and_sidedness_show_only_green),
        cmocka_unit_test(texture_transforms_aim_at_the_green_marks),
        cmocka_unit_test(a_two_sided_plane_is_lit_from_each_side),
        cmocka_unit_test(vertex_colours_leave_one_tick_in_each_square),
    };
    return RUN_TESTS(tests);
}
