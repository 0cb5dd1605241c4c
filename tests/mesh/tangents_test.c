#include "mesh/deformation.h"
#include "mesh/meshes.h"

#include "base/affine.h"
#include "model/model.h"

#include <string.h>

static veneer_error error;
static const tangent_source generators[] = {TANGENTS_MIKKTSPACE, TANGENTS_LENGYEL};

/* From -1 to 1. */
static float random_number(unsigned short seed[3]) {
    return (float)(erand48(seed) * 2 - 1);
}

static mesh load_bake(const char *name, const char *ending) {
    model *loaded = model_load(shared_data(format("bakes/%s/%s%s", name, name, ending)), &error);
    assert_ok(loaded, error);
    mesh made;
    assert_ok(mesh_copy(&loaded->parts[0].triangles, &made, &error), error);
    model_free(loaded);
    return made;
}

static void make_tangents(mesh *made, tangent_source source) {
    assert_ok(mesh_make_tangents(made, source, 0, &error), error);
}

static void assert_same_tangents(const mesh *a, const mesh *b, double degrees) {
    assert_int_equal(a->index_count, b->index_count);
    for (size_t corner = 0; corner < a->index_count; corner++) {
        assert_near(degrees_between(tangent_at(a, corner), tangent_at(b, corner)), 0, degrees);
        assert_near(sign_at(a, corner), sign_at(b, corner), 0);
    }
}

/* A bumpy grid with uneven UVs, which fold back at its middle column if `mirrored`. */
static mesh random_grid(uint32_t side, bool mirrored, unsigned short seed[3]) {
    mesh made = blank_mesh((side + 1) * (side + 1), 6 * side * side);
    for (uint32_t i = 0; i < made.vertex_count; i++) {
        uint32_t column = i % (side + 1), row = i / (side + 1);
        vector_store((vector){column, row, 0.3 * random_number(seed)}, made.positions[i]);
        vector normal = {0.3 * random_number(seed), 0.3 * random_number(seed), 1};
        vector_store(vector_unit(normal), made.normals[i]);
        float u = (float)column - (float)side / 2;
        made.uvs[0][i][0] = (mirrored ? fabsf(u) : u) + 0.2f * random_number(seed);
        made.uvs[0][i][1] = (float)row + 0.2f * random_number(seed);
    }
    for (uint32_t cell = 0; cell < side * side; cell++) {
        uint32_t low = cell + cell / side, high = low + side + 1;
        const uint32_t corners[6] = {low, low + 1, high + 1, low, high + 1, high};
        memcpy(made.indices + 6 * (size_t)cell, corners, sizeof corners);
    }
    return made;
}

/* The same triangles, last first, with a vertex for each corner. */
static mesh reversed_soup(const mesh *source) {
    mesh made = blank_mesh(source->index_count, source->index_count);
    for (uint32_t i = 0; i < made.index_count; i++) {
        uint32_t from = source->indices[made.index_count - 3 - i / 3 * 3 + i % 3];
        made.indices[i] = i;
        memcpy(made.positions[i], source->positions[from], sizeof(float[3]));
        memcpy(made.normals[i], source->normals[from], sizeof(float[3]));
        memcpy(made.uvs[0][i], source->uvs[0][from], sizeof(float[2]));
    }
    return made;
}

TEST(mikktspace_matches_blenders_at_every_corner_of_the_bakes) {
    const char *names[] = {"cube", "monkey", "rock"}, *endings[] = {".glb", ".obj", ".fbx"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        mesh expected = load_bake(names[i], "_tangents.glb");
        for (size_t k = 0; k < COUNT_OF(endings); k++) {
            mesh made = load_bake(names[i], endings[k]);
            assert_null(made.tangents);
            make_tangents(&made, TANGENTS_AUTO);
            assert_same_tangents(&made, &expected, 0.1);
            mesh_free(&made);
        }
        mesh_free(&expected);
    }
}

TEST(the_monkey_has_458_mirrored_triangles) {
    mesh made = load_bake("monkey", ".glb");
    assert_ok(mesh_prepare(&made, TANGENTS_LENGYEL, 0, true, &error), error);
    size_t mirrored = 0;
    for (size_t corner = 0; corner < made.index_count; corner++)
        mirrored += made.uv_signs[made.indices[corner]] < 0;
    assert_int_equal(mirrored, 3 * 458);
    mesh_free(&made);
}

