/* toon's hull, fur, hologram, water, triplanar and skin, against pixels computed here. */
#include "plugin_stage.h"

#include "base/color.h"

static const image *capture(veneer_scene *scene) {
    return stage_capture(scene, (veneer_frame){64, 64, .samples = 1});
}

#define TOON "'material': {'plugin': 'toon', 'params': {'outline': 4, 'ink': [1, 0, 0]%s}}"

TEST(toon_outlines_a_box_and_not_the_back_of_a_wall) {
    /* The box's left side is at pixel 16, and the wall is nearer, facing away. */
    const image *box = capture(stage_load(
        "{" FLAT_VIEW ", 'nodes': [{" TOON ", 'children': [{'mesh': 'cube', 'scale': 0.5},"
        " {'mesh': 'plane', 'translation': [0, 0, 2], 'rotation': [0, 170, 0]}]}]}",
        ""));
    assert_linear(box, 11, 32, 0.2, 0.4, 0.6);
    assert_linear(box, 13, 32, 1, 0, 0);
    assert_linear(box, 15, 32, 1, 0, 0);
    assert_linear(box, 16, 32, 0, 0, 0);
    const image *ball =
        capture(stage_load("{" FLAT_VIEW ", 'nodes': [{'mesh': 'sphere', 'scale': 0.5, " TOON "}]}",
                           ", 'hull': true"));
    assert_linear(ball, 11, 32, 0.2, 0.4, 0.6);
    assert_linear(ball, 12, 32, 1, 0, 0);
    assert_linear(ball, 17, 32, 0, 0, 0);
}

TEST(fur_stands_as_high_as_it_says) {
    const image *ball = capture(stage_load(
        "{" FLAT_VIEW ", 'nodes': [{'mesh': 'sphere', 'scale': 0.5, 'material': {'plugin': 'fur',"
        " 'params': {'height': 0.5, 'droop': 0, 'thickness': 1, 'density': 20}}}]}"));
    double furthest = 0;
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            float rgba[4];
            image_get(ball, x, y, rgba);
            furthest = rgba[2] == 0 ? fmax(furthest, hypot(x - 31.5, y - 31.5) / 32) : furthest;
        }
    }
    assert_near(furthest, 0.7, 0.05); /* the tips are thinner than a pixel */
}

TEST(a_hologram_adds_its_fill_to_what_is_behind) {
    veneer_scene *scene =
        load_plane("hologram", "'color': [1, 0.5, 0], 'fill': 0.25, 'lines': 0, 'speed': 0", "");
    assert_linear(capture_small(scene, 0), 4, 4, 0.45, 0.525, 0.6);
}

TEST(water_absorbs_by_beers_law_and_foams_in_the_shallows) {
    write_glsl("white", "vec3 shade(Surface s) { return vec3(1); }");
    veneer_scene *scene = load_plane(
        "water", "'ripples': 0, 'tint': [0.5, 0.8, 0.9], 'clarity': 1, 'foam': 0.5",
        ", {'material': 'white', 'children': [{'mesh': 'plane', 'translation': [-1, 0, -2]},"
        " {'mesh': 'plane', 'translation': [1, 0, -0.001]}]}");
    const image *picture = capture_small(scene, 0);
    assert_linear(picture, 1, 4, 0.98 * 0.25, 0.98 * 0.64, 0.98 * 0.81);
    assert_linear(picture, 6, 4, 0, 0, 0); /* foam, in the dark */
}

TEST(triplanar_repeats_upright_on_a_mesh_with_no_uvs) {
    uint8_t texels[4][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 255}};
    veneer_error error;
    assert_ok(image_write_png("four.png", &(image){2, 2, 3, IMAGE_U8, texels}, &error), error);
    write_text("bare.obj", "v -1 -1 0\nv 3 -1 0\nv -1 3 0\nf 1 2 3\n");
    veneer_scene *scene = stage_load(
        "{" FLAT_VIEW ", 'nodes': [{'mesh': 'bare.obj', 'material': {'plugin': 'triplanar',"
        " 'params': {'diffuse': 'four.png', 'size': 0.5}}}]}");
    const image *albedo =
        stage_capture(scene, (veneer_frame){8, 8, .channel = VENEER_CHANNEL_ALBEDO});
    assert_linear(albedo, 0, 0, 1, 0, 0);
    assert_linear(albedo, 7, 0, 0, 1, 0);
    assert_linear(albedo, 4, 5, 0, 0, 1);
}

