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
