#include "base/memory.h"
#include "image/mipmap.h"
#include "support/support.h"

#include <float.h>
#include <math.h>
#include <veneer/plugin.h>

static const double steps[] = {[IMAGE_U8] = 1.0 / 255, [IMAGE_U16] = 1.0 / 65535, [IMAGE_F32] = 0};

static double decode(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double encode(double value) {
    return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

static image blank(int width, int height, int channels, image_type type) {
    image made = {.width = width, .height = height, .channels = channels, .type = type};
    veneer_error error;
    assert_ok(image_allocate(&made, &error), error);
    return made;
}

static image noise(int width, int height, int channels, image_type type) {
    image made = blank(width, height, channels, type);
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < width * height; i++) {
        float texel[4];
        for (int c = 0; c < 4; c++)
            texel[c] = (float)(c == 2 ? 0.6 + 0.4 * erand48(seed) : erand48(seed));
        image_set(&made, i % width, i / width, texel);
    }
    return made;
}

static mipmap build(const image *source, mipmap_desc desc) {
    mipmap chain;
    veneer_error error;
    assert_ok(mipmap_build(source, &desc, &chain, &error), error);
    return chain;
}

/* The reference: RGBA in linear light, then the unit normal. */
typedef struct exact {
    int width, height;
    double (*texels)[7];
} exact;

static exact exact_of(const image *source, bool color) {
    exact made = {source->width, source->height, NULL};
    made.texels = memory_take((size_t)made.width * made.height, sizeof *made.texels);
    for (int i = 0; i < made.width * made.height; i++) {
        float texel[4];
        image_get(source, i % made.width, i / made.width, texel);
        double length = hypot(hypot(texel[0] - 0.5, texel[1] - 0.5), texel[2] - 0.5);
        for (int c = 0; c < 4; c++)
            made.texels[i][c] = color && c < 3 ? decode(texel[c]) : texel[c];
        for (int c = 0; c < 3; c++)
            made.texels[i][4 + c] = (texel[c] - 0.5) / length;
    }
    return made;
}

/* The share of texel `to` of `to_size` that texel `from` of `from_size` covers. */
static double overlap(int from, int from_size, int to, int to_size) {
    double scale = (double)to_size / from_size;
    return fmax(0, fmin((from + 1) * scale, to + 1) - fmax(from * scale, to));
}

static void halve(exact *level) {
    exact next = {level->width > 1 ? level->width / 2 : 1,
                  level->height > 1 ? level->height / 2 : 1, NULL};
    next.texels = memory_take((size_t)next.width * next.height, sizeof *next.texels);
    for (int i = 0; i < next.width * next.height; i++) {
        int x = i % next.width, y = i / next.width;
        for (int v = 2 * y; v < 2 * y + 4 && v < level->height; v++) {
            for (int u = 2 * x; u < 2 * x + 4 && u < level->width; u++) {
                double share = overlap(u, level->width, x, next.width) *
                               overlap(v, level->height, y, next.height);
                for (int c = 0; c < 7; c++)
                    next.texels[i][c] += share * level->texels[v * level->width + u][c];
            }
        }
    }
    free(level->texels);
    *level = next;
}

static void check_level(const mipmap *chain, int index, const exact *wanted) {
    const image *level = &chain->levels[index];
    assert_int_equal(level->width, wanted->width);
    assert_int_equal(level->height, wanted->height);
    assert_int_equal(level->channels, 4);
    /* Half a step is rounding. 16-bit colour is rounded once before, when it is made linear. */
    double tolerance = steps[level->type] * (level->type == IMAGE_U16 ? 1.02 : 0.53);
    /* A 3x3 sum rounds a float about eight times along any path, at each level. */
    tolerance += (index + 1) * 8 * (FLT_EPSILON / 2);
    for (int i = 0; i < level->width * level->height; i++) {
        const double *mean = wanted->texels[i];
        float texel[4];
        image_get(level, i % level->width, i / level->width, texel);
        for (int c = 0; c < 4; c++)
            assert_near(texel[c], chain->srgb && c < 3 ? encode(mean[c]) : mean[c], tolerance);
        if (!chain->spread[index].pixels)
            continue;
        double length = fmin(1, hypot(hypot(mean[4], mean[5]), mean[6]));
        assert_near(((uint8_t *)chain->spread[index].pixels)[i],
                    255 * fmin(1, sqrt((1 - length) / length)), 0.6);
    }
}

static void check_chain(image source, uint32_t content) {
    bool color = content == VENEER_CONTENT_COLOR;
    mipmap chain = build(&source, (mipmap_desc){.content = content});
    assert_int_equal(chain.level_count, 1 + (int)log2(fmax(source.width, source.height)));
    assert_int_equal(chain.srgb, color && source.type == IMAGE_U8);
    assert_int_equal(chain.spread[0].pixels != NULL, content >= VENEER_CONTENT_TANGENT_NORMALS);
    exact wanted = exact_of(&source, color && source.type != IMAGE_F32);
    for (int level = 0; level < chain.level_count; level++) {
        check_level(&chain, level, &wanted);
        halve(&wanted);
    }
    free(wanted.texels);
    mipmap_free(&chain);
    image_free(&source);
}

TEST(every_level_is_the_area_average_for_each_type_content_and_size) {
    const int sizes[][2] = {{1, 1}, {3, 2}, {1, 37}, {40, 1}, {64, 32}, {31, 63}, {50, 22}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (image_type type = IMAGE_U8; type <= IMAGE_F32; type++)
            for (uint32_t content = 0; content <= VENEER_CONTENT_OBJECT_NORMALS; content++)
                for (int channels = content < 2 ? 1 : 3; channels <= 4; channels++)
                    check_chain(noise(sizes[i][0], sizes[i][1], channels, type), content);
}

TEST(large_images_have_no_seams_between_the_parts_made_in_parallel) {
    check_chain(noise(1024, 640, 3, IMAGE_U8), VENEER_CONTENT_COLOR);
    check_chain(noise(1001, 639, 4, IMAGE_U8), VENEER_CONTENT_TANGENT_NORMALS);
}

TEST(black_and_white_average_to_half_the_light_whatever_their_alpha) {
    uint8_t texels[] = {0, 0, 0, 255, 255, 255, 255, 1};
    mipmap chain = build(&(image){2, 1, 4, IMAGE_U8, texels}, (mipmap_desc){0});
    assert_memory_equal(chain.levels[0].pixels, texels, sizeof texels);
    assert_memory_equal(chain.levels[1].pixels, ((uint8_t[]){188, 188, 188, 128}), 4);
    mipmap_free(&chain);
}

TEST(directx_green_is_inverted_exactly) {
    uint16_t texel[] = {30000, 20000, 60000};
    mipmap chain = build(&(image){1, 1, 3, IMAGE_U16, texel},
                         (mipmap_desc){VENEER_CONTENT_TANGENT_NORMALS, .directx_green = true});
    assert_memory_equal(chain.levels[0].pixels, ((uint16_t[]){30000, 45535, 60000, 65535}), 8);
    mipmap_free(&chain);
}

/* The blue that a 64x64 map with X = 0.6 and Y = 0 ends up with, at its second texel. */
static int blue_of(uint32_t content, float blue, float first_blue) {
    image source = blank(64, 64, 3, IMAGE_U8);
    for (int i = 0; i < 64 * 64; i++)
        image_set(&source, i % 64, i / 64, (float[]){0.8f, 0.5f, i ? blue : first_blue, 1});
    mipmap chain = build(&source, (mipmap_desc){.content = content});
    int found = ((uint8_t *)chain.levels[0].pixels)[6];
    mipmap_free(&chain);
    image_free(&source);
    return found;
}

TEST(a_tangent_map_with_no_blue_gets_its_z_even_through_compression_noise) {
    assert_near(blue_of(VENEER_CONTENT_TANGENT_NORMALS, 0, 0), 0.9 * 255, 0.51);
    assert_near(blue_of(VENEER_CONTENT_TANGENT_NORMALS, 0.03f, 0.6f), 0.9 * 255, 0.51);
}

TEST(other_maps_keep_their_blue) {
    assert_int_equal(blue_of(VENEER_CONTENT_TANGENT_NORMALS, 1, 0), 255);
    assert_int_equal(blue_of(VENEER_CONTENT_OBJECT_NORMALS, 0, 0), 0);
    assert_int_equal(blue_of(VENEER_CONTENT_DATA, 0, 0), 0);
}

TEST(opposite_normals_have_the_widest_spread) {
    float texels[] = {1, 0.5f, 0.5f, 0, 0.5f, 0.5f};
    mipmap chain = build(&(image){2, 1, 3, IMAGE_F32, texels},
                         (mipmap_desc){.content = VENEER_CONTENT_OBJECT_NORMALS});
    assert_int_equal(*(uint8_t *)chain.spread[1].pixels, 255);
    mipmap_free(&chain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_is_the_area_average_for_each_type_content_and_size),
        cmocka_unit_test(large_images_have_no_seams_between_the_parts_made_in_parallel),
        cmocka_unit_test(black_and_white_average_to_half_the_light_whatever_their_alpha),
        cmocka_unit_test(directx_green_is_inverted_exactly),
        cmocka_unit_test(a_tangent_map_with_no_blue_gets_its_z_even_through_compression_noise),
        cmocka_unit_test(other_maps_keep_their_blue),
        cmocka_unit_test(opposite_normals_have_the_widest_spread),
    };
    return RUN_TESTS(tests);
}
