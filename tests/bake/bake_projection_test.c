/* Which point of the high-poly each texel gets with default settings. */
#include "bake/sheets.h"

#include <string.h>

#define PAIR "--low low.obj --high high.obj "

static const double WHOLE[2] = {0, 1};
static const vector UP = {0, 0, 1};

static const char *in_case(const char *name, const char *low) {
    const char *folder = shared_data(format("cases/bakes/%s", name));
    return format("--low %s/%s --high %s/high.%s", folder, low, folder,
                  strstr(low, ".fbx") ? "fbx" : "obj");
}

static double worst_lean_degrees(const image *map) {
    double worst = 0;
    for (int i = 0; i < map->width * map->height; i++)
        worst = fmax(worst, vector_angle(normal_at(map, i % map->width, i / map->width), UP));
    return worst * 180 / M_PI;
}

static double height_at(const image *map, double u, double v) {
    return 2 * channel_at(map, u, v, 0) - 1; /* for --height-range 1 */
}

static const char *floor_text(void) {
    return sheet_text((sheet){.u = {0, 1}});
}

TEST(small_closed_floaters_and_tall_details_are_reached) {
    write_text("low.obj", "%s", floor_text());
    write_text("high.obj", "%s%s%s", floor_text(),
               box_text((vector){0.2, 0.2, 0.05}, (vector){0.22, 0.22, 0.06}, WHOLE),
               box_text((vector){0.7, 0.7, -0.01}, (vector){0.72, 0.72, 0.5}, WHOLE));
    image map = baked(PAIR "--size 128 --map height --height-range 1");
    assert_near(height_at(&map, 0.21, 0.21), 0.06, 1e-3);
    assert_near(height_at(&map, 0.71, 0.71), 0.5, 1e-3);
    assert_near(height_at(&map, 0.5, 0.5), 0, 1e-3);
}

/* The lower fin has a hole in its top, and a floater that makes rays start beyond the upper fin. */
TEST(rays_never_land_on_a_neighbouring_fin) {
    const char *upper = box_text((vector){0, 0, 0.02}, (vector){0.8, 1, 0.03}, (double[]){0, 0});
    const char *under = box_text((vector){0, 0, -0.03}, (vector){1, 1, -0.02}, (double[]){0, 0});
    write_text("low.obj", "%s%s%s", floor_text(), upper, under);
    write_text("high.obj", "%s%s%s%s", sheet_text((sheet){.x = 0.25, .height = -0.002}), upper,
               under, box_text((vector){0.85, 0.4, 0.01}, (vector){0.95, 0.6, 0.08}, WHOLE));
    run_ok("veneer bake " PAIR "-o f.png --size 64 --map height,misses --height-range 1");
    image heights = load_picture("f_height.png"), misses = load_picture("f_misses.png");
    assert_near(height_at(&heights, 0.5, 0.5), -0.002, 1e-4);
    assert_near(height_at(&heights, 0.9, 0.5), 0.08, 1e-4);
    assert_near(grey_at(&misses, 0.1), 1, 0);
}

TEST(a_bolt_beside_a_wall_is_on_the_floor_alone) {
    const char *room =
        format("%sv 1 0 0\nv 1 0 1\nv 1 1 1\nv 1 1 0\nvt .5 0\nvt 1 0\nvt 1 1\nvt .5 1\n"
               "f -4/-4 -3/-3 -2/-2 -1/-1\n",
               sheet_text((sheet){.u = {0, 0.5}}));
    write_text("low.obj", "%s", room);
    write_text("high.obj", "%s%s", room,
               box_text((vector){0.87, 0.45, 0}, (vector){0.97, 0.55, 0.1}, WHOLE));
    image map = baked(PAIR "--size 128 --map height --height-range 1");
    assert_near(height_at(&map, 0.5 * 0.95, 0.5), 0.1, 1e-3);
    assert_near(height_at(&map, 0.5 + 0.5 * 0.08, 0.5), 0, 1e-3);
}

TEST(a_model_of_shells_that_cross_each_other_bakes_flat_onto_itself) {
    write_text("low.obj", "%s%s%s", sheet_text((sheet){.u = {0, 0.3}}),
               sheet_text((sheet){.height = -0.1, .slope = 0.3, .u = {0.35, 0.65}}),
               sheet_text((sheet){.height = 0.001, .slope = 0.05, .u = {0.7, 1}}));
    image map = baked("--low low.obj --high low.obj --size 64");
    assert_near(worst_lean_degrees(&map), 0, 0.01);
    map = baked("%s --size 128", in_case("hard-edge-border", "low.obj"));
    assert_near(worst_lean_degrees(&map), 0, 0.01);
}

