#include "scenes.h"

#include "base/limits.h"
#include "base/text.h"

#include <string.h>

TEST(an_unknown_key_gets_its_place_and_the_nearest_name) {
    assert_string_equal(scene_refusal("{'nodes': [{}, {},\n  {'matrial': 'x'}]}"),
                        "room.json:2:4: nodes[2].matrial: unknown key; did you mean \"material\"?");
}

TEST(faults_at_the_top_name_their_cause) {
    static const char *const cases[][2] = {
        {"'version': 2, 'future': 1", "version: this scene is of version 2"},
        {"'future': 1, 'version': 2", "version: this scene is of version 2"},
        {"'version': '1'", "expected a whole number, found the string \"1\""},
        {"'version': 0", "version: expected a number from 1 to 1"},
        {"'NODES': []", "repeated key; \"nodes\" is already given"},
        {"'background': 'red'", "expected a number, 3 numbers or \"#rrggbb\", found the string"},
        {"'background': [0,5, 0,5, 0,5]", "found a list of 6; if that is a decimal comma"},
        {"'ambient': [0, -1, 0]", "ambient[1]: expected a number of at least 0, found -1"},
        {"'tonemap': 'nutral'", "did you mean \"neutral\"?"},
        {"'environment': ''", "environment: is empty"},
        {"'camera': {'fov': 30}", "this camera needs \"position\""},
        {"'camera': {'position': [0, 0, 0]}", "at its own target"},
        {"'camera': {'position': [0, 0, 1], 'fov': 180}", "above 0 and below 180, found 180"},
        {"'camera': {'position': [0, 0, 1], 'ortho_height': 1e-60}", "a number above 0"},
        {"'camera': {'position': [0, 0, 1], 'up': [0, 0, 5]}", "up: lies along the line of sight"},
        {"'camera': {'position': [0, 0, 1], 'up': [0, 0, 0]}", "up: is zero"},
        {"'lights': {}", "lights: expected a list in [ ], found an object"},
        {"'lights': [{}]", "lights[0]: this light needs \"type\""},
        {"'lights': [{'type': 'sun'}]", "unknown value \"sun\""},
        {"'lights': [{'type': 'spot', 'direction': [0, 0, 0]}]", "direction: is zero"},
        {"'lights': [{'type': 'spot', 'inner_angle': 40, 'outer_angle': 30}]", "40 is wider"},
        {"'lights': [{'type': 'directional', 'position': [1, 1, 1]}]", "give the \"direction\""},
        {"'lights': [{'type': 'point', 'falloff': {'linear': -1}}]", "falloff.linear: expected"},
        {"'materials': {'a': {'plugin': 'p'}, 'a': {'plugin': 'p'}}", "materials.a: repeated key"},
        {"'materials': {'a': {}}", "materials.a: this material needs \"plugin\""},
        {"'materials': {'a': 'pbr'}", "materials.a: expected an object in { }"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(scene_refusal("{'nodes': [], %s}", cases[i][0]), cases[i][1]);
    assert_contains(scene_refusal("{}"), "room.json:1:1: this scene needs \"nodes\"");
    assert_contains(scene_refusal("[1]"), "expected an object in { }, found a list of 1");
}

TEST(faults_in_a_node_name_their_cause) {
    static const char *const cases[][2] = {
        {"'translation': [1, 2]", "translation: expected 3 numbers, found a list of 2"},
        {"'translation': [1, 2, '3']", "translation[2]: expected a number, found the string"},
        {"'translation': [1, 2, 1e39]", "translation[2]: 1e+39 is too large for a 32-bit float"},
        {"'scale': null", "expected a number or 3 numbers, found null"},
        {"'rotation': [0, 0, 0, 0]", "a quaternion of zeros"},
        {"'rotation': [0, 22,5, 0]", "decimal comma"},
        {"'matrix': [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]", "it is column-major"},
        {"'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1], 'scale': 2", "cannot be given beside"},
        {"'scale': 1e30, 'children': [{'scale': 1e30}]", "children[0]: with its parents'"},
        {"'children': [3]", "nodes[0].children[0]: expected an object in { }, found 3"},
        {"'parts': {'a': 'b'}", "this node has no \"mesh\""},
        {"'mesh': 'a.glb', 'parts': {'a': 'b', 'a': 'c'}", "parts.a: repeated key"},
        {"'material': {'plugin': 'p', 'params': {'a': 1, 'A': 2}}", "params.A: repeated key"},
        {"'material': {'plugin': 'p', 'params': {'a': {'wrap': 'clamp'}}}", "needs \"file\""},
        {"'material': {'plugin': 'p', 'params': {'a': {'file': 'f', 'uv_set': 0.5}}}", "whole"},
        {"'material': {'plugin': 'p', 'params': {'a': {'file': 'f', 'wrap': ['clamp', 1]}}}",
         "wrap[1]: expected \"repeat\", \"clamp\" or \"mirror\", found 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(scene_refusal("{'nodes': [{%s}]}", cases[i][0]), cases[i][1]);
}

TEST(a_name_that_fits_two_entries_is_refused) {
    assert_contains(scene_refusal("{'materials': {'ab': {'plugin': 'p'}, 'AB': {'plugin': 'q'}},"
                                  "'nodes': [{'material': 'ab'}, {'material': 'Ab'}]}"),
                    "nodes[1].material: \"Ab\" matches several materials");
}

static const char *nested_nodes(size_t depth) {
    return format("{'nodes': [%s%s]}", repeated("{'children': [", depth), repeated("]}", depth));
}

TEST(limits_are_refused_by_name) {
    scene_free(parse_scene("%s", nested_nodes(LIMIT_NESTING)));
    assert_contains(scene_refusal("%s", nested_nodes(LIMIT_NESTING + 1)), "nesting limit of 256");
    assert_contains(scene_refusal("%s", nested_nodes(50000)), "nesting limit");
    const char *lights = repeated("{'type': 'point'},", LIMIT_LIGHTS);
    scene_free(parse_scene("{'nodes': [], 'lights': [%s]}", lights));
    assert_contains(scene_refusal("{'nodes': [], 'lights': [%s {}]}", lights),
                    "limit of 4096 lights");
    assert_contains(scene_refusal("{'nodes': [{'light': {}}], 'lights': [%s]}", lights),
                    "nodes[0].light: over the limit of 4096 lights");
    assert_contains(scene_refusal("{'nodes': [%s]}", repeated("{},", LIMIT_NODES + 1)),
                    "over the limit of 8000000 nodes");
    assert_contains(scene_refusal("{'nodes': [{'data': [%s]}]}", repeated("1,", 1000)),
                    "expected 4 numbers, found a list of 1000");
}

static void gather(void *all, const char *message) {
    text_add(all, "%s\n", message);
}

TEST(carrying_on_reports_each_fault_once_and_keeps_the_rest) {
    static const char source[] =
        "{\"materials\": {\"a\": {\"plugn\": \"p\"}},\n"
        "\"lights\": [{\"type\": \"sun\", \"position\": [1, 1, 1]}, {\"type\": \"point\"}],\n"
        "\"nodes\": [{\"material\": \"a\", \"scale\": [], \"children\": [{\"mesh\": 1}]},\n"
        "{\"mesh\": \"cube\"}]}";
    text all = {0};
    veneer_error first;
    faults errors = {&first, gather, &all, .count = 0};
    scene_graph *graph = scene_parse(source, strlen(source), "room.json", &errors);
    assert_int_equal(errors.count, 4);
    assert_contains(all.bytes, "room.json:1:22: materials.a.plugn: unknown key");
    assert_contains(all.bytes, "room.json:2:13: lights[0].type: unknown value");
    assert_contains(all.bytes, "room.json:3:29: nodes[0].scale: expected");
    assert_contains(all.bytes, "nodes[0].children[0].mesh: expected a string, found 1");
    assert_true(graph->node_count == 3 && graph->light_count == 1 && graph->material_count == 0);
    scene_free(graph);
    text_free(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_key_gets_its_place_and_the_nearest_name),
        cmocka_unit_test(faults_at_the_top_name_their_cause),
        cmocka_unit_test(faults_in_a_node_name_their_cause),
        cmocka_unit_test(a_name_that_fits_two_entries_is_refused),
        cmocka_unit_test(limits_are_refused_by_name),
        cmocka_unit_test(carrying_on_reports_each_fault_once_and_keeps_the_rest),
    };
    return RUN_TESTS(tests);
}
