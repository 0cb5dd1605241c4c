/* Properties of node transforms over seeded random cases, with cglm as the independent source. */
#include "scenes.h"

#include <cglm/cglm.h>

enum { CASES = 2000 };

static unsigned short seed[3] = {1, 2, 3};

static void randomize(float *numbers, int count, float reach) {
    for (int i = 0; i < count; i++)
        numbers[i] = (float)(erand48(seed) * 2 - 1) * reach;
}

static const char *list_of(const float *numbers, int count) {
    const char *list = "";
    for (int i = 0; i < count; i++)
        list = format("%s%s%.9g", list, i ? ", " : "[", numbers[i]);
    return format("%s]", list);
}

static affine transform_of(const char *members) {
    scene_graph *graph = parse_scene("{'nodes': [{%s}]}", members);
    affine transform = graph->nodes[0].parent_from_local;
    scene_free(graph);
    return transform;
}

static void assert_matrix(affine actual, mat4 expected, double tolerance) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            assert_near(actual.rows[row][column], expected[column][row], tolerance);
}

TEST(a_node_scales_then_turns_about_x_y_and_z_then_moves) {
    for (int i = 0; i < CASES; i++) {
        vec3 translation, degrees, scale;
        randomize(translation, 3, 100);
        randomize(degrees, 3, 720);
        randomize(scale, 3, 4);
        mat4 expected;
        glm_translate_make(expected, translation);
        glm_rotate_z(expected, glm_rad(degrees[2]), expected);
        glm_rotate_y(expected, glm_rad(degrees[1]), expected);
        glm_rotate_x(expected, glm_rad(degrees[0]), expected);
        glm_scale(expected, scale);
        assert_matrix(
            transform_of(format("'translation': %s, 'rotation': %s, 'scale': %s",
                                list_of(translation, 3), list_of(degrees, 3), list_of(scale, 3))),
            expected, 2e-5);
        assert_matrix(transform_of(format("'matrix': %s", list_of((float *)expected, 16))),
                      expected, 0);
    }
}

TEST(a_quaternion_of_any_length_is_a_rotation) {
    for (int i = 0; i < CASES; i++) {
        versor given, unit;
        randomize(given, 4, i % 2 ? 1 : 50);
        glm_quat_normalize_to(given, unit);
        mat4 expected;
        glm_quat_mat4(unit, expected);
        assert_matrix(transform_of(format("'rotation': %s", list_of(given, 4))), expected, 2e-6);
    }
}

TEST(right_angles_give_exact_matrices) {
    for (int i = 0; i < 9 * 9 * 9; i++) {
        const int quarters[] = {i % 9 - 4, i / 9 % 9 - 4, i / 81 - 4};
        vec3 degrees = {90.0f * quarters[0], 90.0f * quarters[1], 90.0f * quarters[2]};
        mat4 expected;
        glm_euler_zyx((vec3){glm_rad(degrees[0]), glm_rad(degrees[1]), glm_rad(degrees[2])},
                      expected);
        for (int j = 0; j < 16; j++)
            expected[j / 4][j % 4] = roundf(expected[j / 4][j % 4]);
        assert_matrix(transform_of(format("'rotation': %s", list_of(degrees, 3))), expected, 0);
    }
}

TEST(composing_transforms_agrees_with_matrix_products) {
    for (int i = 0; i < CASES; i++) {
        mat4 parent = GLM_MAT4_IDENTITY_INIT, child = GLM_MAT4_IDENTITY_INIT, expected;
        for (int column = 0; column < 4; column++) {
            randomize(parent[column], 3, 2);
            randomize(child[column], 3, 2);
        }
        glm_mat4_mul(parent, child, expected);
        affine outer = affine_from_columns((float *)parent);
        affine inner = affine_from_columns((float *)child);
        assert_matrix(affine_multiply(&outer, &inner), expected, 1e-5);
        assert_near(affine_determinant(&outer), glm_mat4_det(parent), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_node_scales_then_turns_about_x_y_and_z_then_moves),
        cmocka_unit_test(a_quaternion_of_any_length_is_a_rotation),
        cmocka_unit_test(right_angles_give_exact_matrices),
        cmocka_unit_test(composing_transforms_agrees_with_matrix_products),
    };
    return RUN_TESTS(tests);
}
