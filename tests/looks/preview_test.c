/* How a bare model is shown: clay for parts with no material, and light inside a dome or a room. */
#include "looks.h"

#include "base/memory.h"
#include "base/text.h"

#define SQUARE "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nf 1/1 2/1 3/1 4/1\n"

static const vector CLAY = {0.36, 0.34, 0.31};

static void assert_albedo(const char *arguments, vector expected) {
    image picture = render("%s --channel albedo --size 16", arguments);
    assert_pixel(&picture, 8, 8, expected, 1);
}

static vector white(__attribute__((unused)) double u, __attribute__((unused)) double v) {
    return grey(1);
}

TEST(only_a_previewed_part_with_no_colour_at_all_is_clay) {
    write_text("plain.obj", SQUARE);
    assert_albedo("plain.obj", CLAY);
    assert_albedo("plain.obj --set roughness=0.2", CLAY);
    write_texture("white.png", 2, 2, white);
    assert_albedo("plain.obj --set diffuse=white.png", grey(1));
    assert_albedo("plain.obj --material diffuse", grey(1));

    write_text("painted.obj", "v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 0 2 0 1 0 0\nf 1 2 3\n");
    assert_albedo("painted.obj", (vector){1, 0, 0});
    write_text("white.mtl", "newmtl white\nKd 1 1 1\n");
    write_text("white.obj", "mtllib white.mtl\nusemtl white\n" SQUARE);
    assert_albedo("white.obj", grey(1));

    write_json("scene.json", "{'nodes': [{'mesh': 'plain.obj'}]}");
    assert_albedo("scene.json", grey(1));
    write_json("scene.json",
               "{'preview': true, 'nodes': [{'mesh': 'plain.obj', 'material': 'pbr'}]}");
    assert_albedo("scene.json", CLAY);

    /* Clay is no part of the model. */
    run_ok("veneer export plain.obj -o plain.glb");
    write_json("scene.json", "{'nodes': [{'mesh': 'plain.glb'}]}");
    assert_albedo("scene.json", grey(1));
}

TEST(a_scan_spans_the_middle_tones) {
    image picture =
        render("'%s' --size 64 --transparent --no-ground", shared_data("scans/hammer.obj"));
    double darkest = 1, brightest = 0;
    for (int i = 0; i < 64 * 64; i++) {
        if (covered(&picture, i % 64, i / 64)) {
            darkest = fmin(darkest, stored_at(&picture, i % 64, i / 64).y);
            brightest = fmax(brightest, stored_at(&picture, i % 64, i / 64).y);
        }
    }
    assert_true(brightest > 0.65 && brightest < 0.9 && darkest < 0.45);
}

/* The light in the middle of the picture, as a share of what it is with no shadows. */
static double share_of_light(const char *input) {
    image shadowed = render("'%s' --size 24", input),
          open = render("'%s' --size 24 --no-shadows", input);
    return linear_at(&shadowed, 12, 12).y / linear_at(&open, 12, 12).y;
}

TEST(a_model_inside_its_own_sky_dome_is_lit) {
    assert_near(share_of_light(shared_data("cases/light/sky-dome/m.gltf")), 1, 0.1);
}

/* A card in a room of six separate slabs, inside a sphere. */
static void write_room(const char *keys) {
    text walls = {0};
    for (int i = 0; i < 6; i++) {
        double place[3] = {0}, size[3] = {5, 5, 5};
        place[i / 2] = i % 2 ? 4 : -4;
        size[i / 2] = 0.2;
        text_add(&walls, "{'mesh': 'cube', 'translation': [%g, %g, %g], 'scale': [%g, %g, %g]}, ",
                 place[0], place[1], place[2], size[0], size[1], size[2]);
    }
    write_json("scene.json",
               "{%s 'shadows': true, 'environment': 'studio', 'camera': {'position': [0, 0, 3]},"
               " 'nodes': [%s {'mesh': 'sphere', 'scale': 12}, {'mesh': 'plane', 'scale': 0.5}]}",
               keys, text_string(&walls));
    text_free(&walls);
}

TEST(a_closed_room_is_opened_only_in_a_preview_and_only_if_it_has_no_lamps) {
    write_room("'preview': true,");
    assert_true(share_of_light("scene.json") > 0.6);
    write_room("");
    assert_true(share_of_light("scene.json") < 0.2);
    write_room("'preview': true, 'lights': [{'type': 'point', 'position': [0, 2, 2], 'intensity': "
               "0.01}],");
    assert_true(share_of_light("scene.json") < 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_previewed_part_with_no_colour_at_all_is_clay),
        cmocka_unit_test(a_scan_spans_the_middle_tones),
        cmocka_unit_test(a_model_inside_its_own_sky_dome_is_lit),
        cmocka_unit_test(a_closed_room_is_opened_only_in_a_preview_and_only_if_it_has_no_lamps),
    };
    return RUN_TESTS(tests);
}
