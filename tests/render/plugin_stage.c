#include "plugin_stage.h"

#include "base/color.h"

#define PLANE_SCENE                                                                                \
    "{" FLAT_VIEW ", 'nodes': [{'mesh': 'plane', 'material': {'plugin': '%s', 'params': "          \
    "{%s}}}%s]}"

void write_glsl(const char *name, const char *source) {
    if (!exists("plugins"))
        run_ok("mkdir plugins");
    write_text(format("plugins/%s.glsl", name), "%s", source);
}

veneer_scene *load_plane(const char *plugin, const char *params, const char *others) {
    return stage_load(PLANE_SCENE, plugin, params, others);
}

const image *capture_small(veneer_scene *scene, double time) {
    return stage_capture(scene, (veneer_frame){8, 8, .samples = 1, .time = time});
}

const char *plane_refusal(const char *plugin, const char *params) {
    veneer_error error;
    write_json("refused.json", PLANE_SCENE, plugin, params, "");
    veneer_scene *scene =
        veneer_load(stage_renderer(), &(veneer_scene_desc){.path = "refused.json"}, &error);
    if (scene && veneer_capture(scene, &(veneer_frame){8, 8, .samples = 1}, NULL, &error))
        stop_test("%s was drawn with {%s}", plugin, params);
    veneer_unload(scene);
    return format("%s", error.message);
}

void assert_linear(const image *picture, int x, int y, double red, double green, double blue) {
    const double wanted[] = {red, green, blue};
    float rgba[4];
    image_get(picture, x, y, rgba);
    for (int i = 0; i < 3; i++)
        if (fabsf(rgba[i] - srgb_from_linear((float)wanted[i])) * 255 > 1.01f)
            stop_test("pixel %d, %d is %.3f %.3f %.3f; expected %g %g %g", x, y,
                      linear_from_srgb(rgba[0]), linear_from_srgb(rgba[1]),
                      linear_from_srgb(rgba[2]), red, green, blue);
}
