/* Each map of `veneer bake` against a formula, and where its rays start. */
#include "bake/sheets.h"

#include <string.h>

#define PAIR "--low low.obj --high high.obj --size 16 "

static void write_pair(const char *high) {
    write_text("low.obj", "o floor\n%s", sheet_text((sheet){.u = {0, 1}}));
    write_text("high.obj", "%s", high);
}

static const char *ramp(double height, double slope) {
    return sheet_text((sheet){.height = height, .slope = slope, .margin = 0.1});
}

TEST(several_maps_are_named_after_the_output) {
    write_pair(ramp(-0.05, 0.1));
    const char *said =
        run_ok("veneer bake " PAIR "-o a.png --map normal,height --map object --height-range 0.1")
            .err;
    assert_contains(said, "0 of 1024 rays missed");
    image normal = load_picture("a_normal.png"), height = load_picture("a_height.png");
    assert_int_equal(normal.type, IMAGE_U16);
    assert_near(lean_at(&normal, 0.5), -0.1, 1e-4);
    assert_near(grey_at(&height, 12.5 / 16), 0.5 + 0.5 * (0.1 * 12.5 / 16 - 0.05) / 0.1, 1e-4);
    run_ok("mkdir maps && veneer bake " PAIR "-o maps && cmp maps/low_normal.png a_normal.png");
    run_ok("veneer bake " PAIR "-o new/maps/ && cmp new/maps/low_normal.png a_normal.png");
}

/* A sphere's curvature is 1 / r, and its cosine-weighted chords are 4 r / 3 long on average. */
TEST(curvature_and_thickness_of_a_sphere) {
    run_ok("veneer bake --low sphere --high sphere -o s.png --size 32 --ray-length 4 "
           "--curvature-radius 0.5 "
           "--map curvature,thickness,occlusion");
    image curvature = load_picture("s_curvature.png"), thickness = load_picture("s_thickness.png"),
          occlusion = load_picture("s_occlusion.png");
    assert_near(grey_at(&curvature, 0.4), 0.5 + 0.5 * tanh(0.5), 0.003);
    assert_near(grey_at(&thickness, 0.4), 1 / 3.0, 0.01);
    assert_near(grey_at(&occlusion, 0.4), 1, 0.001);
}

/* Under a ceiling at h, the rays of length l that escape are those with a cosine below h / l. */
TEST(occlusion_under_a_ceiling) {
    write_pair(format("%s%s", ramp(0, 0), sheet_text((sheet){.height = 0.5, .margin = 9})));
    image map = baked(PAIR "--map occlusion --ray-length 1");
    assert_near(grey_at(&map, 0.5), 0.25, 0.01);
    /* On a larger map, the rays of neighbouring texels are traced together. */
    map = baked("--low low.obj --high high.obj --size 64 --map occlusion --ray-length 1");
    for (int x = 0; x < 64; x++)
        assert_near(grey_at(&map, (x + 0.5) / 64), 0.25, 0.01);
}

TEST(colour_is_the_texture_times_the_vertex_colours) {
    image orange = blank_map(2, 2, 3, IMAGE_U8);
    for (int i = 0; i < 4; i++)
        image_set(&orange, i % 2, i / 2, (float[4]){1, 0.4f, i % 2, 1});
    write_text("high.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd %s\n", save("orange.png", &orange));
    write_pair(format("mtllib high.mtl\nusemtl paint\n%s", sheet_text((sheet){.u = {.75, .75}})));
    image map = baked(PAIR "--map color --bits 8");
    assert_memory_equal(map.pixels, ((uint8_t[]){255, 102, 255}), 3);
    assert_contains(run("veneer bake " PAIR "-o orange.png").err,
                    "orange.png: is one of the inputs");
    write_pair("v -1 -1 0 1 0 0\nv 4 -1 0 1 0 0\nv -1 4 0 1 0 0\nf 1 2 3\n");
    map = baked(PAIR "--map color --bits 8");
    assert_memory_equal(map.pixels, ((uint8_t[]){255, 0, 0}), 3);
}

TEST(eight_bits_are_right_on_average) {
    write_pair(ramp(0, 0.01));
    image map = baked("--low low.obj --high high.obj --size 64 --bits 8");
    double sum = 0;
    for (int i = 0; i < 64 * 64; i++)
        sum += normal_at(&map, i % 64, i / 64).x;
    assert_int_equal(map.type, IMAGE_U8);
    /* Plain rounding gives -0.0118. */
    assert_near(sum / (64 * 64), -0.01, 3e-4);
}

TEST(samples_blend_an_edge_that_crosses_a_texel) {
    write_pair(format("%s%s", sheet_text((sheet){.x = 8.5 / 16 - 1, .height = 0.01}),
                      sheet_text((sheet){.x = 8.5 / 16, .height = -0.01})));
    image map = baked(PAIR "--map height --height-range 0.01 --samples 16");
    assert_near(grey_at(&map, 7.5 / 16), 1, 1e-3);
    assert_near(grey_at(&map, 8.5 / 16), 0.5, 1e-3);
}

/* The strip is 0.4 of a texel wide, and lies between two columns of centres. Each of those columns
 * has one of its four samples on it. */
