/* Files that other programs wrote, and files that other programs read. */
#include "gpu_files.h"

#include "base/file.h"
#include "base/limits.h"
#include "codec/encode.h"

#include <string.h>

#define FFMPEG "ffmpeg -v error -y -i "
#define FLOATS " -define quantum:format=floating-point -compress zip -depth "

/* Out of 255. */
static double mean_difference(const image *a, const image *b) {
    assert_true(a->width == b->width && a->height == b->height);
    double sum = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        float first[4], second[4];
        image_get(a, i % a->width, i / a->width, first);
        image_get(b, i % a->width, i / a->width, second);
        for (int c = 0; c < 3; c++)
            sum += fabsf(first[c] - second[c]);
    }
    return sum * 255 / 3 / a->width / a->height;
}

static void save(const char *path, text file) {
    veneer_error error;
    assert_ok(file_write(path, file.bytes, file.size, &error), error);
    text_free(&file);
}

TEST(a_bake_in_any_format_gives_the_same_verdict_and_picture) {
    static const struct {
        const char *name, *command;
        image_type type;
        double loss; /* the mean, out of 255 */
    } copies[] = {
        {"16.tif", "convert n.png -compress lzw", IMAGE_U16, 0},
        {"float.tif", "convert n.png" FLOATS "32", IMAGE_F32, 1e-3},
        {"n.exr", FFMPEG "n.png -pix_fmt gbrpf32le -compression zip16", IMAGE_F32, 0.05},
        {"n.psd", "convert n.png", IMAGE_U16, 0},
        {"n.webp", "convert n.png -define webp:lossless=true", IMAGE_U8, 0.5},
        {"n.avif", FFMPEG "8.png -pix_fmt yuv444p10le -cpu-used 8 -crf 8 -still-picture 1",
         IMAGE_U16, 1},
        {"n.jpg", "convert n.png -quality 95", IMAGE_U8, 1},
        {"raw.dds", "nvcompress -rgb 8.png", IMAGE_U8, 0.5},
        {"bc1.dds", "nvcompress -fast -bc1 8.png", IMAGE_U8, 1.5},
        {"bc5.dds", "nvcompress -fast -bc5 8.png", IMAGE_U8, 0.5},
        {"n.ktx2", "mv raw.ktx2", IMAGE_U16, 0},
    };
    run_ok("cp %s n.png; convert n.png -depth 8 8.png; mkdir copies",
           shared_data("crate/hard_n.png"));
    image original = load_picture("n.png");
    save("raw.ktx2", ktx2_file(&(gpu_file){
                         84, 512, 512, {original.pixels}, {image_bytes(&original)}, .zstd = true}));
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        run_ok("%s copies/%s", copies[i].command, copies[i].name);
        image copy = load_picture(format("copies/%s", copies[i].name));
        assert_int_equal(copy.type, copies[i].type);
        assert_near(mean_difference(&copy, &original), 0, copies[i].loss);
    }
    const char *verdicts =
        run_ok("veneer map check copies --expect opengl --mesh %s", shared_data("crate/hard.obj"))
            .out;
    for (size_t i = 0; i < COUNT_OF(copies); i++)
        assert_contains(verdicts, format("%s: tangent space, OpenGL green", copies[i].name));
}

/* Of an odd size, with every channel different. */
static image write_noise(void) {
    static uint16_t values[37 * 21 * 4];
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = (uint16_t)(257 * (i % 4 == 3 ? 200 + rand_r(&seed) % 56 : rand_r(&seed) % 256));
    image picture = {37, 21, 4, IMAGE_U16, values};
    veneer_error error;
    assert_ok(image_write_png("noise.png", &picture, &error), error);
    return picture;
}

TEST(every_layout_of_a_format_gives_the_same_pixels) {
    static const char *const variants[][2] = {
        {"-depth 8", "tif"},
        {"-define tiff:endian=msb -define tiff:tile-geometry=16x16", "tif"},
        {"-interlace plane -define tiff:rows-per-strip=4", "tif"},
        {FLOATS "16", "tif"},
        {FLOATS "64", "tif"},
        {"-depth 32", "tif"},
        {"-colorspace gray", "tif"},
        {"-alpha off -posterize 4 -type palette -depth 8", "tif"},
        {"-depth 8 -compress rle", "psd"},
        {"-alpha off -compress rle", "psb"},
        {"-alpha off -colorspace gray", "psd"},
        {"-define webp:lossless=true", "webp"},
        {"-depth 8 -define dds:compression=none", "dds"},
        {"-interlace plane", "png"},
    };
    write_noise();
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        run_ok("convert noise.png %s file.%s; convert file.%s \\( +clone \\) -delete 0--2 "
               "PNG64:plain.png; mv file.* "
               "disguised.jpg",
               variants[i][0], variants[i][1], variants[i][1]);
        image plain = load_picture("plain.png"), read = load_picture("disguised.jpg");
        if (largest_difference(&plain, &read) > 1.01)
            stop_test("%s of %s: off by %g", variants[i][0], variants[i][1],
                      largest_difference(&plain, &read));
    }
}

