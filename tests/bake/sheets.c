#include "bake/sheets.h"

#include "base/text.h"

const char *sheet_text(sheet square) {
    const char *lines = "";
    for (int i = 0; i < 4; i++) {
        int right = i == 1 || i == 2, top = i >= 2;
        double along = right ? 1 + square.margin : -square.margin;
        lines = format("%sv %.15g %g %g\nvt %g %d\n", lines, square.x + along,
                       top ? 1 + square.margin : -square.margin,
                       square.height + square.slope * along, square.u[right], top);
    }
    return format("%sf -4/-4 -3/-3 -2/-2 -1/-1\n", lines);
}

image baked(const char *pattern, ...) {
    char words[1024];
    va_list arguments;
    va_start(arguments, pattern);
    text_vformat(words, sizeof words, pattern, arguments);
    va_end(arguments);
    run_ok("veneer bake -o out.png %s", words);
    return load_picture("out.png");
}

double lean_at(const image *map, double u) {
    vector normal = normal_at(map, (int)(u * map->width), map->height / 2);
    return normal.x / normal.z;
}

double grey_at(const image *map, double u) {
    float rgba[4];
    image_get(map, (int)(u * map->width), map->height / 2, rgba);
    return rgba[0];
}

const char *box_text(vector least, vector most, const double u[2]) {
    const char *lines = "";
    for (int i = 0; i < 8; i++)
        lines = format("%sv %g %g %g\n", lines, i & 1 ? most.x : least.x, i & 2 ? most.y : least.y,
                       i & 4 ? most.z : least.z);
    return format(
        "%svt %g 0\nvt %g 0\nvt %g 1\nvt %g 1\ns off\nf -4/-4 -3/-3 -1/-2 -2/-1\n"
        "f -8/-4 -6/-4 -5/-4 -7/-4\nf -8/-4 -7/-4 -3/-4 -4/-4\nf -6/-4 -2/-4 -1/-4 -5/-4\n"
        "f -8/-4 -4/-4 -2/-4 -6/-4\nf -7/-4 -5/-4 -1/-4 -3/-4\n",
        lines, u[0], u[1], u[1], u[0]);
}

double channel_at(const image *map, double u, double v, int channel) {
    float rgba[4];
    image_get(map, (int)(u * map->width), (int)((1 - v) * map->height), rgba);
    return rgba[channel];
}
