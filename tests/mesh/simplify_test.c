/* Coarse copies of a sphere, whose distance from it is known at every point. */
#include "support/support.h"

#include "mesh/simplify.h"
#include "mesh/vector.h"

#include <stdlib.h>

static void check_levels(const mesh *ball) {
    veneer_error error;
    coarse_levels made;
    assert_ok(mesh_simplify(ball, &made, &error), error);
    const uint32_t *indices = made.indices;
    for (int level = 0; level < COARSE_LEVELS; indices += made.counts[level++]) {
        assert_in_range(made.counts[level], 12,
                        (level ? made.counts[level - 1] : ball->index_count) - 3);
        double sum = 0;
        for (uint32_t i = 0; i < made.counts[level]; i += 3) {
            vector centre = {0};
            for (uint32_t k = i; k < i + 3; k++)
                centre = vector_add(centre, vector_load(ball->positions[indices[k]]), 1.0 / 3);
            sum += 3 * (1 - sqrt(vector_dot(centre, centre)));
        }
        /* A triangle's centre is about twice as deep as its mean, and the sphere's size is 2. */
        assert_near(sum / made.counts[level], 0, 2 * 2 * mesh_coarse_error(level));
    }
    free(made.indices);
}

TEST(each_level_has_fewer_triangles_and_stays_near_the_surface_even_if_no_vertex_is_shared) {
    veneer_error error;
    mesh ball;
    assert_ok(mesh_shape(2, &ball, &error), error);
    check_levels(&ball);
    assert_ok(mesh_separate(&ball, &error), error);
    check_levels(&ball);
    mesh_free(&ball);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            each_level_has_fewer_triangles_and_stays_near_the_surface_even_if_no_vertex_is_shared),
    };
    return RUN_TESTS(tests);
}
