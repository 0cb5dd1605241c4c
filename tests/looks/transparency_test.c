/* Blended triangles in the right order, cut-outs at any size, and glTF's variants. */
#include "looks.h"

#include "base/memory.h"
#include "base/text.h"

TEST(the_nearer_quad_of_one_blended_mesh_shows) {
    image picture = render("'%s' --size 8x8", shared_data("faults/blend-in-one-mesh/scene.json"));
    assert_pixel(&picture, 4, 4, ((vector){0, 1, 0}), 1);
}

static vector red_then_green(double u, __attribute__((unused)) double v) {
    return (vector){u<0.5, u> 0.5, 0};
}

/* Red and green triangles of opacity 0.5, from OBJ statements whose `vt` 1 and 2 are those. */
static image render_blended(const char *statements, const char *placement, const char *camera) {
    write_texture("colors.png", 2, 1, red_then_green);
    write_text("mesh.obj", "vt 0.25 0.5\nvt 0.75 0.5\n%s", statements);
    write_json(
        "scene.json",
        "{'camera': {%s}, 'background': [0, 0, 0], 'nodes': [{'mesh': 'mesh.obj', %s 'material':"
        " {'plugin': 'pbr', 'double_sided': true, 'params': {'unlit': true, 'opacity': 0.5,"
        " 'diffuse': 'colors.png'}}}]}",
        camera, placement);
    return render_scene(32, "");
}

static void assert_all(const image *picture, vector color) {
    for (int i = 0; i < 32 * 32; i++)
        assert_pixel(picture, i % 32, i / 32, color, 1);
}

#define GREEN_OVER_RED ((vector){0.25, 0.5, 0})
#define RED_OVER_GREEN ((vector){0.5, 0.25, 0})

/* They are cut along different diagonals, so no order by centres is right from an angle. */
TEST(close_panes_blend_in_order_from_any_side) {
    const char *panes = "v -9 -9 0.1\nv 9 -9 0.1\nv 9 9 0.1\nv -9 9 0.1\n"
                        "v -9 -9 0\nv 9 -9 0\nv 9 9 0\nv -9 9 0\n"
                        "f 1/2 2/2 3/2\nf 1/2 3/2 4/2\nf 5/1 6/1 8/1\nf 6/1 7/1 8/1\n";
    image front = render_blended(panes, "", "'position': [4, 1, 5], 'fov': 30");
    assert_all(&front, GREEN_OVER_RED);
    image back = render_blended(panes, "", "'position': [-3, 2, -5], 'ortho_height': 4");
    assert_all(&back, RED_OVER_GREEN);
    image mirrored =
        render_blended(panes, "'scale': [1, 2, -1],", "'position': [4, 1, 5], 'fov': 30");
    assert_all(&mirrored, RED_OVER_GREEN);
}

TEST(curved_sheets_blend_in_order) {
    enum { SIDE = 24 };
    text sheets = {0};
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        int sheet = i / (SIDE * SIDE), x = i % SIDE, y = i / SIDE % SIDE;
        text_add(&sheets, "v %g %g %g\n", 0.2 * (x - 11.5), 0.2 * (y - 11.5),
                 0.4 * sin(0.4 * x) * cos(0.3 * y) - 0.5 * sheet);
        if (x && y)
            text_add(&sheets, "f %d/%d %d/%d %d/%d %d/%d\n", i - SIDE, 2 - sheet, i - SIDE + 1,
                     2 - sheet, i + 1, 2 - sheet, i, 2 - sheet);
    }
    const char *statements = format("%s", text_string(&sheets));
    text_free(&sheets);
    image picture = render_blended(statements, "", "'position': [1, 1, 5], 'fov': 30");
    assert_all(&picture, GREEN_OVER_RED);
}

