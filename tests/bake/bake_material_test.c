/* Carrying the high-poly's material to the low-poly, and writing the low-poly with its maps. */
#include "bake/sheets.h"

#include "base/color.h"

#include <string.h>

#define PAIR "--low low.obj --high high.obj "

enum { SIDE = 32 };

static const char *flat(void) {
    return sheet_text((sheet){.u = {0, 1}});
}

static void write_pair(const char *material) {
    write_text("low.obj", "%s", flat());
    write_text("high.mtl", "newmtl paint\n%s\n", material);
    write_text("high.obj", "mtllib high.mtl\nusemtl paint\n%s", flat());
}

static image noise(void) {
    image made = blank_map(SIDE, SIDE, 3, IMAGE_U8);
    for (uint32_t i = 0; i < SIDE * SIDE * 3; i++)
        ((uint8_t *)made.pixels)[i] = (uint8_t)(i * i * 2654435761u >> 24);
    return made;
}

TEST(a_texture_is_copied_exactly_onto_the_same_uvs) {
    image source = noise();
    write_pair(format("Kd 1 1 1\nmap_Kd %s", save("noise.png", &source)));
    image map = baked(PAIR "--size %d --map color", SIDE);
    assert_int_equal(map.type, IMAGE_U8);
    assert_near(largest_difference(&map, &source), 0, 0);
    assert_int_equal(baked(PAIR "--size 8 --map color --bits 16").type, IMAGE_U16);
}

TEST(a_fine_texture_does_not_alias_on_a_small_map) {
    image checks = blank_map(SIDE * 4, SIDE * 4, 3, IMAGE_U8);
    for (int i = 0; i < checks.width * checks.height; i++) {
        float level = (float)((i % checks.width + i / checks.width) % 2);
        image_set(&checks, i % checks.width, i / checks.width, (float[4]){level, level, level});
    }
    write_pair(format("Kd 1 1 1\nmap_Kd %s", save("checks.png", &checks)));
    image map = baked(PAIR "--size 23 --map color --samples 1");
    for (int x = 0; x < 23; x++)
        assert_near(grey_at(&map, (x + 0.5) / 23), srgb_from_linear(0.5f), 0.005);
}