TEST(flat_sheets_get_the_tangent_of_their_uv_mapping) {
    for (unsigned short round = 0; round < 200; round++) {
        unsigned short seed[3] = {round, 1, 2};
        mesh made = random_grid(3, false, seed);
        double angle = M_PI * random_number(seed), flip = random_number(seed) < 0 ? -1 : 1;
        double size = pow(10, 12 * random_number(seed));
        vector along_u = {cos(angle), sin(angle), 0};
        for (size_t i = 0; i < made.vertex_count; i++) {
            vector at = {made.positions[i][0], made.positions[i][1], 0};
            made.uvs[0][i][0] = (float)vector_dot(at, along_u);
            made.uvs[0][i][1] = (float)(flip * vector_cross(along_u, at).z);
            vector_store(vector_scale(at, size), made.positions[i]);
            vector_store((vector){0, 0, 1}, made.normals[i]);
        }
        make_tangents(&made, generators[round % 2]);
        for (size_t corner = 0; corner < made.index_count; corner++) {
            assert_near(degrees_between(tangent_at(&made, corner), along_u), 0, 0.001);
            assert_near(sign_at(&made, corner), flip, 0);
        }
        mesh_free(&made);
    }
}

TEST(tangents_turn_with_the_mesh) {
    for (unsigned short round = 0; round < 50; round++) {
        unsigned short seed[3] = {round, 3, 4};
        mesh plain = random_grid(6, generators[round % 2] == TANGENTS_MIKKTSPACE, seed), turned;
        assert_ok(mesh_copy(&plain, &turned, &error), error);
        float rotation[4] = {random_number(seed), random_number(seed), random_number(seed), 0.5f};
        affine move = affine_compose((float[]){1, 2, 3}, rotation, (float[]){1, 1, 1});
        for (size_t i = 0; i < turned.vertex_count; i++) {
            affine_apply(&move, turned.positions[i], 1, turned.positions[i]);
            affine_apply(&move, turned.normals[i], 0, turned.normals[i]);
        }
        make_tangents(&plain, generators[round % 2]);
        make_tangents(&turned, generators[round % 2]);
        for (size_t i = 0; i < plain.vertex_count; i++)
            affine_apply(&move, plain.tangents[i], 0, plain.tangents[i]);
        assert_same_tangents(&plain, &turned, 0.01);
        mesh_free(&plain);
        mesh_free(&turned);
    }
}

/* The last grid is large enough to be shared among threads. */
TEST(mikktspace_depends_on_neither_indexing_nor_triangle_order) {
    for (unsigned short round = 0; round <= 20; round++) {
        unsigned short seed[3] = {round, 5, 6};
        mesh indexed = random_grid(round < 20 ? 8 : 150, true, seed);
        mesh soup = reversed_soup(&indexed);
        make_tangents(&indexed, TANGENTS_MIKKTSPACE);
        make_tangents(&soup, TANGENTS_MIKKTSPACE);
        for (uint32_t i = 0; i < soup.index_count; i++)
            soup.indices[i] = soup.index_count - 3 - i / 3 * 3 + i % 3;
        assert_same_tangents(&indexed, &soup, 0.001);
        mesh_free(&indexed);
        mesh_free(&soup);
    }
}

TEST(mirrored_uvs_split_the_seam_and_flip_the_sign) {
    mesh made = random_grid(4, true, (unsigned short[]){7, 8, 9});
    assert_ok(mesh_prepare(&made, TANGENTS_AUTO, 0, false, &error), error);
    assert_int_equal(made.vertex_count, 25 + 5);
    for (size_t corner = 0; corner < made.index_count; corner++) {
        int expected = corner / 6 % 4 < 2 ? -1 : 1;
        assert_near(sign_at(&made, corner), expected, 0);
        assert_true(made.uv_signs[made.indices[corner]] == expected);
        assert_true(tangent_at(&made, corner).x * expected > 0.5);
    }
    mesh_free(&made);
}

TEST(lengyel_weighs_by_stretch_where_mikktspace_weighs_by_angle) {
    /* Two right angles meet at vertex 0. Their dP/du are (1, 0, 0) and (3, 3, 0). */
    const float positions[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-3, 0, 0}};
    const float uvs[4][2] = {{0, 0}, {1, 0}, {0, 1}, {-1, 3}};
    const vector expected[2] = {{1 + M_SQRT1_2, M_SQRT1_2, 0}, {4, 3, 0}};
    for (size_t i = 0; i < COUNT_OF(generators); i++) {
        mesh made = blank_mesh(4, 6);
        memcpy(made.positions, positions, sizeof positions);
        memcpy(made.uvs[0], uvs, sizeof uvs);
        memcpy(made.indices, (uint32_t[]){0, 1, 2, 0, 2, 3}, sizeof(uint32_t[6]));
        make_tangents(&made, generators[i]);
        assert_near(degrees_between(tangent_at(&made, 0), expected[i]), 0, 0.001);
        mesh_free(&made);
    }
}