/* The bolt's centre is at (0.65, 0.65) on a face from -1 to 1, which has these texels. */
TEST(a_bolt_near_a_corner_is_not_skewed) {
    image map = baked("%s --size 256", in_case("skew", "low.obj"));
    vector place = {0}, lean = {0};
    for (int y = 68; y < 252; y++) {
        for (int x = 4; x < 188; x++) {
            vector normal = normal_at(&map, x, y);
            place = vector_add(place, (vector){x + 0.5, y + 0.5, 1}, normal.z < 0.95);
            lean = vector_add(lean, normal, normal.z < 0.95);
        }
    }
    assert_near(place.x / place.z, 158.4, 0.3);
    assert_near(place.y / place.z, 97.6, 0.3);
    assert_near(hypot(lean.x, lean.y) / place.z, 0, 0.01);
}

/* A square edge along Y, at x = 1, that is rounded with a radius of 0.2. */
TEST(rays_turn_to_meet_at_a_rounded_edge) {
    write_text("low.obj", "%sv 1 0 -1\nv 1 1 -1\nf 2/2 5/2 6/2 3/2\n", floor_text());
    const char *high = "v -1 -1 0\nv -1 2 0\n";
    for (int i = 0; i <= 91; i++) {
        double x = 0.8 + 0.2 * sin(fmin(i, 90) * M_PI / 180),
               z = i > 90 ? -2 : 0.2 * cos(i * M_PI / 180) - 0.2;
        high = format("%sv %f -1 %f\nv %f 2 %f\nf -4 -2 -1 -3\n", high, x, z, x, z);
    }
    write_text("high.obj", "%s", high);
    image map = baked(PAIR "--size 100 --map object");
    /* Each ray is aimed at the rounding's axis, so the normal leans by 45 degrees at the edge. */
    assert_near(lean_at(&map, 0.755), 0, 1e-3);
    assert_near(lean_at(&map, 0.905), 0.105 / 0.2, 0.02);
    assert_near(lean_at(&map, 0.995), 0.195 / 0.2, 0.03);
}

/* The side of a cylinder along Z, with a flat top at z = 1. U runs around it, and V up. */
static const char *cylinder_text(int sides, const double (*rings)[2], int ring_count) {
    const char *lines = "", *top = "f";
    for (int side = 0; side <= sides; side++) {
        for (int ring = 0; ring < ring_count; ring++) {
            double angle = 2 * M_PI * (side % sides) / sides;
            lines = format("%sv %f %f %f\nvt %f %f\n", lines, rings[ring][0] * cos(angle),
                           rings[ring][0] * sin(angle), rings[ring][1], (double)side / sides,
                           rings[ring][1]);
            int back = -1 - ring_count;
            if (side && ring)
                lines =
                    format("%sf %d/%d -2/-2 -1/-1 %d/%d\n", lines, back - 1, back - 1, back, back);
        }
        top = side ? format("%s %d/1", top, side * ring_count) : top;
    }
    return format("%s%s\n", lines, top);
}

TEST(a_ring_near_the_rim_of_a_low_sided_cylinder_is_straight) {
    write_text("low.obj", "%s", cylinder_text(8, (const double[][2]){{1, 0}, {1, 1}}, 2));
    write_text(
        "high.obj", "%s",
        cylinder_text(
            64, (const double[][2]){{1, 0}, {1, 0.8}, {1.03, 0.85}, {1, 0.9}, {1, 0.97}, {0.97, 1}},
            6));
    image map = baked(PAIR "--size 64 --map position");
    for (int x = 0; x < 64; x++)
        assert_near(channel_at(&map, (x + 0.5) / 64, 54.5 / 64, 2), 54.5 / 64, 0.001);
}

TEST(islands_narrower_than_a_texel_get_their_own_texels) {
    image map = baked("%s --size 64 --map color", in_case("tiny-island", "low.obj"));
    static const int islands[][2] = {{40, 57}, {42, 51}, {45, 45}, {48, 38},
                                     {50, 32}, {53, 26}, {55, 19}, {58, 13}};
    for (size_t i = 0; i < COUNT_OF(islands); i++)
        assert_near(channel_at(&map, (islands[i][0] + 0.5) / 64, 1 - (islands[i][1] + 0.5) / 64, 1),
                    1, 0);
    /* A strip a tenth of a texel wide has a value for each row. */
    write_text("low.obj", "%s", sheet_text((sheet){.u = {0.501, 0.507}}));
    map = baked("--low low.obj --high low.obj --size 16 --map position");
    for (int y = 0; y < 16; y++)
        assert_near(channel_at(&map, 0.53, (y + 0.5) / 16, 1), (y + 0.5) / 16, 0.002);
}

