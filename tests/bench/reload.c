/* How long a shader edit takes to reach a finished frame, against the scene's cold load.
 *
 * The scene has four 2048x2048 PNG textures under normal_tangent. Every load and every edit gets a
 * shader that no driver cache has seen. The context's start is not counted in either. */
#include "base/memory.h"
#include "base/parallel.h"
#include "bench/report.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <sys/random.h>
#include <veneer/headless.h>

enum { SIDE = 2048, LOADS = 5, EDITS_A_LOAD = 3 };

static const veneer_frame frame = {.width = 1280, .height = 720};
static veneer_error error;

/* Waves with a little grain, which compress about as a photograph does. */
static void write_map(const char *path, bool normals, unsigned short seed) {
    image map = {SIDE, SIDE, 3, IMAGE_U8, NULL};
    assert_ok(image_allocate(&map, &error), error);
    unsigned short state[3] = {seed, 1, 2};
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            float u = 0.3f * sinf(x * 0.05f + seed) + 0.06f * (float)erand48(state);
            float v = 0.3f * sinf(y * 0.04f) + 0.06f * (float)erand48(state);
            float w = normals ? sqrtf(1 - u * u - v * v) : u - v;
            image_set(&map, x, y, (float[]){u / 2 + 0.5f, v / 2 + 0.5f, w / 2 + 0.5f, 1});
        }
    }
    assert_ok(image_write_png(path, &map, &error), error);
    image_free(&map);
}

static void write_scene(void) {
    for (int i = 0; i < 4; i++)
        write_map(format("%d.png", i), i % 2, (unsigned short)i);
    write_json("scene.json",
               "{'nodes': ["
               " {'mesh': 'sphere', 'translation': [-1.4, 0, 0], 'material': {'plugin':"
               "  'normal_tangent', 'params': {'diffuse': '0.png', 'normal': '1.png'}}},"
               " {'mesh': 'cube', 'translation': [1.4, 0, 0], 'material': {'plugin':"
               "  'normal_tangent', 'params': {'diffuse': '2.png', 'normal': '3.png'}}}]}");
    run_ok("mkdir shaders");
}

/* The plugin's own shader, times a constant that the compiler cannot drop. */
static void edit_shader(void) {
    uint16_t salt[3];
    assert_int_equal(getrandom(salt, sizeof salt, 0), sizeof salt);
    write_text("shaders/normal_tangent.frag",
               "#define shade plain_shade\n%s\n#undef shade\n"
               "vec3 shade(Surface s) {\n"
               "    return plain_shade(s) * vec3(0.9%05d, 0.9%05d, 0.9%05d);\n"
               "}\n",
               read_text(SOURCE_DIR "/shaders/normal_tangent.frag"), salt[0], salt[1], salt[2]);
}

/* The milliseconds from reading the scene to its first finished frame, and to its drawing. */
static double replace(veneer_renderer *renderer, veneer_scene **shown, double *ready) {
    static uint32_t pixels[1280 * 720], checksum;
    edit_shader();
    double start = clock_seconds();
    veneer_scene *next = veneer_load(renderer, &(veneer_scene_desc){.path = "scene.json"}, &error);
    assert_ok(next && veneer_prepare(next, &error), error);
    *ready = (clock_seconds() - start) * 1000;
    assert_ok(veneer_capture(next, &frame, NULL, &error), error);
    veneer_finish(renderer);
    veneer_unload(*shown);
    double milliseconds = (clock_seconds() - start) * 1000;
    *shown = next;

    assert_ok(veneer_capture(next, &frame, pixels, &error), error);
    uint32_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        sum = sum * 31 + pixels[i];
    if (sum == checksum)
        stop_test("the edit did not change the picture");
    checksum = sum;
    return milliseconds;
}

static double time_frame(veneer_renderer *renderer, veneer_scene *scene) {
    double start = clock_seconds();
    assert_ok(veneer_capture(scene, &frame, NULL, &error), error);
    veneer_finish(renderer);
    return (clock_seconds() - start) * 1000;
}

int main(void) {
    support_begin();
    write_scene();
    double loads[LOADS], frames[LOADS], edits[LOADS * EDITS_A_LOAD], ready[COUNT_OF(edits)];
    for (int i = 0; i < LOADS; i++) {
        veneer_headless *headless = veneer_headless_create(NULL, &error);
        assert_ok(headless && veneer_headless_make_current(headless, &error), error);
        veneer_renderer_desc desc = {veneer_headless_gl_function, .shader_folder = "shaders"};
        veneer_renderer *renderer = veneer_create(&desc, &error);
        assert_ok(renderer, error);
        veneer_scene *shown = NULL;
        loads[i] = replace(renderer, &shown, &(double){0});
        for (int edit = i * EDITS_A_LOAD; edit < (i + 1) * EDITS_A_LOAD; edit++)
            edits[edit] = replace(renderer, &shown, &ready[edit]);
        frames[i] = time_frame(renderer, shown);
        veneer_destroy(renderer);
        veneer_headless_destroy(headless);
    }
    double load = report_times("cold load to finished frame", loads, COUNT_OF(loads));
    double edit = report_times("shader edit to finished frame", edits, COUNT_OF(edits));
    report_times("  of which load and link", ready, COUNT_OF(ready));
    report_times("a frame alone", frames, COUNT_OF(frames));
    printf("%.1f %.1f\n", edit, load);
    return support_end(0);
}