TEST(a_strip_between_the_centres_of_smooth_texels_is_not_lost) {
    write_pair(format("%sv 0.496875 -1 0.01\nv 0.503125 -1 0.01\nv 0.503125 2 0.01\n"
                      "v 0.496875 2 0.01\nf -4 -3 -2 -1\n",
                      ramp(0, 0)));
    image map = baked("--low low.obj --high high.obj --size 64 --map height --height-range 0.01");
    for (int row = 0; row < 64; row++)
        for (int column = 30; column < 34; column++)
            assert_near(channel_at(&map, (column + 0.5) / 64, (row + 0.5) / 64, 0),
                        column == 31 || column == 32 ? 0.625 : 0.5, 1e-3);
}

TEST(one_sample_for_smooth_texels_gives_the_map_of_four) {
    const char *pair = format("--low %s --high %s --size 512", shared_data("bakes/rock/rock.glb"),
                              shared_data("bakes/rock/rock_high.glb"));
    image adaptive = baked("%s", pair), full = baked("%s --samples 4", pair);
    assert_true(largest_difference(&adaptive, &full) > 0);
    assert_near(largest_difference(&adaptive, &full), 0, 2);
}

TEST(a_cage_or_a_distance_picks_the_layer) {
    write_pair(format("%s%s", ramp(0.1, 0.01), ramp(0.3, 0.02)));
    write_text("cage.obj", "%s", sheet_text((sheet){.height = 0.4, .u = {0, 1}}));
    write_text("loose.obj", "v -1 -1 .4\nv 4 -1 .4\nv -1 4 .4\nf 1 2 3\n");
    static const char *const options[] = {"", "--distance 0.2", "--distance 0.4", "--cage cage.obj",
                                          "--cage loose.obj"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        image map = baked(PAIR "%s", options[i]);
        assert_near(lean_at(&map, 0.5), i < 2 ? -0.01 : -0.02, 1e-4);
    }
    write_text("away.obj", "%s", sheet_text((sheet){.height = -1}));
    assert_contains(run("veneer bake " PAIR "-o x.png --cage away.obj").err,
                    "away.obj: does not enclose the low-poly");
}

/* The found distance reaches a peak on the left, but must not carry the floor's rays into a
 * ceiling that hangs low on the right. */
TEST(rays_start_short_of_a_facing_surface) {
    const char *ceiling =
        "v 1 0 .1\nv 1 1 .1\nv 2 1 .1\nv 2 0 .1\nvt 0 0\nf -4/-1 -3/-1 -2/-1 -1/-1\n";
    write_text("low.obj", "%s%s%s", sheet_text((sheet){.u = {0, 0.5}}),
               sheet_text((sheet){.x = 1, .u = {0.5, 1}}), ceiling);
    write_text("high.obj", "%s%s%s", sheet_text((sheet){.height = 0.3}),
               sheet_text((sheet){.x = 1, .slope = 0.01}),
               sheet_text((sheet){.x = 1, .height = 0.15, .slope = 0.05}));
    image map = baked(PAIR);
    assert_near(lean_at(&map, 0.8), -0.01, 1e-4);
}

TEST(misses_are_counted_and_placed) {
    write_pair(sheet_text((sheet){.x = -0.25, .slope = 0.1}));
    const char *said = run_ok("veneer bake " PAIR "-o m.png --map misses,normal --samples 1").err;
    assert_contains(said, "64 of 256 rays missed (25%)");
    assert_contains(said, "near texel (12, 0), UV (0.781, 0.969), on floor");
    image misses = load_picture("m_misses.png"), normal = load_picture("m_normal.png");
    assert_true(grey_at(&misses, 0.5) == 0 && grey_at(&misses, 0.9) == 1);
    assert_near(lean_at(&normal, 0.9), 0, 1e-4);
    write_pair(ramp(0, 0.2));
    assert_contains(run_ok("veneer bake " PAIR "-o m.png --distance 0.1").err,
                    "leave out --distance");
    write_pair(sheet_text((sheet){.x = 5}));
    outcome refused = run("veneer bake " PAIR "-o none.png");
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, "high.obj: all 1024 rays missed it");
    assert_false(exists("none.png"));
}

TEST(the_result_is_the_same_on_one_processor) {
    const char *line = "veneer bake --low torus --high torus --size 32 --map occlusion --bits 8 -o";
    run_ok("%s all.png && taskset -c $(taskset -cp $$ | grep -oE '[0-9]+$') %s one.png && "
           "cmp all.png one.png",
           line, line);
}

TEST(embree_is_not_linked) {
    assert_null(strstr(run_ok("ldd \"$(command -v veneer)\"").out, "embree"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_maps_are_named_after_the_output),
        cmocka_unit_test(curvature_and_thickness_of_a_sphere),
        cmocka_unit_test(occlusion_under_a_ceiling),
        cmocka_unit_test(colour_is_the_texture_times_the_vertex_colours),
        cmocka_unit_test(eight_bits_are_right_on_average),
        cmocka_unit_test(samples_blend_an_edge_that_crosses_a_texel),
        cmocka_unit_test(a_strip_between_the_centres_of_smooth_texels_is_not_lost),
        cmocka_unit_test(one_sample_for_smooth_texels_gives_the_map_of_four),
        cmocka_unit_test(a_cage_or_a_distance_picks_the_layer),
        cmocka_unit_test(rays_start_short_of_a_facing_surface),
        cmocka_unit_test(misses_are_counted_and_placed),
        cmocka_unit_test(the_result_is_the_same_on_one_processor),
        cmocka_unit_test(embree_is_not_linked),
    };
    return RUN_TESTS(tests);
}
