#include "sdk/plugins.h"

void compile_plugin(const char *stem, const char *source, const char *flags) {
    write_text("plugin-source.c", "%s", source);
    run_ok("mkdir -p \"$(dirname '%s')\" && gcc -shared -fPIC plugin-source.c -o '%s.so' %s "
           "-I'" SOURCE_DIR "/host/include'",
           stem, stem, flags);
}

void make_plugin(const char *stem, const char *before, const char *members) {
    compile_plugin(stem,
                   format("#include <veneer/plugin.h>\n%s\n"
                          "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {\n"
                          "VENEER_PLUGIN_HEADER, %s};\n",
                          before, members),
                   "");
}

void write_plane_scene(const char *path, const char *plugin_name, const char *params) {
    write_json(
        path,
        "{'camera': {'position': [0, 0, 3], 'target': [0, 0, 0], 'ortho_height': 1},"
        " 'ambient': [0, 0, 0], 'lights': [{'type': 'directional', 'direction': [0, 0, -1]}],"
        " 'nodes': [{'mesh': 'plane', 'material': {'plugin': '%s', 'params': {%s}}}]}",
        plugin_name, params);
}

void assert_middle_pixel(const image *picture, int red, int green, int blue) {
    float rgba[4];
    image_get(picture, picture->width / 2, picture->height / 2, rgba);
    assert_near(rgba[0] * 255, red, 1.01);
    assert_near(rgba[1] * 255, green, 1.01);
    assert_near(rgba[2] * 255, blue, 1.01);
}
