/* The less common things that image formats can say. Expected pixels follow from each format's
 * specification, and are written as RRGGBBAA with a slash between rows. */
#include "gpu_files.h"

#include "base/file.h"

#include <string.h>

#define BYTES(string) string, sizeof(string) - 1

static const char *pixels_of(const char *path) {
    image picture = load_picture(path);
    const char *all = "";
    for (int i = 0; i < picture.width * picture.height; i++) {
        float rgba[4];
        image_get(&picture, i % picture.width, i / picture.width, rgba);
        all = format("%s%s", all, !i ? "" : i % picture.width ? " " : " / ");
        for (int c = 0; c < 4; c++)
            all = format("%s%02lx", all, lrintf(fminf(fmaxf(rgba[c], 0), 1) * 255));
    }
    return all;
}

static const char *save(const char *path, const void *bytes, size_t size) {
    veneer_error error;
    assert_ok(file_write(path, bytes, size, &error), error);
    return path;
}

static const char *save_text(const char *path, text file) {
    save(path, file.bytes, file.size);
    text_free(&file);
    return path;
}

/* A copy of a file, with the bytes that follow `marker` replaced. */
static const char *patched(const char *path, const char *marker, size_t marker_size,
                           const void *bytes, size_t size) {
    veneer_error error;
    size_t file_size;
    char *file = file_read(path, 1 << 20, &file_size, &error);
    assert_ok(file, error);
    char *at = memmem(file, file_size, marker, marker_size);
    assert_non_null(at);
    memcpy(at + marker_size, bytes, size);
    save("patched", file, file_size);
    free(file);
    return "patched";
}

