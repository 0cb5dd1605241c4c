/* How long a saved shader takes to show in the viewer by default, when the picture is being
 * refined, against `--quality normal`, when it is not.
 *
 * The window is 1280x720, and shows a torus with shadows on the ground. Each save comes while the
 * last picture is being refined, and is a shader that no driver cache has seen. The two viewers
 * take turns, so that both meet the same load on the machine. */
#include "base/memory.h"
#include "base/parallel.h"
#include "bench/report.h"
#include "viewer/desktop.h"

#include <stdio.h>
#include <sys/random.h>
#include <unistd.h>

enum {
    ROUNDS = 5,
    SAVES_A_ROUND = 3,
    MARKER_X = 585,
    MARKER_Y = 360,
    RED = 0xff0000,
    BLUE = 0x0000ff
};

/* A square in the middle of the picture shows which save has arrived. */
static void write_shader(uint32_t color) {
    uint16_t salt;
    assert_int_equal(getrandom(&salt, sizeof salt, 0), sizeof salt);
    write_text("marker.glsl", "vec3 shade(Surface s) { return vec3(%d, 0, %d) * 1.0%05d; }\n",
               color == RED, color == BLUE, salt);
}

static void time_saves(const char *options, double *times) {
    desktop_setup(NULL);
    write_shader(RED);
    write_json(
        "scene.json",
        "{'camera': {'position': [0, 0, 5]}, 'environment': 'studio', 'shadows': true, 'ground': "
        "true,"
        " 'nodes': [{'mesh': 'torus', 'rotation': [60, 0, 0]},"
        "  {'mesh': 'plane', 'scale': 0.1, 'translation': [0, 0, 2], 'material': 'marker'}]}");
    viewer_start("scene.json --plugins . %s", options);
    wait_for_pixel(MARKER_X, MARKER_Y, RED);
    for (int save = 0; save < SAVES_A_ROUND; save++) {
        /* The pauses differ, so that the saves meet different stages of refinement. */
        usleep(700000 + 900000 * (unsigned)save);
        uint32_t color = save % 2 ? RED : BLUE;
        double start = clock_seconds();
        write_shader(color);
        while (pixel_at(MARKER_X, MARKER_Y) != color)
            usleep(2000);
        times[save] = (clock_seconds() - start) * 1000;
    }
    assert_int_equal(desktop_teardown(NULL), 0);
}

int main(void) {
    support_begin();
    double refined[ROUNDS * SAVES_A_ROUND], plain[COUNT_OF(refined)];
    for (size_t round = 0; round < ROUNDS; round++) {
        time_saves("", refined + round * SAVES_A_ROUND);
        time_saves("--quality normal", plain + round * SAVES_A_ROUND);
    }
    desktop_stop();
    double by_default = report_times("by default", refined, COUNT_OF(refined));
    printf("%.1f %.1f\n", by_default, report_times("--quality normal", plain, COUNT_OF(plain)));
    return support_end(0);
}
