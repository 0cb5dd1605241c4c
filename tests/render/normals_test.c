/* The final normal under transforms, mirrored UVs, texture options and awkward meshes. */
#include "pictures.h"

enum { SIZE = 64 };

/* In degrees. With a texel to each pixel, only 16-bit rounding is left. */
static const double EXACT = 0.02;

#define DOME "{'plugin': 'normal_tangent', 'params': {'normal': 'dome.png'}}"

static image normals_of(const char *nodes) {
    write_map("dome.png", SIZE, IMAGE_U16, dome_texel);
    write_json("scene.json", "{" FACING_CAMERA ", 'nodes': [%s]}", nodes);
    return render("scene.json --size %dx%d --channel normal", SIZE, SIZE);
}

/* Two quads that share the middle edge and the whole map, with U running backward on the right. */
static void write_mirrored_quads(void) {
    write_text("halves.obj", "v -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv -1 1 0\nv 0 1 0\nv 1 1 0\n"
                             "vt 0 0\nvt 0.5 0\nvt 0 1\nvt 0.5 1\nvn 0 0 1\n"
                             "f 1/1/1 2/2/1 5/4/1 4/3/1\nf 2/2/1 3/1/1 6/3/1 5/4/1\n");
}

TEST(red_is_right_and_green_is_up) {
    image picture = normals_of("{'mesh': 'plane', 'material': " DOME "}");
    check_normals(&picture, dome_normal, EXACT);
}

TEST(mirrored_uvs_are_lit_from_the_same_side_with_no_seam) {
    write_mirrored_quads();
    image picture = normals_of("{'mesh': 'halves.obj', 'material': " DOME "}");
    check_normals(&picture, dome_normal, EXACT);
}

TEST(halves_share_an_object_space_map_through_mirror) {
    write_mirrored_quads();
    const char *scales[] = {"1", "[-1, 1, 1]"};
    for (int i = 0; i < 2; i++) {
        image picture =
            normals_of(format("{'mesh': 'halves.obj', 'scale': %s, 'material': {'plugin':"
                              " 'normal_object', 'params': {'normal': 'dome.png', 'mirror': 'x'}}}",
                              scales[i]));
        check_normals(&picture, dome_normal, EXACT);
    }
    image plain = normals_of("{'mesh': 'halves.obj', 'material': {'plugin': 'normal_object', "
                             "'params': {'normal': 'dome.png'}}}");
    assert_true(normal_at(&plain, 48, 32).x < -0.5);
}

static void z_up_dome(vec place, float rgba[4]) {
    vec n = dome_normal(place);
    encode_normal((vec){n.z, -n.x, n.y}, rgba);
}

TEST(mirror_applies_after_axes) {
    write_mirrored_quads();
    write_map("swizzled.png", SIZE, IMAGE_U16, z_up_dome);
    image picture =
        normals_of("{'mesh': 'halves.obj', 'material': {'plugin': 'normal_object', 'params':"
                   " {'normal': 'swizzled.png', 'axes': '-g+b+r', 'mirror': 'x'}}}");
    check_normals(&picture, dome_normal, EXACT);
}

TEST(a_mirrored_node_is_lit_like_the_plain_one_and_not_culled) {
    const char *nodes[] = {
        "{'mesh': 'plane', 'scale': [-1, 1, 1], 'material': " DOME "}",
        "{'scale': [-1, 1, 1], 'children': [{'mesh': 'plane', 'material': " DOME "}]}",
        "{'scale': [1, -1, 1], 'children': [{'mesh': 'plane', 'scale': [-1, 1, 1], "
        "'material': " DOME "}]}",
        "{'mesh': 'cube', 'scale': [1, -1, 1], 'material': " DOME "}",
    };
    for (int i = 0; i < 4; i++) {
        image picture = normals_of(nodes[i]);
        check_normals(&picture, dome_normal, EXACT);
    }
}

TEST(a_stretched_floor_keeps_its_relief) {
    write_map("dome.png", SIZE, IMAGE_U16, dome_texel);
    write_json("floor.json",
               "{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 20},"
               " 'nodes': [{'mesh': 'plane', 'scale': [10, 10, 1], 'material': " DOME "}]}");
    image picture = render("floor.json --size %dx%d --channel normal", SIZE, SIZE);
    check_normals(&picture, dome_normal, EXACT);
    picture = normals_of("{'mesh': 'plane', 'scale': [1, 1, 0], 'material': " DOME "}");
    check_normals(&picture, dome_normal, EXACT);
}

static vec dent_normal(vec place) {
    return times(dome_normal(place), (vec){-1, -1, 1});
}

