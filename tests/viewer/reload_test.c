/* Reloading through veneer.h, as the viewer does, for longer than anyone would. */
#include "base/file.h"
#include "base/limits.h"
#include "viewer/workshop.h"

#include <malloc.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <veneer/headless.h>

enum { WIDTH = 100, HEIGHT = 60, WARM_UP = 100, RELOADS = 500, MOST_GL_NAMES = 50000 };

static veneer_headless *headless;
static veneer_renderer *renderer;
static veneer_scene *shown;
static veneer_error error;

/* As the viewer does. On failure `error` says why, and the old scene stays. */
static bool reload(void) {
    veneer_scene *next = veneer_load(renderer, &(veneer_scene_desc){.path = "scene.json"}, &error);
    bool good = next && veneer_prepare(next, &error);
    veneer_unload(good ? shown : next);
    shown = good ? next : shown;
    return good;
}

static void start_renderer(void) {
    renderer = veneer_create(&(veneer_renderer_desc){.get_gl_function = veneer_headless_gl_function,
                                                     .plugin_folders = (const char *[]){"plugins"},
                                                     .plugin_folder_count = 1,
                                                     .shader_folder = "shaders"},
                             &error);
    shown = NULL;
    assert_ok(renderer && reload(), error);
}

static int setup(__attribute__((unused)) void **state) {
    workshop_create();
    headless = veneer_headless_create(NULL, &error);
    assert_ok(headless && veneer_headless_make_current(headless, &error), error);
    start_renderer();
    return 0;
}

static int teardown(__attribute__((unused)) void **state) {
    veneer_destroy(renderer);
    veneer_headless_destroy(headless);
    return 0;
}

/* Draws the scene, at an eighth of the size for which `x` is given. */
static uint32_t color_at(int x) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    veneer_frame frame = {.width = WIDTH, .height = HEIGHT};
    assert_ok(veneer_capture(shown, &frame, pixels, &error), error);
    const uint8_t *pixel = pixels[SQUARE_Y / 8][x / 8];
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

typedef enum damage { WHOLE, CUT_OFF, ZEROED_TAIL } damage;

/* Overwrites a file in place, as cp does. What is left whole is the first `share` of it. */
static void copy_over(const char *from, const char *to, damage kind, double share) {
    size_t size;
    char *bytes = file_read(from, LIMIT_FILE_BYTES, &size, &error);
    assert_ok(bytes, error);
    size_t kept = kind == WHOLE ? size : (size_t)((double)size * share);
    memset(bytes + kept, 0, size - kept);
    FILE *file = fopen(to, "wbe");
    assert_non_null(file);
    fwrite(bytes, 1, kind == CUT_OFF ? kept : size, file);
    assert_int_equal(fclose(file), 0);
    free(bytes);
}

TEST(a_library_overwritten_while_it_draws_runs_on_until_the_reload) {
    build_dye("green.so", GREEN, "");
    run_ok("cp green.so plugins/dye.so");
    assert_int_equal(color_at(LIBRARY_X), RED);
    assert_ok(reload(), error);
    assert_int_equal(color_at(LIBRARY_X), GREEN);
}

TEST(half_a_library_is_refused_and_its_code_runs_once_it_is_whole) {
    build_dye("green.so", GREEN, "");
    copy_over("green.so", "plugins/dye.so", CUT_OFF, 0.5);
    assert_false(reload());
    assert_contains(error.message, "plugins/dye.so");
    assert_int_equal(color_at(LIBRARY_X), RED);
    copy_over("green.so", "plugins/dye.so", WHOLE, 1);
    assert_ok(reload(), error);
    assert_int_equal(color_at(LIBRARY_X), GREEN);
}

TEST(a_library_that_cannot_be_unloaded_is_still_replaced) {
    const uint32_t colors[] = {GREEN, BLUE, YELLOW, CYAN};
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        build_dye("plugins/dye.so", colors[i], "-Wl,-z,nodelete");
        assert_ok(reload(), error);
        assert_int_equal(color_at(LIBRARY_X), colors[i]);
    }
}

typedef struct usage {
    size_t heap_bytes, descriptors, mapped_files, gl_objects;
} usage;

static size_t count_gl_objects(void) {
    static const char *const kinds[] = {"Texture",     "Buffer",       "Program",
                                        "Shader",      "Query",        "Sampler",
                                        "Framebuffer", "Renderbuffer", "VertexArray"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        unsigned char (*exists_as)(unsigned) =
            (void *)veneer_headless_gl_function(format("glIs%s", kinds[i]));
        for (unsigned name = 1; name < MOST_GL_NAMES; name++)
            count += exists_as(name);
    }
    return count;
}

