#include "support/support.h"

#include "base/memory.h"
#include "base/text.h"

#include <png.h>
#include <stb_image_write.h>
#include <string.h>

enum { SIDE = 24 };

static const uint8_t six_colors[] = {255, 0, 0, 0,  255, 0,  0,   0,   255,
                                     1,   2, 3, 40, 50,  60, 250, 251, 252};

/* Through libpng's own simple writer, not ours. */
static image through_png(png_uint_32 layout, const void *pixels, const uint8_t *palette) {
    png_image file = {.version = PNG_IMAGE_VERSION,
                      .width = 3,
                      .height = 2,
                      .format = layout,
                      .colormap_entries = palette ? 6 : 0};
    assert_true(png_image_write_to_file(&file, "small.png", 0, pixels, 0, palette));
    return load_picture("small.png");
}

static void assert_texel(const image *picture, int index, int red, int green, int blue, int alpha) {
    float rgba[4];
    image_get(picture, index % picture->width, index / picture->width, rgba);
    const int expected[] = {red, green, blue, alpha};
    for (int i = 0; i < 4; i++)
        assert_near(rgba[i] * 255, expected[i], 1e-3);
}

TEST(a_3x2_rgb_png_has_every_texel_in_place) {
    image picture = through_png(PNG_FORMAT_RGB, six_colors, NULL);
    assert_int_equal(picture.width, 3);
    assert_int_equal(picture.height, 2);
    for (int i = 0; i < 6; i++)
        assert_texel(&picture, i, six_colors[3 * i], six_colors[3 * i + 1], six_colors[3 * i + 2],
                     255);
}

TEST(grey_is_grey_and_not_red) {
    const uint8_t values[] = {0, 10, 90, 128, 200, 255, 7, 8, 9, 77, 3, 250};
    image grey = through_png(PNG_FORMAT_GRAY, values, NULL);
    image with_alpha = through_png(PNG_FORMAT_GA, values, NULL);
    for (int i = 0; i < 6; i++) {
        assert_texel(&grey, i, values[i], values[i], values[i], 255);
        assert_texel(&with_alpha, i, values[2 * i], values[2 * i], values[2 * i],
                     values[2 * i + 1]);
    }
}

TEST(a_palette_is_looked_up) {
    const uint8_t indices[] = {5, 3, 0, 1, 4, 2};
    image picture = through_png(PNG_FORMAT_RGB_COLORMAP, indices, six_colors);
    for (int i = 0; i < 6; i++) {
        const uint8_t *color = &six_colors[3 * indices[i]];
        assert_texel(&picture, i, color[0], color[1], color[2], 255);
    }
}

TEST(sixteen_bits_stay_sixteen_and_are_not_gamma_decoded) {
    const uint16_t values[] = {0, 1, 255, 256, 32769, 65535};
    image picture = through_png(PNG_FORMAT_LINEAR_Y, values, NULL);
    assert_int_equal(picture.type, IMAGE_U16);
    assert_memory_equal(picture.pixels, values, sizeof values);
}

static void fill_with_noise(uint8_t *bytes, size_t size) {
    unsigned seed = 1;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(rand_r(&seed) >> 8);
}

TEST(a_written_png_reads_back_exactly_and_is_the_same_each_time) {
    uint16_t values[7 * 5 * 4];
    fill_with_noise((uint8_t *)values, sizeof values);
    for (int i = 0; i < 8; i++) {
        image picture = {7, 5, i % 4 + 1, i < 4 ? IMAGE_U8 : IMAGE_U16, values};
        veneer_error error;
        assert_ok(image_write_png("a.png", &picture, &error), error);
        assert_ok(image_write_png("b.png", &picture, &error), error);
        image read = load_picture("a.png");
        assert_int_equal(read.channels, picture.channels);
        assert_int_equal(read.type, picture.type);
        assert_memory_equal(read.pixels, values, image_texel_bytes(&picture) * 7 * 5);
        run_ok("cmp a.png b.png");
    }
}