TEST(a_dome_from_behind_is_a_dent_or_nothing) {
    const char *plugins[] = {"normal_tangent", "normal_object"};
    for (int i = 0; i < 2; i++) {
        image picture =
            normals_of(format("{'mesh': 'plane', 'rotation': [0, 180, 0], 'material': {'plugin':"
                              " '%s', 'double_sided': true, 'params': {'normal': 'dome.png'}}}",
                              plugins[i]));
        check_normals(&picture, dent_normal, EXACT);
    }
    image one_sided =
        normals_of("{'mesh': 'plane', 'rotation': [0, 180, 0], 'material': " DOME "}");
    assert_false(is_drawn(&one_sided, SIZE / 2, SIZE / 2));
}

static vec flat_normal(vec place) {
    (void)place;
    return (vec){0, 0, 1};
}

TEST(a_flat_map_gives_the_meshs_own_normal) {
    write_plain_map("flat8.png", IMAGE_U8, (float[]){128 / 255.f, 128 / 255.f, 1, 1});
    write_plain_map("flat16.png", IMAGE_U16, (float[]){0.5f, 0.5f, 1, 1});
    image picture = normals_of("{'mesh': 'plane', 'material': {'plugin': 'normal_tangent', "
                               "'params': {'normal': 'flat8.png'}}}");
    check_normals(&picture, flat_normal, 0.35);
    picture = normals_of("{'mesh': 'plane', 'material': {'plugin': 'normal_tangent', 'params': "
                         "{'normal': 'flat16.png'}}}");
    check_normals(&picture, flat_normal, EXACT);
    picture = normals_of("{'mesh': 'plane', 'material': 'normal_object'}");
    check_normals(&picture, flat_normal, EXACT);
}

static void dome_without_blue(vec place, float rgba[4]) {
    dome_texel(place, rgba);
    rgba[2] = 0;
}

TEST(a_two_channel_map_gets_its_z_back) {
    write_map("two.png", SIZE, IMAGE_U16, dome_without_blue);
    image picture = normals_of("{'mesh': 'plane', 'material': {'plugin': 'normal_tangent', "
                               "'params': {'normal': 'two.png'}}}");
    check_normals(&picture, dome_normal, EXACT);
}

/* The dome is the same from all four sides, so turning or flipping its map must change nothing. */
TEST(a_turned_or_flipped_texture_keeps_its_highlight_on_the_lights_side) {
    const char *options[] = {"'rotation': 90", "'rotation': -90", "'rotation': 180",
                             "'repeat': [-1, 1]", "'repeat': [1, -1], 'rotation': 90"};
    for (int i = 0; i < 5; i++) {
        image picture =
            normals_of(format("{'mesh': 'plane', 'material': {'plugin': 'normal_tangent',"
                              " 'params': {'normal': {'file': 'dome.png', %s}}}}",
                              options[i]));
        check_normals(&picture, dome_normal, EXACT);
    }
}

static vec half_dome_normal(vec place) {
    return unit(times(dome_normal(place), (vec){0.5, 0.5, 1}));
}

TEST(strength_scales_x_and_y) {
    image picture =
        normals_of("{'mesh': 'plane', 'material': {'plugin': 'normal_tangent', 'params':"
                   " {'normal': 'dome.png', 'strength': 0.5}}}");
    check_normals(&picture, half_dome_normal, EXACT);
}

static const vec OUTER_SCALE = {9, 20, -5}, OUTER_TURN = {10, -20, 35};
static const vec INNER_SCALE = {1, 3, 0.5}, INNER_TURN = {160, 15, 40};
static const vec SLOPE = {0.3, -0.4, 0.8660254};

static vec through_both(vec v, bool as_normal) {
    const vec scales[] = {INNER_SCALE, OUTER_SCALE}, turns[] = {INNER_TURN, OUTER_TURN};
    for (int i = 0; i < 2; i++) {
        vec s = scales[i];
        v = turned_by_euler(times(v, as_normal ? (vec){1 / s.x, 1 / s.y, 1 / s.z} : s), turns[i]);
    }
    return unit(v);
}

static vec nested_mesh_normal(vec place) {
    return through_both(flat_normal(place), true);
}

static vec nested_object_normal(vec place) {
    (void)place;
    return through_both(SLOPE, true);
}

static vec nested_tangent_normal(vec place) {
    vec t = through_both((vec){1, 0, 0}, false), n = nested_mesh_normal(place);
    vec b = scaled(cross(n, t), -1); /* the determinant is negative */
    return add(add(scaled(t, SLOPE.x), scaled(b, SLOPE.y)), scaled(n, SLOPE.z));
}