TEST(a_psd_that_was_flattened_onto_white_gets_its_colour_back) {
    /* One texel of half-transparent red, in a file of -1 layers. */
    static const char file[] = "8BPS\0\1\0\0\0\0\0\0\0\4\0\0\0\1\0\0\0\1\0\10\0\3"
                               "\0\0\0\0\0\0\0\0\0\0\0\6\0\0\0\2\xff\xff\0\0\xff\x7f\x7f\x80";
    image picture;
    veneer_error error;
    assert_ok(image_decode(file, sizeof file - 1, "leaf", &picture, &error), error);
    assert_memory_equal(picture.pixels, "\xff\0\0\x80", 4);
    image_free(&picture);
}

TEST(another_program_reads_what_is_written) {
    image picture = write_noise();
    static const struct {
        const char *name, *reader;
        double loss;
    } files[] = {{"a.tif", "convert a.tif PNG64:", 0},
                 {"a.webp", "convert a.webp PNG64:", 1e-3},
                 {"a.exr", FFMPEG "a.exr -pix_fmt rgba64be ", 0.05},
                 {"a.jpg", "convert a.jpg PNG64:", 4}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        image_file encoded;
        veneer_error error;
        assert_ok(image_encode(&picture, image_format_of(files[i].name), false, &encoded, &error),
                  error);
        save(files[i].name, (text){.bytes = encoded.bytes, .size = encoded.size});
        run_ok("%sback.png", files[i].reader);
        image back = load_picture("back.png");
        assert_near(mean_difference(&back, &picture), 0, files[i].loss);
    }
}

TEST(floats_stay_floats_and_are_finite) {
    float values[] = {1e-9f, 123456.789f, -2, INFINITY, NAN, 0.1f};
    image_file encoded;
    image back;
    veneer_error error;
    assert_ok(
        image_encode(&(image){2, 1, 3, IMAGE_F32, values}, IMAGE_EXR, false, &encoded, &error),
        error);
    assert_ok(image_decode(encoded.bytes, encoded.size, "sky", &back, &error), error);
    assert_memory_equal(back.pixels, ((float[]){1e-9f, 123456.789f, -2, 65504, 0, 0.1f}),
                        sizeof values);
    free(encoded.bytes);
    image_free(&back);
}