TEST(a_files_tangents_are_kept_and_only_its_useless_ones_replaced) {
    mesh made = random_grid(2, false, (unsigned short[]){1, 1, 1}), generated;
    assert_ok(mesh_copy(&made, &generated, &error), error);
    made.tangents = memory_take(made.vertex_count, sizeof(float[4]));
    memcpy(made.tangents[0], (float[]){0, 5, 0, -1}, sizeof(float[4]));
    memcpy(made.tangents[1], made.normals[1], sizeof(float[3]));
    make_tangents(&made, TANGENTS_AUTO);
    make_tangents(&generated, TANGENTS_AUTO);
    assert_memory_equal(made.tangents[0], ((float[]){0, 1, 0, -1}), sizeof(float[4]));
    assert_memory_equal(made.tangents[1], generated.tangents[1], 8 * sizeof(float[4]));
    make_tangents(&made, TANGENTS_MIKKTSPACE);
    assert_same_tangents(&made, &generated, 0);
    mesh_free(&made);
    mesh_free(&generated);
}

TEST(a_triangle_with_equal_uvs_borrows_its_neighbours_tangent) {
    mesh made = blank_mesh(4, 6);
    memcpy(made.positions, (float[4][3]){{0, 0}, {1, 0}, {1, 1}, {0, 1}}, sizeof(float[4][3]));
    memcpy(made.uvs[0], (float[4][2]){{0, 0}, {0, -1}, {1, -1}, {0, 0}}, sizeof(float[4][2]));
    memcpy(made.indices, (uint32_t[]){0, 2, 3, 0, 1, 2}, sizeof(uint32_t[6]));
    make_tangents(&made, TANGENTS_MIKKTSPACE);
    assert_sound_frames(&made);
    assert_near(degrees_between(tangent_at(&made, 0), (vector){0, 1, 0}), 0, 0.001);
    assert_near(degrees_between(tangent_at(&made, 1), (vector){0, 1, 0}), 0, 0.001);
    mesh_free(&made);
}

TEST(any_soup_of_degenerate_triangles_gets_finite_unit_frames) {
    const float awkward[] = {0, 0, 0, -0.0f, 1, 1, -1, 0.5f, 1e-40f, 1e-20f, 3e38f, -3e38f};
    for (unsigned short round = 0; round < 3000; round++) {
        unsigned short seed[3] = {round, 10, 11};
        mesh made = blank_mesh(6, 24);
        for (size_t i = 0; i < 18; i++) {
            made.positions[i / 3][i % 3] = awkward[nrand48(seed) % COUNT_OF(awkward)];
            made.normals[i / 3][i % 3] = awkward[nrand48(seed) % COUNT_OF(awkward)];
            made.uvs[0][i / 3][i % 2] = awkward[nrand48(seed) % COUNT_OF(awkward)];
        }
        for (size_t i = 0; i < made.index_count; i++)
            made.indices[i] = (uint32_t)nrand48(seed) % 6;
        int uv_set = round % 7 == 0;
        assert_ok(mesh_prepare(&made, generators[round % 2], uv_set, round % 3, &error), error);
        assert_int_equal(made.index_count, 24);
        assert_sound_frames(&made);
        mesh_free(&made);
    }
}

/* Work that grew with the square of these counts would run for minutes. */
TEST(hubs_and_heaps_of_equal_vertices_are_handled) {
    enum { COUNT = 200000 };
    for (int kind = 0; kind < 3; kind++) {
        mesh made = blank_mesh(3 * COUNT, 3 * COUNT);
        for (uint32_t i = 0; i < made.index_count; i++) {
            uint32_t spoke = i / 3 + i % 3;
            double turn = kind == 0 ? 2 * M_PI * spoke / COUNT : i % 3;
            made.indices[i] = i % 3 || kind == 2 ? i : 0;
            made.normals[i][2] = 1;
            if (i % 3 && kind < 2)
                vector_store((vector){cos(turn), sin(turn), 0}, made.positions[i]);
            memcpy(made.uvs[0][i], made.positions[i], sizeof(float[2]));
        }
        assert_ok(mesh_prepare(&made, TANGENTS_AUTO, 0, true, &error), error);
        for (size_t corner = 0; corner < made.index_count; corner++)
            assert_near(tangent_at(&made, corner).x, 1, 1e-5);
        mesh_free(&made);
    }
}

