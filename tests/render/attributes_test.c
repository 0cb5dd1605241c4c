/* A model's own vertex attributes, read by name. */
#include "plugin_stage.h"

#include <stdio.h>

#define PLY                                                                                        \
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float " \
    "z\n"                                                                                          \
    "property float quality\nproperty float heat\nproperty float flow_x\nproperty uchar flow_y\n"  \
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n"                         \
    "-1 -1 0 7 0 0 1\n1 -1 0 7 1 0 1\n1 1 0 7 1 1 1\n-1 1 0 7 0 1 1\n4 0 1 2 3\n"
#define SHOW                                                                                       \
    "attribute float _HEAT; attribute vec2 _FLOW; attribute float _UNUSED;\nvarying vec3 shown;\n" \
    "void vertex(inout Vertex v) { shown = vec3(_HEAT, _FLOW); }\n"                                \
    "vec3 shade(Surface s) { return shown; }"

static void write_gltf_square(void) {
    const float numbers[] = {-1, -1, 0, 3, -1, 0, -1, 3, 0, 0, 2, 0, 0, 1, 0, 1, 2, 1};
    FILE *file = fopen("square.bin", "wb");
    assert_int_equal(fwrite(numbers, sizeof numbers, 1, file), 1);
    assert_int_equal(fclose(file), 0);
    write_json(
        "square.gltf",
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'quality': 1, '_FLOW': 2, "
        "'_HEAT': 1}}]}],"
        " 'buffers': [{'uri': 'square.bin', 'byteLength': 72}], 'bufferViews': [{'buffer': 0, "
        "'byteLength': 72}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
        " {'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'SCALAR'},"
        " {'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 3, 'type': "
        "'VEC2'}]}");
}

/* Heat rises to the right, the flow's X rises upward, and its Y is 1. */
static void check_ramps(const char *model, const char *material) {
    const image *picture = capture_small(
        stage_load("{" FLAT_VIEW ", 'nodes': [{'mesh': '%s', 'material': '%s'}]}", model, material),
        0);
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            assert_linear(picture, x, y, (x + 0.5) / 8, (7.5 - y) / 8, 1);
}

TEST(attributes_come_from_gltf_and_ply_with_or_without_tessellation) {
    write_text("square.ply", PLY);
    write_gltf_square();
    write_glsl("show", SHOW);
    write_glsl("fine", "#pragma veneer tessellate\n" SHOW);
    build_plugin("built",
                 "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {VENEER_PLUGIN_HEADER,"
                 " .vertex = `attribute vec2 flow, heat; out vec3 shown;"
                 " void vertex(inout Vertex v) { shown = vec3(heat.x + heat.y, flow); }`,"
                 " .fragment = `in vec3 shown; vec3 shade(Surface s) { return shown; }`};");
    static const char *const materials[] = {"show", "fine", "built"};
    for (int i = 0; i < 3; i++) {
        check_ramps("square.ply", materials[i]);
        check_ramps("square.gltf", materials[i]);
    }
}

TEST(only_attributes_that_no_material_reads_get_a_warning) {
    write_text("square.ply", PLY);
    write_gltf_square();
    write_glsl("show", SHOW);
    const char *check = "'" BUILD_DIR "/bin/veneer' render --plugins plugins --size 8x8 -o out.png";
    assert_contains(run_ok("%s square.ply --material show", check).err,
                    "square.ply: these vertex attributes are ignored: quality\n");
    assert_contains(run_ok("%s square.gltf --material diffuse", check).err,
                    "ignored: quality, _FLOW, _HEAT\n");
}

TEST(attributes_that_cannot_be_fed_are_refused) {
    write_glsl("show", SHOW);
    assert_contains(plane_refusal("show", ""),
                    "the attribute \"_HEAT\", which the mesh lacks; it has no custom attributes");
    write_glsl("late", "attribute float _HEAT;\nvec3 shade(Surface s) { return vec3(_HEAT); }");
    assert_contains(plane_refusal("late", ""), "only the vertex step can read an attribute");
    write_glsl("whole", "attribute int _ID;\nvoid vertex(inout Vertex v) { v.position.x += _ID; }\n"
                        "vec3 shade(Surface s) { return vec3(1); }");
    assert_contains(plane_refusal("whole", ""), "\"_ID\" must have one type, of float, vec2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attributes_come_from_gltf_and_ply_with_or_without_tessellation),
        cmocka_unit_test(only_attributes_that_no_material_reads_get_a_warning),
        cmocka_unit_test(attributes_that_cannot_be_fed_are_refused),
    };
    return RUN_STAGED_TESTS(tests);
}
