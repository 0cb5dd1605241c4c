/* A crowd of $DATA's foxes, each in its own pose. `bench_crowd motion|time|memory` prints two
 * figures for the table, which come from running `bench_crowd COUNT [still]`. */
#include "field.h"
#include "measure.h"

#include "base/median.h"
#include "base/parallel.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <veneer/headless.h>

enum { FRAMES = 11, MOST_DRAW_CALLS = 3 };

static void add_foxes(veneer_scene *scene, int count, bool moving) {
    char path[4096];
    text_format(path, sizeof path, "%s/fidelity/Fox/Fox.glb", getenv("DATA"));
    int columns = (int)ceil(sqrt(count));
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        const float place[16] = {
            [0] = 1, [5] = 1, [10] = 1, [12] = (float)(i % columns) * 90, [13] = (float)row * 90};
        veneer_error error;
        uint32_t node = veneer_add_node(
            scene, VENEER_NONE,
            &(veneer_node_desc){.mesh = path, .material = "diffuse", .parent_from_local = place},
            &error);
        must(node != VENEER_NONE &&
                 (!moving || veneer_set_animation(scene, node, (uint32_t)i % 3, i * 0.137, &error)),
             &error);
    }
}

/* Prints a frame's milliseconds. */
static int draw_crowd(int count, bool moving) {
    veneer_error error;
    veneer_headless *headless = veneer_headless_create(NULL, &error);
    must(headless && veneer_headless_make_current(headless, &error), &error);
    veneer_renderer *renderer = veneer_create(
        &(veneer_renderer_desc){.get_gl_function = veneer_headless_gl_function}, &error);
    must(renderer, &error);
    veneer_scene *scene =
        veneer_load(renderer, &(veneer_scene_desc){.text = "{\"nodes\": []}"}, &error);
    must(scene, &error);
    add_foxes(scene, count, moving);
    double times[FRAMES], warm = clock_seconds() + 1;
    veneer_frame frame = {FIELD_WIDTH, FIELD_HEIGHT, .samples = 1};
    for (int i = 0; i<FRAMES; i += clock_seconds()> warm) {
        double start = clock_seconds();
        frame.time += 1 / 60.0;
        must(veneer_capture(scene, &frame, NULL, &error), &error);
        veneer_finish(renderer);
        times[i] = (clock_seconds() - start) * 1000;
    }
    veneer_scene_info info = veneer_describe_scene(scene);
    fprintf(stderr, "%u characters; draw calls: %u\n", info.objects_drawn, info.draw_calls);
    printf("%g\n", median(times, FRAMES));
    veneer_destroy(renderer);
    veneer_headless_destroy(headless);
    return info.objects_drawn != (uint32_t)count || info.draw_calls > MOST_DRAW_CALLS;
}

int main(int count, char **words) {
    if (count < 2 || !getenv("DATA"))
        return 1;
    int characters = (int)strtol(words[1], NULL, 10);
    if (characters)
        return draw_crowd(characters, count == 2);
    bool is_motion = strcmp(words[1], "motion") == 0;
    measured ours = measure("%s %s", words[0], is_motion ? "1000" : "10000");
    measured theirs = measure("%s 1000 %s", words[0], is_motion ? "still" : "");
    if (strcmp(words[1], "memory") == 0) {
        /* OpenGL's own memory would flatter the ratio. */
        double alone = measure("%s 1", words[0]).peak_mebibytes;
        printf("%g %g\n", ours.peak_mebibytes - alone, theirs.peak_mebibytes - alone);
    } else {
        printf("%g %g\n", strtod(ours.output, NULL), strtod(theirs.output, NULL));
    }
    return !ours.succeeded || !theirs.succeeded;
}