TEST(every_png_filter_is_undone_at_every_texel_size) {
    static const int kinds[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                PNG_COLOR_TYPE_RGBA};
    static uint8_t values[SIDE][SIDE * 8];
    fill_with_noise((uint8_t *)values, sizeof values);
    for (size_t i = 0; i < sizeof values / 2; i++) /* small steps, which make ties */
        ((uint8_t *)values)[i] %= 4;
    for (int i = 0; i < 5 * 8; i++) {
        FILE *file = fopen("filtered.png", "wb");
        png_structp writer = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
        png_infop info = png_create_info_struct(writer);
        png_init_io(writer, file);
        png_set_IHDR(writer, info, SIDE, SIDE, i % 8 < 4 ? 8 : 16, kinds[i % 4], 0, 0, 0);
        png_set_filter(writer, 0, PNG_FILTER_NONE << i / 8);
        png_write_info(writer, info);
        png_set_swap(writer);
        for (int y = 0; y < SIDE; y++)
            png_write_row(writer, values[y]);
        png_write_end(writer, NULL);
        png_destroy_write_struct(&writer, &info);
        assert_int_equal(fclose(file), 0);
        image read = load_picture("filtered.png");
        size_t stride = SIDE * image_texel_bytes(&read);
        for (size_t y = 0; y < SIDE; y++)
            assert_memory_equal((uint8_t *)read.pixels + y * stride, values[y], stride);
    }
}

TEST(a_full_disk_is_an_error) {
    uint8_t texel = 0;
    veneer_error error;
    assert_false(image_write_png("/dev/full", &(image){1, 1, 1, IMAGE_U8, &texel}, &error));
    assert_contains(error.message, "/dev/full: cannot write: No space left");
    assert_int_equal(error.cause, VENEER_SYSTEM_FAULT);
}

TEST(setting_a_texel_rounds_and_clamps) {
    uint8_t texel[4];
    image_set(&(image){1, 1, 4, IMAGE_U8, texel}, 0, 0, (float[]){-1, 0.5f, 2, 100.4f / 255});
    assert_memory_equal(texel, ((uint8_t[]){0, 128, 255, 100}), 4);
}

static void append(void *file, void *bytes, int size) {
    text_add_bytes(file, bytes, (size_t)size);
}

/* Noise, as stb_image_write encodes it. `variant` is the width of an HDR, or whether a TGA has
 * runs. */
static text encoded(const char *name, int variant) {
    static uint8_t pixels[SIDE * SIDE * 3];
    static float floats[SIDE * SIDE * 3];
    fill_with_noise(pixels, sizeof pixels);
    memset(pixels, 9, sizeof pixels / 3);
    for (size_t i = 0; i < sizeof pixels; i++)
        floats[i] = pixels[i] / 16.0f;
    text file = {0};
    stbi_write_tga_with_rle = variant;
    if (strcmp(name, "PNG") == 0)
        stbi_write_png_to_func(append, &file, SIDE, SIDE, 3, pixels, 0);
    else if (strcmp(name, "JPEG") == 0)
        stbi_write_jpg_to_func(append, &file, SIDE, SIDE, 3, pixels, 90);
    else if (strcmp(name, "TGA") == 0)
        stbi_write_tga_to_func(append, &file, SIDE, SIDE, 3, pixels);
    else if (strcmp(name, "BMP") == 0)
        stbi_write_bmp_to_func(append, &file, SIDE, SIDE, 3, pixels);
    else
        stbi_write_hdr_to_func(append, &file, variant, SIDE, 3, floats);
    return file;
}

static const struct {
    const char *name;
    int variant;
} formats[] = {{"PNG", 0}, {"JPEG", 0},   {"TGA", 0}, {"TGA", 1},
               {"BMP", 0}, {"HDR", SIDE}, {"HDR", 4}};

/* From a copy of just that size, so that a sanitizer sees any read beyond it. */
static const char *refusal(const void *bytes, size_t size) {
    static veneer_error error;
    void *copy = memcpy(memory_take(size, 1), bytes, size);
    image picture;
    bool decoded = image_decode(copy, size, "wood", &picture, &error);
    free(copy);
    image_free(&picture);
    return decoded ? "decoded" : error.message;
}

TEST(a_file_cut_off_anywhere_is_an_error) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        text file = encoded(formats[i].name, formats[i].variant);
        assert_string_equal(refusal(file.bytes, file.size), "decoded");
        for (size_t size = 0; size < file.size; size++) {
            char expected[80] = "wood: ";
            if (size >= 18)
                text_format(expected, sizeof expected, "wood: the %s is cut off after %zu bytes",
                            formats[i].name, size);
            assert_contains(refusal(file.bytes, size), expected);
        }
        text_free(&file);
    }
}

