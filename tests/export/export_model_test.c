/* Scenes and models with `pbr` materials: what is exported loads back the same. */
#include "exports.h"

#include <string.h>

static void assert_same_picture(const char *live, const char *exported, const char *options) {
    const image before = render("%s --size 64 --no-shadows %s", live, options);
    const image after = render("%s --size 64 --no-shadows %s", exported, options);
    assert_near(largest_difference(&before, &after), 0, 2);
}

static size_t count_in_json(const char *path, const char *part) {
    size_t count = 0;
    for (const char *at = read_text(path); (at = strstr(at, part)); at++)
        count++;
    return count;
}

TEST(skins_morphs_and_clips_play_as_they_did) {
    const char *models[] = {"animated/RiggedSimple/RiggedSimple.glb",
                            "animated/AnimatedMorphCube/AnimatedMorphCube.glb"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        run_ok("veneer export %s -o moved.glb", shared_data(models[i]));
        assert_same_picture(shared_data(models[i]), "moved.glb",
                            "--animation 0 --time 0.7 --channel normal");
    }
}

TEST(two_uses_of_a_rigged_model_get_their_own_skins_and_one_clip) {
    const char *arm = shared_data("animated/RiggedSimple/RiggedSimple.glb");
    write_json("pair.json",
               "{'version': 1, 'camera': {'position': [0, 3, 25], 'target': [0, 0, 0]}, 'nodes': ["
               "{'mesh': '%s', 'translation': [-3, 0, 0]},"
               "{'mesh': '%s', 'translation': [3, 0, 0], 'rotation': [0, 90, 20]}]}",
               arm, arm);
    run_ok("veneer export pair.json -o pair.gltf");
    assert_int_equal(count_in_json("pair.gltf", "\"inverseBindMatrices\""), 2);
    assert_int_equal(count_in_json("pair.gltf", "\"primitives\""), 1);
    assert_int_equal(load_export("pair.gltf")->clips.count, 1);
    assert_same_picture("pair.json", "pair.gltf", "--animation 0 --time 1 --channel normal");
}

TEST(a_scene_keeps_its_camera_lights_and_shared_meshes) {
    write_json("room.json",
               "{'version': 1, 'camera': {'position': [1, 3, 6], 'target': [0, 0, 0], 'fov': 40},"
               "'lights': [{'type': 'spot', 'position': [0, 4, 2], 'direction': [0, -2, -1],"
               "  'intensity': 12, 'inner_angle': 20, 'outer_angle': 35},"
               " {'type': 'directional', 'direction': [1, -1, -1], 'color': [2, 1, 0.5], "
               "  'intensity': 0.2}],"
               "'materials': {'paint': {'plugin': 'pbr', 'params': {'color': '#c04020',"
               "  'clearcoat': 1, 'sheen': [0.2, 0.2, 0.4]}}},"
               "'nodes': [{'material': 'paint', 'children': [{'mesh': 'torus', 'name': 'left',"
               "  'translation': [-1, 0, 0]}, {'mesh': 'torus', 'scale': [-0.5, 1, 1]},"
               "  {'mesh': 'cube', 'name': 'hidden'}]}]}");
    run_ok("veneer export room.json --hide hidden -o room.gltf");
    assert_int_equal(count_in_json("room.gltf", "\"primitives\""), 1);
    assert_contains(read_text("room.gltf"), "{\"name\":\"left\",\"translation\":[-1,0,0]");
    assert_int_equal(count_in_json("room.gltf", "\"name\":\"hidden\""), 0);
    write_json("back.json", "{'version': 1, 'camera': 'camera', 'lights': [],"
                            "'nodes': [{'mesh': 'room.gltf'}]}");
    assert_same_picture("room.json --hide hidden", "back.json", "");
}

TEST(height_maps_and_directx_normals_keep_their_shading) {
    run_ok("convert -size 64x64 xc: -fx '0.5 + 0.4 * sin(i * pi / 16) * cos(j * pi / 32)' -depth "
           "16 hills.png");
    const char *params[] = {"'height': {'file': 'hills.png', 'rotation': 30},"
                            "'depth': 0.02",
                            "'normal': {'file': '" SOURCE_DIR
                            "/scenes/textures/bricks_normal.png', 'green': 'directx'}"};
    for (size_t i = 0; i < COUNT_OF(params); i++) {
        write_json("wall.json",
                   "{'version': 1, 'camera': {'position': [0.1, 0.05, 0.3], 'target': [0.1, 0, 0]},"
                   "'nodes': [{'mesh': 'plane', 'material': {'plugin': 'pbr', 'params': {%s}}}]}",
                   params[i]);
        run_ok("veneer export wall.json -o wall.glb");
        assert_near(channel_difference("normal", "wall.json", "wall.glb"), 0, 0.5);
    }
}

TEST(each_udim_tile_becomes_a_material) {
    run_ok("convert -size 4x4 xc:red skin.1001.png && convert -size 8x8 xc:blue skin.1002.png");
    write_text("two.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt .1 .1\nvt .9 .1\nvt .1 .9\n"
                          "vt 1.9 .1\nvt 1.9 .9\nvt 1.1 .9\nf 1/1 2/2 3/3\nf 2/4 4/5 3/6\n");
    write_json("two.json", "{'version': 1, 'nodes': [{'mesh': 'two.obj', 'material': "
                           "{'plugin': 'pbr', 'params': {'diffuse': 'skin.<UDIM>.png'}}}]}");
    run_ok("veneer export two.json -o two.glb");
    assert_int_equal(load_export("two.glb")->material_count, 2);
    assert_near(channel_difference("albedo", "two.json", "two.glb"), 0, 0.01);
}

TEST(inputs_and_other_peoples_files_are_never_replaced) {
    run_ok("veneer export cube -o box.glb && cp box.glb kept.glb");
    outcome result = run("veneer export box.glb -o ./box.glb");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "box.glb");
    run_ok("cmp box.glb kept.glb");

    write_text("mine.bin", "precious");
    result = run("veneer export cube -o mine.gltf");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "mine.bin");
    assert_string_equal(read_text("mine.bin"), "precious");
    assert_false(exists("mine.gltf"));
    run_ok("veneer export cube -o again.gltf && veneer export torus -o again.gltf");
}

TEST(a_wrong_output_is_named) {
    assert_contains(run("veneer export cube").err, "export needs -o");
    assert_contains(run("veneer export cube -o cube.fbx").err, "expected a .glb file");
    assert_contains(run("veneer export cube -o cube.glb --preset unreal").err,
                    "--preset unreal is for maps in a folder");
    assert_string_equal(run_ok("veneer export cube -o - > piped && head -c 4 piped").out, "glTF");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skins_morphs_and_clips_play_as_they_did),
        cmocka_unit_test(two_uses_of_a_rigged_model_get_their_own_skins_and_one_clip),
        cmocka_unit_test(a_scene_keeps_its_camera_lights_and_shared_meshes),
        cmocka_unit_test(height_maps_and_directx_normals_keep_their_shading),
        cmocka_unit_test(each_udim_tile_becomes_a_material),
        cmocka_unit_test(inputs_and_other_peoples_files_are_never_replaced),
        cmocka_unit_test(a_wrong_output_is_named),
    };
    return RUN_TESTS(tests);
}
