#include "viewer/workshop.h"

static const char *components(uint32_t color) {
    return format("%u, %u, %u", color >> 16 & 1, color >> 8 & 1, color & 1);
}

void write_scene(const char *path, uint32_t color, const char *first_nodes) {
    write_json(path,
               "{'camera': {'position': [0, 0, 10], 'target': [0, 0, 0], 'ortho_height': 6},\n"
               " 'background': [0, 0, 0], 'lights': [], 'ambient': [1, 1, 1],\n"
               " 'materials': {\n"
               "  'plain': {'plugin': 'diffuse', 'params': {'color': '#%06x', 'shininess': 77}},\n"
               "  'painted': {'plugin': 'diffuse', 'params': {'diffuse': 'maps/paint.png'}}},\n"
               " 'nodes': [%s\n"
               "  {'name': 'first', 'material': 'plain', 'translation': [-3, 1, 0], 'mesh': "
               "'plane', 'scale': 0.8},\n"
               "  {'name': 'second', 'material': 'painted', 'translation': [-1, 1, 0], 'mesh': "
               "'plane', 'scale': 0.8},\n"
               "  {'name': 'third', 'material': 'brush', 'translation': [1, 1, 0], 'mesh': "
               "'plane', 'scale': 0.8},\n"
               "  {'name': 'fourth', 'material': 'dye', 'translation': [3, 1, 0], 'mesh': 'plane', "
               "'scale': 0.8}]}\n",
               color, first_nodes);
}

void write_texture(const char *path, uint32_t color) {
    uint8_t texel[] = {color >> 16 & 255, color >> 8 & 255, color & 255};
    veneer_error error;
    assert_ok(image_write_png(path, &(image){1, 1, 3, IMAGE_U8, texel}, &error), error);
}

void write_ink(const char *path, uint32_t color) {
    write_text(path, "vec3 ink() {\n    return vec3(%s);\n}\n", components(color));
}

void build_plugin(const char *path, const char *code, const char *members, const char *flags) {
    write_text("plugin.c",
               "#include <veneer/plugin.h>\n%s\n"
               "VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {\n"
               "    VENEER_PLUGIN_HEADER, .name = \"test\", %s};\n",
               code, members);
    run_ok("cc -shared -fPIC -I'%s/host/include' %s plugin.c -o %s", SOURCE_DIR, flags, path);
}

void build_dye(const char *path, uint32_t color, const char *flags) {
    build_plugin(path,
                 format("static void bind(const veneer_host *host, veneer_material *m, void *s) {\n"
                        "    host->set_uniform(m, 0, (float[]){%s}, 3);\n"
                        "}",
                        components(color)),
                 ".bind = bind, .uniforms = (const char *const[]){\"dye\", 0},\n"
                 ".fragment = \"uniform vec3 dye; vec3 shade(Surface s) { return dye; }\"",
                 flags);
}

void workshop_create(void) {
    run_ok("mkdir -p maps shaders plugins");
    write_scene("scene.json", RED, "");
    write_texture("maps/paint.png", RED);
    write_ink("shaders/ink.glsl", RED);
    write_text("shaders/brush.frag",
               "#include \"ink.glsl\"\n\nvec3 shade(Surface s) {\n    return ink();\n}\n");
    build_dye("plugins/dye.so", RED, "");
    build_plugin("plugins/brush.so", "",
                 ".fragment = VENEER_FILE(\"brush.frag\"), .files = (const veneer_file[]){\n"
                 "{\"brush.frag\", \"vec3 shade(Surface s) { return vec3(1); }\"}, {0}}",
                 "");
}
