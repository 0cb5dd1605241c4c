/* Simplifying shapes whose surfaces are known by formula, sound and damaged. */
#include "support/support.h"

#include "reduce/geometry.h"
#include "reduce/layouts.h"
#include "reduce/lowpoly.h"
#include "reduce/scans.h"

static lowpoly_report reduce(mesh *shape, uint32_t triangle_count) {
    veneer_error error;
    lowpoly_report report;
    lowpoly_desc desc = {.triangle_count = triangle_count, .map_size = 512};
    assert_ok(lowpoly_make(shape, &desc, &report, &error), error);
    assert_in_range(shape->index_count / 3, 1, triangle_count);
    for (uint32_t vertex = 0; vertex < shape->vertex_count; vertex++)
        assert_near(vector_length(vector_load(shape->normals[vertex])), 1, 1e-5);
    check_layout(shape);
    return report;
}

typedef struct sphere_error {
    double mean_height, mean_distance, most_distance;
} sphere_error;

/* How far a mesh lies from the unit sphere, at a lattice of points in each triangle. */
static sphere_error measure_sphere(const mesh *shape) {
    enum { STEPS = 8 };
    sphere_error found = {0};
    double area = mesh_area(shape);
    for (uint32_t first = 0; first < shape->index_count; first += 3) {
        const vector corners[3] = {corner_position(shape, first), corner_position(shape, first + 1),
                                   corner_position(shape, first + 2)};
        double share = vector_length(triangle_area_vector(shape, first / 3)) / area / STEPS / STEPS;
        for (int i = 0; i < STEPS * STEPS; i++) {
            int row = i / STEPS, column = i % STEPS;
            double u = (row + 1.0 / 3) / STEPS, v = (column + 1.0 / 3) / STEPS;
            const double weights[3] = {fabs(1 - u - v), u + v > 1 ? 1 - u : u,
                                       u + v > 1 ? 1 - v : v};
            double height = vector_length(triangle_point(corners, weights)) - 1;
            found.mean_height += share * height;
            found.mean_distance += share * fabs(height);
            found.most_distance = fmax(found.most_distance, fabs(height));
        }
    }
    return found;
}

/* Equilateral triangles of side s with their corners on the unit sphere lie s^2 / 8 under it on
 * average, and no mesh of as many triangles with its vertices on the sphere does better. */
static double inscribed_depth(uint32_t triangle_count) {
    return 4 * M_PI / triangle_count / (sqrt(3) / 4) / 8;
}

TEST(a_fitted_ball_is_closer_than_any_with_its_vertices_on_the_surface) {
    mesh ball = make_ball(80, 0);
    lowpoly_report report = reduce(&ball, 400);
    sphere_error found = measure_sphere(&ball);
    assert_int_equal(ball.index_count / 3, 400);
    assert_true(mesh_is_solid(&ball));
    assert_true(found.mean_distance < 0.3 * inscribed_depth(400));
    assert_near(found.mean_height, 0, 0.1 * inscribed_depth(400));
    assert_near(report.mean_distance, found.mean_distance, 0.1 * found.mean_distance);
    mesh_free(&ball);
}

TEST(a_ball_that_is_thinned_in_blocks_stays_closed) {
    mesh ball = make_ball(150, 0);
    reduce(&ball, 300);
    assert_true(mesh_is_solid(&ball));
    assert_true(measure_sphere(&ball).mean_distance < 0.3 * inscribed_depth(300));
    mesh_free(&ball);
}

TEST(a_dense_cube_becomes_twelve_triangles_with_hard_edges) {
    mesh cube = make_box(20);
    reduce(&cube, 12);
    assert_int_equal(cube.vertex_count, 24);
    assert_int_equal(check_layout(&cube).island_count, 6);
    for (uint32_t corner = 0; corner < cube.index_count; corner++) {
        for (int axis = 0; axis < 3; axis++)
            assert_near(fabsf(cube.positions[cube.indices[corner]][axis]), 1, 1e-3);
        assert_near(vector_angle(vector_load(cube.normals[cube.indices[corner]]),
                                 triangle_area_vector(&cube, corner / 3)),
                    0, 2e-3);
    }
    mesh_free(&cube);
}

TEST(an_open_sheet_keeps_its_outline) {
    mesh sheet = make_box(30);
    sheet.index_count /= 6;
    reduce(&sheet, 10);
    assert_near(mesh_area(&sheet), 4, 0.01);
    mesh_free(&sheet);
}

TEST(a_damaged_scan_of_a_ball_is_repaired) {
    uint64_t seed = 1;
    mesh ball = make_ball(60, 0);
    damage_mesh(&ball,
                &(damage){.holes = 0.01,
                          .flips = 0.1,
                          .duplicates = 0.01,
                          .fins = 0.003,
                          .specks = 0.01,
                          .slivers = 0.003,
                          .unwelded = 0.1},
                &seed);
    lowpoly_report report = reduce(&ball, 400);
    sphere_error found = measure_sphere(&ball);
    assert_true(report.repaired.filled_holes && report.repaired.dropped_specks &&
                report.repaired.flipped_faces && report.repaired.duplicate_faces);
    assert_true(found.mean_distance < 0.4 * inscribed_depth(400));
    assert_true(found.most_distance < 0.05);
    assert_in_range(report.layout.island_count, 2, 30);
    double inward_area = 0;
    for (uint32_t first = 0; first < ball.index_count; first += 3)
        inward_area += fmax(
            -vector_dot(triangle_area_vector(&ball, first / 3), corner_position(&ball, first)), 0);
    assert_near(inward_area, 0, 0.01);
    mesh_free(&ball);
}

TEST(random_damaged_meshes_reach_their_target_with_valid_uvs) {
    const char *wanted = getenv("SEEDS");
    for (uint64_t number = 1; number <= (wanted ? strtoul(wanted, NULL, 10) : 12); number++) {
        uint64_t seed = number;
        damage kinds = random_damage(&seed);
        int detail = 2 + (int)(14 * random_share(&seed));
        mesh shape =
            number % 3 ? make_ball(2 * detail, 0.6 * random_share(&seed)) : make_box(detail);
        damage_mesh(&shape, &kinds, &seed);
        reduce(&shape, 4 + (uint32_t)(600 * pow(random_share(&seed), 2)));
        mesh_free(&shape);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fitted_ball_is_closer_than_any_with_its_vertices_on_the_surface),
        cmocka_unit_test(a_ball_that_is_thinned_in_blocks_stays_closed),
        cmocka_unit_test(a_dense_cube_becomes_twelve_triangles_with_hard_edges),
        cmocka_unit_test(an_open_sheet_keeps_its_outline),
        cmocka_unit_test(a_damaged_scan_of_a_ball_is_repaired),
        cmocka_unit_test(random_damaged_meshes_reach_their_target_with_valid_uvs),
    };
    return RUN_TESTS(tests);
}