TEST(missing_normals_are_flat_or_weighted_by_angle) {
    for (int smooth = 0; smooth < 2; smooth++) {
        mesh made;
        assert_ok(mesh_shape(1, &made, &error), error);
        free(made.normals);
        made.normals = NULL;
        assert_ok(mesh_make_normals(&made, smooth, &error), error);
        for (size_t corner = 0; corner < made.index_count; corner++) {
            uint32_t vertex = made.indices[corner];
            vector expected =
                smooth ? vector_load(made.positions[vertex]) : face_normal(&made, corner / 3);
            assert_near(degrees_between(vector_load(made.normals[vertex]), expected), 0, 0.001);
        }
        mesh_free(&made);
    }
}

/* Target 1 twists a cap of the sphere, which its UV seam crosses. Target 0 moves nothing. */
static deformable twisted_sphere(void) {
    deformable source = {.by.target_count = 2};
    mesh *bind = &source.bind;
    assert_ok(mesh_shape(2, bind, &error), error);
    free(bind->tangents);
    bind->tangents = NULL;
    bind->rows = memory_take(bind->vertex_count, sizeof *bind->rows);
    source.by.row_count = bind->vertex_count;
    move_list moves = {0};
    for (uint32_t i = 0; i < bind->vertex_count; i++) {
        const float *at = bind->positions[i], share = fmaxf(-at[2] - 0.7f, 0);
        bind->rows[i] = i;
        morph_move move = {i, 1, .position = {-share * at[1], share * at[0], -share},
                           .normal = {share * at[0], share * at[1], 0}};
        assert_ok(move_list_add(&moves, &move, &error), error);
    }
    assert_ok(deformation_set_moves(&source.by, &moves, &error), error);
    free(moves.items);
    return source;
}

TEST(a_morph_target_has_the_tangents_that_are_generated_for_its_shape) {
    for (tangent_source kind = TANGENTS_AUTO; kind <= TANGENTS_LENGYEL; kind++) {
        deformable source = twisted_sphere();
        const pose full = {.weights = (const float[]){0, 1}};
        mesh ready, shape;
        deformation morphs;
        assert_ok(mesh_copy(&source.bind, &ready, &error) &&
                      mesh_copy(&source.bind, &shape, &error) &&
                      mesh_make_tangents(&ready, kind, 0, &error) &&
                      deformable_vertex_morphs(&source, &ready, kind, 0, &morphs, &error),
                  error);
        assert_in_range(morphs.first_move[ready.vertex_count], 100, ready.vertex_count / 4);
        for (uint32_t i = 0; i < ready.vertex_count; i++)
            ready.rows[i] = i;
        mesh_deform(&ready, &morphs, full);
        mesh_deform(&shape, &source.by, full);
        assert_ok(mesh_make_tangents(&shape, kind, 0, &error), error);
        for (uint32_t corner = 0; corner < ready.index_count; corner++)
            for (int i = 0; i < 3; i++)
                assert_near(ready.tangents[ready.indices[corner]][i],
                            shape.tangents[shape.indices[corner]][i], 2e-4);
        mesh_free(&ready);
        mesh_free(&shape);
        mesh_free(&source.bind);
        deformation_free(&morphs);
        deformation_free(&source.by);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_morph_target_has_the_tangents_that_are_generated_for_its_shape),
        cmocka_unit_test(mikktspace_matches_blenders_at_every_corner_of_the_bakes),
        cmocka_unit_test(the_monkey_has_458_mirrored_triangles),
        cmocka_unit_test(flat_sheets_get_the_tangent_of_their_uv_mapping),
        cmocka_unit_test(tangents_turn_with_the_mesh),
        cmocka_unit_test(mikktspace_depends_on_neither_indexing_nor_triangle_order),
        cmocka_unit_test(mirrored_uvs_split_the_seam_and_flip_the_sign),
        cmocka_unit_test(lengyel_weighs_by_stretch_where_mikktspace_weighs_by_angle),
        cmocka_unit_test(a_files_tangents_are_kept_and_only_its_useless_ones_replaced),
        cmocka_unit_test(a_triangle_with_equal_uvs_borrows_its_neighbours_tangent),
        cmocka_unit_test(any_soup_of_degenerate_triangles_gets_finite_unit_frames),
        cmocka_unit_test(hubs_and_heaps_of_equal_vertices_are_handled),
        cmocka_unit_test(missing_normals_are_flat_or_weighted_by_angle),
    };
    return RUN_TESTS(tests);
}
