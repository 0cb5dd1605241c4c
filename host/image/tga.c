#include "image/tga.h"

#include "base/memory.h"

enum { ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10, TOP_TO_BOTTOM = 0x20, IS_RUN = 0x80 };
/* The byte of the extension area that says what alpha means, and two of its values. */
enum { ALPHA_MEANING = 494, STRAIGHT_ALPHA = 3, PREMULTIPLIED_ALPHA = 4 };

typedef struct layout {
    size_t stored_bytes; /* of a texel in the file */
    size_t color_bytes;  /* of its colour, which may be in the palette */
    bool grey, has_alpha;
    span palette;
    size_t first_index;
} layout;

bool tga_is_plausible(span file) {
    if (!span_has(file, 0, TGA_HEADER_BYTES))
        return false;
    int has_palette = file.bytes[TGA_HAS_PALETTE], bits = file.bytes[TGA_BITS];
    int type = file.bytes[TGA_TYPE] & ~TGA_RUN_LENGTH;
    bool is_narrow = bits == 8 || bits == 16;
    return has_palette <= 1 &&
           ((type == TGA_INDEXED && has_palette && is_narrow) || (type == TGA_GREY && is_narrow) ||
            (type == TGA_COLOR && (bits == 15 || bits == 16 || bits == 24 || bits == 32)));
}

bool tga_has_footer(span file) {
    return file.size >= TGA_HEADER_BYTES + TGA_FOOTER_BYTES &&
           span_says(file, file.size - sizeof TGA_SIGNATURE, TGA_SIGNATURE);
}

static int alpha_meaning(span file) {
    size_t area = tga_has_footer(file) ? little_endian(file, file.size - TGA_FOOTER_BYTES, 4) : 0;
    if (area && span_has(file, area, ALPHA_MEANING + 1))
        return file.bytes[area + ALPHA_MEANING];
    /* Writers seldom count the alpha bits of a palette. */
    bool in_palette = (file.bytes[TGA_TYPE] & ~TGA_RUN_LENGTH) == TGA_INDEXED &&
                      file.bytes[TGA_PALETTE_BITS] == 32;
    return file.bytes[TGA_DESCRIPTOR] & ALPHA_BITS || in_palette ? STRAIGHT_ALPHA : 0;
}

/* Returns false if the texel's index is not in the palette. */
static inline bool read_texel(const layout *stored, const uint8_t *in, uint8_t *out) {
    if (stored->palette.bytes) {
        size_t index = little_endian((span){.bytes = in}, 0, (int)stored->stored_bytes);
        if (index < stored->first_index ||
            (index - stored->first_index) * stored->color_bytes >= stored->palette.size)
            return false;
        in = stored->palette.bytes + (index - stored->first_index) * stored->color_bytes;
    }
    if (stored->grey) {
        memcpy(out, in, stored->has_alpha ? 2 : 1);
    } else if (stored->color_bytes == 2) {
        unsigned bits = in[0] | in[1] << 8;
        for (int c = 0; c < 3; c++)
            out[c] = (uint8_t)(((bits >> (10 - 5 * c) & 31) * 255 + 15) / 31);
        if (stored->has_alpha)
            out[3] = bits >> 15 ? 255 : 0;
    } else {
        out[0] = in[2];
        out[1] = in[1];
        out[2] = in[0];
        if (stored->has_alpha)
            out[3] = in[3];
    }
    return true;
}

static bool read_texels(span file, size_t at, layout stored, image *picture, veneer_error *error) {
    bool has_runs = file.bytes[TGA_TYPE] & TGA_RUN_LENGTH;
    uint8_t *out = picture->pixels;
    for (size_t left = (size_t)picture->width * (size_t)picture->height; left;) {
        if (has_runs && at >= file.size)
            return cut_off(file, "TGA", error);
        unsigned code = has_runs ? file.bytes[at++] : 0;
        size_t count = has_runs && (code & ~IS_RUN) < left ? (code & ~IS_RUN) + 1 : left;
        size_t step = code & IS_RUN ? 0 : stored.stored_bytes;
        size_t size = step ? count * step : stored.stored_bytes;
        if (!span_has(file, at, size))
            return cut_off(file, "TGA", error);
        for (size_t i = 0; i < count; i++, out += picture->channels)
            if (!read_texel(&stored, file.bytes + at + i * step, out))
                return fail(error, "the TGA is damaged: byte %zu is no index of its palette",
                            at + i * step);
        at += size;
        left -= count;
    }
    return true;
}

bool tga_decode(span file, image_levels *decoded, veneer_error *error) {
    int width = (int)little_endian(file, TGA_WIDTH, 2);
    int height = (int)little_endian(file, TGA_HEIGHT, 2);
    if (!vet_size(width, height, error))
        return false;
    int type = file.bytes[TGA_TYPE] & ~TGA_RUN_LENGTH;
    size_t bits = file.bytes[type == TGA_INDEXED ? TGA_PALETTE_BITS : TGA_BITS];
    size_t at = TGA_HEADER_BYTES + file.bytes[TGA_ID_LENGTH];
    size_t palette_size = file.bytes[TGA_HAS_PALETTE] * little_endian(file, TGA_PALETTE_LENGTH, 2) *
                          ((file.bytes[TGA_PALETTE_BITS] + 7u) / 8);
    if (!span_has(file, at, palette_size))
        return cut_off(file, "TGA", error);
    if (bits != 8 && bits != 15 && bits != 16 && bits != 24 && bits != 32)
        return fail(error, "the TGA is damaged: its palette has %zu bits a colour", bits);
    int meaning = alpha_meaning(file);
    layout stored = {
        .stored_bytes = (file.bytes[TGA_BITS] + 7u) / 8,
        .color_bytes = (bits + 7) / 8,
        .grey = type == TGA_GREY || bits == 8,
        .has_alpha = (bits == 16 || bits == 32) && meaning >= STRAIGHT_ALPHA,
        .palette = {type == TGA_INDEXED ? file.bytes + at : NULL, palette_size},
        .first_index = little_endian(file, TGA_PALETTE_START, 2),
    };
    image *picture = decoded->levels;
    *picture = (image){width, height, (stored.grey ? 1 : 3) + stored.has_alpha, IMAGE_U8, NULL};
    decoded->premultiplied = meaning == PREMULTIPLIED_ALPHA;
    int descriptor = file.bytes[TGA_DESCRIPTOR];
    return image_allocate(picture, error) &&
           read_texels(file, at + palette_size, stored, picture, error) &&
           image_orient(picture,
                        (descriptor & RIGHT_TO_LEFT ? IMAGE_FLIP_X : 0) |
                            (descriptor & TOP_TO_BOTTOM ? 0 : IMAGE_FLIP_Y),
                        error);
}