TEST(any_damaged_byte_gives_a_picture_or_an_error_that_names_the_file) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        text file = encoded(formats[i].name, formats[i].variant);
        for (size_t at = 0; at < file.size; at++) {
            file.bytes[at] ^= 0x55;
            const char *said = refusal(file.bytes, file.size);
            if (strcmp(said, "decoded") != 0)
                assert_contains(said, "wood: ");
            file.bytes[at] ^= 0x55;
        }
        text_free(&file);
    }
}

TEST(a_flipped_bit_in_a_png_is_noticed) {
    text file = encoded("PNG", 0);
    file.bytes[file.size / 2] ^= 1;
    assert_contains(refusal(file.bytes, file.size),
                    "wood: the PNG is damaged: the chunk at byte 33");
    text_free(&file);
}

TEST(hdr_keeps_values_above_one) {
    text file = encoded("HDR", SIDE);
    image picture;
    veneer_error error;
    assert_ok(image_decode(file.bytes, file.size, "sky", &picture, &error), error);
    assert_int_equal(picture.type, IMAGE_F32);
    uint8_t pixels[SIDE * SIDE * 3];
    fill_with_noise(pixels, sizeof pixels);
    for (size_t i = sizeof pixels / 3; i < sizeof pixels; i++)
        assert_near(((float *)picture.pixels)[i], pixels[i] / 16.0, 1e-6);
    image_free(&picture);
    text_free(&file);
}

TEST(a_size_over_the_limit_is_refused_by_name) {
    const char *expected = "20000x24 is over the image size limit of 16384 pixels a side";
    text png = encoded("PNG", 0), jpeg = encoded("JPEG", 0), tga = encoded("TGA", 0),
         bmp = encoded("BMP", 0);
    uint8_t *frame = memmem(jpeg.bytes, jpeg.size, "\xff\xc0", 2);
    const uint8_t big[] = {20000 >> 8, 20000 & 255}, little[] = {20000 & 255, 20000 >> 8};
    memcpy(png.bytes + 18, big, 2);
    memcpy(frame + 7, big, 2);
    memcpy(tga.bytes + 12, little, 2);
    memcpy(bmp.bytes + 18, little, 2);
    text *files[] = {&png, &jpeg, &tga, &bmp};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_contains(refusal(files[i]->bytes, files[i]->size), expected);
        text_free(files[i]);
    }
    const char hdr[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 24 +X 20000\n";
    assert_contains(refusal(hdr, sizeof hdr), expected);
}

TEST(other_formats_are_named) {
    static const char cases[][2][48] = {
        {"\xabKTX 11\xbb", "KTX 1 images are not supported"},
        {"GIF89a", "GIF images"},
        {"version https://git-lfs.github.com/spec/v1\n", "a Git LFS pointer"},
        {"<!DOCTYPE html>", "not an image; expected PNG, JPEG"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal(cases[i][0], sizeof cases[i][0]), cases[i][1]);
    assert_string_equal(refusal("", 0), "wood: the file is empty");
}

TEST(a_missing_file_is_named) {
    image picture;
    veneer_error error;
    assert_false(image_load("absent.png", &picture, &error));
    assert_contains(error.message, "absent.png: cannot open");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_3x2_rgb_png_has_every_texel_in_place),
        cmocka_unit_test(grey_is_grey_and_not_red),
        cmocka_unit_test(a_palette_is_looked_up),
        cmocka_unit_test(sixteen_bits_stay_sixteen_and_are_not_gamma_decoded),
        cmocka_unit_test(a_written_png_reads_back_exactly_and_is_the_same_each_time),
        cmocka_unit_test(every_png_filter_is_undone_at_every_texel_size),
        cmocka_unit_test(a_full_disk_is_an_error),
        cmocka_unit_test(setting_a_texel_rounds_and_clamps),
        cmocka_unit_test(a_file_cut_off_anywhere_is_an_error),
        cmocka_unit_test(any_damaged_byte_gives_a_picture_or_an_error_that_names_the_file),
        cmocka_unit_test(a_flipped_bit_in_a_png_is_noticed),
        cmocka_unit_test(hdr_keeps_values_above_one),
        cmocka_unit_test(a_size_over_the_limit_is_refused_by_name),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(a_missing_file_is_named),
    };
    return RUN_TESTS(tests);
}
