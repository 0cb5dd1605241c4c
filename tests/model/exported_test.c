/* Files as people export them: those of faults/ in the shared data, and others of their kinds. */
#include "model/models.h"

#include <math.h>
#include <string.h>

#define SQUARE "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"

static const char *fault(const char *relative) {
    return shared_data(format("faults/%s", relative));
}

static const float *middle_of(const char *input) {
    static float rgba[4];
    image picture = render("%s --size 16x16 --transparent --channel albedo", input);
    image_get(&picture, 8, 8, rgba);
    return rgba;
}

TEST(of_a_face_written_for_each_side_the_front_shows) {
    assert_floats(middle_of(fault("doubled-faces/m.dae")), 1, 0, 0, 1);
    /* The back is cut along the other diagonal, and its material has an open face too. */
    write_text("wall.mtl", "newmtl front\nKd 1 0 0\nnewmtl back\nKd 0 0 1\n");
    write_text("wall.obj", "mtllib wall.mtl\n" SQUARE
                           "v 0 2 0\nusemtl front\nf 1 2 3 4\nusemtl back\nf 4 3 2 1\nf 3 4 5\n");
    assert_floats(middle_of("wall.obj"), 1, 0, 0, 1);
    const model *loaded = load("wall.obj");
    assert_int_equal(loaded->part_count, 3);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(loaded->materials[loaded->parts[i].material].state.has_double_sided,
                         loaded->parts[i].triangles.index_count == 6);
}

TEST(collada_textures_use_the_bound_uv_set) {
    assert_floats(middle_of(fault("collada-uv-set/channel1_is_set0.json")), 1, 0, 0);
    assert_floats(middle_of(fault("collada-uv-set/set1.json")), 0, 1, 0);
    run_ok("cp %s . && sed 's/set=\"1\"/set=\"7\"/g; s/\\([ _]set=\\)\"0\"/\\1\"1\"/g' %s > "
           "from_one.dae",
           fault("collada-uv-set/rg.png"), fault("collada-uv-set/channel1_is_set0.dae"));
    assert_floats(middle_of("from_one.dae"), 1, 0, 0);
}

TEST(hidden_fbx_nodes_are_not_drawn) {
    assert_floats(middle_of(fault("fbx-hidden/scene.json")), 0, 1, 0);
    image picture = render("%s --size 16x16 --transparent", fault("fbx-hidden/scene.json"));
    assert_near(coverage(&picture), 0.25, 1e-3);
    run_ok("sed 's/\"OO\",2,0/\"OO\",2,5/' %s > child.fbx", fault("fbx-hidden/m.fbx"));
    assert_contains(refusal("child.fbx"), "all its meshes are hidden");
}

TEST(fbx_transparency_is_its_factor_times_its_colour) {
    for (int i = 0; i < 2; i++) {
        image picture =
            render("%s --size 8x8 --transparent",
                   fault(i ? "fbx-transparency/maya_opaque.json" : "fbx-transparency/factor.json"));
        assert_near(coverage(&picture) * 255, i ? 255 : 64, 0.51);
    }
}

TEST(fbx_slots_of_other_materials_are_used_or_named) {
    assert_floats(middle_of(fault("fbx-max-slot/texmap.json")), 0, 1, 0);
    run_ok("sed s/texmap_diffuse/texmap_refraction/ %s > other.fbx",
           fault("fbx-max-slot/texmap.fbx"));
    const model *loaded = load("other.fbx");
    assert_contains(warnings_of(loaded), "the texture \"green.png\" is ignored");
    assert_string_equal(loaded->files[0], "green.png");
}

TEST(a_z_up_fbx_stands_upright) {
    float bounds[2][3];
    world_bounds(load(fault("fbx-z-up/zup.fbx")), bounds);
    for (int i = 0; i < 3; i++)
        bounds[1][i] -= bounds[0][i];
    assert_floats(bounds[1], 1, 3, 2);
}

TEST(a_specular_colour_over_one_reflects_more) {
    float light[2][4];
    for (int i = 0; i < 2; i++) {
        image picture = render("%s --size 16x16", fault(i ? "specular-over-one/s10.gltf"
                                                          : "specular-over-one/s1.gltf"));
        image_get(&picture, 8, 8, light[i]);
    }
    assert_true(light[1][0] > light[0][0] + 0.1f);
}

TEST(a_grey_bump_map_gives_relief_by_its_strength) {
    const model_material *material = load(fault("grey-bump/m.obj"))->materials;
    assert_int_equal(stated(material, VENEER_ROLE_HEIGHT_MAP)->texture.condition, USE_IF_GREY);
    assert_floats(stated(material, VENEER_ROLE_NORMAL_STRENGTH)->numbers, 0.5f);
    run_ok("cp %s/* . && chmod +w m.* && cp m.obj flat.obj && sed -i /mtllib/d flat.obj",
           fault("grey-bump"));
    image bumpy = render("m.obj --size 32x32 --channel normal");
    image flat = render("flat.obj --size 32x32 --channel normal");
    assert_true(largest_difference(&bumpy, &flat) > 10);
}

TEST(a_coloured_bump_map_is_named_unless_a_channel_is) {
    write_picture("brick.png", 2, 1, (uint8_t[]){200, 60, 30, 90, 30, 20});
    write_text("brick.obj", "mtllib brick.mtl\nusemtl m\n" SQUARE "vt 0 0\nf 1/1 2/1 3/1 4/1\n");
    write_text("brick.mtl", "newmtl m\nbump brick.png\n");
    assert_contains(run_ok("veneer check brick.obj").err, "brick.png: this bump map is ignored");
    write_text("brick.mtl", "newmtl m\nbump -imfchan l brick.png\n");
    assert_string_equal(run_ok("veneer check brick.obj").err, "");
}