TEST(a_nested_turned_and_unevenly_scaled_node_has_the_formulas_normals) {
    float rgba[4] = {[3] = 1};
    encode_normal(SLOPE, rgba);
    write_plain_map("slope.png", IMAGE_U16, rgba);
    const struct {
        const char *plugin, *params;
        vec (*expected)(vec place);
    } cases[] = {{"diffuse", "", nested_mesh_normal},
                 {"normal_object", "'normal': 'slope.png'", nested_object_normal},
                 {"normal_tangent", "'normal': 'slope.png'", nested_tangent_normal}};
    for (int i = 0; i < 3; i++) {
        image picture = normals_of(format("{'scale': [9, 20, -5], 'rotation': [10, -20, 35], "
                                          "'children': [{'mesh': 'plane', 'scale':"
                                          " [1, 3, 0.5], 'rotation': [160, 15, 40], 'material': "
                                          "{'plugin': '%s', 'params': {%s}}}]}",
                                          cases[i].plugin, cases[i].params));
        check_normals(&picture, cases[i].expected, EXACT);
    }
}

TEST(equal_uvs_and_missing_normals_give_finite_lit_pixels) {
    write_text("awkward.obj", "v -3 -3 0\nv 6 -3 0\nv -3 6 0\nvt 0.3 0.3\nf 1/1 2/1 3/1\n");
    image picture = normals_of("{'mesh': 'awkward.obj', 'material': " DOME "}");
    vec n = normal_at(&picture, 20, 20);
    assert_near(dot(n, n), 1, 0.001);
    assert_near(n.z, dome_normal((vec){-0.4, -0.4, 0}).z, 0.01);
    image color = render("scene.json --size 8x8"),
          invalid = render("scene.json --size 8x8 --channel invalid");
    for (int i = 0; i < 64; i++) {
        assert_true(bytes_at(&color, i % 8, i / 8).x > encoded(0.03) + 5);
        assert_true(is_drawn(&invalid, i % 8, i / 8) && bytes_at(&invalid, i % 8, i / 8).x == 0);
    }
}

TEST(debug_channels_show_the_frame_and_the_uvs) {
    write_mirrored_quads();
    normals_of("{'mesh': 'halves.obj', 'material': {'plugin': 'normal_tangent', 'params': "
               "{'normal': 'dome.png', 'color': [0.2, 0.4, 0.6]}}}");
    image picture = render("scene.json --size 8x8 --channel geometric_normal");
    check_normals(&picture, flat_normal, EXACT);
    picture = render("scene.json --size 8x8 --channel tangent");
    assert_near(normal_at(&picture, 1, 4).x, 1, 1e-4);
    assert_near(normal_at(&picture, 6, 4).x, -1, 1e-4);
    picture = render("scene.json --size 8x8 --channel handedness");
    check_pixel(&picture, 1, 4, (vec){0, 1, 0}, 0.01);
    check_pixel(&picture, 6, 4, (vec){1, 0, 0}, 0.01);
    picture = render("scene.json --size 8x8 --channel uv");
    assert_near(bytes_at(&picture, 6, 1).x / 255, 1.5 / 8, 1e-4);
    assert_near(bytes_at(&picture, 6, 1).y / 255, 6.5 / 8, 1e-4);
    picture = render("scene.json --size 8x8 --channel albedo");
    check_pixel(&picture, 3, 3, (vec){0.2, 0.4, 0.6}, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(red_is_right_and_green_is_up),
        cmocka_unit_test(mirrored_uvs_are_lit_from_the_same_side_with_no_seam),
        cmocka_unit_test(halves_share_an_object_space_map_through_mirror),
        cmocka_unit_test(mirror_applies_after_axes),
        cmocka_unit_test(a_mirrored_node_is_lit_like_the_plain_one_and_not_culled),
        cmocka_unit_test(a_stretched_floor_keeps_its_relief),
        cmocka_unit_test(a_dome_from_behind_is_a_dent_or_nothing),
        cmocka_unit_test(a_flat_map_gives_the_meshs_own_normal),
        cmocka_unit_test(a_two_channel_map_gets_its_z_back),
        cmocka_unit_test(a_turned_or_flipped_texture_keeps_its_highlight_on_the_lights_side),
        cmocka_unit_test(strength_scales_x_and_y),
        cmocka_unit_test(a_nested_turned_and_unevenly_scaled_node_has_the_formulas_normals),
        cmocka_unit_test(equal_uvs_and_missing_normals_give_finite_lit_pixels),
        cmocka_unit_test(debug_channels_show_the_frame_and_the_uvs),
    };
    return RUN_TESTS(tests);
}