/* The left half of the map leans 30 degrees toward +U. */
TEST(triplanar_reads_a_clamped_normal_map_by_the_uvs_and_projects_any_other) {
    uint8_t texels[2][3] = {{191, 128, 238}, {128, 128, 255}};
    veneer_error error;
    assert_ok(image_write_png("half.png", &(image){2, 1, 3, IMAGE_U8, texels}, &error), error);
    for (int is_clamped = 0; is_clamped < 2; is_clamped++) {
        write_json("half.json",
                   "{" FLAT_VIEW
                   ", 'nodes': [{'mesh': 'plane', 'material': {'plugin': 'pbr', 'params': "
                   "{'normal': {'file': 'half.png', 'filter': 'nearest', 'wrap': '%s'}}}}]}",
                   is_clamped ? "clamp" : "repeat");
        image normals = render("half.json --material triplanar --channel normal --size 8x8");
        float right[4];
        image_get(&normals, 4, 4, right);
        /* Just right of the middle, U is over a half, and the projected X is just over zero. */
        assert_near(right[0], is_clamped ? 0.5 : 0.75, 0.01);
    }
}

/* The light shines along -X or +Z. A card faces the camera, and may be thick. */
static const image *capture_skin(const char *direction, double thickness) {
    return capture(stage_load(
        "{" FACING_CAMERA ", 'ambient': 0, 'shadows': true, 'lights': [{'type': 'directional',"
        " 'direction': %s, 'intensity': 1}], 'nodes': [{'mesh': 'cube', 'scale': [0.5, 0.5, %g],"
        " 'material': {'plugin': 'skin', 'params': {'color': 1, 'radius': 0.1,"
        " 'scatter': [1, 0.5, 0], 'softness': 0.5, 'translucency': 0.5}}}]}",
        direction, thickness / 2));
}

TEST(skin_wraps_light_and_lets_it_through_only_where_it_is_thin) {
    /* Edge-on, only wrapped light is left: w / (1 + w)^2 of the 0.97 that enters. */
    assert_linear(capture_skin("[-1, 0, -0.0001]", 0.01), 32, 32, 0.97 * 0.5 / 2.25, 0.97 * 0.16,
                  0);
    /* From behind, it follows Beer's law. The probes are dithered, so take the mean of a square. */
    const image *thin = capture_skin("[0, 0, 1]", 0.05);
    double mean[2] = {0};
    for (int i = 0; i < 256; i++) {
        float rgba[4];
        image_get(thin, 24 + i % 16, 24 + i / 16, rgba);
        for (int c = 0; c < 2; c++)
            mean[c] += linear_from_srgb(rgba[c]) / 256;
    }
    assert_near(mean[0], 0.97 * 0.5 * exp(-0.05 / 0.1), 0.01);
    assert_near(mean[1], 0.97 * 0.25 * exp(-0.05 / 0.05), 0.01);
    assert_linear(capture_skin("[0, 0, 1]", 1), 32, 32, 0, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(toon_outlines_a_box_and_not_the_back_of_a_wall),
        cmocka_unit_test(fur_stands_as_high_as_it_says),
        cmocka_unit_test(a_hologram_adds_its_fill_to_what_is_behind),
        cmocka_unit_test(water_absorbs_by_beers_law_and_foams_in_the_shallows),
        cmocka_unit_test(triplanar_repeats_upright_on_a_mesh_with_no_uvs),
        cmocka_unit_test(triplanar_reads_a_clamped_normal_map_by_the_uvs_and_projects_any_other),
        cmocka_unit_test(skin_wraps_light_and_lets_it_through_only_where_it_is_thin),
    };
    return RUN_STAGED_TESTS(tests);
}
