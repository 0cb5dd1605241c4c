#include "normalmap/maps.h"

#include "normalmap/convert.h"

#include <string.h>

static const char *const assets[] = {"cube", "monkey", "rock"};

static double converted_error(const char *input, const char *options, const char *reference,
                              const image *mask) {
    run_ok("veneer map convert %s -o out.png %s", input, options);
    image result = load_picture("out.png"), expected = load_picture(reference);
    assert_int_equal(result.type, IMAGE_U16);
    return mean_degrees(&result, &expected, mask);
}

TEST(both_directions_match_blenders_bakes) {
    static const char *const meshes[] = {"_tangents.glb", ".glb", ".obj"};
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        const char *tangent = bake(assets[i], "_tangent.png"),
                   *object = bake(assets[i], "_object.png");
        image mask = island_mask(bake(assets[i], ".glb"), 512);
        for (size_t m = 0; m < COUNT_OF(meshes); m++) {
            const char *mesh_path = bake(assets[i], meshes[m]);
            double out = converted_error(m == 1 ? bake(assets[i], "_tangent_dx.png") : tangent,
                                         format("--to object --mesh %s", mesh_path), object, &mask);
            double back = converted_error(object, format("--to tangent --mesh %s", mesh_path),
                                          tangent, &mask);
            print_message("%s%s: to object %.4f, to tangent %.4f degrees\n", assets[i], meshes[m],
                          out, back);
            assert_true(out < 0.1 && back < 0.1);
        }
    }
}

TEST(a_z_up_bake_is_reported_and_mended) {
    const char *mesh_path = bake("rock", ".glb");
    outcome found = run("cp %s zup.png; veneer map check zup.png --mesh %s --json",
                        bake("rock", "_object_zup.png"), mesh_path);
    assert_int_equal(found.status, 1);
    assert_string_equal(json_string(found.out, "axes"), "+r+b-g");
    image mask = island_mask(mesh_path, 512), expected = load_picture(bake("rock", "_object.png"));
    image fixed = apply_fix(found.out, "zup_fixed.png");
    assert_true(mean_degrees(&fixed, &expected, &mask) < 0.1);
    assert_true(converted_error("zup.png", format("--to directx --mesh %s", mesh_path),
                                bake("rock", "_tangent_dx.png"), &mask) < 0.1);
    assert_contains(
        run_ok("veneer map check %s --mesh %s", bake("rock", "_object.png"), mesh_path).out,
        "object space, axes +r+g+b");
}

static atlas lay_shape(int shape, int side) {
    mesh triangles;
    atlas layout;
    veneer_error error;
    assert_ok(mesh_shape(shape, &triangles, &error), error);
    assert_ok(atlas_build(&(atlas_part){.triangles = &triangles}, 1, side, side, &layout, &error),
              error);
    mesh_free(&triangles);
    return layout;
}

static image converted(const image *source, const atlas *layout, map_space from, map_space to) {
    image result;
    veneer_error error;
    assert_ok(convert_map(source, layout, &(recipe){.from = from, .to = to}, &result, &error),
              error);
    return result;
}

static map_axes numbered_axes(int number) {
    static const char *const orders[] = {"rgb", "rbg", "grb", "gbr", "brg", "bgr"};
    const char *order = orders[number % 6];
    map_axes axes;
    veneer_error error;
    assert_ok(axes_parse(format("%c%c%c%c%c%c", "+-"[number / 6 % 2], order[0],
                                "+-"[number / 12 % 2], order[1], "+-"[number / 24 % 2], order[2]),
                         &axes, &error),
              error);
    return axes;
}

enum { SPHERE = 2, TORUS = 4 };

