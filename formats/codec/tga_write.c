/* TGA in the form that every reader takes: uncompressed, with the bottom row first. */
#include "base/memory.h"
#include "codec/codecs.h"
#include "image/tga.h"

static bool has_extension_areas(span file) {
    return tga_has_footer(file) && little_endian(file, file.size - TGA_FOOTER_BYTES, 8) != 0;
}

static void put_rows(const image *picture, size_t stored_channels, uint8_t *out) {
    size_t channels = (size_t)picture->channels, width = (size_t)picture->width;
    size_t to_green = channels >= 3 ? 1 : 0;
    for (size_t y = (size_t)picture->height; y-- > 0;) {
        const uint8_t *in = (const uint8_t *)picture->pixels + y * width * channels;
        for (size_t x = 0; x < width; x++, in += channels, out += stored_channels) {
            out[0] = in[2 * to_green];
            if (stored_channels >= 3) {
                out[1] = in[to_green];
                out[2] = in[0];
            }
            if (stored_channels == 4)
                out[3] = in[channels - 1];
        }
    }
}

bool tga_encode(const image *picture, const image_encoding *encoding, image_file *encoded,
                veneer_error *error) {
    span id = {(const uint8_t *)MARK, encoding->marked ? strlen(MARK) : 0};
    span original = encoding->original;
    if (original.size && (!tga_is_plausible(original) || has_extension_areas(original)))
        return would_lose("its metadata", error);
    if (original.size && !tga_is_marked(original) &&
        span_has(original, TGA_HEADER_BYTES, original.bytes[TGA_ID_LENGTH]))
        id = (span){original.bytes + TGA_HEADER_BYTES, original.bytes[TGA_ID_LENGTH]};
    /* Few programs read grey with alpha. */
    size_t channels = picture->channels == 2 ? 4 : (size_t)picture->channels;
    encoded->size = TGA_HEADER_BYTES + id.size +
                    (size_t)picture->width * (size_t)picture->height * channels + TGA_FOOTER_BYTES;
    uint8_t *file = memory_try(encoded->size, 1, error);
    encoded->bytes = (char *)file;
    if (!file)
        return false;
    file[TGA_ID_LENGTH] = (uint8_t)id.size;
    file[TGA_TYPE] = channels == 1 ? TGA_GREY : TGA_COLOR;
    put_little_endian(file, TGA_WIDTH, 2, (uint64_t)picture->width);
    put_little_endian(file, TGA_HEIGHT, 2, (uint64_t)picture->height);
    file[TGA_BITS] = (uint8_t)(8 * channels);
    file[TGA_DESCRIPTOR] = channels == 4 ? 8 : 0;
    put_rows(picture, channels, mempcpy(file + TGA_HEADER_BYTES, id.bytes, id.size));
    memcpy(file + encoded->size - sizeof TGA_SIGNATURE, TGA_SIGNATURE, sizeof TGA_SIGNATURE);
    return true;
}

bool tga_is_marked(span head) {
    return tga_is_plausible(head) && head.bytes[TGA_ID_LENGTH] == strlen(MARK) &&
           span_says(head, TGA_HEADER_BYTES, MARK);
}
