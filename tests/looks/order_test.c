/* The order of transparent surfaces at each pixel, and what shows through glass. Expected colours
 * are the blend formulas of docs/shaders.md, applied from far to near. */
#include "looks.h"

#include "base/memory.h"

#define ON_GREY "'lights': [], 'background': [0.5, 0.5, 0.5], 'nodes': "
#define ON_BLACK "'lights': [], 'background': [0, 0, 0], 'nodes': "
#define CLEAR_GLASS "'transmission': 1, 'roughness': 0, 'reflectance': 0"

static const vector RED = {1, 0, 0}, GREEN = {0, 1, 0}, BLUE = {0, 0, 1};

static vector over(vector color, double alpha, vector behind) {
    return along(along(grey(0), behind, 1 - alpha), color, alpha);
}

/* `node` holds a node's keys. */
static const char *pbr(const char *node, const char *params) {
    return format("{%s, 'material': {'plugin': 'pbr', 'double_sided': true, 'params': {%s}}}", node,
                  params);
}

static const char *veil(const char *node, vector color, double opacity) {
    return pbr(node, format("'unlit': true, 'color': [%g, %g, %g], 'opacity': %g", color.x, color.y,
                            color.z, opacity));
}

/* A plane that fills the view. */
static const char *pane(double z, double degrees) {
    return format("'mesh': 'plane', 'scale': 4, 'translation': [0, 0, %g], 'rotation': [0, %g, 0]",
                  z, degrees);
}

static void write_plugin(const char *name, const char *source) {
    write_text(format("%s.glsl", name), "%s\n", source);
}

static const char *with_plugin(const char *node, const char *name) {
    return format("{%s, 'material': '%s'}", node, name);
}

/* With the default MSAA. */
static image draw(int side, const char *options) {
    return render("scene.json --plugins . --size %d %s", side, options);
}

TEST(meshes_that_cross_swap_places) {
    write_scene(ON_GREY "[{'translation': [0.0625, 0, 0], 'children': [%s, %s]}]",
                veil(pane(0, 30), RED, 0.75), veil(pane(0, -30), GREEN, 0.5));
    vector red_in_front = over(RED, 0.75, over(GREEN, 0.5, grey(0.5))),
           green_in_front = over(GREEN, 0.5, over(RED, 0.75, grey(0.5)));
    const char *const options[] = {"", "--samples 1", "--samples 16"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        image picture = draw(16, options[i]);
        assert_pixel(&picture, 7, 3, red_in_front, 1);
        assert_pixel(&picture, 9, 3, green_in_front, 1);
    }
    image clear = draw(16, "--transparent");
    float rgba[4];
    image_get(&clear, 2, 2, rgba);
    assert_near(rgba[3], 1 - 0.25 * 0.5, 0.005);
    assert_pixel(&clear, 2, 2, along(grey(0), over(RED, 0.75, over(GREEN, 0.5, grey(0))), 8 / 7.0),
                 1);
}

TEST(a_mesh_inside_another_lies_between_its_walls) {
    write_scene(ON_GREY "[%s, %s]", veil("'mesh': 'sphere', 'scale': 0.9", RED, 0.5),
                veil("'mesh': 'cube', 'scale': 0.3, 'translation': [0, 0, 0.2]", GREEN, 0.4));
    image picture = draw(32, "");
    vector far_wall = over(RED, 0.5, grey(0.5));
    assert_pixel(&picture, 16, 16, over(RED, 0.5, over(GREEN, 0.64, far_wall)), 1);
    /* No pixel on an edge between two triangles gets either of them twice. */
    for (int x = 8; x < 24; x++)
        assert_pixel(&picture, x, 7, over(RED, 0.5, far_wall), 1);
}

TEST(an_opaque_edge_through_a_blended_surface_is_antialiased) {
    write_scene(ON_BLACK "[{'translation': [0.0625, 0, 0], 'children': [%s, %s]}]",
                veil(pane(0, 30), RED, 0.5), veil(pane(0, -30), GREEN, 1));
    image picture = draw(16, "");
    assert_pixel(&picture, 8, 3, over(RED, 0.25, GREEN), 1);
}

