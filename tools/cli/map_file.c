#include "cli/map_file.h"

#include "base/color.h"
#include "base/parallel.h"
#include "codec/pack.h"

const char *const map_file_bit_names[] = {"8", "16", "32", NULL};

bool map_file_read_options(const arguments *given, map_file_options *options, veneer_error *error) {
    const char *size = argument(given, "size"), *output = argument(given, "output");
    *options = (map_file_options){.format = output_format(output)};
    if (argument(given, "bits"))
        options->bits = 8 << argument_choice(given, "bits", 0);
    if (options->bits && !image_format_has_bits(options->format, options->bits))
        return fail(error,
                    "--bits %d: %s cannot have that depth; PNG has 8 or 16, TIFF 8, 16 or 32, "
                    "EXR 16 or 32, and the other formats 8",
                    options->bits, output);
    if (!argument_size(given, "size", &options->width, &options->height, error))
        return false;
    options->keeps_shape = size && options->width == options->height && !strpbrk(size, "xX*,");
    return (options->width <= LIMIT_IMAGE_SIDE && options->height <= LIMIT_IMAGE_SIDE) ||
           fail(error, "--size %s: is over the image size limit of %d pixels a side", size,
                LIMIT_IMAGE_SIDE);
}

static bool is_compressed(image_format format) {
    return format == IMAGE_DDS || format == IMAGE_KTX2;
}

bool map_file_renormalises(const map_file_options *options) {
    return options->width || is_compressed(options->format);
}

/* Zero is the format's default. A PNG has the picture's depth, and so has a file that is replaced.
 */
static int bits_of(const map_file_options *options, bool in_place, image_type type) {
    int own = type == IMAGE_U8 ? 8 : type == IMAGE_U16 ? 16 : 32;
    if (options->bits)
        return options->bits;
    if (options->format == IMAGE_PNG)
        return type == IMAGE_U8 ? 8 : 16;
    return in_place && options->format == IMAGE_TIFF ? own : 0;
}

bool map_file_deepen(const map_file_options *options, bool in_place, image *picture,
                     veneer_error *error) {
    int bits = bits_of(options, in_place, picture->type);
    image_type needed = options->format == IMAGE_EXR || bits == 32               ? IMAGE_F32
                        : bits == 16 || (!bits && options->format == IMAGE_TIFF) ? IMAGE_U16
                                                                                 : IMAGE_U8;
    return needed <= picture->type || image_change_type(picture, needed, error);
}

/* ---- Resizing. Colours are averaged in linear light and weighted by alpha. ---- */

/* Where all is clear, the colours still count. */
static const float LEAST_WEIGHT = 1e-5f;

typedef struct pass {
    image *picture; /* of floats */
    image_content content;
    bool is_srgb;
    const float *linear_from_byte; /* for a source of 8 bits, or NULL */
} pass;

static float to_linear(const pass *job, float value) {
    if (job->linear_from_byte)
        return job->linear_from_byte[(int)(value * UINT8_MAX + 0.5f)];
    return job->is_srgb ? linear_from_srgb(value) : value;
}

static void prepare_colors(void *shared, size_t row) {
    const pass *job = shared;
    for (int x = 0; x < job->picture->width; x++) {
        float rgba[4];
        image_get(job->picture, x, (int)row, rgba);
        for (int c = 0; c < 3; c++)
            rgba[c] = to_linear(job, rgba[c]) * (rgba[3] + LEAST_WEIGHT);
        image_set(job->picture, x, (int)row, rgba);
    }
}

static void finish_row(void *shared, size_t row) {
    const pass *job = shared;
    for (int x = 0; x < job->picture->width; x++) {
        float rgba[4];
        image_get(job->picture, x, (int)row, rgba);
        for (int c = 0; job->content == IMAGE_COLOR && c < 3; c++) {
            float value = rgba[c] / (rgba[3] + LEAST_WEIGHT);
            rgba[c] = job->is_srgb ? srgb_from_linear(value) : value;
        }
        if (job->content >= IMAGE_TANGENT_NORMALS)
            image_renormalise_texel(rgba);
        image_set(job->picture, x, (int)row, rgba);
    }
}

static bool resize(const map_file_options *options, const image *picture, image_content content,
                   image *resized, veneer_error *error) {
    *resized = (image){options->width, options->height, picture->channels, IMAGE_F32, NULL};
    if (options->keeps_shape) {
        double scale = options->width / fmax(picture->width, picture->height);
        resized->width = (int)fmax(round(picture->width * scale), 1);
        resized->height = (int)fmax(round(picture->height * scale), 1);
    }
    bool is_srgb = picture->type != IMAGE_F32;
    float table[UINT8_MAX + 1];
    for (int i = 0; i <= UINT8_MAX; i++)
        table[i] = linear_from_srgb((float)i / UINT8_MAX);
    image linear = {0};
    bool done = image_allocate(resized, error) &&
                (content != IMAGE_COLOR || image_convert(picture, IMAGE_F32, &linear, error));
    if (linear.pixels)
        parallel_for((size_t)linear.height, prepare_colors,
                     &(pass){&linear, content, is_srgb, picture->type == IMAGE_U8 ? table : NULL});
    if (done) {
        image_resize(linear.pixels ? &linear : picture, resized);
        parallel_for((size_t)resized->height, finish_row, &(pass){resized, content, is_srgb, NULL});
    }
    image_free(&linear);
    return done;
}

bool map_file_stage(const map_file_options *options, const char *path, bool in_place,
                    const image *picture, image_content content, text *summary,
                    veneer_error *error) {
    int bits = bits_of(options, in_place, picture->type);
    image resized = {0};
    bool done = !options->width || resize(options, picture, content, &resized, error);
    if (resized.pixels) {
        picture = &resized;
        text_add(summary, ", %dx%d", picture->width, picture->height);
    }
    if (options->bits)
        text_add(summary, ", %d bits", bits);
    if (is_compressed(options->format)) {
        text_add(summary, ", %s with mip levels",
                 packed_format_name(packed_format_for(picture, content)));
        if (content == IMAGE_TANGENT_NORMALS && !image_is_opaque(picture))
            text_add(summary, " and no alpha");
    }
    done = done && output_stage_with_bits(path, picture, content, bits, error);
    image_free(&resized);
    return done;
}
