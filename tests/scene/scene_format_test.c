#include "scenes.h"

#include <math.h>
#include <string.h>

#define assert_floats(actual, ...)                                                                 \
    for (size_t each = 0; each < COUNT_OF(((double[]){__VA_ARGS__})); each++)                      \
    assert_near((actual)[each], ((double[]){__VA_ARGS__})[each], 1e-5)

TEST(only_nodes_is_required) {
    scene_graph *graph = parse_scene("{'nodes': []}");
    assert_null(graph->camera);
    assert_false(graph->has_lights || graph->settings.environment);
    assert_int_equal(graph->settings.tonemap, VENEER_TONEMAP_NONE);
    assert_floats(graph->settings.ambient, 0.03, 0.03, 0.03);
    assert_floats(graph->settings.background, 0, 0, 0);
    scene_free(graph);
    graph = parse_scene("{'$schema': 'x.json', 'version': 1, 'lights': [], 'nodes': []}");
    assert_true(graph->has_lights);
    scene_free(graph);
}

TEST(numbers_are_linear_and_hex_is_srgb) {
    scene_graph *graph = parse_scene("{'background': '#FF8000', 'ambient': 0.5, 'nodes': []}");
    assert_floats(graph->settings.background, 1, 0.21586, 0);
    assert_floats(graph->settings.ambient, 0.5, 0.5, 0.5);
    scene_free(graph);
}

TEST(an_environment_takes_the_place_of_ambient_light) {
    scene_graph *graph = parse_scene("{'environment': 'Studio', 'nodes': []}");
    assert_true(strcmp(graph->settings.environment, "studio") == 0);
    assert_floats(graph->settings.ambient, 0, 0, 0);
    scene_free(graph);
    graph = parse_scene("{'environment': {'file': 'sky.hdr', 'rotation': 90, 'intensity': 2,"
                        "'background': true}, 'ambient': 0.1, 'tonemap': 'neutral', 'nodes': []}");
    assert_string_equal(graph->settings.environment, "sky.hdr");
    assert_near(graph->settings.environment_rotation_degrees, 90, 1e-6);
    assert_true(graph->settings.environment_intensity == 2 &&
                graph->settings.environment_background);
    assert_int_equal(graph->settings.tonemap, VENEER_TONEMAP_NEUTRAL);
    assert_floats(graph->settings.ambient, 0.1);
    scene_free(graph);
}

TEST(lights_have_their_kinds_and_falloffs) {
    scene_graph *graph =
        parse_scene("{'nodes': [], 'lights': [{'type': 'directional', 'direction': [0, -3, 4]},"
                    "{'type': 'point', 'position': [1, 2, 3], 'intensity': 6, 'falloff': "
                    "'clamped', 'range': 9},"
                    "{'type': 'spot', 'inner_angle': 30, 'outer_angle': 30, 'color': [1, 0, 0.5],"
                    " 'falloff': {'linear': 0.1, 'quadratic': 0.02}}]}");
    const light_desc *sun = graph->lights, *bulb = sun + 1, *spot = sun + 2;
    assert_int_equal(graph->light_count, 3);
    assert_true(sun->type == LIGHT_DIRECTIONAL && sun->intensity == 1);
    assert_floats(sun->direction, 0, -0.6, 0.8);
    assert_true(bulb->type == LIGHT_POINT && bulb->falloff == FALLOFF_CLAMPED);
    assert_floats(((float[]){bulb->position[2], bulb->intensity, bulb->range}), 3, 6, 9);
    assert_true(spot->type == LIGHT_SPOT && spot->falloff == FALLOFF_POLYNOMIAL);
    assert_floats(spot->color, 1, 0, 0.5);
    assert_floats(((float[]){spot->linear, spot->quadratic, spot->inner_radians}), 0.1, 0.02,
                  M_PI / 6);
    scene_free(graph);
}

TEST(cameras_look_at_the_origin_or_along_their_node) {
    scene_graph *graph = parse_scene("{'camera': {'position': [0, 5, 0], 'ortho_height': 2},"
                                     "'nodes': [{'camera': {'fov': 30, 'up': [2, 0, 0]}}]}");
    assert_floats(graph->camera->target, 0, 0, 0);
    assert_floats(graph->camera->up, 0, 0, -1);
    assert_true(graph->camera->ortho_height == 2);
    const veneer_camera *carried = graph->nodes[0].extras->camera;
    assert_floats(carried->target, 0, 0, -1);
    assert_floats(carried->up, 1, 0, 0);
    assert_true(carried->fov_y_degrees == 30);
    scene_free(graph);
}