TEST(solid_parts_of_blended_cards_that_cross_hide_each_other) {
    const char *card =
        "'mesh': 'plane', 'material': {'plugin': 'pbr', 'alpha_mode': 'blend', 'params':"
        " {'unlit': true, 'color':";
    write_scene("'nodes': [{'rotation': [0, 30, 0], %s [1, 0, 0]}}},"
                " {'rotation': [0, -30, 0], %s [0, 1, 0]}}},"
                " {'rotation': [0, -30, 0], 'scale': [1, 0.3, 1], %s [0, 0, 1], 'opacity': 0.5}}}]",
                card, card, card);
    image picture = render_scene(16, "");
    assert_pixel(&picture, 4, 2, ((vector){1, 0, 0}), 1);
    assert_pixel(&picture, 12, 2, ((vector){0, 1, 0}), 1);
    for (int x = 9; x < 14; x++) /* a decal in the green one's plane */
        assert_pixel(&picture, x, 8, ((vector){0, 0.5, 0.5}), 1);
}

static double coverage_of(const image *picture) {
    double sum = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        float rgba[4];
        image_get(picture, i % picture->width, i / picture->width, rgba);
        sum += rgba[3];
    }
    return sum / (picture->width * picture->height);
}

TEST(thin_slats_keep_their_coverage_at_any_size) {
    const char *const options[] = {"256x256", "100x100", "30x30", "30x30 --samples 1", "11x11"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        image picture = render("'%s' --transparent --size %s",
                               shared_data("faults/thin-cutout/MASK.json"), options[i]);
        assert_near(coverage_of(&picture), 0.375, 0.02);
        /* The gaps' texels are black, and the slats' green. */
        if (picture.width <= 30 && covered(&picture, 5, 5))
            assert_pixel(&picture, 5, 5, ((vector){0, 1, 0}), 1);
    }
}

static vector ramp(double u, __attribute__((unused)) double v) {
    return grey(u);
}

TEST(a_smooth_alpha_is_still_cut_sharply_when_small) {
    write_texture("ramp.png", 512, 512, ramp);
    write_scene("'nodes': [{'mesh': 'plane', 'material': {'plugin': 'pbr', 'alpha_cutoff': 0.75,"
                " 'params': {'opacity_map': {'file': 'ramp.png', 'wrap': 'clamp'}}}}]");
    image picture = render("scene.json --transparent --size 32x32");
    for (int i = 0; i < 32 * 32; i++)
        assert_int_equal(covered(&picture, i % 32, i / 32), i % 32 >= 24);
}

#define WITH_VARIANT "{'nodes': [{'mesh': '%s', 'variant': '%s'}]}"

TEST(a_variant_is_chosen_by_its_name) {
    const char *sofa = shared_data("models/GlamVelvetSofa/GlamVelvetSofa.glb");
    write_json("scene.json", WITH_VARIANT, sofa, "Champagne");
    image picture = render("scene.json --size 32x32 --channel albedo");
    assert_pixel(&picture, 16, 16, ((vector){0.075, 0.06, 0.04}), 1); /* its baseColorFactor */
    write_json("scene.json", WITH_VARIANT, sofa, "Black");
    image by_option = render("scene.json --size 32x32 --channel albedo --variant champagne");
    assert_near(largest_difference(&picture, &by_option), 0, 0);
    assert_contains(run("veneer render scene.json -o out.png --variant Red").err,
                    "no variant \"Red\"");

    write_json("scene.json", WITH_VARIANT, sofa, "Champaign");
    outcome refused = run("veneer check scene.json");
    assert_contains(refused.err, "nodes[0].variant: ");
    assert_contains(refused.err, "no variant \"Champaign\"; did you mean \"Champagne\"?");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearer_quad_of_one_blended_mesh_shows),
        cmocka_unit_test(close_panes_blend_in_order_from_any_side),
        cmocka_unit_test(curved_sheets_blend_in_order),
        cmocka_unit_test(solid_parts_of_blended_cards_that_cross_hide_each_other),
        cmocka_unit_test(thin_slats_keep_their_coverage_at_any_size),
        cmocka_unit_test(a_smooth_alpha_is_still_cut_sharply_when_small),
        cmocka_unit_test(a_variant_is_chosen_by_its_name),
    };
    return RUN_TESTS(tests);
}
