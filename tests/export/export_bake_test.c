/* Plugins that are baked: what is exported loads back with the same surface. */
#include "exports.h"

#include <string.h>

static const char *const CAMERA = "'camera': {'position': [1.5, 2, 4.5], 'target': [0, 0, 0]}";
/* A smooth pattern in space, in every field. */
static const char *const WAVES =
    "vec3 w = sin(3.0 * s.position); s.albedo *= 0.5 + 0.4 * w; s.normal += 0.3 * w.yzx;"
    "s.roughness = 0.5 + 0.3 * w.x; s.metallic = 0.5 + 0.3 * w.y; s.occlusion = 0.5 + 0.3 * w.z;"
    "s.emissive = vec3(0.3 + 0.2 * w.x);";

/* Writes s.json, exports it to s.glb, and returns what was printed. */
static const char *export_nodes(const char *nodes, const char *options) {
    write_json("s.json", "{'version': 1, %s, 'nodes': [%s]}", CAMERA, nodes);
    return run_ok("veneer export s.json --plugins . --no-compare -o s.glb %s", options).out;
}

static void assert_same_surface(void) {
    assert_near(channel_difference("normal", "s.json", "s.glb"), 0, 1);
    assert_near(channel_difference("albedo", "s.json", "s.glb"), 0, 2);
}

static const texture_desc *texture_of(const model *loaded, uint32_t material, int role) {
    const role_value *value = &loaded->materials[material].roles[role];
    return value->stated ? &value->texture : NULL;
}

TEST(a_procedural_material_loads_back_on_a_mirrored_and_stretched_node) {
    write_surface("waves", WAVES);
    export_nodes("{'mesh': 'torus', 'material': 'waves', 'scale': [-1.4, 2, 1], "
                 "'rotation': [30, 0, 0]}",
                 "--size 256");
    assert_same_surface();
    const char *channels[] = {"roughness", "emissive"};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        assert_near(channel_difference(channels[i], "s.json", "s.glb"), 0, 2);
}

TEST(instances_that_differ_get_their_own_maps_and_the_others_share) {
    write_surface("waves", WAVES);
    const char *pair = "'children': [{'mesh': 'sphere', 'translation': "
                       "[-1, 0, 0]}, {'mesh': 'sphere', 'translation': [1.5, 0, 0]}]";
    export_nodes(format("{'material': 'waves', %s}", pair), "--size 256");
    assert_int_equal(load_export("s.glb")->material_count, 2);
    assert_same_surface();

    write_surface("fixed",
                  "s.albedo = 0.5 + 0.4 * (vn_local_from_world() * vec4(s.position, 1)).xyz;");
    export_nodes(format("{'material': 'fixed', %s}", pair), "--size 64");
    assert_int_equal(load_export("s.glb")->material_count, 1);
    assert_int_equal(load_export("s.glb")->part_count, 1);
}

