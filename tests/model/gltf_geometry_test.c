#include "model/gltf_writer.h"

#include <math.h>
#include <meshoptimizer.h>

static const mesh *first_mesh(const char *path) {
    return &load(path)->parts[0].triangles;
}

static const float *position_at(const mesh *made, size_t corner) {
    return made->positions[made->indices[corner]];
}

static const float *uv_at(const mesh *made, int set, size_t corner) {
    return made->uvs[set][made->indices[corner]];
}

TEST(a_bare_triangle_gets_flat_normals_and_no_tangents) {
    add_triangle();
    add_floats("VEC4", FLOATS(0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1));
    const mesh *made =
        first_mesh(write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0,'TANGENT':1}")));
    assert_int_equal(made->index_count, 3);
    assert_floats(position_at(made, 1), 1, 0, 0);
    assert_floats(made->normals[0], 0, 0, 1);
    assert_null(made->tangents);
    assert_null(made->uvs[0]);
}

TEST(long_zero_and_nan_normals_become_unit_ones) {
    add_triangle();
    add_floats("VEC3", FLOATS(0, 3, 4, 0, 0, 0, NAN, 0, 1));
    const mesh *made =
        first_mesh(write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':1}")));
    assert_floats(made->normals[made->indices[0]], 0, 0.6f, 0.8f);
    assert_floats(made->normals[made->indices[1]], 0, 0, 1);
    assert_floats(made->normals[made->indices[2]], 0, 0, 1);
}

TEST(indices_of_each_size_are_read) {
    const uint32_t words[3] = {2, 0, 1};
    for (int kind = 0; kind < 3; kind++) {
        add_triangle();
        int view = kind == 0   ? add_view(BYTES(2, 0, 1), "")
                   : kind == 1 ? add_view(SHORTS(2, 0, 1), "")
                               : add_view(words, sizeof words, "");
        add_accessor("'bufferView':%d,'componentType':%d,'type':'SCALAR','count':3", view,
                     5121 + 2 * kind);
        const mesh *made =
            first_mesh(write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0},'indices':1")));
        assert_floats(position_at(made, 0), 0, 1, 0);
        assert_floats(position_at(made, 2), 1, 0, 0);
    }
}

TEST(strips_and_fans_keep_one_winding) {
    for (int mode = 5; mode <= 6; mode++) {
        if (mode == 5)
            add_floats("VEC3", FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0));
        else
            add_floats("VEC3", FLOATS(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, -1, 1, 0));
        const mesh *made =
            first_mesh(write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0},'mode':%d"), mode));
        assert_int_equal(made->index_count, 9);
        assert_int_equal(made->vertex_count, 5);
        for (size_t i = 0; i < made->vertex_count; i++)
            assert_floats(made->normals[i], 0, 0, 1);
    }
}

TEST(normalised_and_quantised_components_follow_the_specification) {
    add_view(SHORTS(0, 0, 0, 0, 300, 0, 0, 0, 0, (uint16_t)-200, 0, 0), ",'byteStride':8");
    add_view(BYTES(0, 0, 128, 0, 0, 0, 129, 0, 0, 0, 129, 0), ",'byteStride':4");
    add_view(SHORTS(0, 0, 65535, 13107, 0, 65535), "");
    add_view(SHORTS(0, 0, (uint16_t)-32768, 32767, 0, 0), "");
    add_view(BYTES(255, 51, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0), ",'byteStride':4");
    const int components[] = {5122, 5120, 5123, 5122, 5121}, widths[] = {3, 3, 2, 2, 3};
    for (int i = 0; i < 5; i++)
        add_accessor("'bufferView':%d,'componentType':%d,'type':'VEC%d','count':3,'normalized':%s",
                     i, components[i], widths[i], i ? "true" : "false");
    const mesh *made =
        first_mesh(write_gltf("'extensionsRequired':['KHR_mesh_quantization']," ONE_PRIMITIVE(
            "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TEXCOORD_1':3,'COLOR_0':4}")));
    assert_floats(position_at(made, 1), 300, 0, 0);
    assert_floats(position_at(made, 2), 0, -200, 0);
    assert_floats(made->normals[0], 0, 0, -1);
    assert_floats(uv_at(made, 0, 1), 1, 0.8f);
    assert_floats(uv_at(made, 1, 1), -1, 0);
    assert_floats(made->colors[made->indices[0]], 1, 0.2f, 0, 1);
}

TEST(interleaved_attributes_are_told_apart) {
    add_view(FLOATS(0, 0, 0, 0.1f, 0.2f, 1, 0, 0, 0.3f, 0.4f, 0, 1, 0, 0.5f, 0.6f),
             ",'byteStride':20");
    add_accessor("'bufferView':0,'componentType':5126,'type':'VEC3','count':3");
    add_accessor("'bufferView':0,'byteOffset':12,'componentType':5126,'type':'VEC2','count':3");
    const mesh *made =
        first_mesh(write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0,'TEXCOORD_0':1}")));
    assert_floats(position_at(made, 2), 0, 1, 0);
    assert_floats(uv_at(made, 0, 2), 0.5f, 0.4f);
}

