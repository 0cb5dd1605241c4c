/* The field through veneer.h. WORD is the scene's file. */
#include "contender.h"

#include "base/memory.h"
#include "base/text.h"

#include <veneer/headless.h>

static veneer_renderer *renderer;
static veneer_scene *scene;
static veneer_camera camera = {.fov_y_degrees = FIELD_FOV_DEGREES};
static const veneer_frame frame = {FIELD_WIDTH, FIELD_HEIGHT, .samples = 1, .camera = &camera};
static uint32_t *nodes;
static int node_count;

const char *contender_start(const field *wall, const char *word) {
    veneer_error error;
    veneer_headless *headless = veneer_headless_create(NULL, &error);
    must(headless && veneer_headless_make_current(headless, &error), &error);
    renderer = veneer_create(
        &(veneer_renderer_desc){.get_gl_function = veneer_headless_gl_function}, &error);
    must(renderer, &error);
    scene = veneer_load(renderer, &(veneer_scene_desc){.path = word}, &error);
    must(scene && veneer_prepare(scene, &error), &error);
    node_count = wall->moving ? wall->objects : 0;
    nodes = memory_take((size_t)node_count, sizeof *nodes);
    for (int i = 0; i < node_count; i++) {
        char name[16];
        text_format(name, sizeof name, "%d", i);
        nodes[i] = veneer_find_node(scene, name);
    }
    return veneer_gl_renderer(renderer);
}

void contender_draw(const float eye[3], const affine *moved) {
    for (int i = 0; moved && i < node_count; i++) {
        float columns[16];
        affine_to_columns(&moved[i], columns);
        veneer_set_transform(scene, nodes[i], columns);
    }
    for (int i = 0; i < 3; i++) {
        camera.position[i] = eye[i];
        camera.target[i] = i < 2 ? eye[i] : 0;
    }
    veneer_error error;
    must(veneer_capture(scene, &frame, NULL, &error), &error);
    veneer_finish(renderer);
}

bool contender_read(uint8_t *pixels) {
    veneer_error error;
    must(veneer_capture(scene, &frame, pixels, &error), &error);
    return false;
}
