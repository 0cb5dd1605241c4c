/* Prints the milliseconds that adding 1,000 nodes takes in a scene of 100,000, and in one of 1,000.
 * That counts the next frame too, with a camera that sees none of them, so that drawing is left
 * out. */
#include "field.h"

#include "base/median.h"
#include "base/parallel.h"

#include <stdio.h>
#include <veneer/headless.h>

enum { ADDED = 1000, ROUNDS = 9 };

static double time_additions(veneer_renderer *renderer, int objects) {
    const field wall = {.objects = objects, .materials = 16, .meshes = 1};
    const veneer_camera away = {{0, 0, 1e4f}, {0, 0, 2e4f}, .fov_y_degrees = 1};
    const veneer_frame frame = {16, 16, .samples = 1, .camera = &away};
    field_write_scene(&wall, "edits.json");
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        veneer_error error;
        veneer_scene *scene =
            veneer_load(renderer, &(veneer_scene_desc){.path = "edits.json"}, &error);
        must(scene && veneer_capture(scene, &frame, NULL, &error), &error);
        veneer_finish(renderer);
        double start = clock_seconds();
        for (int i = 0; i < ADDED; i++) {
            float columns[16];
            affine place = field_transform(&wall, i, 1);
            affine_to_columns(&place, columns);
            const veneer_node_desc node = {
                .mesh = "cube", .material = i % 2 ? "m1" : "m2", .parent_from_local = columns};
            must(veneer_add_node(scene, VENEER_NONE, &node, &error) != VENEER_NONE, &error);
        }
        must(veneer_capture(scene, &frame, NULL, &error), &error);
        veneer_finish(renderer);
        times[round] = (clock_seconds() - start) * 1000;
        veneer_unload(scene);
    }
    return median(times, ROUNDS);
}

int main(void) {
    veneer_error error;
    veneer_headless *headless = veneer_headless_create(NULL, &error);
    must(headless && veneer_headless_make_current(headless, &error), &error);
    veneer_renderer *renderer = veneer_create(
        &(veneer_renderer_desc){.get_gl_function = veneer_headless_gl_function}, &error);
    must(renderer, &error);
    double large = time_additions(renderer, 100000);
    printf("%.4f %.4f\n", large, time_additions(renderer, 1000));
    veneer_destroy(renderer);
    veneer_headless_destroy(headless);
    return 0;
}
