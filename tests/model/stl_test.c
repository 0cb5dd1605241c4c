#include "model/models.h"

#include <string.h>

#define FACET                                                                                      \
    "facet normal 1 0 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 "                      \
    "0\nendloop\nendfacet\n"

typedef struct binary {
    uint8_t bytes[84 + 50 + 2];
} binary;

/* One triangle that faces -Z, and padding. */
static binary binary_of(const char *comment, uint8_t count, uint16_t attribute) {
    binary file = {{[80] = count}};
    memcpy(file.bytes, comment, strlen(comment));
    memcpy(file.bytes + 84, (float[]){0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0}, sizeof(float[12]));
    memcpy(file.bytes + 132, &attribute, sizeof attribute);
    return file;
}

static const mesh *load_binary(binary file, size_t size) {
    write_bytes("binary.stl", file.bytes, size);
    return &load("binary.stl")->parts->triangles;
}

TEST(normals_come_from_the_winding) {
    write_text("text.stl", "\xef\xbb\xbf solid a\r\n" FACET "endsolid a");
    assert_floats(load("text.stl")->parts->triangles.normals[0], 0, 0, 1);
    assert_floats(load_binary(binary_of("solid", 1, 0), 136)->normals[0], 0, 0, -1);
    for (int role = 0; role < ROLE_COUNT; role++)
        assert_false(load("text.stl")->materials->roles[role].stated);
}

TEST(text_as_programs_write_it_gives_the_same_triangles) {
    write_text("clean.stl", "solid vertex of facet\n" FACET FACET "endsolid vertex of facet\n");
    const char *edits[] = {"tr a-z A-Z",
                           "tr '\\n' ' '",
                           "tr '\\n' '\\r'",
                           "sed 's/^end/end /; s/$/\\n/'",
                           "sed 's/normal 1 0 0/normal nan -1.#IND00 inf/'",
                           "sed 's/ 1 / +1,0E+000 /'",
                           "cat - <(printf '\\0')",
                           "cat - <(printf '\\032')"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        run_ok("%s < clean.stl > typed.stl", edits[i]);
        const mesh *typed = &load("typed.stl")->parts->triangles;
        assert_int_equal(typed->index_count, 6);
        assert_floats(typed->positions[typed->indices[4]], 1, 0, 0);
    }
    for (int i = 0; i < 2; i++) {
        const char *path =
            shared_data(i ? "faults/loose-stl/blank.stl" : "faults/loose-stl/endsolid.stl");
        assert_int_equal(load(path)->parts->triangles.index_count, 6);
    }
}

TEST(each_solid_is_a_named_node) {
    write_text("two.stl",
               "solid lid\n" FACET "endsolid\nsolid the box \n" FACET FACET "endsolid\n");
    const model *loaded = load("two.stl");
    assert_int_equal(loaded->node_count, 2);
    assert_string_equal(loaded->nodes[1].name, "the box");
    assert_int_equal(loaded->parts[1].triangles.index_count, 6);
}

TEST(a_binary_count_of_0_is_taken_from_the_size) {
    assert_int_equal(load_binary(binary_of("solid", 0, 0), 134)->index_count, 3);
}

TEST(both_conventions_of_facet_colours_are_read) {
    assert_null(load_binary(binary_of("", 1, 0x2020), 134)->colors);
    assert_floats(load_binary(binary_of("", 1, 0x801f), 134)->colors[0], 0, 0, 1, 1);
    assert_floats(load_binary(binary_of("COLOR=\xff\xff\1\xff", 1, 0x001f), 134)->colors[0], 1, 0,
                  0);
    assert_floats(load_binary(binary_of("COLOR=\xff\xff\1\xff", 1, 0x801f), 134)->colors[0], 1, 1);
}

TEST(faults_are_named) {
    write_bytes("bad.stl", binary_of("", 1, 0).bytes, 100);
    assert_contains(refusal("bad.stl"), "cut off: its header gives 1 triangles, but it holds 0");
    static const char *const cases[][2] = {
        {"solid\n" FACET, "the file is cut off: it does not end with \"endsolid\""},
        {"solid\nfacet\nouter loop\nvertex 0 0", "bad.stl:4: the file is cut off"},
        {"solid\nfacet\nouter loop\nvertex 0 x 0\n", "bad.stl:4: expected a number, found \"x\""},
        {"solid\nfacet\nvertex 0 0 0\nendloop\n",
         "bad.stl:4: expected \"vertex\", found \"endloop\""},
        {"solid\nfacet\nvertex 0 1e99 0\n", "bad.stl:3: a vertex's position is not a finite"},
        {"<html>", "not an STL file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("bad.stl", "%s", cases[i][0]);
        assert_contains(refusal("bad.stl"), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(normals_come_from_the_winding),
        cmocka_unit_test(text_as_programs_write_it_gives_the_same_triangles),
        cmocka_unit_test(each_solid_is_a_named_node),
        cmocka_unit_test(a_binary_count_of_0_is_taken_from_the_size),
        cmocka_unit_test(both_conventions_of_facet_colours_are_read),
        cmocka_unit_test(faults_are_named),
    };
    return RUN_TESTS(tests);
}