/* The low-poly's U runs along the high-poly's V, and its V against the high-poly's U. */
TEST(the_high_polys_normal_map_is_carried_onto_turned_uvs) {
    image source = wave_map(SIDE, 1, 0.3, IMAGE_U16);
    write_pair(format("norm %s", save("waves.png", &source)));
    write_text(
        "low.obj",
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n");
    image map = baked(PAIR "--size %d", SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        vector given = normal_at(&source, y, SIDE - 1 - x);
        assert_near(vector_angle(normal_at(&map, x, y), (vector){given.y, -given.x, given.z}), 0,
                    0.002);
    }
    run_ok("rm waves.png");
    assert_contains(run_ok("veneer bake " PAIR "-o n.png --size 8").err, "baked without this map");
}

TEST(each_number_of_a_material_has_its_map) {
    write_pair("Kd 1 1 1\nPr 0.2\nPm 0.6\nKe 4 1 0\nd 0.4");
    const char *said = run_ok("veneer bake " PAIR
                              "-o m.png --size 8 --map 'Roughness, metalness,emissive,opacity,orm'")
                           .err;
    static const struct {
        const char *map;
        int channel;
        double value;
    } expected[] = {{"roughness", 0, 0.2}, {"metallic", 0, 0.6},
                    {"opacity", 0, 0.4},   {"orm", 0, 1},
                    {"orm", 1, 0.2},       {"orm", 2, 0.6},
                    {"emissive", 0, 1},    {"emissive", 1, 0.537 /* a quarter, in sRGB */}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        image map = load_picture(format("m_%s.png", expected[i].map));
        assert_near(channel_at(&map, 0.5, 0.5, expected[i].channel), expected[i].value, 0.002);
    }
    assert_contains(said, "emissive is white at a strength of 4");
}

TEST(ids_are_never_blended_and_holes_are_clear) {
    write_text("low.obj", "%s", flat());
    write_text("high.obj", "usemtl a\n%susemtl b\n%s", sheet_text((sheet){.x = -0.6}),
               sheet_text((sheet){.x = 0.4}));
    image map = baked(PAIR "--size 16 --map id");
    assert_true(grey_at(&map, 0) != grey_at(&map, 0.99));
    assert_true(grey_at(&map, 0.4) == grey_at(&map, 0) ||
                grey_at(&map, 0.4) == grey_at(&map, 0.99));
    write_text("high.obj", "%s", sheet_text((sheet){.x = 0.5}));
    run_ok("veneer bake " PAIR "-o h.png --size 16 --map opacity,color");
    image opacity = load_picture("h_opacity.png"), color = load_picture("h_color.png");
    assert_true(grey_at(&opacity, 0.2) == 0 && grey_at(&opacity, 0.8) == 1);
    assert_near(grey_at(&color, 0.2), grey_at(&color, 0.8), 0);
}

/* At the foot of a wall half the sky is left, and its cosine-weighted mean leans by atan(2 / pi).
 */
TEST(bent_normals_lean_away_from_a_wall) {
    write_text("low.obj", "%s", flat());
    write_text("high.obj", "%sv 1 -9 0\nv 1 -9 9\nv 1 9 9\nv 1 9 0\nf -4 -3 -2 -1\n", flat());
    image map = baked(PAIR "--size 16 --map bent --rays 1024 --ray-length 9 --distance 0");
    assert_near(lean_at(&map, 0.99), -2 / M_PI, 0.06);
}

TEST(curvature_finds_its_scale) {
    const char *said =
        run_ok("veneer bake --low sphere --high sphere -o c.png --size 64 --map curvature").err;
    const char *radius = strstr(said, "radius of ");
    assert_non_null(radius);
    assert_near(strtod(radius + strlen("radius of "), NULL), 1, 0.1);
}

TEST(a_low_poly_with_no_uvs_is_unwrapped_and_written_wearing_its_maps) {
    image source = wave_map(SIDE, 2, 0.2, IMAGE_U16);
    write_pair(format("Kd 0.5 0.25 0\nnorm %s", save("waves.png", &source)));
    write_text("low.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    assert_contains(run("veneer bake " PAIR "-o n.png").err, "with -o OUT.glb it is unwrapped");
    assert_contains(run("veneer bake " PAIR "-o x.glb --map height").err,
                    "has no place for this map");
    run_ok("veneer bake " PAIR "-o worn.glb --size 128");
    image drawn[2][2];
    for (int i = 0; i < 2; i++) {
        write_json("s.json",
                   "{'camera': {'position': [0.5, 0.5, 5], 'target': [0.5, 0.5, 0], "
                   "'ortho_height': 0.9}, 'nodes': [{'mesh': '%s'}]}",
                   i ? "worn.glb" : "high.obj");
        drawn[i][0] = render("s.json --size 64 --channel normal");
        drawn[i][1] = render("s.json --size 64 --channel albedo");
    }
    assert_near(mean_degrees(&drawn[0][0], &drawn[1][0], NULL), 0, 1);
    assert_near(largest_difference(&drawn[0][1], &drawn[1][1]), 0, 1);
}

TEST(a_plugin_on_a_sculpt_with_no_uvs_is_baked) {
    write_text("low.obj", "%s", flat());
    write_text("high.obj", "v -1 -1 0\nv 4 -1 0\nv -1 4 0\nf 1 2 3\n");
    write_text("ramp.glsl", "void surface(inout Surface s) {\n    s.roughness = s.position.x;\n"
                            "    s.normal = normalize(vec3(0.5, 0.0, 1.0));\n}\n"
                            "vec3 shade(Surface s) { return s.albedo; }\n");
    write_json("sculpt.json", "{'nodes': [{'mesh': 'high.obj', 'material': {'plugin': 'ramp'}}]}");
    run_ok("veneer bake --low low.obj --high sculpt.json --plugins . -o p.png --size 16 --map "
           "normal,roughness");
    image normal = load_picture("p_normal.png"), roughness = load_picture("p_roughness.png");
    assert_near(lean_at(&normal, 0.5), 0.5, 0.002);
    assert_near(grey_at(&roughness, 12.5 / 16), 12.5 / 16, 0.003);
}

TEST(maps_are_written_in_the_engines_formats) {
    write_pair("Kd 1 0 0");
    static const char *const extensions[] = {"tga", "dds", "ktx2"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        run_ok("veneer bake " PAIR "-o e.%s --size 16 --map normal,color,ao", extensions[i]);
        image normal = load_picture(format("e_normal.%s", extensions[i]));
        image color = load_picture(format("e_color.%s", extensions[i]));
        assert_near(channel_at(&normal, 0.5, 0.5, 0), 0.5, 0.003);
        assert_near(channel_at(&color, 0.5, 0.5, 0), 1, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_copied_exactly_onto_the_same_uvs),
        cmocka_unit_test(a_fine_texture_does_not_alias_on_a_small_map),
        cmocka_unit_test(the_high_polys_normal_map_is_carried_onto_turned_uvs),
        cmocka_unit_test(each_number_of_a_material_has_its_map),
        cmocka_unit_test(ids_are_never_blended_and_holes_are_clear),
        cmocka_unit_test(bent_normals_lean_away_from_a_wall),
        cmocka_unit_test(curvature_finds_its_scale),
        cmocka_unit_test(a_low_poly_with_no_uvs_is_unwrapped_and_written_wearing_its_maps),
        cmocka_unit_test(a_plugin_on_a_sculpt_with_no_uvs_is_baked),
        cmocka_unit_test(maps_are_written_in_the_engines_formats),
    };
    return RUN_TESTS(tests);
}