TEST(each_blend_mode_takes_its_place_by_depth) {
    write_plugin("dim", "#pragma veneer pass(dim) blend(multiply)\n"
                        "vec3 shade(Surface s) { return vec3(0.5, 1.0, 0.25); }");
    write_plugin("glow", "#pragma veneer pass(glow) blend(add)\n"
                         "vec4 shade(Surface s) { return vec4(0.4, 0.0, 0.8, 0.5); }");
    write_plugin("haze", "#pragma veneer pass(haze) blend(premultiplied)\n"
                         "vec4 shade(Surface s) { return vec4(0.1, 0.2, 0.3, 0.5); }");
    write_scene(ON_GREY "[%s, %s, %s]", with_plugin(pane(0, 30), "dim"),
                with_plugin(pane(0, 0), "glow"), with_plugin(pane(0, -30), "haze"));
    image picture = draw(16, "");
    assert_pixel(&picture, 3, 3, ((vector){0.55 * 0.5, 0.45, 0.95 * 0.25}), 1);
    assert_pixel(&picture, 12, 3, ((vector){0.1 + 0.45 / 2, 0.2 + 0.5 / 2, 0.3 + 0.525 / 2}), 1);
}

TEST(decals_in_one_plane_lie_in_the_order_of_their_nodes) {
    for (int turn = -50; turn <= 50; turn += 50) {
        write_scene(
            ON_BLACK "[{'rotation': [%d, %d, 0], 'children': [%s, %s, %s]}]", turn / 2, turn,
            veil(pane(0, 0), BLUE, 1),
            veil("'mesh': 'plane', 'scale': 7, 'translation': [2, 1, 0]", RED, 0.5),
            veil("'mesh': 'plane', 'scale': 9, 'rotation': [0, 0, 33], 'translation': [-2, 0, 0]",
                 GREEN, 0.5));
        image picture = draw(24, "");
        for (int i = 0; i < 24 * 24; i++)
            assert_pixel(&picture, i % 24, i / 24, over(GREEN, 0.5, over(RED, 0.5, BLUE)), 1);
    }
}

TEST(a_blended_floor_that_passes_under_the_camera_stays_below_an_opaque_rug) {
    const char *flat = "'mesh': 'plane', 'rotation': [-90, 0, 0]";
    write_json("scene.json",
               "{'camera': {'position': [0, 0.01, 3], 'target': [0, 0, 2.99]}, " ON_BLACK
               "[%s, %s]}",
               veil(format("%s, 'scale': 50, 'translation': [0, -0.001, 0]", flat), RED, 0.5),
               veil(format("%s, 'scale': 5", flat), GREEN, 1));
    image picture = draw(16, "");
    for (int y = 4; y < 16; y++)
        assert_pixel(&picture, 8, y, GREEN, 1);
}

/* Blended shells that a vertex step places out of order. They turn from red in front to blue. */
static vector write_shells(int count, double alpha) {
    write_plugin("shells",
                 format("#pragma veneer pass(shells) blend(alpha) repeat(%d)\n"
                        "float place() { return float(vn_repeat_index() * 37 %% %d) / %d.0; }\n"
                        "void vertex(inout Vertex v) { v.position.z -= 0.1 * place(); }\n"
                        "vec4 shade(Surface s) { return vec4(1.0 - place(), 0.0, place(), %g); }",
                        count, count, count, alpha));
    write_scene(ON_BLACK "[%s]", with_plugin(pane(0, 0), "shells"));
    vector color = grey(0);
    for (int i = count - 1; i >= 0; i--)
        color = over(over(BLUE, (double)i / count, RED), alpha, color);
    return color;
}

/* That is more than the first pool of fragments holds. */
TEST(hundreds_of_layers_are_all_in_order) {
    vector expected = write_shells(250, 0.01);
    image picture = draw(32, "");
    for (int i = 0; i < 32 * 32; i++)
        assert_pixel(&picture, i % 32, i / 32, expected, 1);
}

/* The largest buffer of llvmpipe holds 4.2 million fragments. */
TEST(more_fragments_than_any_buffer_holds_are_drawn_in_strips) {
    vector expected = write_shells(16, 0.1);
    image picture = draw(530, "--samples 1");
    for (int x = 0; x < 530; x++)
        assert_pixel(&picture, x, x, expected, 1);
}

