/* Which meshes a light outside them can see no back of. */
#include "meshes.h"

#include <string.h>

enum { CUBE = 1 };

static mesh shape(int index) {
    veneer_error error;
    mesh made;
    assert_ok(mesh_shape(index, &made, &error), error);
    return made;
}

static void turn_inside_out(uint32_t *indices, uint32_t count) {
    for (uint32_t i = 0; i < count; i += 3) {
        uint32_t first = indices[i];
        indices[i] = indices[i + 1];
        indices[i + 1] = first;
    }
}

TEST(closed_shapes_are_solid_whatever_their_seams_until_a_face_is_missing_or_turned) {
    veneer_error error;
    for (int index = CUBE; index < MESH_SHAPE_COUNT; index++) {
        mesh made = shape(index);
        assert_true(mesh_is_solid(&made));
        assert_ok(mesh_separate(&made, &error), error);
        assert_true(mesh_is_solid(&made));
        uint32_t *middle = &made.indices[made.index_count / 6 * 3];
        turn_inside_out(middle, 3);
        assert_false(mesh_is_solid(&made));
        memset(middle, 0, 3 * sizeof *middle);
        assert_false(mesh_is_solid(&made));
        mesh_free(&made);
    }
}

TEST(one_small_piece_that_faces_inward_is_enough_to_spoil_a_solid) {
    mesh cube = shape(CUBE), pair = blank_mesh(2 * cube.vertex_count, 2 * cube.index_count);
    for (uint32_t v = 0; v < pair.vertex_count; v++)
        for (int k = 0; k < 3; k++)
            pair.positions[v][k] = v < cube.vertex_count
                                       ? cube.positions[v][k]
                                       : cube.positions[v - cube.vertex_count][k] / 8 + 3;
    for (uint32_t i = 0; i < pair.index_count; i++)
        pair.indices[i] =
            cube.indices[i % cube.index_count] + i / cube.index_count * cube.vertex_count;
    assert_true(mesh_is_solid(&pair));
    turn_inside_out(&pair.indices[cube.index_count], cube.index_count);
    assert_false(mesh_is_solid(&pair));
    mesh_free(&cube);
    mesh_free(&pair);
}

TEST(no_numbering_of_an_open_quad_makes_it_solid) {
    enum { POINTS = 24 };
    mesh quad = blank_mesh(POINTS, 6);
    for (uint32_t v = 0; v < POINTS; v++) {
        quad.positions[v][0] = (float)v;
        quad.positions[v][1] = (float)(v * v);
    }
    for (uint32_t n = 0; n < POINTS * POINTS * POINTS * POINTS; n++) {
        uint32_t a = n % POINTS, b = n / POINTS % POINTS, c = n / POINTS / POINTS % POINTS,
                 d = n / POINTS / POINTS / POINTS;
        memcpy(quad.indices, (uint32_t[]){a, b, c, a, c, d}, sizeof(uint32_t[6]));
        if (a != b && a != c && a != d && b != c && b != d && c != d)
            assert_false(mesh_is_solid(&quad));
    }
    mesh_free(&quad);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            closed_shapes_are_solid_whatever_their_seams_until_a_face_is_missing_or_turned),
        cmocka_unit_test(one_small_piece_that_faces_inward_is_enough_to_spoil_a_solid),
        cmocka_unit_test(no_numbering_of_an_open_quad_makes_it_solid),
    };
    return RUN_TESTS(tests);
}