TEST(all_48_axes_are_found) {
    atlas torus = lay_shape(TORUS, 64);
    image tangent = wave_map(64, 1, 0.4, IMAGE_U8);
    for (int number = 0; number < 48; number++) {
        map_axes axes = numbered_axes(number);
        image object = converted(&tangent, &torus, recipe_for(FORM_OPENGL).from,
                                 (map_space){FORM_OBJECT, axes, 0});
        diagnosis found;
        veneer_error error;
        assert_ok(diagnose(&object, &torus, NULL, &found, &error), error);
        assert_true(found.kind == KIND_OBJECT && found.axes.sure);
        assert_memory_equal(&found.axes.axes, &axes, sizeof axes);
        diagnosis_free(&found);
        image_free(&object);
    }
    atlas_free(&torus);
}

TEST(any_chain_of_conversions_comes_back_to_its_start) {
    for (unsigned seed = 0; seed < 16; seed++) {
        unsigned random = seed;
        atlas laid = lay_shape(seed % 2 ? SPHERE : TORUS, 48);
        image start = wave_map(48, seed, 0.5, IMAGE_U16), mask = blank_map(48, 48, 1, IMAGE_U8);
        for (int i = 0; i < 48 * 48; i++)
            ((uint8_t *)mask.pixels)[i] = laid.owners[i] ? 255 : 0;
        map_space home = recipe_for(FORM_OPENGL).from, at = home;
        image current = converted(&start, NULL, home, home);
        for (int step = 0; step < 5; step++) {
            map_space next = {(map_form)(rand_r(&random) % 3), numbered_axes(rand_r(&random) % 48),
                              (map_basis)(rand_r(&random) % BASIS_COUNT)};
            image made = converted(&current, &laid, at, step < 4 ? next : home);
            image_free(&current);
            current = made;
            at = next;
        }
        assert_near(mean_degrees(&current, &start, &mask), 0, 0.01);
        image_free(&current);
        atlas_free(&laid);
    }
}

TEST(islands_are_padded_with_their_own_normals) {
    write_text("corner.obj", "v 0 0 0\nv 0 0 -1\nv 0 1 0\nvt .2 .2\nvt .5 .2\nvt .2 .5\nvn 1 0 "
                             "0\nf 1/1/1 2/2/1 3/3/1\n");
    image flat = wave_map(32, 1, 0, IMAGE_U16);
    run_ok("veneer map convert %s -o o.png --from opengl --to object --mesh corner.obj",
           save("flat.png", &flat));
    image result = load_picture("o.png");
    for (int i = 0; i < 32 * 32; i++)
        assert_near(normal_at(&result, i % 32, i / 32).x, 1, 1e-4);
}

TEST(the_basis_of_a_bake_is_found_and_its_fix_rebases_it) {
    static const char *const bases[] = {"lengyel", "mikktspace_vertex", "mikktspace_orthogonal"};
    const char *mesh_path = bake("rock", ".glb"), *tangent = bake("rock", "_tangent.png");
    image mask = island_mask(mesh_path, 512), expected = load_picture(tangent);
    const char *json = run_ok("veneer map check %s --mesh %s --json", tangent, mesh_path).out;
    assert_string_equal(json_string(json, "basis"), "mikktspace");
    for (size_t i = 0; i < COUNT_OF(bases); i++) {
        assert_true(
            converted_error(tangent,
                            format("--to tangent --to-basis %s --mesh %s", bases[i], mesh_path),
                            tangent, &mask) > 0.1);
        outcome found = run("veneer map check out.png --mesh %s --json", mesh_path);
        assert_int_equal(found.status, 1);
        assert_string_equal(json_string(found.out, "basis"), bases[i]);
        image fixed = apply_fix(found.out, "out_fixed.png");
        assert_true(mean_degrees(&fixed, &expected, &mask) < 0.01);
    }
}

TEST(seam_error_is_small_for_a_good_bake_and_large_with_the_wrong_green) {
    const char *line = format("veneer map check --json --mesh %s", bake("cube", "_tangents.glb"));
    const char *good = run_ok("%s %s", line, bake("cube", "_tangent.png")).out;
    assert_string_equal(json_string(good, "basis"), "file");
    assert_true(json_number(good, "seam_error_degrees") < 1);
    assert_true(json_number(run("%s %s", line, bake("cube", "_tangent_dx.png")).out,
                            "seam_error_degrees") > 20);
}