TEST(unusable_uvs_are_replaced_in_a_model_and_refused_in_a_folder) {
    write_surface("waves", WAVES);
    const char *corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";
    write_text("bare.obj", "%sf 1 2 3 4\n", corners);
    write_text("tiled.obj", "%svt 0 0\nvt 3 0\nvt 3 3\nvt 0 3\nf 1/1 2/2 3/3 4/4\n", corners);
    write_text("dot.obj", "%svt .5 .5\nf 1/1 2/1 3/1 4/1\n", corners);
    const char *cases[][2] = {{"cube", "its UVs overlap"},
                              {"bare.obj", "it has no UVs"},
                              {"tiled.obj", "its UVs tile"},
                              {"dot.obj", "no area in its UVs"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *node =
            format("{'mesh': '%s', 'name': 'crate', 'material': 'waves'}", cases[i][0]);
        assert_contains(export_nodes(node, "--size 256"), cases[i][1]);
        assert_near(channel_difference("normal", "s.json", "s.glb"), 0, 1);
        const outcome refused = run("veneer export s.json --plugins . -o maps");
        assert_int_equal(refused.status, 2);
        assert_contains(refused.err, "material \"waves\" cannot be baked onto \"crate\"");
        assert_contains(refused.err, cases[i][1]);
        assert_false(exists("maps"));
    }
}

TEST(a_material_that_repeats_with_its_uvs_keeps_them_and_its_texture_size) {
    export_nodes(
        "{'material': {'plugin': 'normal_tangent', 'params': {'normal': {'file': '" SOURCE_DIR
        "/scenes/textures/tiles_normal.png', 'repeat': [2.5, 3]}}}, "
        "'children': [{'mesh': 'cube'}, {'mesh': 'torus', 'scale': 1.8}]}",
        "");
    const model *loaded = load_export("s.glb");
    assert_int_equal(loaded->material_count, 1);
    assert_near(texture_of(loaded, 0, VENEER_ROLE_NORMAL_MAP)->image_from_uv[0][0], 2.5, 0);
    assert_null(texture_of(loaded, 0, VENEER_ROLE_BASE_COLOR_MAP));
    assert_near(channel_difference("normal", "s.json", "s.glb"), 0, 0.1);
}

TEST(an_object_space_bake_becomes_the_tangent_space_one) {
    run_ok("cp %s/* .", shared_data("bakes/cube"));
    export_nodes("{'mesh': 'cube.glb', 'material': {'plugin': 'normal_object', "
                 "'params': {'normal': 'cube_object.png'}}}",
                 "");
    write_json("truth.json",
               "{'version': 1, %s, 'nodes': [{'mesh': 'cube_tangents.glb', 'material': "
               "{'plugin': 'normal_tangent', 'params': {'normal': 'cube_tangent.png'}}}]}",
               CAMERA);
    assert_near(channel_difference("normal", "truth.json", "s.glb"), 0, 0.5);
}

TEST(a_detail_map_is_baked_and_the_other_textures_are_copied) {
    run_ok("cp " SOURCE_DIR "/scenes/textures/{tiles,tiles_normal,weave_normal}.png .");
    write_json(
        "s.json",
        "{'version': 1, 'camera': {'position': [0, 0.02, 0.12], 'target': [0, 0, 0]}, 'nodes': "
        "[{'mesh': 'plane', 'material': {'plugin': 'pbr', 'params': {'diffuse': 'tiles.png', "
        "'normal': 'tiles_normal.png', 'detail_normal': 'weave_normal.png', "
        "'clearcoat': 0.5}}}]}");
    run_ok("veneer export s.json --no-compare -o s.gltf && cmp tiles.png s_tiles.png");
    assert_contains(read_text("s.gltf"), "\"clearcoatFactor\":0.5");
    assert_near(channel_difference("normal", "s.json", "s.gltf"), 0, 1);
}

TEST(constants_become_numbers_and_vertex_colours_stay) {
    write_surface("tint", "s.albedo *= vec3(0.8, 0.4, 0.2); s.roughness = 0.7;");
    write_text("painted.obj", "v -1 -1 0 1 0 0\nv 1 -1 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n");
    assert_contains(export_nodes("{'mesh': 'painted.obj', 'material': 'tint'}", ""),
                    "needs no maps");
    const model *loaded = load_export("s.glb");
    assert_near(loaded->materials->roles[VENEER_ROLE_BASE_COLOR].numbers[1], 0.4, 1e-4);
    assert_near(loaded->materials->roles[VENEER_ROLE_ROUGHNESS].numbers[0], 0.7, 1e-4);
    assert_true(loaded->parts->triangles.colors && !loaded->parts->triangles.uvs[0]);

    write_surface("swap", "s.albedo = s.vertex_color.gbr;");
    export_nodes("{'mesh': 'painted.obj', 'material': 'swap'}", "--size 128");
    assert_null(load_export("s.glb")->parts->triangles.colors);
    assert_same_surface();
}

TEST(a_vertex_step_moves_the_mesh_and_a_discard_cuts_it) {
    write_text("lift.glsl", "void vertex(inout Vertex v) { v.position.y += 0.25 * vn_time(); }\n"
                            "void surface(inout Surface s) { if (s.uv.x < 0.5) discard; }\n"
                            "vec3 shade(Surface s) { return s.albedo; }\n");
    export_nodes("{'mesh': 'plane', 'material': 'lift', 'scale': 3}", "--size 8 --time 2");
    const model *loaded = load_export("s.glb");
    assert_near(loaded->parts->triangles.positions[0][1], -1 + 0.5, 1e-6);
    assert_int_equal(loaded->materials->state.alpha_mode, VENEER_ALPHA_MASK);
    const texture_desc *color = texture_of(loaded, 0, VENEER_ROLE_BASE_COLOR_MAP);
    veneer_error error;
    image map;
    assert_ok(image_decode(color->bytes, color->size, "map", &map, &error), error);
    assert_memory_equal((uint8_t *)map.pixels + 4 * 3,
                        ((uint8_t[]){255, 255, 255, 0, 255, 255, 255, 255}), 8);
    image_free(&map);
}

TEST(a_baked_skin_still_follows_its_clip) {
    write_surface("waves", WAVES);
    const char *arm = shared_data("animated/RiggedSimple/RiggedSimple.glb");
    run_ok("veneer export %s --plugins . --material waves --size 256 --no-compare -o arm.glb", arm);
    const char *live = format("%s --material waves", arm), *playing = "--animation 0 --time 1";
    assert_near(channel_difference("normal", live, "arm.glb"), 0, 1);
    assert_near(channel_difference("geometric_normal", format("%s %s", live, playing),
                                   format("arm.glb %s", playing)),
                0, 0.1);
}

TEST(a_look_in_shade_is_reported_and_lit_carries_it) {
    write_text("bands.glsl", "vec3 shade(Surface s) { return vec3(0.2, 0.5, 0.1) * "
                             "(1.0 + s.normal.y); }\n");
    write_json("s.json",
               "{'version': 1, %s, 'lights': [], 'nodes': [{'mesh': 'sphere', "
               "'material': 'bands'}]}",
               CAMERA);
    const char *export = "veneer export s.json --plugins . --size 64 -o s.glb";
    assert_contains(run_ok("%s", export).out, "lives in `shade`");
    const char *said = run_ok("%s --lit --report both.png", export).out;
    assert_contains(said, "mean difference from the live picture: 0.");
    assert_true(load_export("s.glb")->materials->roles[VENEER_ROLE_UNLIT].stated);
    assert_true(exists("both.png"));
}

static void assert_texel(const char *path, int red, int green, int blue, int alpha) {
    const image map = load_picture(path);
    float texel[4];
    image_get(&map, 0, 0, texel);
    const int expected[4] = {red, green, blue, alpha};
    for (int i = 0; i < 4; i++)
        assert_near(255 * texel[i], expected[i], 1.01);
}

/* The first texel is the top left one, where U is low and V is high. */
TEST(each_preset_has_its_names_packing_and_green) {
    write_surface("marked",
                  "if (s.uv.x < 0.5 && s.uv.y > 0.5) { s.albedo = vec3(1, 0, 0.2159);"
                  "s.normal = s.world_from_tangent * vec3(0, 0.6, 0.8); s.occlusion = 0.2;"
                  "s.roughness = 0.4; s.emissive = vec3(0, 3, 0); } s.metallic = 0.8;");
    const char *export = "veneer export plane --plugins . --material marked --size 8 --no-compare";
    assert_contains(run_ok("%s -o u --preset unreal", export).out, "emission strength 3");
    assert_texel("u/T_marked_BaseColor.png", 255, 0, 128, 255);
    assert_texel("u/T_marked_Normal.png", 128, 51, 230, 255);
    assert_texel("u/T_marked_ORM.png", 51, 102, 204, 255);
    assert_texel("u/T_marked_Emissive.png", 0, 255, 0, 255);
    run_ok("%s -o y --preset unity --format tga", export);
    assert_texel("y/marked_Normal.tga", 128, 204, 230, 255);
    assert_texel("y/marked_MaskMap.tga", 204, 51, 255, 153);
    run_ok("%s -o g --preset godot && %s -o g --preset godot", export, export);
    assert_string_equal(run_ok("ls g").out, "marked_albedo.png\nmarked_emission.png\n"
                                            "marked_normal.png\nmarked_orm.png\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_procedural_material_loads_back_on_a_mirrored_and_stretched_node),
        cmocka_unit_test(instances_that_differ_get_their_own_maps_and_the_others_share),
        cmocka_unit_test(unusable_uvs_are_replaced_in_a_model_and_refused_in_a_folder),
        cmocka_unit_test(a_material_that_repeats_with_its_uvs_keeps_them_and_its_texture_size),
        cmocka_unit_test(an_object_space_bake_becomes_the_tangent_space_one),
        cmocka_unit_test(a_detail_map_is_baked_and_the_other_textures_are_copied),
        cmocka_unit_test(constants_become_numbers_and_vertex_colours_stay),
        cmocka_unit_test(a_vertex_step_moves_the_mesh_and_a_discard_cuts_it),
        cmocka_unit_test(a_baked_skin_still_follows_its_clip),
        cmocka_unit_test(a_look_in_shade_is_reported_and_lit_carries_it),
        cmocka_unit_test(each_preset_has_its_names_packing_and_green),
    };
    return RUN_TESTS(tests);
}
