#include "model/models.h"

#include "base/text.h"

#include <string.h>

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define SQUARE "ply\nformat ascii 1.0\nelement vertex 4\n" XYZ
#define POINTS "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
#define INDICES "property list uchar int vertex_indices\n"

static const char *const encodings[] = {"ascii", "binary_little_endian", "binary_big_endian"};

static void add(text *file, int encoding, const void *value, size_t size, double number) {
    if (encoding == 0)
        text_add(file, "%.17g ", number);
    for (size_t i = 0; encoding && i < size; i++)
        text_add_bytes(file, (const char *)value + (encoding == 1 ? i : size - 1 - i), 1);
}
#define ADD(type, number) add(&file, encoding, &(type){(type)(number)}, sizeof(type), number)

/* Its data begins with the byte of a line feed. */
static text quad_file(int encoding, const char *line_end) {
    const char *header[] = {"ply",
                            format("format %s 1.0", encodings[encoding]),
                            "comment by hand",
                            "element vertex 4",
                            "property uchar flags",
                            "property double x",
                            "property short y",
                            "property float z",
                            "property float nx",
                            "property float ny",
                            "property float nz",
                            "property float s",
                            "property float t",
                            "property uchar red",
                            "property uint16 green",
                            "property float blue",
                            "element face 1",
                            "property list uint8 uint vertex_index",
                            "property list int char unknown",
                            "end_header"};
    text file = {0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        text_add(&file, "%s%s", header[i], line_end);
    for (int i = 0; i < 4; i++) {
        int right = i == 1 || i == 2, top = i >= 2;
        ADD(uint8_t, 10), ADD(double, right * 1.5), ADD(int16_t, top * 300 - 300), ADD(float, 2);
        ADD(float, 0), ADD(float, 3), ADD(float, 4), ADD(float, right), ADD(float, top * 0.25);
        ADD(uint8_t, 255), ADD(uint16_t, 32768), ADD(float, 0.25);
    }
    ADD(uint8_t, 4), ADD(uint32_t, 0), ADD(uint32_t, 1), ADD(uint32_t, 2), ADD(uint32_t, 3);
    ADD(int32_t, 2), ADD(int8_t, -1), ADD(int8_t, 5);
    return file;
}

TEST(text_and_both_byte_orders_give_the_same_quad) {
    const char *line_ends[] = {"\n", "\r\n", "\r"};
    for (int i = 0; i < 9; i++) {
        text file = quad_file(i % 3, line_ends[i / 3]);
        write_bytes("quad.ply", file.bytes, file.size);
        text_free(&file);
        const mesh *made = &load("quad.ply")->parts->triangles;
        assert_int_equal(made->index_count, 6);
        assert_true(made->quads[0]);
        assert_floats(made->positions[made->indices[1]], 1.5f, -300, 2);
        assert_floats(made->normals[0], 0, 0.6f, 0.8f);
        assert_floats(made->uvs[0][made->indices[2]], 1, 0.25f);
        assert_floats(made->colors[0], 1, 0.214048f, 0.050876f, 1);
    }
}

TEST(a_binary_file_cut_off_anywhere_is_refused) {
    text file = quad_file(2, "\n");
    for (size_t size = 4; size < file.size; size++) {
        write_bytes("cut.ply", file.bytes, size);
        assert_contains(refusal("cut.ply"), "cut off");
    }
    text_free(&file);
}

TEST(faces_may_have_uvs_textures_and_colours) {
    run_ok("touch 'a b.png' c.png");
    write_text("scan.ply", SQUARE
               "comment TextureFile a b.png\ncomment TextureFile c.png\nelement face 2\n" INDICES
               "property list uchar float texcoord\nproperty int texnumber\n" POINTS
               "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 .5 .5 1 1 0 1 0\n");
    const model *loaded = load("scan.ply");
    assert_int_equal(loaded->part_count, 2);
    for (int i = 0; i < 2; i++) {
        const model_part *part = &loaded->parts[i];
        assert_string_equal(
            stated(&loaded->materials[part->material], VENEER_ROLE_BASE_COLOR_MAP)->texture.file,
            i ? "c.png" : "a b.png");
        assert_floats(part->triangles.uvs[0][part->triangles.indices[0]], i ? 0 : 0.5f);
    }
    write_text("tiles.ply",
               SQUARE "element face 2\n" INDICES
                      "property float red\nproperty float green\nproperty float blue\n" POINTS
                      "3 0 1 2 255 0 0\n3 0 2 3 0 127.5 255\n");
    const mesh *made = &load("tiles.ply")->parts->triangles;
    assert_floats(made->colors[made->indices[0]], 1, 0, 0, 1);
    assert_floats(made->colors[made->indices[3]], 0, 0.214041f, 1, 1);
}

TEST(strips_keep_their_winding) {
    write_text("strips.ply",
               SQUARE "element tristrips 1\nproperty list int int vertex_indices\n" POINTS
                      "8 0 1 3 2 -1 0 1 2\n");
    const mesh *made = &load("strips.ply")->parts->triangles;
    assert_int_equal(made->index_count, 9);
    for (size_t i = 0; i < made->vertex_count; i++)
        assert_floats(made->normals[i], 0, 0, 1);
}

TEST(faults_name_their_place) {
    static const char *const cases[][2] = {
        {SQUARE "element face 1\n" INDICES POINTS "3 0 1 4\n",
         "bad.ply:14: face 0: vertex 4 is out of range: there are 4"},
        {SQUARE "element face 1\n" INDICES POINTS "3 0 x 2\n",
         "bad.ply:14: face 0: expected a number, found \"x\""},
        {SQUARE "element face 2\n" INDICES POINTS "3 0 1 2\n", "face 1: the file is cut off"},
        {SQUARE "property real w\n",
         "bad.ply:7: expected a type such as float or uchar, found \"real\""},
        {SQUARE POINTS, "it has no faces, and points are not drawn"},
        {SQUARE "element face 1\nend_header\n0 0 nan\n1 0 0\n1 1 0\n0 1 0\n",
         "vertex 0: its position is not a finite number"},
        {"ply\nformat zip 1.0\n", "bad.ply:2: expected ascii, binary_little_endian or"},
        {"solid\n", "not a PLY file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.ply", "%s", cases[i][0]);
        assert_contains(refusal("bad.ply"), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_and_both_byte_orders_give_the_same_quad),
        cmocka_unit_test(a_binary_file_cut_off_anywhere_is_refused),
        cmocka_unit_test(faces_may_have_uvs_textures_and_colours),
        cmocka_unit_test(strips_keep_their_winding),
        cmocka_unit_test(faults_name_their_place),
    };
    return RUN_TESTS(tests);
}
