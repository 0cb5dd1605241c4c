#include "support/support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <veneer/headless.h>

enum { RENDERER_QUERY = 0x1F01, MAJOR_QUERY = 0x821B, MINOR_QUERY = 0x821C };

static const char *renderer_of(const char *gpu) {
    veneer_error error;
    veneer_headless *made = veneer_headless_create(gpu, &error);
    assert_ok(made && veneer_headless_make_current(made, &error), error);
    const char *(*get_string)(unsigned) = (void *)veneer_headless_gl_function("glGetString");
    const char *name = format("%s", get_string(RENDERER_QUERY));
    veneer_headless_destroy(made);
    return name;
}

static void *create(void *error) {
    return veneer_headless_create(NULL, error);
}

TEST(a_context_made_on_another_thread_gives_opengl_4_5_with_no_display) {
    veneer_error error;
    pthread_t thread;
    void *made;
    assert_int_equal(pthread_create(&thread, NULL, create, &error), 0);
    pthread_join(thread, &made);
    assert_ok(made && veneer_headless_make_current(made, &error), error);
    void (*get_integer)(unsigned, int *) = (void *)veneer_headless_gl_function("glGetIntegerv");
    int major = 0, minor = 0;
    get_integer(MAJOR_QUERY, &major);
    get_integer(MINOR_QUERY, &minor);
    assert_true(major * 10 + minor >= 45);
    veneer_headless_destroy(made);
}

TEST(a_gpu_is_chosen_by_number_or_by_part_of_its_name) {
    const char *name = renderer_of("0");
    assert_string_equal(renderer_of(format("%.6s", name + 1)), name);
}

TEST(an_unknown_gpu_is_refused_with_the_list_of_devices) {
    const char *first = format("\n  0: %s", renderer_of("0"));
    const char *unknown[] = {"Voodoo", "63"};
    for (size_t i = 0; i < 2; i++) {
        veneer_error error;
        assert_null(veneer_headless_create(unknown[i], &error));
        assert_int_equal(error.cause, VENEER_BAD_INPUT);
        assert_contains(error.message, format("no usable GPU matches \"%s\"", unknown[i]));
        assert_contains(error.message, first);
    }
}

TEST(no_driver_is_a_system_fault_that_says_what_to_install) {
    write_json("scene.json", "{'nodes': [{'mesh': 'cube', 'material': 'diffuse'}]}");
    outcome result = run("__EGL_VENDOR_LIBRARY_DIRS=$PWD veneer render scene.json -o out.png");
    assert_int_equal(result.status, 3);
    assert_contains(result.err, "no usable OpenGL");
    assert_contains(result.err, "libegl-mesa0");
}

TEST(a_cache_folder_that_cannot_be_made_causes_no_message) {
    write_json("scene.json", "{'nodes': [{'mesh': 'cube', 'material': 'diffuse'}]}");
    const char *line = "XDG_CACHE_HOME=$PWD/absent/cache veneer render scene.json --size 8x8";
    assert_string_equal(run_ok("%s -o out.png", line).err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_context_made_on_another_thread_gives_opengl_4_5_with_no_display),
        cmocka_unit_test(a_gpu_is_chosen_by_number_or_by_part_of_its_name),
        cmocka_unit_test(an_unknown_gpu_is_refused_with_the_list_of_devices),
        cmocka_unit_test(no_driver_is_a_system_fault_that_says_what_to_install),
        cmocka_unit_test(a_cache_folder_that_cannot_be_made_causes_no_message),
    };
    return RUN_TESTS(tests);
}