TEST(radiance_exposures_are_undone) {
    static const struct {
        const char *lines;
        float value;
    } cases[] = {{"", 1},
                 {"EXPOSURE=0.5\nEXPOSURE= 2.5e-1\n", 8},
                 {"EXPOSURE=0\n", 1},
                 {"# EXPOSURE=4\n", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("sky.hdr", "#?RADIANCE\n%sFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x81",
                   cases[i].lines);
        assert_near(*(float *)load_picture("sky.hdr").pixels, cases[i].value, 0);
    }
}

TEST(a_cut_off_or_oversized_file_is_refused_by_name) {
    write_noise();
    run_ok("for e in tif webp psd; do convert noise.png cut.$e; done; " FFMPEG
           "noise.png cut.exr -cpu-used 8 cut.avif;"
           "for f in cut.*; do truncate -s $(($(stat -c %%s $f) * 3 / 4)) $f; done;" FFMPEG
           "noise.png -s 20000x2 wide.tif -s 20000x2 wide.exr");
    static const char *const cases[][2] = {{"cut.tif", "the TIFF is damaged"},
                                           {"cut.webp", "the WebP is cut off after"},
                                           {"cut.psd", "the PSD is cut off after"},
                                           {"cut.exr", "the EXR is cut off after"},
                                           {"cut.avif", "the AVIF is damaged"},
                                           {"wide.tif", "20000x2 is over the image size limit"},
                                           {"wide.exr", "20000x2 is over the image size limit"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        image picture;
        veneer_error error;
        assert_false(image_load(cases[i][0], &picture, &error));
        assert_contains(error.message, format("%s: %s", cases[i][0], cases[i][1]));
        assert_int_equal(error.cause, VENEER_BAD_INPUT);
    }
}

TEST(the_large_libraries_are_not_loaded_at_the_start) {
    assert_string_equal(
        run("ldd \"$(command -v veneer)\" | grep -ciE 'openexr|tiff|webp|avif'").out, "0\n");
}

TEST(a_converted_map_is_written_by_its_extension) {
    run_ok("cp %s in.png; for e in exr tif; do veneer map convert in.png -o dx.$e --to directx &&"
           "veneer map convert dx.$e -o $e.png --from directx --to opengl || exit; done",
           shared_data("crate/hard_n.png"));
    assert_int_equal(load_picture("dx.exr").type, IMAGE_F32);
    assert_int_equal(load_picture("dx.tif").type, IMAGE_U16);
    image original = load_picture("in.png"), through_exr = load_picture("exr.png"),
          through_tiff = load_picture("tif.png");
    assert_near(largest_difference(&original, &through_exr), 0, 0);
    assert_near(largest_difference(&original, &through_tiff), 0, 0);
}

/* A triangle that fills the middle of the picture, with this texture. */
static outcome draw_gltf(const char *extension, bool required, const char *fallback,
                         const char *file) {
    write_json("model.gltf",
               "{'asset': {'version': '2.0'}, 'extensionsUsed': ['%s'], '%s': ['%s'],"
               "'images': [{'uri': '%s'}, {'uri': 'red.png'}],"
               "'textures': [{%s 'extensions': {'%s': {'source': 0}}}],"
               "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
               "'buffers': [{'byteLength': 36, 'uri': "
               "'data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"
               "'bufferViews': [{'buffer': 0, 'byteLength': 36}], 'accessors': [{'bufferView': 0,"
               "'componentType': 5126, 'count': 3, 'type': 'VEC3'}, {'bufferView': 0, "
               "'componentType': 5126, 'count': 3, 'type': 'VEC2'}], 'nodes': [{'mesh': 0}],"
               "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, "
               "'material': 0}]}]}",
               extension, required ? "extensionsRequired" : "extras", extension, file, fallback,
               extension);
    return run("veneer render model.gltf --channel albedo --size 32x32 -o - | convert - -scale 1x1 "
               "-format '%%[fx:r>0.9]%%[fx:g>0.9]' info:");
}

TEST(gltf_takes_webp_and_avif_and_the_fallback_of_basis) {
    run_ok("convert xc:red red.png; convert -size 8x8 xc:lime -write green.webp green.png;" FFMPEG
           "green.png green.avif");
    save("basis.ktx2", ktx2_file(&(gpu_file){0, 4, 4, {"0123456789abcdef"}, .sizes = {16}}));
    assert_string_equal(draw_gltf("EXT_texture_webp", true, "", "green.webp").out, "01");
    assert_string_equal(draw_gltf("EXT_texture_avif", false, "'source': 1,", "green.avif").out,
                        "01");
    assert_string_equal(draw_gltf("KHR_texture_basisu", true, "'source': 1,", "basis.ktx2").out,
                        "10");
    assert_contains(draw_gltf("KHR_texture_basisu", true, "", "basis.ktx2").err,
                    "gltf-transform ktxdecompress");
}

/* Noise does not compress, so it needs the most room. ImageMagick's libpng checks every checksum.
 */
TEST(a_png_that_is_deflated_in_strips_is_read_back_exactly) {
    image picture = {2051, 2049, 3, IMAGE_U16, NULL};
    veneer_error error;
    assert_ok(image_allocate(&picture, &error), error);
    unsigned short seed[3] = {1, 2, 3};
    uint16_t *values = picture.pixels;
    for (size_t i = 0, count = image_bytes(&picture) / 2; i < count; i++)
        values[i] = i < count - 500000 ? (uint16_t)nrand48(seed) : 7;
    assert_ok(image_write_png("large.png", &picture, &error) &&
                  file_write("large.raw", values, image_bytes(&picture), &error),
              error);
    run_ok("set -o pipefail; convert -regard-warnings large.png -depth 16 -endian lsb rgb:- | cmp "
           "- large.raw");
    image read = load_picture("large.png");
    assert_int_equal(memcmp(read.pixels, values, image_bytes(&picture)), 0);
    image_free(&picture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bake_in_any_format_gives_the_same_verdict_and_picture),
        cmocka_unit_test(every_layout_of_a_format_gives_the_same_pixels),
        cmocka_unit_test(a_psd_that_was_flattened_onto_white_gets_its_colour_back),
        cmocka_unit_test(another_program_reads_what_is_written),
        cmocka_unit_test(floats_stay_floats_and_are_finite),
        cmocka_unit_test(radiance_exposures_are_undone),
        cmocka_unit_test(a_cut_off_or_oversized_file_is_refused_by_name),
        cmocka_unit_test(the_large_libraries_are_not_loaded_at_the_start),
        cmocka_unit_test(a_converted_map_is_written_by_its_extension),
        cmocka_unit_test(gltf_takes_webp_and_avif_and_the_fallback_of_basis),
        cmocka_unit_test(a_png_that_is_deflated_in_strips_is_read_back_exactly),
    };
    return RUN_TESTS(tests);
}
