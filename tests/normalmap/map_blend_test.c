/* `map blend` and the plugins' detail maps. The expected normals come from Rodrigues' rotation
 * formula, which is what reoriented normal mapping is a short form of. */
#include "normalmap/maps.h"

/* Rotates `detail` about the axis and by the angle that take +Z to `base`. */
static vector rotate_onto(vector base, vector detail) {
    base = vector_unit(base);
    vector axis = vector_unit(vector_cross((vector){0, 0, 1}, base));
    double angle = acos(base.z);
    vector turned = vector_scale(detail, cos(angle));
    turned = vector_add(turned, vector_cross(axis, detail), sin(angle));
    return vector_add(turned, axis, vector_dot(axis, detail) * (1 - cos(angle)));
}

/* The detail's texels are as large as the base's, so nothing is filtered. */
static image expected_blend(const image *base, const image *detail, double strength) {
    image expected = blank_map(base->width, base->height, 3, IMAGE_U16);
    for (int y = 0; y < base->height; y++) {
        for (int x = 0; x < base->width; x++) {
            int from_bottom = (base->height - 1 - y) % detail->height;
            vector tilt = normal_at(detail, x % detail->width, detail->height - 1 - from_bottom);
            tilt = vector_unit((vector){tilt.x * strength, tilt.y * strength, tilt.z});
            set_normal(&expected, x, y, rotate_onto(normal_at(base, x, y), tilt));
        }
    }
    return expected;
}

static image blended(const char *words) {
    run_ok("veneer map blend %s -o blended.png", words);
    return load_picture("blended.png");
}

TEST(the_detail_is_rotated_onto_the_base) {
    image base = wave_map(160, 1, 0.6, IMAGE_U16), detail = wave_map(64, 2, 0.5, IMAGE_U16);
    save("base.png", &base);
    save("detail.png", &detail);
    static const double strengths[] = {1, 0.4, 0, -2};
    for (size_t i = 0; i < COUNT_OF(strengths); i++) {
        image made =
            blended(format("base.png detail.png --repeat 2.5 --strength %g", strengths[i]));
        image expected = expected_blend(&base, &detail, strengths[i]);
        assert_int_equal(made.type, IMAGE_U16);
        assert_near(mean_degrees(&made, &expected, NULL), 0, 0.005);
    }
}

TEST(detail_finer_than_a_texel_is_averaged) {
    image base = wave_map(64, 1, 0.6, IMAGE_U16), detail = wave_map(256, 2, 0.5, IMAGE_U16);
    save("base.png", &base);
    save("detail.png", &detail);
    image small = shrunk(&detail, 8), expected = expected_blend(&base, &small, 1);
    image made = blended("base.png detail.png --repeat 2");
    assert_near(mean_degrees(&made, &expected, NULL), 0, 0.2);
    made = blended("base.png detail.png --repeat 1000");
    assert_near(mean_degrees(&made, &base, NULL), 0, 0.3);
    assert_int_equal(blended("base.png detail.png --size 100x50").height, 50);
}

TEST(a_detail_of_another_green_or_gamma_is_matched_to_the_base) {
    image base = wave_map(128, 1, 0.5, IMAGE_U16), detail = wave_map(128, 2, 0.4, IMAGE_U16);
    image directx = edited(&detail, flip_green), pale = edited(&detail, save_through_srgb);
    image expected = expected_blend(&base, &detail, 1);
    save("base.png", &base);
    save("directx.png", &directx);
    save("pale.png", &pale);
    image made = blended("base.png directx.png");
    assert_near(mean_degrees(&made, &expected, NULL), 0, 0.005);
    made = blended("base.png pale.png");
    assert_near(mean_degrees(&made, &expected, NULL), 0, 0.02);
    made = blended("base.png directx.png --base-green DX");
    expected = expected_blend(&base, &directx, 1);
    assert_near(mean_degrees(&made, &expected, NULL), 0, 0.005);
}

static void assert_refused(const char *words, const char *message) {
    outcome refused = run("veneer map blend %s", words);
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, message);
    assert_false(exists("refused.png"));
}

TEST(bad_input_is_refused_by_name) {
    image base = wave_map(32, 1, 0.5, IMAGE_U8), grey = blank_map(32, 32, 1, IMAGE_U8);
    save("base.png", &base);
    save("grey.png", &grey);
    assert_refused("base.png grey.png -o refused.png", "grey.png: is a height map");
    assert_refused("absent.png base.png -o refused.png", "absent.png");
    assert_refused("base.png base.png -o refused.png --repeat 0", "--repeat: expected a number");
    assert_refused("base.png base.png -o base.png", "base.png");
    assert_refused("base.png base.png", "needs -o");
}

static image drawn_normals(const char *node, const char *plugin, const char *params) {
    write_json("scene.json", "{'nodes': [{%s, 'material': {'plugin': '%s', 'params': {%s}}}]}",
               node, plugin, params);
    return render("scene.json --size 256x256 --channel normal");
}

/* The detail's texels coincide with the base's and nothing is filtered, so the result does not
 * depend on how precisely a GPU interpolates. */
TEST(the_plugins_draw_what_the_command_writes) {
    image base = wave_map(40, 1, 0.5, IMAGE_U16), detail = wave_map(16, 2, 0.5, IMAGE_U16);
    save("base.png", &base);
    save("detail.png", &detail);
    run_ok("veneer map blend base.png detail.png -o both.png --repeat 2.5 --strength 0.7");
    static const char *const plugins[] = {"normal_tangent", "pbr"};
    static const char *const nodes[] = {"'mesh': 'torus'", "'mesh': 'cube', 'scale': [-1, 1, 1]"};
    const char *base_only = "'normal': {'file': 'base.png', 'filter': 'nearest'}";
    for (size_t i = 0; i < COUNT_OF(plugins); i++) {
        image live = drawn_normals(
            nodes[i], plugins[i],
            format("%s, 'detail_normal': {'file': 'detail.png', 'filter': 'nearest'}, "
                   "'detail_repeat': 2.5, 'detail_strength': 0.7",
                   base_only));
        image baked = drawn_normals(nodes[i], plugins[i],
                                    "'normal': {'file': 'both.png', 'filter': 'nearest'}");
        image plain = drawn_normals(nodes[i], plugins[i], base_only);
        assert_near(mean_degrees(&live, &baked, NULL), 0, 0.02);
        assert_true(mean_degrees(&live, &plain, NULL) > 3);
    }
    image alone = drawn_normals("'mesh': 'sphere'", "pbr", "'detail_normal': 'detail.png'");
    image as_base = drawn_normals("'mesh': 'sphere'", "pbr", "'normal': 'detail.png'");
    assert_near(mean_degrees(&alone, &as_base, NULL), 0, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_detail_is_rotated_onto_the_base),
        cmocka_unit_test(detail_finer_than_a_texel_is_averaged),
        cmocka_unit_test(a_detail_of_another_green_or_gamma_is_matched_to_the_base),
        cmocka_unit_test(bad_input_is_refused_by_name),
        cmocka_unit_test(the_plugins_draw_what_the_command_writes),
    };
    return RUN_TESTS(tests);
}