TEST(an_unevenly_scaled_low_poly_draws_with_the_high_polys_normals) {
    run_ok("cp %s/* . && chmod u+w *", shared_data("cases/bakes/scaled-low"));
    run_ok("veneer bake --low low.gltf --high high.obj -o n.png --size 128");
    image high = render("high.json --size 64 --channel normal"),
          low = render("low.json --size 64 --channel normal");
    int sloped = 0, right = 0;
    for (int i = 0; i < 64 * 64; i++) {
        vector truth = normal_at(&high, i % 64, i / 64);
        sloped += truth.z < 0.98;
        right += truth.z < 0.98 && vector_angle(truth, normal_at(&low, i % 64, i / 64)) < 0.02;
    }
    assert_in_range(right, sloped / 2 + 1, sloped);
}

TEST(a_part_that_is_inside_out_is_turned_and_named) {
    assert_contains(
        run_ok("veneer bake %s -o n.png --size 96", in_case("flipped-part", "low.obj")).err,
        "turned for the bake: \"bolt_mirrored\"");
    image map = load_picture("n.png"), left = cropped(&map, 0, 24, 48),
          right = cropped(&map, 48, 24, 48);
    assert_true(worst_lean_degrees(&left) > 20);
    assert_near(mean_degrees(&left, &right, NULL), 0, 0.01);
}

TEST(what_was_not_baked_is_named) {
    write_text("low.obj", "%s", floor_text());
    write_text("high.obj", "o plate\n%so buried\n%so lamp\n%s", floor_text(),
               box_text((vector){0.4, 0.4, -0.05}, (vector){0.5, 0.5, -0.02}, WHOLE),
               box_text((vector){0.4, 0.4, 0.3}, (vector){0.5, 0.5, 0.32}, WHOLE));
    const char *said = run_ok("veneer bake " PAIR "-o n.png --size 32").err;
    assert_contains(said, "far from any low-poly part that may see it: \"lamp\"");
    assert_contains(said, "smaller than a texel: \"buried\"");
    static const char *const lows[] = {"stacked.obj", "mirtile.obj"};
    for (size_t i = 0; i < COUNT_OF(lows); i++)
        assert_contains(
            run_ok("veneer bake %s -o n.png --size 32", in_case("part-not-baked", lows[i])).err,
            "\"base_low\" is not baked, since \"lid_low\" has the same texels");
}

TEST(a_bake_that_hits_nothing_replaces_nothing) {
    const char *folder = shared_data("cases/bakes/all-miss");
    const char *line =
        format("veneer bake --low %s/low.obj -o t.png --size 16 --high %s", folder, folder);
    run_ok("%s/high.obj && cat t.100?.png > before", line);
    static const char *const cases[][2] = {{"off", "in the same place"},
                                           {"flip", "point the other way"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        outcome refused = run("%s/high_%s.obj", line, cases[i][0]);
        assert_int_equal(refused.status, 2);
        assert_contains(refused.err, cases[i][1]);
        run_ok("cat t.100?.png | cmp - before");
    }
}

TEST(all_of_the_props_parts_are_reached) {
    const char *said = run_ok("veneer bake %s -o n.png --size 256", in_case("prop", "low.fbx")).err;
    assert_contains(said, "\n0 of ");
    assert_null(strstr(said, "not reached"));
}

TEST(floaters_cast_no_occlusion_but_bolts_do) {
    write_text("low.obj", "%s", floor_text());
    write_text("high.obj", "%s%s%s", floor_text(),
               box_text((vector){0.1, 0.4, 0.02}, (vector){0.2, 0.6, 0.1}, WHOLE),
               box_text((vector){0.8, 0.4, 0}, (vector){0.9, 0.6, 0.1}, WHOLE));
    image map = baked(PAIR "--size 64 --map occlusion");
    assert_near(grey_at(&map, 0.21), 1, 0);
    assert_near(grey_at(&map, 0.79), 0.6, 0.1); /* half the sky at the foot of an endless wall */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_closed_floaters_and_tall_details_are_reached),
        cmocka_unit_test(rays_never_land_on_a_neighbouring_fin),
        cmocka_unit_test(a_bolt_beside_a_wall_is_on_the_floor_alone),
        cmocka_unit_test(a_model_of_shells_that_cross_each_other_bakes_flat_onto_itself),
        cmocka_unit_test(a_bolt_near_a_corner_is_not_skewed),
        cmocka_unit_test(rays_turn_to_meet_at_a_rounded_edge),
        cmocka_unit_test(a_ring_near_the_rim_of_a_low_sided_cylinder_is_straight),
        cmocka_unit_test(islands_narrower_than_a_texel_get_their_own_texels),
        cmocka_unit_test(an_unevenly_scaled_low_poly_draws_with_the_high_polys_normals),
        cmocka_unit_test(a_part_that_is_inside_out_is_turned_and_named),
        cmocka_unit_test(what_was_not_baked_is_named),
        cmocka_unit_test(a_bake_that_hits_nothing_replaces_nothing),
        cmocka_unit_test(all_of_the_props_parts_are_reached),
        cmocka_unit_test(floaters_cast_no_occlusion_but_bolts_do),
    };
    return RUN_TESTS(tests);
}