/* Two halves of a square, the second turned a quarter in UV, under a map that tilts all one way. */
TEST(seams_decide_green_where_curl_cannot) {
    write_text("halves.obj",
               "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvn 0 0 1\n"
               "vt .05 .05\nvt .45 .05\nvt .45 .45\nvt .95 .55\nvt .55 .95\nvt .55 .55\n"
               "f 1/1/1 2/2/1 3/3/1\nf 1/4/1 3/5/1 4/6/1\n");
    image map = blank_map(512, 512, 3, IMAGE_U8);
    for (int i = 0; i < 512 * 512; i++)
        set_normal(&map, i % 512, i / 512,
                   vector_unit(i % 512 < 256 ? (vector){0.2, 0, 1} : (vector){0, 0.2, 1}));
    image flipped = edited(&map, flip_green);
    assert_contains(run_ok("veneer map check %s", save("tilt.png", &map)).out,
                    "green undetermined");
    assert_contains(run_ok("veneer map check tilt.png --mesh halves.obj").out, "OpenGL green");
    assert_contains(run("veneer map check %s --mesh halves.obj", save("tilt.png", &flipped)).out,
                    "DirectX green");
}

TEST(only_the_islands_are_looked_at) {
    write_text("patch.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 .6\nvt .4 .6\nvt .4 1\nvt 0 "
                            "1\nf 1/1 2/2 3/3 4/4\n");
    image good = wave_map(256, 4, 0.4, IMAGE_U8), mixed = edited(&good, flip_green);
    for (int i = 0; i < 104 * 104; i++)
        set_normal(&mixed, i % 104, i / 104, normal_at(&good, i % 104, i / 104));
    assert_contains(run("veneer map check %s", save("mixed.png", &mixed)).out, "mixed green");
    assert_contains(run_ok("veneer map check mixed.png --mesh patch.obj").out, "OpenGL green");
}

TEST(overlapping_uvs_are_refused_unless_one_map_can_serve_them) {
    image waves = wave_map(64, 5, 0.3, IMAGE_U16);
    save("waves.png", &waves);
    const char *roof = "v 0 0 1\nv 1 0 0\nv 0 1 1\nv -1 0 0\nv 0 0 5\nv 1 0 4\nv 0 1 5\nvt 0 0\nvt "
                       "1 0\nvt 0 1\nvn 1 0 1\nvn -1 0 1\nf 1/1/1 2/2/1 3/3/1\n";
    write_text("mirrored.obj", "%sf 1/1/2 3/3/2 4/2/2\n", roof);
    write_text("copied.obj", "%sf 5/1/1 6/2/1 7/3/1\n", roof);
    outcome refused = run("veneer map convert waves.png -o o2.png --to object --mesh mirrored.obj");
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, "mirrored.obj: its UVs overlap on 100.0% of the islands");
    assert_contains(refused.err, "add --mirror x");
    assert_false(exists("o2.png"));
    assert_null(strstr(
        run_ok("veneer map convert waves.png -o o2.png --to object --mesh mirrored.obj --mirror x")
            .err,
        "overlap"));
    assert_null(
        strstr(run_ok("veneer map convert waves.png -o o3.png --to object --mesh copied.obj").err,
               "overlap"));
    assert_contains(run_ok("veneer map convert waves.png -o o4.png --to object --mesh mirrored.obj "
                           "--allow-overlap")
                        .err,
                    "overlap on 100%");
    run_ok("cmp o2.png o3.png && cmp o2.png o4.png");
}

