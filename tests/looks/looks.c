#include "looks.h"

#include "base/color.h"
#include "base/file.h"
#include "base/text.h"

double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

vector along(vector a, vector b, double scale) {
    return (vector){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

vector grey(double value) {
    return (vector){value, value, value};
}

vector unit(vector v) {
    return along(grey(0), v, 1 / sqrt(dot(v, v)));
}

double degrees_between(vector a, vector b) {
    return acos(fmin(dot(unit(a), unit(b)), 1)) * 180 / M_PI;
}

vector panorama_direction(int x, int y, int width) {
    double longitude = 2 * M_PI * ((x + 0.5) / width - 0.5), polar = 2 * M_PI * (y + 0.5) / width;
    return (vector){sin(polar) * cos(longitude), cos(polar), sin(polar) * sin(longitude)};
}

void write_hdr(const char *path, int width, vector (*radiance)(vector direction)) {
    text file = {0};
    text_add(&file, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", width / 2, width);
    for (int y = 0; y < width / 2; y++)
        for (int x = 0; x < width; x++) {
            vector color = radiance(panorama_direction(x, y, width));
            int exponent;
            frexp(fmax(color.x, fmax(color.y, color.z)) * 256 / 255.4, &exponent);
            color = along(grey(0.5), color, ldexp(256, -exponent));
            uint8_t rgbe[] = {(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, exponent + 128};
            text_add_bytes(&file, rgbe, sizeof rgbe);
        }
    veneer_error error;
    assert_ok(file_write(path, file.bytes, file.size, &error), error);
    text_free(&file);
}

void write_texture(const char *path, int width, int height, vector (*texel)(double u, double v)) {
    image picture = {.width = width, .height = height, .channels = 3, .type = IMAGE_U16};
    veneer_error error;
    assert_ok(image_allocate(&picture, &error), error);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            vector color = texel((x + 0.5) / width, 1 - (y + 0.5) / height);
            image_set(&picture, x, y, (float[]){color.x, color.y, color.z, 1});
        }
    assert_ok(image_write_png(path, &picture, &error), error);
    image_free(&picture);
}

void write_scene(const char *pattern, ...) {
    text keys = {0};
    va_list arguments;
    va_start(arguments, pattern);
    text_vadd(&keys, pattern, arguments);
    va_end(arguments);
    write_json("scene.json",
               "{'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 2},"
               " 'ambient': [0, 0, 0], %s}",
               text_string(&keys));
    text_free(&keys);
}

image render_scene(int side, const char *options) {
    return render("scene.json --size %dx%d --samples 1 %s", side, side, options);
}

vector position_at(const image *picture, int x, int y) {
    return (vector){2 * (x + 0.5) / picture->width - 1, 1 - 2 * (y + 0.5) / picture->height, 0};
}

bool covered(const image *picture, int x, int y) {
    float rgba[4];
    image_get(picture, x, y, rgba);
    return rgba[3] > 0;
}

vector stored_at(const image *picture, int x, int y) {
    float rgba[4];
    image_get(picture, x, y, rgba);
    return (vector){rgba[0], rgba[1], rgba[2]};
}

vector linear_at(const image *picture, int x, int y) {
    vector srgb = stored_at(picture, x, y);
    return (vector){linear_from_srgb(srgb.x), linear_from_srgb(srgb.y), linear_from_srgb(srgb.z)};
}

vector normal_at(const image *picture, int x, int y) {
    return unit(along(grey(-0.5), stored_at(picture, x, y), 1));
}

static double byte_of(double linear) {
    return 255 * srgb_from_linear(fmin(linear, 1));
}

void check_pixel(const image *picture, int x, int y, vector linear, double tolerance,
                 const char *file, int line) {
    vector expected = {byte_of(linear.x), byte_of(linear.y), byte_of(linear.z)};
    vector found = along(grey(0), stored_at(picture, x, y), 255), off = along(found, expected, -1);
    if (!(fabs(off.x) <= tolerance && fabs(off.y) <= tolerance && fabs(off.z) <= tolerance))
        stop_test("%s:%d: pixel %d, %d is %.0f %.0f %.0f; expected %.1f %.1f %.1f", file, line, x,
                  y, found.x, found.y, found.z, expected.x, expected.y, expected.z);
}

vector half_grey(__attribute__((unused)) vector direction) {
    return grey(0.5);
}