TEST(files_that_other_programs_wrote_have_the_right_pixels) {
    static const char *const cases[][2] = {
        {"crop.exr", "000000ff 000000ff ff0000ff ff0000ff"},
        {"nuke.exr", "ff0000ff"},
        {"multi.exr", "ff0000ff"},
        {"un.tif", "c80000ff"},
        {"wa.tif", "64646480"},
        {"u32.tif", "808080ff 808080ff"},
        {"x.tga", "c80000ff"},
        {"a16.tga", "ff000000 ff0000ff"},
        {"s.ktx2", "ffffff80"},
        {"om.dds", "c80000ff"},
        {"e5.dds", "ff0000ff"},
        {"nf.hdr", "ff0000ff"},
        {"or.hdr", "ff0000ff ff0000ff ff0000ff ff0000ff"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(pixels_of(shared_data(format("cases/images/%s", cases[i][0]))),
                            cases[i][1]);
    /* Floats are linear, so 32-bit integers must stay integers to be read as sRGB. */
    assert_int_equal(load_picture(shared_data("cases/images/u32.tif")).type, IMAGE_U16);
}

TEST(an_exr_shows_its_display_window) {
    float values[] = {0.2f, 0.4f, 0.6f, 0.8f};
    image_file encoded;
    veneer_error error;
    assert_ok(
        image_encode(&(image){2, 2, 1, IMAGE_F32, values}, IMAGE_EXR, false, &encoded, &error),
        error);
    save("grey.exr", encoded.bytes, encoded.size);
    free(encoded.bytes);
    static const struct {
        int32_t window[4];
        const char *pixels;
    } cases[] = {{{1, 1, 1, 1}, "ccccccff"},
                 {{-1, 1, 0, 2}, "000000ff 999999ff / 000000ff 000000ff"},
                 {{5, 0, 5, 0}, "000000ff"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(pixels_of(patched("grey.exr", BYTES("displayWindow\0box2i\0\x10\0\0\0"),
                                              cases[i].window, 16)),
                            cases[i].pixels);
}

/* The stored picture is 16x8, red on the left and black on the right. */
TEST(an_avif_is_turned_and_mirrored) {
    static const struct {
        const char *box;
        int width;
        bool starts_red;
    } cases[] = {{"irot\0", 16, true}, {"irot\1", 8, false}, {"irot\2", 16, false},
                 {"irot\3", 8, true},  {"imir\0", 16, true}, {"imir\1", 16, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        image picture = load_picture(patched(shared_data("cases/images/turned.avif"),
                                             BYTES("\x80\0\0\0\x09"), cases[i].box, 5));
        float first[4];
        image_get(&picture, 0, 0, first);
        assert_int_equal(picture.width, cases[i].width);
        assert_int_equal(first[0] > 0.5f, cases[i].starts_red);
    }
}

TEST(a_tiff_has_any_orientation_and_alpha_only_if_it_says_so) {
    static const char *const orientations[] = {"TopRight", "BottomRight", "BottomLeft", "LeftTop",
                                               "RightTop", "RightBottom", "LeftBottom"};
    save("six.pgm", BYTES("P5 3 2 255 \1\2\3\4\5\6"));
    for (size_t i = 0; i < COUNT_OF(orientations); i++) {
        run_ok("convert six.pgm -orient %s -type %s -write t.tif -auto-orient t.png",
               orientations[i], i % 2 ? "TrueColor" : "Palette");
        assert_string_equal(pixels_of("t.tif"), pixels_of("t.png"));
    }
    run_ok("for kind in unspecified unassociated; do convert -size 1x1 'xc:#ff804020' -depth 8 "
           "-interlace plane -define tiff:alpha=$kind $kind.tif; done");
    assert_string_equal(pixels_of("unspecified.tif"), "ff8040ff");
    assert_string_equal(pixels_of("unassociated.tif"), "ff804020");
}

#define TGA(palette, type, palette_spec, bits, descriptor)                                         \
    "\0" palette type palette_spec "\0\0\0\0\2\0\1\0" bits descriptor
#define NO_PALETTE "\0\0\0\0\0"

TEST(a_tga_follows_its_header) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *pixels;
    } cases[] = {
        {BYTES(TGA("\0", "\2", NO_PALETTE, "\x20", "\0") "\1\2\3\4\5\6\7\0"), "030201ff 070605ff"},
        {BYTES(TGA("\0", "\2", NO_PALETTE, "\x20", "\x18") "\1\2\3\4\5\6\7\0"),
         "07060500 03020104"},
        {BYTES(TGA("\0", "\2", NO_PALETTE, "\x10", "\0") "\x1f\0\xe0\x83"), "0000ffff 00ff00ff"},
        {BYTES(TGA("\0", "\x0a", NO_PALETTE, "\x10", "\1") "\x81\x1f\0"), "0000ff00 0000ff00"},
        {BYTES(TGA("\0", "\3", NO_PALETTE, "\x10", "\x08") "\1\2\3\4"), "01010102 03030304"},
        {BYTES(TGA("\1", "\1", "\5\0\2\0\x18", "\x08", "\0") "\1\2\3\4\5\6\6\5"),
         "060504ff 030201ff"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(pixels_of(save("t.tga", cases[i].bytes, cases[i].size)),
                            cases[i].pixels);
}

#define RED "\x80\0\0\x81"
#define BLUE "\0\0\x80\x81"

TEST(an_hdr_has_any_orientation_and_older_forms) {
    static const struct {
        const char *bytes;
        size_t size;
        const char *pixels;
    } cases[] = {
        {BYTES("#?RGBE\n\n-Y 1 -X 2\n" RED BLUE), "0000ffff ff0000ff"},
        {BYTES("#?MYTOOL\n\n+Y 2 +X 1\n" RED BLUE), "0000ffff / ff0000ff"},
        {BYTES("#?RADIANCE\r\n\r\n+X 1 -Y 2\r\n" RED BLUE), "ff0000ff / 0000ffff"},
        {BYTES("#?RADIANCE\nCOLORCORR=5 1 2.5\n\n-Y 1 +X 3\n" RED BLUE "\1\1\1\1"),
         "330000ff 000066ff 000066ff"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(pixels_of(save("t.hdr", cases[i].bytes, cases[i].size)),
                            cases[i].pixels);
    /* Two run lengths in a row are the low and the high byte of one count. */
    image wide =
        load_picture(save("t.hdr", BYTES("#?RGBE\n\n-Y 1 +X 260\n" RED "\1\1\1\2\1\1\1\1" BLUE)));
    const float(*texels)[3] = wide.pixels;
    assert_true(texels[258][0] == 1 && texels[259][2] == 1);
    /* The white of D65, as X, Y and Z. */
    image white = load_picture(
        save("t.hdr", BYTES("#?RGBE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\x7a\x80\x8b\x81")));
    for (int c = 0; c < 3; c++)
        assert_near(((float *)white.pixels)[c], 1, 0.015);
}

TEST(a_ktx2_follows_its_swizzle_and_orientation) {
    enum { RGBA8 = 37 };
    static const char *const cases[][3] = {
        {"KTXswizzle", "bgra", "03020104 07060508"},   {"KTXswizzle", "r001", "010000ff 050000ff"},
        {"KTXswizzle", "01ga", "00ff0204 00ff0608"},   {"KTXswizzle", "aaa0", "04040400 08080800"},
        {"KTXorientation", "ld", "05060708 01020304"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const gpu_file desc = {
            RGBA8, 2, 1, {"\1\2\3\4\5\6\7\x08"}, {8}, .key = cases[i][0], .value = cases[i][1]};
        assert_string_equal(pixels_of(save_text("t.ktx2", ktx2_file(&desc))), cases[i][2]);
    }
}

/* Each claims 16384x16384 pixels. */
TEST(a_small_file_that_claims_a_huge_picture_is_refused_in_little_memory) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); /* The sanitizers touch memory that the program does not. */
#endif
    run_ok("cp %s huge.tif", shared_data("cases/files/tiff-declared-size/tif_cut.tif"));
    save("huge.hdr", BYTES("#?RGBE\n\n-Y 16384 +X 16384\n" RED));
    save("huge.tga", BYTES("\0\0\x0a" NO_PALETTE "\0\0\0\0\0\x40\0\x40\x20\x08\xff" RED));
    save_text("huge.dds", dds_file(&(gpu_file){2, 16384, 16384, {RED}, .sizes = {4}}));
    static const char *const names[] = {"tif", "hdr", "tga", "dds"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        outcome result = run("/usr/bin/time -qo peak -f %%M veneer map check huge.%s", names[i]);
        assert_int_equal(result.status, 2);
        assert_in_range(strtoul(read_text("peak"), NULL, 10), 1, 50000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_that_other_programs_wrote_have_the_right_pixels),
        cmocka_unit_test(an_exr_shows_its_display_window),
        cmocka_unit_test(an_avif_is_turned_and_mirrored),
        cmocka_unit_test(a_tiff_has_any_orientation_and_alpha_only_if_it_says_so),
        cmocka_unit_test(a_tga_follows_its_header),
        cmocka_unit_test(an_hdr_has_any_orientation_and_older_forms),
        cmocka_unit_test(a_ktx2_follows_its_swizzle_and_orientation),
        cmocka_unit_test(a_small_file_that_claims_a_huge_picture_is_refused_in_little_memory),
    };
    return RUN_TESTS(tests);
}
