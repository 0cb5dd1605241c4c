/* JPEG, through libjpeg-turbo. */
#include "base/memory.h"
#include "codec/codecs.h"

#include <assert.h>
#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive file is a pass over the whole picture. Encoders write about 10. */
enum { MOST_SCANS = 256, QUALITY = 95 };

static bool vet(span file, veneer_error *error) {
    enum { RESTART = 0xd0, END = 0xd9, SCAN = 0xda };
    int scans = 0;
    for (size_t at = 2; span_has(file, at, 2);) {
        const uint8_t *found = memchr(file.bytes + at, 0xff, file.size - at - 1);
        if (!found)
            break;
        at = (size_t)(found - file.bytes) + 1;
        int marker = file.bytes[at];
        if (marker == END)
            return scans || fail(error, "the JPEG is damaged: it holds no picture");
        if (marker == 0 || marker == 0xff || (marker >= RESTART && marker < END))
            continue;
        size_t length = span_has(file, at, 3) ? big_endian(file, at + 1, 2) : file.size;
        if (!span_has(file, at + 1, length))
            break;
        if (marker == SCAN && ++scans > MOST_SCANS)
            return fail(error, "the JPEG is over the limit of %d scans", MOST_SCANS);
        at += 1 + length;
    }
    return cut_off(file, "JPEG", error);
}

/* The library reports an error by jumping to `escape`. */
typedef struct reporter {
    struct jpeg_error_mgr base;
    jmp_buf escape;
    veneer_error *error;
} reporter;

static void give_up(j_common_ptr codec) {
    reporter *report = (reporter *)codec->err;
    char reason[JMSG_LENGTH_MAX];
    report->base.format_message(codec, reason);
    if (report->base.msg_code == JERR_OUT_OF_MEMORY)
        fail_system(report->error, "out of memory for the JPEG's pixels");
    else
        fail(report->error, "the JPEG is damaged, or of a variant that is not supported (%s)",
             reason);
    longjmp(report->escape, 1);
}

/* Most warnings are harmless, and so is the loss of the last few bits. */
static void weigh_warning(j_common_ptr codec, int level) {
    const struct jpeg_decompress_struct *reader = (j_decompress_ptr)codec;
    int code = codec->err->msg_code;
    if (level < 0 && codec->is_decompressor &&
        (code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC ||
         (code == JWRN_HIT_MARKER && reader->input_iMCU_row + 1 < reader->total_iMCU_rows)))
        give_up(codec);
}

static struct jpeg_error_mgr *reporter_begin(reporter *report, veneer_error *error) {
    jpeg_std_error(&report->base);
    report->base.error_exit = give_up;
    report->base.emit_message = weigh_warning;
    report->error = error;
    return &report->base;
}

/* Inks are stored inverted, as Photoshop began it. */
static void rgb_from_cmyk(image *picture) {
    uint8_t *values = picture->pixels;
    for (size_t i = 0, count = image_bytes(picture) / 4; i < count; i++)
        for (size_t c = 0; c < 3; c++)
            values[i * 3 + c] = (uint8_t)((values[i * 4 + c] * values[i * 4 + 3] + 127) / 255);
    picture->channels = 3;
}

static bool read_rows(j_decompress_ptr reader, span file, image *picture, veneer_error *error) {
    if (setjmp(((reporter *)reader->err)->escape))
        return false;
    jpeg_create_decompress(reader);
    jpeg_mem_src(reader, file.bytes, file.size);
    jpeg_read_header(reader, TRUE);
    if (!vet_size(reader->image_width, reader->image_height, error))
        return false;
    if (reader->num_components > 4)
        return fail(error, "the JPEG is damaged: it has %d channels", reader->num_components);
    jpeg_start_decompress(reader);
    *picture = (image){(int)reader->output_width, (int)reader->output_height,
                       reader->output_components, IMAGE_U8, NULL};
    if (!image_allocate(picture, error))
        return false;
    size_t stride = (size_t)picture->width * (size_t)picture->channels;
    while (reader->output_scanline < reader->output_height)
        jpeg_read_scanlines(
            reader, &(JSAMPROW){(uint8_t *)picture->pixels + reader->output_scanline * stride}, 1);
    if (picture->channels == 4)
        rgb_from_cmyk(picture);
    return true;
}

bool jpeg_decode(span file, image_levels *decoded, veneer_error *error) {
    reporter report;
    struct jpeg_decompress_struct reader = {.err = reporter_begin(&report, error)};
    bool done = vet(file, error) && read_rows(&reader, file, decoded->levels, error);
    jpeg_destroy_decompress(&reader);
    return done;
}

static bool write_rows(j_compress_ptr writer, const image *picture, FILE *stream) {
    if (setjmp(((reporter *)writer->err)->escape))
        return false;
    jpeg_create_compress(writer);
    jpeg_stdio_dest(writer, stream);
    writer->image_width = (JDIMENSION)picture->width;
    writer->image_height = (JDIMENSION)picture->height;
    writer->input_components = 4;
    writer->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(writer);
    jpeg_set_quality(writer, QUALITY, TRUE);
    /* Colour at full resolution. */
    writer->comp_info[0].h_samp_factor = writer->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(writer, TRUE);
    for (size_t y = 0; y < writer->image_height; y++)
        jpeg_write_scanlines(
            writer, &(JSAMPROW){(uint8_t *)picture->pixels + y * writer->image_width * 4}, 1);
    jpeg_finish_compress(writer);
    return true;
}

bool jpeg_encode(const image *picture, const image_encoding *encoding, image_file *encoded,
                 veneer_error *error) {
    assert(picture->channels == 4 && !encoding->original.size);
    (void)encoding;
    reporter report;
    struct jpeg_compress_struct writer = {.err = reporter_begin(&report, error)};
    FILE *stream = open_memstream(&encoded->bytes, &encoded->size);
    bool done = stream && write_rows(&writer, picture, stream);
    jpeg_destroy_compress(&writer);
    return (stream && fclose(stream) == 0 && done) ||
           fail_system(error, "out of memory for the JPEG");
}
