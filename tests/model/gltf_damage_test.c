#include "model/gltf_writer.h"

#include "base/file.h"
#include "base/limits.h"

#include <math.h>
#include <string.h>

#define POSITIONS ONE_PRIMITIVE("'attributes':{'POSITION':0}")

TEST(faults_of_structure_name_their_place) {
    static const char *const cases[][2] = {
        {"'nodes':[{'mesh':3}]," TRIANGLE_MESH,
         "model.gltf:5:11: nodes[0].mesh: index 3 is out of range: \"meshes\" has 1"},
        {"'nodes':[{'mesh':0.5}]," TRIANGLE_MESH, "nodes[0].mesh: expected a whole number"},
        {"'nodes':[{'children':[0]}]", "nodes[0]: a cycle of nodes"},
        {"'nodes':[{},{'children':[2,0]},{'children':[1]}]", "a cycle of nodes"},
        {"'nodes':[{'children':[1]},{'children':[2]},{'children':[1]}]",
         "nodes[2].children[0]: a cycle of nodes: nodes[1] is its own descendant"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]", "already a child of nodes[0]"},
        {"'scenes':[{'nodes':[1]}],'nodes':[{'children':[1]},{}]", "nodes[1] is not a root"},
        {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale: expected 3 numbers, found 2"},
        {"'nodes':[{'scale':[1,1,1e39]}]", "nodes[0].scale[2]: 1e+39 is too large"},
        {"'nodes':[{'rotation':[0,0,0,0]}]", "nodes[0]: its rotation is all zeros"},
        {"'nodes':[{'scale':[1e30,1,1],'children':[1]},{'name':'far','scale':[1e30,1,1],"
         "'mesh':0}]," TRIANGLE_MESH,
         "node \"far\": its transform is not finite"},
        {"'nodes':[7]", "nodes[0]: expected an object, found a number"},
        {"'meshes':[{}]", "meshes[0]: \"primitives\" is missing"},
        {ONE_PRIMITIVE("'attributes':{'POSITION':0},'mode':7"), "mode 7 is not one of glTF's"},
        {ONE_PRIMITIVE("'attributes':{'POSITION':0},'mode':1"),
         "it has no triangles to show; points and lines are not drawn"},
        {ONE_PRIMITIVE("'attributes':{'POSITION':0,'TEXCOORD_0':0}"),
         "attributes.TEXCOORD_0: expected an accessor of type VEC2, found VEC3"},
        {"'extensionsRequired':['KHR_texture_transform','EXT_texture_astc']," POSITIONS,
         "extensionsRequired: not supported: EXT_texture_astc"},
        {"'materials':[{'alphaMode':'blend'}]," ONE_PRIMITIVE(
             "'attributes':{'POSITION':0},'material':0"),
         "materials[0]: alphaMode is \"blend\""},
        {ONE_PRIMITIVE("'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':"
                       "{'bufferView':0,'attributes':{'POSITION':0}}}"),
         "KHR_draco_mesh_compression: the Draco data is damaged"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_triangle();
        assert_contains(refusal(write_gltf("%s", cases[i][0])), cases[i][1]);
    }
}

TEST(faults_of_accessors_name_them) {
    static const char *const cases[][2] = {
        {"'count':6,'bufferView':0", "accessors[0]: its 6 elements end at byte 72, past the end of "
                                     "bufferViews[0], which has 36"},
        {"'count':3,'bufferView':0,'byteOffset':4294967295", "past the end of bufferViews[0]"},
        {"'count':3,'bufferView':1", "its view's byteStride is 8; expected 12 to 252"},
        {"'count':2,'bufferView':0", "2 vertices do not make whole triangles"},
        {"'count':0", "accessors[0]: its count is 0"},
        {"'count':4294967295", "the triangle count is over the limit of 50000000"},
        {"'count':90000000", "the model expands past the limit"},
        {"'count':3,'bufferView':2",
         "accessors[0]: the POSITION of vertex 1 is not a finite number"},
        {"'count':3,'sparse':{'count':1,'values':{'bufferView':0},"
         "'indices':{'bufferView':3,'byteOffset':2,'componentType':5121}}",
         "sparse.indices: index 9 is out of range: the accessor has 3 elements"},
        {"'count':3,'sparse':{'count':2,'values':{'bufferView':0},"
         "'indices':{'bufferView':3,'componentType':5121}}",
         "sparse.indices: index 0 is out of order"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_view(FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0), "");
        add_view(FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0), ",'byteStride':8");
        add_view(FLOATS(0, 0, 0, 1, INFINITY, 0, 0, 1, 0), "");
        add_view(BYTES(1, 0, 9), "");
        add_accessor("'componentType':5126,'type':'VEC3',%s", cases[i][0]);
        assert_contains(refusal(write_gltf(POSITIONS)), cases[i][1]);
    }
}

TEST(vertices_must_exist_in_every_attribute) {
    add_triangle();
    add_accessor("'bufferView':%d,'componentType':5121,'type':'SCALAR','count':3",
                 add_view(BYTES(0, 1, 3), ""));
    assert_contains(refusal(write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0},'indices':1"))),
                    "meshes[0].primitives[0]: index 3 is out of range: there are 3 vertices");
    add_triangle();
    add_floats("VEC3", FLOATS(0, 0, 1));
    assert_contains(refusal(write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':1}"))),
                    "accessors[1]: it has 1 elements, but its primitive's POSITION has 3");
}

TEST(faults_of_meshopt_views_name_them) {
    static const char *const cases[][2] = {
        {",'mode':'ATTRIBUTES','count':3", "the compressed data is damaged"},
        {",'mode':'ATTRIBUTES','count':400000000", "8 compressed bytes cannot hold 400000000"},
        {",'mode':'TRIANGLES','count':3", "there is no mode \"TRIANGLES\" for 3 elements of 12"},
        {",'mode':'ATTRIBUTES','count':3,'filter':'QUATERNION'", "there is no filter"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        add_packed_view(FLOATS(1, 2), 12, cases[i][0]);
        add_accessor("'bufferView':0,'componentType':5126,'type':'VEC3','count':3");
        const char *message = refusal(write_gltf(POSITIONS));
        assert_contains(message, "bufferViews[0].extensions.EXT_meshopt_compression: ");
        assert_contains(message, cases[i][1]);
    }
}

TEST(faults_of_buffers_name_them) {
    static const char *const cases[][2] = {
        {"s|model.bin|gone.bin|", "buffers[0].uri: gone.bin: cannot open"},
        {"s|model.bin|short.bin|", "buffers[0]: its data is cut off: byteLength is 36"},
        {"s|model.bin|.|", "not a regular file"},
        {"s|model.bin|https://models.invalid/a.bin|", "is on a network, and only local files"},
        {"s|model.bin|data:;base64,AA*A|", "character 3 of the data is not base64"},
        {"s|\"byteOffset\":0|\"byteOffset\":4|",
         "bufferViews[0]: it ends at byte 40, past the end"},
        {"s|\"buffer\":0|\"buffer\":1|", "buffers[1]: it has no \"uri\""},
        {"s|\"2.0\"|\"1.0\"|", "glTF version 1.0 is not supported"},
        {"s|asset|Asset|", "not a glTF file"},
    };
    add_triangle();
    write_gltf(POSITIONS);
    write_text("short.bin", "short");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run_ok("sed '%s' model.gltf > other.gltf", cases[i][0]);
        assert_contains(refusal("other.gltf"), cases[i][1]);
    }
}

TEST(a_glb_cut_anywhere_is_refused_and_no_changed_byte_crashes) {
    size_t size;
    veneer_error error;
    char *bytes = file_read(test_model("glTF2/BoxTextured-glTF-Binary/BoxTextured.glb"),
                            LIMIT_FILE_BYTES, &size, &error);
    assert_ok(bytes, error);
    for (size_t cut = 4; cut < size; cut++) {
        assert_null(model_parse(bytes, cut, "box.glb", &error));
        assert_contains(error.message, "box.glb: the file is cut off");
    }
    unsigned short seed[3] = {1, 2, 3};
    for (int round = 0; round < 5000; round++) {
        char *changed = &bytes[(size_t)nrand48(seed) % size], kept = *changed;
        *changed = (char)(round % 2 ? '0' + nrand48(seed) % 10 : nrand48(seed));
        model *loaded = model_parse(bytes, size, "box.glb", &error);
        if (!loaded)
            assert_memory_equal(error.message, "box.glb", strlen("box.glb"));
        model_free(loaded);
        *changed = kept;
    }
    free(bytes);
}

TEST(other_formats_and_empty_files_are_refused_by_name) {
    write_text("scan.3DS", "MM");
    assert_true(model_has_extension("scan.3DS"));
    assert_false(model_has_extension("scene.json"));
    assert_contains(refusal("scan.3DS"), "3DS files are not supported");
    write_bytes("empty.glb", "", 0);
    assert_contains(refusal("empty.glb"), "the file is empty");
    write_text("pointer.glb", "version 1\n");
    assert_contains(refusal("pointer.glb"), "not a GLB file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_of_structure_name_their_place),
        cmocka_unit_test(faults_of_accessors_name_them),
        cmocka_unit_test(vertices_must_exist_in_every_attribute),
        cmocka_unit_test(faults_of_meshopt_views_name_them),
        cmocka_unit_test(faults_of_buffers_name_them),
        cmocka_unit_test(a_glb_cut_anywhere_is_refused_and_no_changed_byte_crashes),
        cmocka_unit_test(other_formats_and_empty_files_are_refused_by_name),
    };
    return RUN_TESTS(tests);
}