TEST(sparse_values_replace_a_views_or_zeros) {
    for (int has_view = 0; has_view < 2; has_view++) {
        add_view(FLOATS(7, 7, 7, 7, 7, 7, 7, 7, 7), "");
        add_view(BYTES(0, 2), "");
        add_view(FLOATS(1, 2, 3, 4, 5, 6), "");
        add_accessor("%s'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,"
                     "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}",
                     has_view ? "'bufferView':0," : "");
        const mesh *made = first_mesh(write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0}")));
        float rest = has_view ? 7 : 0;
        assert_floats(position_at(made, 0), 1, 2, 3);
        assert_floats(position_at(made, 1), rest, rest, rest);
        assert_floats(position_at(made, 2), 4, 5, 6);
    }
}

TEST(primitives_that_share_an_accessor_keep_only_their_own_vertices) {
    add_floats("VEC3", FLOATS(0, 0, 0, 1, 0, 0, 0, 1, 0, 5, 0, 0, 6, 0, 0, 5, 1, 0));
    add_view(BYTES(0, 1, 2, 3, 4, 5), "");
    for (int i = 0; i < 2; i++)
        add_accessor(
            "'bufferView':1,'byteOffset':%d,'componentType':5121,'type':'SCALAR','count':3", 3 * i);
    const model *loaded = load(write_gltf(ONE_PRIMITIVE(
        "'attributes':{'POSITION':0},'indices':1},{'attributes':{'POSITION':0},'indices':2")));
    assert_int_equal(loaded->nodes[0].part_count, 2);
    assert_int_equal(loaded->parts[1].triangles.vertex_count, 3);
    assert_floats(position_at(&loaded->parts[1].triangles, 0), 5, 0, 0);
}

TEST(buffers_come_from_escaped_plain_and_data_uris) {
    add_triangle();
    write_gltf(ONE_PRIMITIVE("'attributes':{'POSITION':0}"));
    run_ok("cp model.bin 'a b é.bin' && cp model.bin '100%%25.bin'");
    const char *uris[] = {"a%20b%20%C3%A9.bin", "a b é.bin", "100%25.bin", "file://$PWD/model.bin",
                          "data:application/octet-stream;base64,$(base64 -w0 model.bin)"};
    for (size_t i = 0; i < COUNT_OF(uris); i++) {
        run_ok("sed \"s|model.bin|%s|\" model.gltf > other.gltf", uris[i]);
        const model *loaded = load("other.gltf");
        assert_floats(position_at(&loaded->parts[0].triangles, 2), 0, 1, 0);
        assert_int_equal(loaded->source_count, i < 4);
    }
}

TEST(default_morph_weights_apply_and_a_nodes_own_come_first) {
    add_triangle();
    add_floats("VEC3", FLOATS(0, 0, 2, 0, 0, 0, 0, 0, 0));
    add_floats("VEC3", FLOATS(4, 0, 0, 0, 0, 0, 0, 0, 0));
    const model *loaded = load(write_gltf("'nodes':[{'mesh':0},{'mesh':0,'weights':[1,0]},{'mesh':"
                                          "0}],'meshes':[{'weights':[0.5,0.25],"
                                          "'primitives':[{'attributes':{'POSITION':0},'targets':[{'"
                                          "POSITION':1},{'POSITION':2}]}]}]"));
    assert_int_equal(loaded->part_count, 2);
    assert_int_equal(loaded->nodes[2].first_part, loaded->nodes[0].first_part);
    assert_floats(position_at(&loaded->parts[0].triangles, 0), 1, 0, 1);
    assert_floats(position_at(&loaded->parts[1].triangles, 0), 0, 0, 2);
}

TEST(a_skin_follows_its_joints_and_not_its_own_node) {
    add_triangle();
    add_floats("VEC3", FLOATS(0, 0, 1, 0, 0, 1, 0, 0, 1));
    add_accessor("'bufferView':%d,'componentType':5121,'type':'VEC4','count':3",
                 add_view(BYTES(0, 0, 0, 0, 0, 1, 0, 0, 1, 9, 0, 0), ""));
    add_floats("VEC4", FLOATS(1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0));
    /* The second joint was bound at y = 0.5, and now stands at y = 2, turned about X. */
    add_floats("MAT4", FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0,
                              0, 0, 0, 1, 0, 0, -0.5f, 0, 1));
    const model *loaded = load(
        write_gltf("'nodes':[{'mesh':0,'skin':0,'translation':[50,0,0]},{'children':[2],'"
                   "translation':[0,1,0]},"
                   "{'translation':[0,1,0],'rotation':[0.70710678,0,0,0.70710678]}],"
                   "'skins':[{'joints':[1,2],'inverseBindMatrices':4}],'meshes':[{'primitives':[{"
                   "'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'WEIGHTS_0':3}}]}]"));
    const float expected[3][3] = {{0, 1, 0}, {1, 1.5f, -0.25f}, {0, 2, 0.5f}};
    for (size_t corner = 0; corner < 3; corner++) {
        float position[3];
        world_corner(loaded, corner, position);
        check_floats(position, expected[corner], 3, __FILE__, __LINE__);
    }
    assert_floats(loaded->parts[0].triangles.normals[2], 0, -1, 0);
}

