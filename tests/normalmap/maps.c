#include "normalmap/maps.h"

#include "base/text.h"
#include "model/model.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

static ARRAY(void *) owned;

__attribute__((destructor)) static void free_owned(void) {
    for (size_t i = 0; i < owned.count; i++)
        free(owned.items[i]);
    free(owned.items);
}

image blank_map(int width, int height, int channels, image_type type) {
    image picture = {.width = width, .height = height, .channels = channels, .type = type};
    veneer_error error;
    assert_ok(image_allocate(&picture, &error), error);
    *ARRAY_PUSH(owned) = picture.pixels;
    return picture;
}

const char *save(const char *path, const image *picture) {
    veneer_error error;
    assert_ok(image_write_png(path, picture, &error), error);
    return path;
}

vector normal_at(const image *picture, int x, int y) {
    float rgba[4];
    image_get(picture, x, y, rgba);
    return (vector){rgba[0] * 2.0 - 1, rgba[1] * 2.0 - 1, rgba[2] * 2.0 - 1};
}

void set_normal(image *picture, int x, int y, vector normal) {
    float rgba[4];
    image_get(picture, x, y, rgba);
    vector_store((vector){normal.x / 2 + 0.5, normal.y / 2 + 0.5, normal.z / 2 + 0.5}, rgba);
    image_set(picture, x, y, rgba);
}

image wave_map(int side, unsigned seed, double slope, image_type type) {
    enum { WAVES = 8 };
    vector waves[WAVES]; /* cycles rightward, cycles upward, phase */
    for (int i = 0; i < WAVES; i++) {
        double heading = (i + rand_r(&seed) / (double)RAND_MAX) * M_PI / WAVES;
        double cycles = 2 + rand_r(&seed) % (side / 8);
        waves[i] = (vector){round(cycles * cos(heading)), round(cycles * sin(heading)),
                            rand_r(&seed) % 628 / 100.0};
    }
    image map = blank_map(side, side, 3, type);
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side;
        vector normal = {0, 0, 1};
        for (const vector *wave = waves; wave < waves + WAVES; wave++) {
            double rise =
                slope / 2 * cosf((float)(2 * M_PI * (wave->x * x - wave->y * y) / side + wave->z));
            normal = vector_add(normal, vector_unit((vector){wave->x, wave->y, 0}), -rise);
        }
        set_normal(&map, x, y, vector_unit(normal));
    }
    return map;
}

image edited(const image *source, void (*edit)(float rgba[4])) {
    image copy = blank_map(source->width, source->height, source->channels, source->type);
    for (int y = 0; y < source->height; y++) {
        for (int x = 0; x < source->width; x++) {
            float rgba[4];
            image_get(source, x, y, rgba);
            edit(rgba);
            image_set(&copy, x, y, rgba);
        }
    }
    return copy;
}

void flip_green(float rgba[4]) {
    rgba[1] = 1 - rgba[1];
}

void save_through_srgb(float rgba[4]) {
    for (int i = 0; i < 3; i++)
        rgba[i] =
            rgba[i] <= 0.0031308f ? 12.92f * rgba[i] : 1.055f * powf(rgba[i], 1 / 2.4f) - 0.055f;
}

void load_through_srgb(float rgba[4]) {
    for (int i = 0; i < 3; i++)
        rgba[i] = rgba[i] <= 0.04045f ? rgba[i] / 12.92f : powf((rgba[i] + 0.055f) / 1.055f, 2.4f);
}

void drop_blue(float rgba[4]) {
    rgba[2] = 0;
}

void store_z_unsigned(float rgba[4]) {
    rgba[2] = rgba[2] * 2 - 1;
}

void shorten(float rgba[4]) {
    for (int i = 0; i < 3; i++)
        rgba[i] = 0.5f + (rgba[i] - 0.5f) * 0.7f;
}

image cropped(const image *source, int left, int top, int side) {
    image part = blank_map(side, side, 3, source->type);
    for (int i = 0; i < side * side; i++)
        set_normal(&part, i % side, i / side, normal_at(source, left + i % side, top + i / side));
    return part;
}

image mirrored(const image *source, bool vertically, bool horizontally) {
    image copy = blank_map(source->width, source->height, 3, source->type);
    for (int y = 0; y < source->height; y++)
        for (int x = 0; x < source->width; x++)
            set_normal(&copy, x, y,
                       normal_at(source, horizontally ? source->width - 1 - x : x,
                                 vertically ? source->height - 1 - y : y));
    return copy;
}

image shrunk(const image *source, int factor) {
    image small = blank_map(source->width / factor, source->height / factor, 3, source->type);
    for (int i = 0; i < small.width * small.height; i++) {
        int x = i % small.width, y = i / small.width;
        vector sum = {0};
        for (int j = 0; j < factor * factor; j++)
            sum =
                vector_add(sum, normal_at(source, x * factor + j % factor, y * factor + j / factor),
                           1.0 / (factor * factor));
        set_normal(&small, x, y, sum);
    }
    return small;
}