static usage measure(void) {
    /* The heap is read second, because asking about a GL name makes Mesa allocate a slot for it. */
    usage used = {.gl_objects = count_gl_objects()};
    struct mallinfo2 heap = mallinfo2();
    used.heap_bytes = heap.uordblks + heap.hblkhd;
    used.descriptors = count_descriptors();
    used.mapped_files = strtoul(run_ok("grep -c / /proc/%d/maps", getpid()).out, NULL, 10);
    return used;
}

static const struct {
    const char *path, *versions[2];
    int x;
} files[] = {
    {"plugins/dye.so", {"green.so", "blue.so"}, LIBRARY_X},
    {"scene.json", {"green.json", "blue.json"}, SCENE_X},
    {"plugins/dye.so", {"blue.so", "green.so"}, LIBRARY_X},
    {"maps/paint.png", {"green.png", "blue.png"}, TEXTURE_X},
    {"shaders/ink.glsl", {"green.glsl", "blue.glsl"}, SHADER_X},
};

/* Two reloads: of a file that is damaged, then of the same file whole. */
static void damage_and_mend(int round, unsigned short seed[3]) {
    int which = round % (int)COUNT_OF(files), lap = round / (int)COUNT_OF(files);
    const char *path = files[which].path, *version = files[which].versions[lap % 2];
    uint32_t before = color_at(files[which].x), after = version[0] == 'g' ? GREEN : BLUE;
    copy_over(version, path, lap / 2 % 2 ? CUT_OFF : ZEROED_TAIL, 0.05 + 0.75 * erand48(seed));
    assert_false(reload());
    /* Where an included file is cut short, the compiler stumbles in the one that includes it. */
    assert_contains(error.message, files[which].x == SHADER_X ? "shaders/" : path);
    assert_int_equal(color_at(files[which].x), before);
    copy_over(version, path, WHOLE, 1);
    assert_ok(reload(), error);
    assert_int_equal(color_at(files[which].x), after);
}

TEST(five_hundred_reloads_of_whole_and_damaged_files_leak_nothing) {
    for (int i = 0; i < 2; i++) {
        const char *name = i ? "blue" : "green";
        uint32_t color = i ? BLUE : GREEN;
        build_dye(format("%s.so", name), color, "");
        write_scene(format("%s.json", name), color, "");
        write_texture(format("%s.png", name), color);
        write_ink(format("%s.glsl", name), color);
    }
    /* Unused programs are cached for a while. A renderer that never saw the workshop's first files
     * has none that could expire between the two counts. */
    for (size_t i = 0; i < COUNT_OF(files); i++)
        copy_over(files[i].versions[1], files[i].path, WHOLE, 1);
    veneer_destroy(renderer);
    start_renderer();
    unsigned short seed[3] = {5, 0, 0};
    int round = 0;
    while (round < WARM_UP / 2)
        damage_and_mend(round++, seed);
    usage before = measure();
    while (round < (WARM_UP + RELOADS) / 2)
        damage_and_mend(round++, seed);
    usage after = measure();
    print_message("heap %zu to %zu bytes, %zu descriptors, %zu mapped files, %zu GL objects\n",
                  before.heap_bytes, after.heap_bytes, after.descriptors, after.mapped_files,
                  after.gl_objects);
    assert_true(before.gl_objects > 0);
    assert_int_equal(after.gl_objects, before.gl_objects);
    assert_int_equal(after.descriptors, before.descriptors);
    assert_int_equal(after.mapped_files, before.mapped_files);
    /* The driver's heap wanders. LeakSanitizer finds any smaller leak of ours. */
    assert_true(after.heap_bytes < before.heap_bytes + RELOADS * 512);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(
            a_library_overwritten_while_it_draws_runs_on_until_the_reload, setup, teardown),
        cmocka_unit_test_setup_teardown(
            half_a_library_is_refused_and_its_code_runs_once_it_is_whole, setup, teardown),
        cmocka_unit_test_setup_teardown(a_library_that_cannot_be_unloaded_is_still_replaced, setup,
                                        teardown),
        cmocka_unit_test_setup_teardown(
            five_hundred_reloads_of_whole_and_damaged_files_leak_nothing, setup, teardown),
    };
    return RUN_TESTS(tests);
}