static int add_packed(const void *values, size_t count, size_t stride, const char *filter) {
    unsigned char packed[512];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, values, count, stride);
    return add_packed_view(packed, size, stride,
                           format(",'mode':'ATTRIBUTES','count':%zu,'filter':'%s'", count, filter));
}

TEST(meshopt_views_are_decoded_and_filtered) {
    const unsigned indices[6] = {0, 1, 2, 0, 2, 3};
    /* The exponential filter has an exponent in the top byte: 4 and 6 times 2 to the -1. */
    const uint32_t two = 0xff000004, three = 0xff000006;
    uint32_t positions[12] = {0, 0, 0, two, 0, 0, two, three, 0, 0, three, 0}, normals[4];
    meshopt_encodeFilterOct(normals, 4, 4, 8,
                            (float[16]){0, 0, -1, 0, 0, 0, -1, 0, 0, 0, -1, 0, 1});
    for (int sequence = 0; sequence < 2; sequence++) {
        unsigned char packed[128];
        size_t size = sequence ? meshopt_encodeIndexSequence(packed, sizeof packed, indices, 6)
                               : meshopt_encodeIndexBuffer(packed, sizeof packed, indices, 6);
        add_accessor("'bufferView':%d,'componentType':5126,'type':'VEC3','count':4",
                     add_packed(positions, 4, 12, "EXPONENTIAL"));
        add_accessor(
            "'bufferView':%d,'componentType':5120,'normalized':true,'type':'VEC3','count':4",
            add_packed(normals, 4, 4, "OCTAHEDRAL"));
        const char *layout = format(",'mode':'%s','count':6", sequence ? "INDICES" : "TRIANGLES");
        add_accessor("'bufferView':%d,'componentType':5123,'type':'SCALAR','count':6",
                     add_packed_view(packed, size, 2, layout));
        const mesh *made =
            first_mesh(write_gltf("'extensionsRequired':['EXT_meshopt_compression']," ONE_PRIMITIVE(
                "'attributes':{'POSITION':0,'NORMAL':1},'indices':2")));
        assert_int_equal(made->index_count, 6);
        assert_floats(position_at(made, 2), 2, 3, 0);
        assert_floats(made->normals[0], 0, 0, -1);
        assert_floats(made->normals[3], 1, 0, 0);
    }
}

TEST(a_draco_file_shows_what_its_uncompressed_twin_does) {
    const char *paths[] = {"glTF2/draco/2CylinderEngine.gltf",
                           "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb"};
    image pictures[2];
    for (int i = 0; i < 2; i++)
        pictures[i] = render("%s --size 160x120 --channel geometric_normal", test_model(paths[i]));
    int covered = 0, alike = 0;
    for (int i = 0; i < 160 * 120; i++) {
        float a[4], b[4];
        image_get(&pictures[0], i % 160, i / 160, a);
        image_get(&pictures[1], i % 160, i / 160, b);
        covered += a[3] > 0 || b[3] > 0;
        alike += a[3] > 0 && fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2]) < 0.05f;
    }
    assert_true(covered > 1000);
    assert_near((double)alike / covered, 1, 0.05);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_triangle_gets_flat_normals_and_no_tangents),
        cmocka_unit_test(long_zero_and_nan_normals_become_unit_ones),
        cmocka_unit_test(indices_of_each_size_are_read),
        cmocka_unit_test(strips_and_fans_keep_one_winding),
        cmocka_unit_test(normalised_and_quantised_components_follow_the_specification),
        cmocka_unit_test(interleaved_attributes_are_told_apart),
        cmocka_unit_test(sparse_values_replace_a_views_or_zeros),
        cmocka_unit_test(primitives_that_share_an_accessor_keep_only_their_own_vertices),
        cmocka_unit_test(buffers_come_from_escaped_plain_and_data_uris),
        cmocka_unit_test(default_morph_weights_apply_and_a_nodes_own_come_first),
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_own_node),
        cmocka_unit_test(meshopt_views_are_decoded_and_filtered),
        cmocka_unit_test(a_draco_file_shows_what_its_uncompressed_twin_does),
    };
    return RUN_TESTS(tests);
}