TEST(glass_shows_what_is_blended_and_other_glass) {
    write_scene(
        ON_GREY "[%s, %s, %s, %s, %s]", pbr(pane(1, 0), CLEAR_GLASS ", 'color': [1, 1, 0.5]"),
        veil(pane(0, 20), RED, 0.5), pbr(pane(0, -20), CLEAR_GLASS ", 'color': [0.2, 1, 1]"),
        pbr(pane(-1, 0), CLEAR_GLASS ", 'color': [1, 0.5, 1]"), veil(pane(-2, 0), BLUE, 0.5));
    image picture = draw(16, "");
    assert_pixel(&picture, 3, 3, ((vector){0.5 + 0.025, 0.0625, 0.1875}), 1);
    assert_pixel(&picture, 12, 3, ((vector){0.625 * 0.2, 0.0625, 0.1875}), 1);
}

static vector ramp(double u, __attribute__((unused)) double v) {
    return grey(u);
}

/* Glass is known to bend and blur an opaque wall correctly: see glass_test. A blended
 * wall takes its shift and its blur from the opaque one, which is right behind it here. */
TEST(glass_bends_and_blurs_a_blended_wall_as_it_does_an_opaque_one) {
    write_texture("ramp.png", 256, 2, ramp);
    const char *const kinds[] = {"'roughness': 0, 'thickness': 0.2", "'roughness': 0.3"};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        image pictures[2];
        for (int blends = 0; blends < 2; blends++) {
            const char *wall = format(
                "{'mesh': 'plane', 'scale': [1, 9, 1], 'translation': [-0.9, 0, -1.5], 'material': "
                "{'plugin': 'pbr', 'alpha_mode': '%s', 'params': {'unlit': true, 'diffuse': "
                "'ramp.png'}}}",
                blends ? "blend" : "opaque");
            write_scene(
                ON_BLACK "[%s, %s, %s]",
                pbr(pane(0, 40), format("'transmission': 1, 'reflectance': 0, %s", kinds[kind])),
                wall, veil(pane(-1.51, 0), grey(0), 1));
            pictures[blends] = draw(32, "");
        }
        for (int x = 8; x < 28; x++) {
            double means[2] = {0};
            for (int i = 0; i < 2 * 16; i++)
                means[i / 16] += linear_at(&pictures[i / 16], x, 8 + i % 16).x / 16;
            /* The sharp edge of the wall falls on whole MSAA samples. */
            assert_near(means[1], means[0], kind ? 0.08 : 0.15);
        }
    }
}

TEST(a_plugins_own_look_at_the_scene_finds_what_is_blended) {
    write_plugin("flip", "vec3 shade(Surface s) {\n"
                         "    vec2 uv = vn_screen_uv(s.position);\n"
                         "    return 0.1 + 0.5 * vn_scene_color(vec2(1.0 - uv.x, uv.y), 0.0);\n"
                         "}");
    write_scene(ON_GREY "[%s, %s]", with_plugin(pane(0, 0), "flip"),
                veil("'mesh': 'plane', 'translation': [-1, 0, -1]", RED, 0.5));
    image picture = draw(16, "");
    assert_pixel(&picture, 3, 3, grey(0.35), 1);
    assert_pixel(&picture, 12, 3, along(grey(0.1), over(RED, 0.5, grey(0.5)), 0.5), 1);
}

TEST(a_pass_that_writes_depth_hides_its_own_far_side_and_nothing_else) {
    write_plugin("skin", "#pragma veneer double_sided\n"
                         "#pragma veneer pass(depth) shade(nothing) blend(add) depth_write(on)\n"
                         "#pragma veneer pass(color) blend(alpha) depth_test(equal)\n"
                         "vec3 nothing(Surface s) { return vec3(0.0); }\n"
                         "vec4 shade(Surface s) { return vec4(1.0, 0.0, 0.0, 0.5); }");
    write_scene(ON_GREY "[%s, %s]", with_plugin("'mesh': 'sphere'", "skin"),
                veil(pane(0, 0), GREEN, 0.5));
    image picture = draw(16, "");
    assert_pixel(&picture, 6, 6, over(RED, 0.5, over(GREEN, 0.5, grey(0.5))), 1);
}

