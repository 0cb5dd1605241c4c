#include "rigs.h"

int add_scalars(const float *values, size_t size) {
    return add_accessor("'bufferView':%d,'componentType':5126,'type':'SCALAR','count':%zu",
                        add_view(values, size, ""), size / sizeof *values);
}

const char *clip_json(const char *name, int node, const char *path, const char *kind, int times,
                      int values) {
    return format("{'name':'%s','samplers':[{'input':%d,'output':%d,'interpolation':'%s'}],"
                  "'channels':[{'sampler':0,'target':{'node':%d,'path':'%s'}}]}",
                  name, times, values, kind, node, path);
}

const char *turning_clip(vec axis) {
    int times = add_scalars(FLOATS(0, 1));
    vec v = scaled(unit(axis), M_SQRT1_2);
    int turns = add_floats(
        "VEC4", FLOATS(0, 0, 0, 1, (float)v.x, (float)v.y, (float)v.z, (float)M_SQRT1_2));
    return clip_json("turn", 1, "rotation", "LINEAR", times, turns);
}

const char *add_sheet(bool with_normals) {
    int indices = add_accessor("'bufferView':%d,'componentType':5121,'type':'SCALAR','count':12",
                               add_view(BYTES(0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4), ""));
    int positions =
        add_floats("VEC3", FLOATS(-1, -1, 0, 1, -1, 0, -1, 0, 0, 1, 0, 0, -1, 1, 0, 1, 1, 0));
    int uvs = add_floats("VEC2", FLOATS(0, 1, 1, 1, 0, 0.5f, 1, 0.5f, 0, 0, 1, 0));
    int normals = add_floats("VEC3", FLOATS(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1));
    return format("'indices':%d,'attributes':{'POSITION':%d,'TEXCOORD_0':%d%s", indices, positions,
                  uvs, with_normals ? format(",'NORMAL':%d", normals) : "");
}

veneer_scene *stage_model(const char *path, const char *members) {
    return stage_load("{'camera':{'position':[0,0,9],'target':[0,0,0],'ortho_height':4},"
                      "'nodes':[{'mesh':'%s'%s}]}",
                      path, members);
}

static vec vec_of(const float numbers[3]) {
    return (vec){numbers[0], numbers[1], numbers[2]};
}

double height_at(veneer_scene *scene, const veneer_camera *camera, const image *depths, int x,
                 int y) {
    veneer_scene_info info = veneer_describe_scene(scene);
    vec back = unit(minus(vec_of(camera->position), vec_of(camera->target)));
    double low = INFINITY, high = -INFINITY;
    for (int i = 0; i < 8; i++) {
        vec corner = {info.bounds[i & 1][0], info.bounds[i >> 1 & 1][1], info.bounds[i >> 2][2]};
        low = fmin(low, dot(minus(corner, vec_of(camera->target)), back));
        high = fmax(high, dot(minus(corner, vec_of(camera->target)), back));
    }
    const uint16_t *pixel = (const uint16_t *)depths->pixels + 4 * (size_t)(y * depths->width + x);
    return pixel[3] ? low + (high - low) * pixel[0] / 65535 : NAN;
}

double z_at(veneer_scene *scene, double time, double x, double y) {
    const image *depths = stage_capture(
        scene, (veneer_frame){SIDE, SIDE, .channel = VENEER_CHANNEL_DEPTH, .time = time});
    veneer_camera camera = veneer_get_camera(scene, 1);
    return height_at(scene, &camera, depths, (int)((2 + x) * SIDE / 4), (int)((2 - y) * SIDE / 4));
}
