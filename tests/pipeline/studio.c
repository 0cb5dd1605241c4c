#include "studio.h"

#include <math.h>

void write_room(const char *path) {
    write_json(path, "{'camera': {'position': [0, 0, 6]}, 'background': '#204060', 'ambient': 0.3,"
                     "'lights': [{'type': 'directional', 'direction': [-1, -2, -3]}],"
                     "'materials': {'red': {'plugin': 'diffuse', 'params': {'color': [1, 0, 0]}},"
                     "            'green': {'plugin': 'diffuse', 'params': {'color': [0, 1, 0]}}},"
                     "'nodes': [{'name': 'ball', 'mesh': 'sphere', 'material': 'red',"
                     "           'translation': [-1.25, 0, 0]},"
                     "          {'name': 'box', 'mesh': 'cube', 'material': 'green', 'scale': 0.6,"
                     "           'translation': [1.25, 0.5, 0], 'rotation': [20, 30, 0]}]}");
}

void save_picture(const char *path, const image *picture) {
    veneer_error error;
    assert_ok(image_write_png(path, picture, &error), error);
}

void write_bumps(const char *path, int side, int waves) {
    image map = {.width = side, .height = side, .channels = 3};
    veneer_error error;
    assert_ok(image_allocate(&map, &error), error);
    double step = 2 * M_PI * waves / side;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            double right = 0.5 * sin(x * step), up = -0.5 * sin(y * step);
            double scale = 0.5 / sqrt(right * right + up * up + 1);
            image_set(&map, x, y, (float[]){0.5 + right * scale, 0.5 + up * scale, 0.5 + scale, 1});
        }
    }
    save_picture(path, &map);
    image_free(&map);
}

const char *check_refusal(outcome result, int wanted, const char *file, int line) {
    if (result.status != wanted)
        stop_test("%s:%d: expected the exit status %d, found %d:\n%s%s", file, line, wanted,
                  result.status, result.out, result.err);
    return result.err;
}
