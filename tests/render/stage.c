#include "stage.h"

#include "base/text.h"

#include <string.h>

#include <veneer/headless.h>

static veneer_headless *headless;
static veneer_renderer *renderer;
static image captured;

int stage_open(void **state) {
    (void)state;
    veneer_error error;
    headless = veneer_headless_create(NULL, &error);
    assert_ok(headless && veneer_headless_make_current(headless, &error), error);
    renderer = veneer_create(&(veneer_renderer_desc){.get_gl_function = veneer_headless_gl_function,
                                                     .plugin_folders = (const char *[]){"plugins"},
                                                     .plugin_folder_count = 1},
                             &error);
    assert_ok(renderer, error);
    return 0;
}

int stage_close(void **state) {
    (void)state;
    image_free(&captured);
    veneer_destroy(renderer);
    veneer_headless_destroy(headless);
    return 0;
}

veneer_renderer *stage_renderer(void) {
    return renderer;
}

veneer_scene *stage_load(const char *pattern, ...) {
    text json = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_vadd(&json, pattern, arguments);
    va_end(arguments);
    write_json("staged.json", "%s", json.bytes);
    text_free(&json);
    veneer_error error;
    veneer_scene *scene =
        veneer_load(renderer, &(veneer_scene_desc){.path = "staged.json"}, &error);
    assert_ok(scene, error);
    return scene;
}

const image *stage_capture(veneer_scene *scene, veneer_frame frame) {
    image_free(&captured);
    int bits = frame.linear ? 32 : veneer_channel_bits(frame.channel);
    captured = (image){frame.width, frame.height, 4,
                       bits == 32   ? IMAGE_F32
                       : bits == 16 ? IMAGE_U16
                                    : IMAGE_U8,
                       NULL};
    veneer_error error;
    assert_ok(image_allocate(&captured, &error) &&
                  veneer_capture(scene, &frame, captured.pixels, &error),
              error);
    return &captured;
}

uint32_t object_at(const image *picture, int x, int y) {
    return ((const uint32_t *)picture->pixels)[y * picture->width + x] - 1;
}

void build_plugin(const char *name, const char *code) {
    char *source = (char *)format("#include <veneer/plugin.h>\n%s\n", code);
    for (char *quote = strchr(source, '`'); quote; quote = strchr(quote, '`'))
        *quote = '"';
    write_text("plugin.c", "%s", source);
    run_ok("mkdir -p plugins && cc -shared -fPIC -I'%s/host/include' plugin.c -o plugins/%s.so",
           SOURCE_DIR, name);
}
