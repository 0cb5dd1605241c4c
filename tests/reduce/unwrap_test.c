/* The unwrapper on shapes whose best layouts are known, and on random damaged meshes. */
#include "support/support.h"

#include "base/memory.h"
#include "reduce/layouts.h"
#include "reduce/scans.h"
#include "unwrap/unwrap.h"

#include <math.h>

/* Also checks what holds for any mesh: no corner has moved, and the report is true. */
static layout_figures unwrap_and_free(mesh shape, int size) {
    veneer_error error;
    mesh before;
    assert_ok(mesh_copy(&shape, &before, &error), error);
    unwrap_part part = {.triangles = &shape};
    unwrap_report report;
    assert_ok(unwrap_meshes(&part, 1, &(unwrap_desc){.size = size}, &report, &error), error);
    assert_int_equal(shape.index_count, before.index_count);
    for (uint32_t corner = 0; corner < shape.index_count; corner++) {
        assert_int_equal(part.sources[shape.indices[corner]], before.indices[corner]);
        assert_memory_equal(shape.positions[shape.indices[corner]],
                            before.positions[before.indices[corner]], sizeof(float[3]));
    }
    layout_figures figures = check_layout(&shape);
    assert_near(report.coverage, figures.coverage, 1e-4);
    assert_true(figures.least_gap * size > fmin(0.999 * report.gap_texels, 0.019 * size));
    free(part.sources);
    mesh_free(&shape);
    mesh_free(&before);
    return figures;
}

static mesh flat_shaded(mesh shape) {
    veneer_error error;
    assert_ok(mesh_make_normals(&shape, false, &error), error);
    return shape;
}

TEST(a_bumpy_ball_has_few_islands_that_fill_the_map_with_little_stretch) {
    layout_figures figures = unwrap_and_free(make_ball(28, 0.1), 1024);
    assert_in_range(figures.island_count, 2, 24);
    assert_true(figures.coverage > 0.7);
    assert_true(figures.stretch < 1.05);
    assert_true(figures.least_gap * 1024 >= 4);
}

TEST(each_hard_edge_of_a_cube_is_a_seam) {
    layout_figures figures = unwrap_and_free(flat_shaded(make_box(1)), 1024);
    assert_int_equal(figures.island_count, 6);
    assert_near(figures.stretch, 1, 1e-4);
    /* Six equal squares cover at most two thirds of a square. */
    assert_true(figures.coverage > 0.6);
}

TEST(a_flat_shaded_scan_does_not_get_an_island_for_each_face) {
    assert_in_range(unwrap_and_free(flat_shaded(make_ball(30, 0.05)), 1024).island_count, 2, 24);
}

TEST(the_built_in_shapes_unwrap_with_little_stretch) {
    for (int i = 0; i < MESH_SHAPE_COUNT; i++) {
        veneer_error error;
        mesh shape;
        assert_ok(mesh_shape(i, &shape, &error), error);
        layout_figures figures = unwrap_and_free(shape, 512);
        assert_in_range(figures.island_count, 1, 24);
        assert_true(figures.stretch < 1.05);
        assert_true(figures.coverage > 0.58);
    }
}

TEST(parts_share_the_map_by_their_size_in_the_world) {
    mesh boxes[2] = {make_box(2), make_box(2)};
    affine doubled = {{{2, 0, 0, 9}, {0, 2, 0, 0}, {0, 0, 2, 0}}};
    unwrap_part parts[2] = {{.triangles = &boxes[0]}, {&boxes[1], &doubled, NULL}};
    veneer_error error;
    assert_ok(unwrap_meshes(parts, 2, &(unwrap_desc){0}, NULL, &error), error);
    assert_near(check_layout(&boxes[1]).coverage / check_layout(&boxes[0]).coverage, 4, 0.01);
    for (int i = 0; i < 2; i++) {
        free(parts[i].sources);
        mesh_free(&boxes[i]);
    }
}

TEST(the_size_of_the_model_does_not_matter) {
    for (int exponent = -60; exponent <= 60; exponent += 120) {
        mesh ball = make_ball(10, 0.1);
        for (uint32_t i = 0; i < 3 * ball.vertex_count; i++)
            ball.positions[i / 3][i % 3] = ldexpf(ball.positions[i / 3][i % 3], exponent);
        assert_near(unwrap_and_free(ball, 1024).coverage,
                    unwrap_and_free(make_ball(10, 0.1), 1024).coverage, 1e-6);
    }
}

TEST(a_mesh_with_no_area_gets_uvs_too) {
    mesh speck = make_box(1);
    memset(speck.positions, 0, speck.vertex_count * sizeof *speck.positions);
    assert_int_equal(unwrap_and_free(speck, 64).island_count, 0);
}

TEST(random_damaged_meshes_get_valid_uvs_with_no_overlap) {
    const char *wanted = getenv("SEEDS");
    for (uint64_t number = 1; number <= (wanted ? strtoul(wanted, NULL, 10) : 16); number++) {
        uint64_t seed = number;
        damage kinds = random_damage(&seed);
        int detail = 2 + (int)(8 * random_share(&seed));
        mesh shape =
            number % 3 ? make_ball(2 * detail, 0.6 * random_share(&seed)) : make_box(detail);
        damage_mesh(&shape, &kinds, &seed);
        unwrap_and_free(shape, 64 << number % 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bumpy_ball_has_few_islands_that_fill_the_map_with_little_stretch),
        cmocka_unit_test(each_hard_edge_of_a_cube_is_a_seam),
        cmocka_unit_test(a_flat_shaded_scan_does_not_get_an_island_for_each_face),
        cmocka_unit_test(the_built_in_shapes_unwrap_with_little_stretch),
        cmocka_unit_test(parts_share_the_map_by_their_size_in_the_world),
        cmocka_unit_test(the_size_of_the_model_does_not_matter),
        cmocka_unit_test(a_mesh_with_no_area_gets_uvs_too),
        cmocka_unit_test(random_damaged_meshes_get_valid_uvs_with_no_overlap),
    };
    return RUN_TESTS(tests);
}