TEST(children_follow_their_parents_and_inherit_material_and_tangents) {
    scene_graph *graph = parse_scene(
        "{'nodes': [{'children': [{'mesh': 'cube'}, {'mesh': 'cube', 'material': 'toon',"
        " 'data': [1, 2, 3, 4]}], 'material': 'pbr', 'tangents': 'lengyel'}, {'name': 'last'}]}");
    const scene_node *nodes = graph->nodes;
    assert_int_equal(graph->node_count, 4);
    assert_int_equal(graph->mesh_count, 1);
    assert_true(nodes[2].parent == 0 && nodes[2].position == 1 && nodes[3].position == 1);
    assert_string_equal(graph->materials[nodes[1].material].plugin, "pbr");
    assert_string_equal(graph->materials[nodes[2].material].plugin, "toon");
    assert_int_equal(nodes[1].tangents, TANGENTS_LENGYEL);
    assert_floats(nodes[2].data, 1, 2, 3, 4);
    assert_true(nodes[3].parent == VENEER_NONE && nodes[3].material == VENEER_NONE);
    scene_free(graph);
}

TEST(an_entry_wins_over_a_plugin_and_equal_materials_are_stored_once) {
    scene_graph *graph = parse_scene(
        "{'nodes': [{'material': 'toon'}, {'material': 'TOON'}, {'material': 'pbr'},"
        "{'material': {'plugin': 'pbr', 'params': {'metallic': 1}}},"
        "{'material': {'Plugin': 'pbr', 'params': {'metallic': 1.0}}},"
        "{'material': {'plugin': 'pbr', 'params': {'metallic': 0.5}}},"
        "{'mesh': 'a.glb', 'parts': {'Seat': 'pbr'}}], 'materials': {'toon': {'plugin': 'matcap',"
        "'double_sided': true, 'alpha_mode': 'mask', 'alpha_cutoff': 0.25}}}");
    const uint32_t expected[] = {0, 0, 1, 2, 2, 3};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(graph->nodes[i].material, expected[i]);
    assert_int_equal(graph->nodes[6].extras->parts[0].material, 1);
    assert_string_equal(graph->materials[0].plugin, "matcap");
    assert_true(graph->materials[1].by_name && !graph->materials[1].state.has_alpha_mode);
    const render_state *stated = &graph->materials[0].state;
    assert_true(stated->double_sided && stated->alpha_mode == VENEER_ALPHA_MASK);
    assert_true(stated->has_alpha_cutoff && stated->alpha_cutoff == 0.25f);
    scene_free(graph);
}

TEST(a_texture_repeats_then_turns_then_shifts) {
    scene_graph *graph = parse_scene(
        "{'nodes': [{'material': {'plugin': 'p', 'params': {'map': {'file': 'n.png',"
        "'wrap': ['Clamp', 'mirror'], 'filter': 'nearest', 'repeat': [2, 3], 'rotation': 90,"
        "'offset': [0.5, 0.25], 'green': 'DirectX', 'anisotropy': 8, 'uv_set': 1},"
        "'plain': {'file': 'c.png', 'wrap': 'clamp'}}}}]}");
    const texture_desc *map = &graph->materials[0].values[0].texture;
    assert_true(map->transformed && map->directx_green && map->magnify_nearest);
    assert_floats(map->image_from_uv[0], 0, -3, 0.5);
    assert_floats(map->image_from_uv[1], 2, 0, 0.25);
    assert_true(map->wrap[0] == WRAP_CLAMP && map->wrap[1] == WRAP_MIRROR);
    assert_true(map->anisotropy == 8 && map->uv_set == 1);
    const texture_desc *plain = &graph->materials[0].values[1].texture;
    assert_true(!plain->transformed && plain->mips == MIPS_LINEAR && plain->wrap[1] == WRAP_CLAMP);
    scene_free(graph);
}

TEST(paths_from_windows_are_found_where_that_is_unambiguous) {
    run_ok("mkdir -p Maps && touch Maps/{normal,wood,two,TWO}.png");
    scene_graph *graph = parse_scene("{'nodes': []}");
    static const char *const cases[][2] = {
        {"maps\\Wood.PNG", "Maps/wood.png"}, {"maps\normal.png", "Maps/normal.png"},
        {"Maps/TWO.png", "Maps/TWO.png"},    {"Maps/Two.png", "Maps/Two.png"},
        {"maps/none.png", "maps/none.png"},  {"/DEV/null", "/dev/null"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(scene_path(graph, &graph->memory, cases[i][0]), cases[i][1]);
    graph->path = "Maps/room.json";
    assert_string_equal(scene_path(graph, &graph->memory, "WOOD.png"), "Maps/wood.png");
    scene_free(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_nodes_is_required),
        cmocka_unit_test(numbers_are_linear_and_hex_is_srgb),
        cmocka_unit_test(an_environment_takes_the_place_of_ambient_light),
        cmocka_unit_test(lights_have_their_kinds_and_falloffs),
        cmocka_unit_test(cameras_look_at_the_origin_or_along_their_node),
        cmocka_unit_test(children_follow_their_parents_and_inherit_material_and_tangents),
        cmocka_unit_test(an_entry_wins_over_a_plugin_and_equal_materials_are_stored_once),
        cmocka_unit_test(a_texture_repeats_then_turns_then_shifts),
        cmocka_unit_test(paths_from_windows_are_found_where_that_is_unambiguous),
    };
    return RUN_TESTS(tests);
}