TEST(a_pass_with_no_depth_test_lies_over_all_or_under_its_later_passes) {
    const char *passes[] = {
        "#pragma veneer pass(mark) shade(mark) blend(alpha) depth_test(always)\n",
        "#pragma veneer pass(body) blend(alpha)\n"};
    for (int is_last = 0; is_last < 2; is_last++) {
        write_plugin("marked", format("%s%svec4 mark(Surface s) { return vec4(1, 0, 0, 0.5); }\n"
                                      "vec4 shade(Surface s) { return vec4(0, 0, 1, 0.5); }",
                                      passes[is_last], passes[!is_last]));
        write_scene(ON_BLACK "[%s, %s]", with_plugin(pane(0, 0), "marked"),
                    veil(pane(1, 0), GREEN, 0.5));
        image picture = draw(8, "");
        vector expected = is_last ? over(RED, 0.5, over(GREEN, 0.5, over(BLUE, 0.5, grey(0))))
                                  : over(GREEN, 0.5, over(BLUE, 0.5, over(RED, 0.5, grey(0))));
        assert_pixel(&picture, 4, 4, expected, 1);
    }
}

TEST(effects_find_the_depth_of_glass_and_not_that_of_a_veil) {
    write_plugin("depth",
                 "vec4 effect(vec2 uv) { return vec4(vec3(0.1 * vn_scene_depth(uv)), 1.0); }");
    write_json("scene.json",
               "{'camera': {'position': [0, 0, 5]}, 'effects': ['depth'], " ON_BLACK
               "[%s, %s, %s]}",
               veil(pane(2, 0), RED, 0.5), pbr(pane(1, 0), CLEAR_GLASS), veil(pane(0, 0), BLUE, 1));
    image picture = draw(8, "");
    assert_pixel(&picture, 4, 4, grey(0.4), 1);
}

TEST(the_shared_cases_have_their_stated_colours) {
    /* Glass passes 96%. The veils have opacities of 0.8 and 0.9. */
    const vector pink = {1, 0.05, 0.05};
    const struct {
        const char *name;
        int x;
        vector color;
    } cases[] = {
        {"behind-glass/blend", 32, along(grey(0), over(pink, 0.8, grey(1)), 0.96)},
        {"behind-glass/glass", 32, along(grey(0), pink, 0.96 * 0.96)},
        {"blend-across-meshes/crossed", 16, {0.9, 0.09, 0}},
        {"blend-across-meshes/crossed", 48, {0.09, 0.9, 0}},
        {"blend-across-meshes/nested", 32, {0.9, 0.09, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        image picture =
            render("'%s' --size 64", shared_data(format("cases/light/%s.json", cases[i].name)));
        assert_pixel(&picture, cases[i].x, 32, cases[i].color, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_that_cross_swap_places),
        cmocka_unit_test(a_mesh_inside_another_lies_between_its_walls),
        cmocka_unit_test(an_opaque_edge_through_a_blended_surface_is_antialiased),
        cmocka_unit_test(each_blend_mode_takes_its_place_by_depth),
        cmocka_unit_test(decals_in_one_plane_lie_in_the_order_of_their_nodes),
        cmocka_unit_test(a_blended_floor_that_passes_under_the_camera_stays_below_an_opaque_rug),
        cmocka_unit_test(hundreds_of_layers_are_all_in_order),
        cmocka_unit_test(more_fragments_than_any_buffer_holds_are_drawn_in_strips),
        cmocka_unit_test(glass_shows_what_is_blended_and_other_glass),
        cmocka_unit_test(glass_bends_and_blurs_a_blended_wall_as_it_does_an_opaque_one),
        cmocka_unit_test(a_plugins_own_look_at_the_scene_finds_what_is_blended),
        cmocka_unit_test(a_pass_that_writes_depth_hides_its_own_far_side_and_nothing_else),
        cmocka_unit_test(a_pass_with_no_depth_test_lies_over_all_or_under_its_later_passes),
        cmocka_unit_test(effects_find_the_depth_of_glass_and_not_that_of_a_veil),
        cmocka_unit_test(the_shared_cases_have_their_stated_colours),
    };
    return RUN_TESTS(tests);
}