TEST(meshes_that_cannot_carry_a_map_are_named) {
    image waves = wave_map(64, 5, 0.3, IMAGE_U8);
    save("waves.png", &waves);
    const char *corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    write_text("bare.obj", "%sf 1 2 3\n", corners);
    write_text("point.obj", "%svt .5 .5\nf 1/1 2/1 3/1\n", corners);
    write_text("floor.obj", "%svt 0 0\nvt 1e20 0\nvt 0 900\nf 1/1 2/2 3/3\n", corners);
    assert_contains(run("veneer map check waves.png --mesh bare.obj").err, "bare.obj: has no UVs");
    assert_contains(run("veneer map check waves.png --mesh point.obj").err,
                    "point.obj: its UVs have no area");
    assert_contains(run_ok("veneer map check waves.png --mesh floor.obj --report r.png").out,
                    "the map is tiled over the mesh");
    assert_contains(run("veneer map convert waves.png -o o.png --to object --mesh floor.obj").err,
                    "floor.obj: its UVs overlap");
    assert_contains(run("veneer map check waves.png --mesh floor.obj --material wood").err,
                    "has no material \"wood\"");
    assert_contains(run("veneer map check floor.obj").err, "floor.obj: names no normal map");
}

TEST(each_map_of_a_model_is_checked_on_its_own_parts) {
    image good = wave_map(96, 6, 0.4, IMAGE_U8), flipped = edited(&good, flip_green);
    save("first.png", &good);
    save("second.png", &flipped);
    write_text("two.mtl", "newmtl a\nnorm first.png\nnewmtl b\nnorm second.png\n");
    write_text("two.obj",
               "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 0 1\n"
               "usemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 1/1 3/2 4/3\n");
    outcome found = run("veneer map check two.obj");
    assert_int_equal(found.status, 1);
    assert_contains(found.out, "first.png: tangent space, OpenGL");
    assert_contains(found.out, "second.png: tangent space, DirectX");
    /* The two triangles share their UVs, so this works only on one material's. */
    run_ok("veneer map convert second.png -o o.png --to object --mesh two.obj");
    run_ok("cp first.png loose.png; veneer map convert loose.png -o o.png --to object --mesh "
           "two.obj --material b");
    assert_contains(run("veneer map convert loose.png -o o.png --to object --mesh two.obj").err,
                    "overlap");
    assert_contains(run("veneer map convert two.obj -o o.png --to opengl").err,
                    "pick one of its normal maps with --image");
}

TEST(the_fix_for_an_embedded_map_takes_it_out_of_the_model) {
    run_ok("cp %s sofa.glb", shared_data("models/GlamVelvetSofa/GlamVelvetSofa.glb"));
    outcome found = run("veneer map check sofa.glb --expect directx --json");
    assert_string_equal(json_string(found.out, "file"), "sofa.glb: images[1]");
    image fixed = apply_fix(found.out, "sofa_1_fixed.png");
    assert_int_equal(diagnosed(&fixed).green, GREEN_DIRECTX);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_directions_match_blenders_bakes),
        cmocka_unit_test(a_z_up_bake_is_reported_and_mended),
        cmocka_unit_test(all_48_axes_are_found),
        cmocka_unit_test(any_chain_of_conversions_comes_back_to_its_start),
        cmocka_unit_test(islands_are_padded_with_their_own_normals),
        cmocka_unit_test(the_basis_of_a_bake_is_found_and_its_fix_rebases_it),
        cmocka_unit_test(seam_error_is_small_for_a_good_bake_and_large_with_the_wrong_green),
        cmocka_unit_test(seams_decide_green_where_curl_cannot),
        cmocka_unit_test(only_the_islands_are_looked_at),
        cmocka_unit_test(overlapping_uvs_are_refused_unless_one_map_can_serve_them),
        cmocka_unit_test(meshes_that_cannot_carry_a_map_are_named),
        cmocka_unit_test(each_map_of_a_model_is_checked_on_its_own_parts),
        cmocka_unit_test(the_fix_for_an_embedded_map_takes_it_out_of_the_model),
    };
    return RUN_TESTS(tests);
}