static vector bilinear(const image *source, double x, double y) {
    if (x < 0 || y < 0 || x >= source->width - 1 || y >= source->height - 1)
        return (vector){0, 0, 1};
    int left = (int)x, top = (int)y;
    vector sum = {0};
    for (int i = 0; i < 4; i++)
        sum = vector_add(sum, normal_at(source, left + i % 2, top + i / 2),
                         (i % 2 ? x - left : 1 - x + left) * (i / 2 ? y - top : 1 - y + top));
    return sum;
}

image rotated(const image *source, double degrees) {
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    double middle_x = source->width / 2.0, middle_y = source->height / 2.0;
    image turned = blank_map(source->width, source->height, 3, source->type);
    for (int y = 0; y < source->height; y++) {
        for (int x = 0; x < source->width; x++) {
            double right = x - middle_x, up = middle_y - y;
            vector n =
                bilinear(source, middle_x + c * right + s * up, middle_y - (c * up - s * right));
            set_normal(&turned, x, y, (vector){c * n.x - s * n.y, s * n.x + c * n.y, n.z});
        }
    }
    return turned;
}

static void append(void *file, void *bytes, int size) {
    text_add_bytes(file, bytes, (size_t)size);
}

image through_jpeg(const image *source, int quality) {
    image bytes = blank_map(source->width, source->height, 3, IMAGE_U8), decoded;
    for (int y = 0; y < source->height; y++)
        for (int x = 0; x < source->width; x++)
            set_normal(&bytes, x, y, normal_at(source, x, y));
    text file = {0};
    stbi_write_jpg_to_func(append, &file, bytes.width, bytes.height, 3, bytes.pixels, quality);
    veneer_error error;
    assert_ok(image_decode(file.bytes, file.size, "jpeg", &decoded, &error), error);
    text_free(&file);
    *ARRAY_PUSH(owned) = decoded.pixels;
    return decoded;
}

diagnosis diagnosed(const image *picture) {
    diagnosis found;
    veneer_error error;
    assert_ok(diagnose(picture, NULL, NULL, &found, &error), error);
    return found;
}

double mean_degrees(const image *a, const image *b, const image *mask) {
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    double sum = 0, count = 0;
    for (int y = 0; y < a->height; y++) {
        for (int x = 0; x < a->width; x++) {
            if (mask && normal_at(mask, x, y).x < 0)
                continue;
            vector first = normal_at(a, x, y), second = normal_at(b, x, y),
                   across = vector_cross(first, second);
            sum += atan2(sqrt(vector_dot(across, across)), vector_dot(first, second));
            count++;
        }
    }
    assert_true(count > 0);
    return sum / count * 180 / M_PI;
}

static void fill_triangle(image *mask, const float *const uvs[3]) {
    int side = mask->width;
    float low = fminf(uvs[0][1], fminf(uvs[1][1], uvs[2][1])),
          high = fmaxf(uvs[0][1], fmaxf(uvs[1][1], uvs[2][1]));
    for (int row = (int)fmaxf(low * side, 0); row < side && row < high * side; row++) {
        for (int x = 0; x < side; x++) {
            int sides = 0;
            for (int i = 0; i < 3; i++) {
                const float *a = uvs[i], *b = uvs[(i + 1) % 3];
                sides += (b[0] - a[0]) * ((row + 0.5) / side - a[1]) >
                         (b[1] - a[1]) * ((x + 0.5) / side - a[0]);
            }
            if (sides % 3 == 0)
                set_normal(mask, x, side - 1 - row, (vector){1, 1, 1});
        }
    }
}

image island_mask(const char *model_path, int side) {
    veneer_error error;
    model *loaded = model_load(model_path, &error);
    assert_ok(loaded, error);
    const mesh *triangles = &loaded->parts[0].triangles;
    image mask = blank_map(side, side, 1, IMAGE_U8);
    for (const uint32_t *at = triangles->indices; at < triangles->indices + triangles->index_count;
         at += 3)
        fill_triangle(&mask, (const float *[]){triangles->uvs[0][at[0]], triangles->uvs[0][at[1]],
                                               triangles->uvs[0][at[2]]});
    model_free(loaded);
    return mask;
}

static const char *json_member(const char *json, const char *key) {
    const char *name = format("\"%s\":", key);
    assert_contains(json, name);
    return strstr(json, name) + strlen(name);
}

/* Reads only the escapes of a quote and a backslash. */
const char *json_string(const char *json, const char *key) {
    text value = {0};
    for (const char *at = json_member(json, key) + 1; *at != '"'; at++) {
        at += *at == '\\';
        text_add_bytes(&value, at, 1);
    }
    *ARRAY_PUSH(owned) = value.bytes;
    return text_string(&value);
}

double json_number(const char *json, const char *key) {
    return strtod(json_member(json, key), NULL);
}

image apply_fix(const char *json, const char *output) {
    assert_false(exists(output));
    run_ok("%s", json_string(json, "fix"));
    image fixed = load_picture(output);
    assert_int_equal(remove(output), 0);
    return fixed;
}

const char *bake(const char *asset, const char *suffix) {
    return shared_data(format("bakes/%s/%s%s", asset, asset, suffix));
}
