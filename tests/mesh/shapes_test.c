#include "mesh/meshes.h"

#include "model/model.h"

enum { PLANE, CUBE, SPHERE, CYLINDER, TORUS };

static mesh prepared(int shape) {
    mesh made;
    veneer_error error;
    assert_ok(mesh_shape(shape, &made, &error), error);
    assert_ok(mesh_prepare(&made, TANGENTS_AUTO, 0, true, &error), error);
    return made;
}

TEST(shapes_span_minus_one_to_one) {
    const float extents[][3] = {{1, 1, 0}, {1, 1, 1}, {1, 1, 1}, {1, 1, 1}, {1, 0.3f, 1}};
    for (int shape = 0; shape < MESH_SHAPE_COUNT; shape++) {
        mesh made = prepared(shape);
        for (int axis = 0; axis < 3; axis++) {
            float low = 0, high = 0;
            for (size_t i = 0; i < made.vertex_count; i++) {
                low = fminf(low, made.positions[i][axis]);
                high = fmaxf(high, made.positions[i][axis]);
            }
            assert_near(low, -extents[shape][axis], 1e-6);
            assert_near(high, extents[shape][axis], 1e-6);
        }
        mesh_free(&made);
    }
}

TEST(solids_are_closed_and_have_the_volumes_of_their_formulas) {
    const double volumes[] = {0, 8, 4 * M_PI / 3, 2 * M_PI, 2 * M_PI * M_PI * 0.7 * 0.3 * 0.3};
    for (int shape = CUBE; shape < MESH_SHAPE_COUNT; shape++) {
        mesh made = prepared(shape);
        double volume = 0;
        vector area = {0};
        for (size_t i = 0; i < made.index_count / 3; i++) {
            vector normal = face_normal(&made, i);
            volume += vector_dot(normal, vector_load(made.positions[made.indices[3 * i]])) / 6;
            area = vector_add(area, normal, 0.5);
        }
        assert_near(volume / volumes[shape], 1, 0.01);
        assert_near(sqrt(vector_dot(area, area)), 0, 1e-6);
        mesh_free(&made);
    }
}

TEST(normals_follow_the_winding_and_no_image_is_mirrored) {
    for (int shape = 0; shape < MESH_SHAPE_COUNT; shape++) {
        mesh made = prepared(shape);
        assert_sound_frames(&made);
        for (size_t corner = 0; corner < made.index_count; corner++) {
            uint32_t vertex = made.indices[corner];
            vector face = face_normal(&made, corner / 3);
            assert_false(vector_is_zero(face));
            assert_near(degrees_between(face, vector_load(made.normals[vertex])), 0, 7);
            assert_int_equal(made.uv_signs[vertex], 1);
            assert_near(sign_at(&made, corner), 1, 0);
            assert_near(made.uvs[0][vertex][0], 0.5, 0.5);
            assert_near(made.uvs[0][vertex][1], 0.5, 0.5);
        }
        mesh_free(&made);
    }
}

TEST(the_plane_has_the_images_right_at_plus_x_and_its_top_at_plus_y) {
    mesh made = prepared(PLANE);
    assert_int_equal(made.vertex_count, 4);
    for (size_t i = 0; i < made.vertex_count; i++) {
        assert_near(made.uvs[0][i][0], (made.positions[i][0] + 1) / 2, 0);
        assert_near(made.uvs[0][i][1], (made.positions[i][1] + 1) / 2, 0);
        assert_near(made.normals[i][2], 1, 0);
    }
    mesh_free(&made);
}

TEST(each_side_of_the_cube_shows_the_whole_image_upright) {
    mesh made = prepared(CUBE);
    assert_int_equal(made.vertex_count, 24);
    for (size_t i = 0; i < made.vertex_count; i++) {
        assert_near(fabsf(made.uvs[0][i][0] - 0.5f), 0.5, 0);
        if (made.normals[i][1] == 0)
            assert_near(made.uvs[0][i][1], (made.positions[i][1] + 1) / 2, 0);
    }
    mesh_free(&made);
}

TEST(a_shape_as_a_model_states_nothing) {
    veneer_error error;
    model *loaded = model_from_shape(SPHERE, &error);
    assert_ok(loaded, error);
    assert_int_equal(loaded->nodes[0].part_count, 1);
    for (int role = 0; role < ROLE_COUNT; role++)
        assert_false(loaded->materials[0].roles[role].stated);
    model_free(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_span_minus_one_to_one),
        cmocka_unit_test(solids_are_closed_and_have_the_volumes_of_their_formulas),
        cmocka_unit_test(normals_follow_the_winding_and_no_image_is_mirrored),
        cmocka_unit_test(the_plane_has_the_images_right_at_plus_x_and_its_top_at_plus_y),
        cmocka_unit_test(each_side_of_the_cube_shows_the_whole_image_upright),
        cmocka_unit_test(a_shape_as_a_model_states_nothing),
    };
    return RUN_TESTS(tests);
}
