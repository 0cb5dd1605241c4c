/* KHR_meshopt_compression, KHR_node_visibility, and the attributes that a model loses.
 * The compressed bytes here are from the encoder of meshoptimizer 1.3. */
#include "model/gltf_writer.h"

#include "base/file.h"
#include "gltf/meshopt.h"

#include <string.h>

enum { ELEMENT_COUNT = 300 };

/* The encoder chose byte, 16-bit and rotated XOR deltas for these, and every form of column. */
static void fill_element(uint32_t i, uint32_t words[4]) {
    words[0] = i >> 4 | (i % 7 == 0 ? 256 : 0) | (i * i * 37 & 255) << 24;
    words[1] = (i * i & 65535) | (60000 - i * 131) << 16;
    words[2] = 0x3f000000 ^ (i * i * 11 & 255) << 5;
    words[3] = (i < 100 ? i * 3 : i * i * 5) & 255;
}

TEST(version_1_of_the_attribute_codec_is_decoded_and_damage_is_refused) {
    veneer_error error;
    size_t size;
    char *packed = file_read(SOURCE_DIR "/tests/model/meshopt_version_1.bin", 4096, &size, &error);
    assert_ok(packed, error);
    const mesh_packing packing = {"ATTRIBUTES", "NONE", ELEMENT_COUNT, 16};
    uint32_t(*elements)[4] = mesh_unpack(&packing, packed, size, &error), expected[4];
    assert_ok(elements, error);
    for (uint32_t i = 0; i < ELEMENT_COUNT; i++) {
        fill_element(i, expected);
        assert_memory_equal(elements[i], expected, sizeof expected);
    }
    free(elements);
    for (size_t kept = 0; kept < size; kept++)
        assert_null(mesh_unpack(&packing, packed, kept, &error));
    /* Any byte may change without a read out of bounds. */
    for (size_t i = 1; i < size; i++) {
        packed[i] ^= 0x5a;
        free(mesh_unpack(&packing, packed, size, &error));
        packed[i] ^= 0x5a;
    }
    free(packed);
}

TEST(a_model_has_compressed_positions_and_filtered_colours) {
    static const uint8_t positions[37] = {161, 234, 250, 170, 0, 128, 127, 0, 0, 128, 0, 0, 128};
    static const uint8_t five_bits[38] = {161, 255, 0, 14, 1,  0,        51, 16,  0,
                                          10,  20,  0, 13, 15, [33] = 8, 15, 249, 31};
    static const uint8_t twelve_bits[51] = {
        161, 255, 255, 0,  203, 205, 0, 6, 0, 0, 208,      0,   0, 25, 8,   0,   103,
        100, 0,   4,   10, 0,   2,   0, 0, 5, 7, [42] = 4, 255, 7, 1,  252, 255, 15};
    const struct {
        const uint8_t *bytes;
        size_t size, stride;
        int component;
        float second[4]; /* as meshoptimizer decodes (0.2, 0.4, 0.9, 0.5) */
    } cases[] = {
        {five_bits,
         sizeof five_bits,
         4,
         5121,
         {49 / 255.0f, 107 / 255.0f, 230 / 255.0f, 132 / 255.0f}},
        {twelve_bits,
         sizeof twelve_bits,
         8,
         5123,
         {13123 / 65535.0f, 26230 / 65535.0f, 58990 / 65535.0f, 32776 / 65535.0f}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_accessor(
            "'bufferView':%d,'componentType':5126,'type':'VEC3','count':3",
            add_packed_view(positions, sizeof positions, 12, ",'mode':'ATTRIBUTES','count':3"));
        add_accessor("'bufferView':%d,'componentType':%d,'normalized':true,'type':'VEC4','count':3",
                     add_packed_view(cases[i].bytes, cases[i].size, cases[i].stride,
                                     ",'mode':'ATTRIBUTES','filter':'COLOR','count':3"),
                     cases[i].component);
        write_gltf("'extensionsRequired':['KHR_meshopt_compression']," ONE_PRIMITIVE(
            "'attributes':{'POSITION':0,'COLOR_0':1}"));
        run_ok("sed -i s/EXT_meshopt/KHR_meshopt/g model.gltf");
        const mesh *made = &load("model.gltf")->parts[0].triangles;
        assert_floats(made->positions[made->indices[1]], 2, 0, 0);
        assert_floats(made->positions[made->indices[2]], 0, 3, 0);
        for (int c = 0; c < 4; c++)
            assert_near(made->colors[made->indices[1]][c], cases[i].second[c], 1e-6);
    }
}

TEST(a_hidden_node_hides_the_meshes_and_lights_below_it_but_not_cameras) {
    add_triangle();
    const model *loaded = load(write_gltf(
        "'extensionsUsed':['KHR_node_visibility'],'extensionsRequired':['KHR_node_visibility'],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
        "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}}]," TRIANGLE_MESH
        ",'nodes':[{'name':'shown','mesh':0,'extensions':{'KHR_node_visibility':{}}},"
        "{'name':'hidden','mesh':0,'children':[2],'extensions':{'KHR_node_visibility':{'visible':"
        "false}}},"
        "{'name':'child','mesh':0,'camera':0,'extensions':{'KHR_node_visibility':{'visible':true},"
        "'KHR_lights_punctual':{'light':0}}}]"));
    assert_int_equal(loaded->node_count, 3);
    for (const model_node *node = loaded->nodes; node < loaded->nodes + 3; node++) {
        assert_int_equal(node->part_count, strcmp(node->name, "shown") == 0);
        assert_int_equal(node->camera != NULL, strcmp(node->name, "child") == 0);
        assert_null(node->light);
    }
    assert_int_equal(loaded->warning_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_of_the_attribute_codec_is_decoded_and_damage_is_refused),
        cmocka_unit_test(a_model_has_compressed_positions_and_filtered_colours),
        cmocka_unit_test(a_hidden_node_hides_the_meshes_and_lights_below_it_but_not_cameras),
    };
    return RUN_TESTS(tests);
}