TEST(an_opacity_map_is_read_from_alpha_where_it_has_any) {
    image obj = render("%s --size 32x32 --transparent", fault("opacity-in-alpha/leaf.obj"));
    image glb = render("%s --size 32x32 --transparent", fault("opacity-in-alpha/leaf.glb"));
    assert_near(coverage(&obj), coverage(&glb), 0.005);
}

TEST(a_map_is_read_from_the_channel_and_in_the_range_that_it_asks_for) {
    veneer_error error;
    assert_ok(image_write_png("mask.png",
                              &(image){1, 1, 4, IMAGE_U8, (uint8_t[]){51, 102, 153, 204}}, &error),
              error);
    write_text("pane.obj", "mtllib pane.mtl\nusemtl m\n" SQUARE "vt 0 0\nf 1/1 2/1 3/1 4/1\n");
    static const struct {
        const char *options;
        double alpha;
    } cases[] = {{"", 0.8},
                 {"-imfchan r", 0.2},
                 {"-imfchan b", 0.6},
                 {"-imfchan l", 0.372},
                 {"-imfchan m -mm 1 -0.5", 0.6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("pane.mtl", "newmtl m\nmap_d %s mask.png\n", cases[i].options);
        float rgba[4];
        image picture = render("pane.obj --size 8x8 --transparent");
        image_get(&picture, 4, 4, rgba);
        assert_near(rgba[3], cases[i].alpha, 0.005);
    }
}

TEST(names_match_across_normal_forms_and_letter_cases) {
    assert_true(exists(
        stated(load(fault("names/nfd.obj"))->materials, VENEER_ROLE_BASE_COLOR_MAP)->texture.file));
    run_ok("mkdir 'O\xcc\x88l' && touch 'O\xcc\x88l/e\xcc\x81.png'");
    write_text("oil.mtl", "newmtl m\nmap_Kd \xc3\xb6L\\\xc3\x89.png\n");
    write_text("oil.obj", "mtllib oil.mtl\nusemtl m\n" SQUARE "f 1 2 3\n");
    assert_string_equal(
        stated(load("oil.obj")->materials, VENEER_ROLE_BASE_COLOR_MAP)->texture.file,
        "O\xcc\x88l/e\xcc\x81.png");
}

TEST(text_that_is_not_utf8_swallows_nothing_and_is_named) {
    const model *loaded = load(fault("names/sjis.obj"));
    assert_int_equal(loaded->parts->triangles.index_count, 6);
    assert_floats(stated(loaded->materials, VENEER_ROLE_BASE_COLOR)->numbers, 1, 1, 1);
    outcome result = run("veneer render %s -o latin.png", fault("names/latin.obj"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "latin_l.mtl is not UTF-8");
}

TEST(vertex_colours_may_run_to_255) {
    const float *color = middle_of(fault("names/col255.obj"));
    assert_near(color[0] * 255, 200, 0.6);
    assert_near(color[1] * 255, 30, 0.6);
}

TEST(what_a_material_library_says_in_vain_is_named) {
    write_text("odd.obj", "mtllib odd.mtl\nusemtl m\n" SQUARE "f 1 2 3\n");
    const char *lines[][2] = {{"map_Ks a.png", "map_Ks"},  {"map_Ka a.png", "map_Ka"},
                              {"decal a.png", "decal"},    {"Ka 1 0 0", "Ka"},
                              {"Tf 1 0 0", "Tf"},          {"illum 7\nNi 1.3", "Ni"},
                              {"map_Kd -t 1 a.png", "-t"}, {"glow 1", "glow"}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        write_text("odd.mtl", "newmtl m\n%s\n", lines[i][0]);
        assert_contains(warnings_of(load("odd.obj")), format("\"%s\" is ignored", lines[i][1]));
    }
    write_text(
        "odd.mtl",
        "newmtl m\nKa .2 .2 .2\nTf 1 1 1\nNi 1.45\nPs 0\nPc .5\nmap_Kd a.png\nmap_Ka a.png\n");
    const model *loaded = load("odd.obj");
    assert_string_equal(warnings_of(loaded), "");
    assert_floats(stated(loaded->materials, VENEER_ROLE_CLEARCOAT)->numbers, 0.5f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_a_face_written_for_each_side_the_front_shows),
        cmocka_unit_test(collada_textures_use_the_bound_uv_set),
        cmocka_unit_test(hidden_fbx_nodes_are_not_drawn),
        cmocka_unit_test(fbx_transparency_is_its_factor_times_its_colour),
        cmocka_unit_test(fbx_slots_of_other_materials_are_used_or_named),
        cmocka_unit_test(a_z_up_fbx_stands_upright),
        cmocka_unit_test(a_specular_colour_over_one_reflects_more),
        cmocka_unit_test(a_grey_bump_map_gives_relief_by_its_strength),
        cmocka_unit_test(a_coloured_bump_map_is_named_unless_a_channel_is),
        cmocka_unit_test(an_opacity_map_is_read_from_alpha_where_it_has_any),
        cmocka_unit_test(a_map_is_read_from_the_channel_and_in_the_range_that_it_asks_for),
        cmocka_unit_test(names_match_across_normal_forms_and_letter_cases),
        cmocka_unit_test(text_that_is_not_utf8_swallows_nothing_and_is_named),
        cmocka_unit_test(vertex_colours_may_run_to_255),
        cmocka_unit_test(what_a_material_library_says_in_vain_is_named),
    };
    return RUN_TESTS(tests);
}
