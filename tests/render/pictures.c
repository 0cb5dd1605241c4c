#include "pictures.h"

vec pixel_place(const image *picture, int x, int y) {
    return (vec){(x + 0.5) / picture->width * 2 - 1, 1 - (y + 0.5) / picture->height * 2, 0};
}

vec bytes_at(const image *picture, int x, int y) {
    float rgba[4];
    image_get(picture, x, y, rgba);
    return (vec){rgba[0] * 255.0, rgba[1] * 255.0, rgba[2] * 255.0};
}

vec normal_at(const image *picture, int x, int y) {
    return minus(scaled(bytes_at(picture, x, y), 2 / 255.0), (vec){1, 1, 1});
}

bool is_drawn(const image *picture, int x, int y) {
    float rgba[4];
    image_get(picture, x, y, rgba);
    return rgba[3] > 0;
}

double encoded(double linear) {
    linear = fmin(fmax(linear, 0), 1);
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

void check_pixel(const image *picture, int x, int y, vec linear, double tolerance) {
    vec found = bytes_at(picture, x, y);
    vec wanted = {encoded(linear.x), encoded(linear.y), encoded(linear.z)};
    vec off = minus(found, wanted);
    if (!(fmax(fabs(off.x), fmax(fabs(off.y), fabs(off.z))) <= tolerance))
        stop_test("pixel %d, %d is %.0f %.0f %.0f, and should be %.1f %.1f %.1f", x, y, found.x,
                  found.y, found.z, wanted.x, wanted.y, wanted.z);
}

static void save(const char *path, image *picture) {
    veneer_error error;
    assert_ok(image_write_png(path, picture, &error), error);
    image_free(picture);
}

static image blank(int size, image_type type) {
    image picture = {size, size, 4, type, NULL};
    veneer_error error;
    assert_ok(image_allocate(&picture, &error), error);
    return picture;
}

void write_map(const char *path, int size, image_type type,
               void (*texel)(vec place, float rgba[4])) {
    image picture = blank(size, type);
    for (int i = 0; i < size * size; i++) {
        float rgba[4] = {0, 0, 0, 1};
        texel(pixel_place(&picture, i % size, i / size), rgba);
        image_set(&picture, i % size, i / size, rgba);
    }
    save(path, &picture);
}

void write_plain_map(const char *path, image_type type, const float rgba[4]) {
    image picture = blank(4, type);
    for (int i = 0; i < 16; i++)
        image_set(&picture, i % 4, i / 4, rgba);
    save(path, &picture);
}

void encode_normal(vec normal, float rgba[4]) {
    normal = unit(normal);
    rgba[0] = (float)(normal.x * 0.5 + 0.5);
    rgba[1] = (float)(normal.y * 0.5 + 0.5);
    rgba[2] = (float)(normal.z * 0.5 + 0.5);
}

/* Of the height 0.25 (1 + cos pi x) (1 + cos pi y) / 2, which tiles. */
vec dome_normal(vec place) {
    double x = M_PI * place.x, y = M_PI * place.y, k = M_PI / 8;
    return unit((vec){k * sin(x) * (1 + cos(y)), k * sin(y) * (1 + cos(x)), 1});
}

void dome_texel(vec place, float rgba[4]) {
    encode_normal(dome_normal(place), rgba);
}

void check_normals(const image *picture, vec (*expected)(vec place), double tolerance) {
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            vec found = normal_at(picture, x, y), wanted = expected(pixel_place(picture, x, y));
            if (!is_drawn(picture, x, y) || !(degrees_between(found, wanted) <= tolerance))
                stop_test(
                    "pixel %d, %d has the normal %.4f %.4f %.4f, %.3f degrees from %.4f %.4f %.4f",
                    x, y, found.x, found.y, found.z, degrees_between(found, wanted), wanted.x,
                    wanted.y, wanted.z);
        }
    }
}
