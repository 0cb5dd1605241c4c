/* Files that are parsed in many pieces. */
#include "model/models.h"

#include "base/text.h"

#include <sched.h>
#include <string.h>

enum { COUNT = 24000 };

/* Triangle i has its first corner at (i, 0.25, 0). */
static text triangles_as(const char *form) {
    text file = {0};
    bool is_stl = strcmp(form, "stl") == 0;
    text_add(&file, "%s", is_stl ? "solid\n" : "");
    for (int i = 0; i < COUNT; i++) {
        if (is_stl)
            text_add(&file,
                     "facet normal 0 0 1\nouter loop\nvertex %d .25 0\nvertex %d 0 0\nvertex %d 1 "
                     "0\nendloop\nendfacet\n",
                     i, i + 1, i + 1);
        else
            text_add(&file, "v %d .25 0\r\nv %d \\\r\n0 0\r\nv %d 1 0\r\nvt 0 %d\r\ns off\r\n", i,
                     i + 1, i + 1, i);
        if (strcmp(form, "relative") == 0)
            text_add(&file, "f -3/-1 \\\n-2/-1 -1/-1\n");
    }
    for (int i = 0; strcmp(form, "absolute") == 0 && i < COUNT; i++)
        text_add(&file, "f %d/%d %d/1 %d/1\n", 3 * i + 1, i + 1, 3 * i + 2, 3 * i + 3);
    text_add(&file, "%s", is_stl ? "endsolid\n" : "");
    return file;
}

TEST(pieces_join_in_order_and_alike_on_any_number_of_processors) {
    const char *forms[] = {"absolute", "relative", "stl"};
    cpu_set_t all, one = {0};
    sched_getaffinity(0, sizeof all, &all);
    CPU_SET((size_t)sched_getcpu(), &one);
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        const char *path = form == 2 ? "large.stl" : "large.obj";
        text file = triangles_as(forms[form]);
        write_bytes(path, file.bytes, file.size);
        text_free(&file);
        mesh made;
        veneer_error error;
        assert_ok(mesh_copy(&load(path)->parts->triangles, &made, &error), error);
        assert_int_equal(made.index_count, 3 * COUNT);
        for (size_t i = 0; i < COUNT; i++) {
            assert_floats(made.positions[made.indices[3 * i]], (float)i, 0.25f, 0);
            if (form < 2)
                assert_floats(made.uvs[0][made.indices[3 * i]], 0, (float)i);
        }
        sched_setaffinity(0, sizeof one, &one);
        const mesh *alone = &load(path)->parts->triangles;
        sched_setaffinity(0, sizeof all, &all);
        assert_memory_equal(alone->indices, made.indices, made.index_count * sizeof(uint32_t));
        assert_memory_equal(alone->positions, made.positions, made.vertex_count * sizeof(float[3]));
        mesh_free(&made);
    }
}

TEST(a_fault_in_a_late_piece_names_its_line) {
    text file = triangles_as("absolute");
    write_text("late.obj", "%sf 1 2 %d\nf 0 0 0\n", file.bytes, 3 * COUNT + 1);
    text_free(&file);
    assert_contains(refusal("late.obj"),
                    format("late.obj:%d: vertex 72001 is out of range", 7 * COUNT + 1));
}

TEST(numbers_are_read_as_strtod_reads_them) {
    const char *numbers[] = {"0.1",
                             "-123456.789e-3",
                             "1E+20",
                             ".5e-40",
                             "00012.",
                             "0e99999999999",
                             "3.14159265358979323846264338327950288",
                             "123456789012345678901234567890",
                             "0.000000000000000000000000123"};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        write_text("one.obj", "v %s 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n", numbers[i]);
        assert_near(load("one.obj")->parts->triangles.positions[0][0], strtof(numbers[i], NULL), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_join_in_order_and_alike_on_any_number_of_processors),
        cmocka_unit_test(a_fault_in_a_late_piece_names_its_line),
        cmocka_unit_test(numbers_are_read_as_strtod_reads_them),
    };
    return RUN_TESTS(tests);
}
