#include "exports.h"

#include <string.h>

const model *load_export(const char *path) {
    static model *last;
    veneer_error error;
    model_free(last);
    last = model_load(path, &error);
    assert_ok(last, error);
    return last;
}

static double degrees_between(const float a[4], const float b[4]) {
    double product = 0, squares[2] = {0, 0};
    for (int i = 0; i < 3; i++) {
        product += (a[i] - 0.5) * (b[i] - 0.5);
        squares[0] += (a[i] - 0.5) * (a[i] - 0.5);
        squares[1] += (b[i] - 0.5) * (b[i] - 0.5);
    }
    return acos(fmin(product / sqrt(squares[0] * squares[1]), 1)) * 180 / M_PI;
}

double channel_difference(const char *channel, const char *live, const char *exported) {
    const char *options = format("--size 96 --plugins . --no-shadows --channel %s", channel);
    const image pictures[] = {render("%s %s", live, options), render("%s %s", exported, options)};
    double sum = 0;
    int count = 0;
    for (int i = 0; i < pictures->width * pictures->height; i++) {
        float a[4], b[4];
        image_get(&pictures[0], i % pictures->width, i / pictures->width, a);
        image_get(&pictures[1], i % pictures->width, i / pictures->width, b);
        if (a[3] == 0)
            continue;
        count++;
        if (strcmp(channel, "normal") == 0)
            sum += degrees_between(a, b);
        else
            sum += 255 * (fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a[2] - b[2])) / 3;
    }
    assert_in_range(count, 100, INT32_MAX);
    return sum / count;
}

void write_surface(const char *name, const char *statements) {
    write_text(format("%s.glsl", name),
               "#include <veneer/pbr.glsl>\n"
               "void surface(inout Surface s) { %s }\n"
               "vec3 shade(Surface s) { return vn_shade_pbr(s); }\n",
               statements);
}
