/* DDS with Direct3D 9's header, which more programs read than Direct3D 10's. It cannot say that
 * colours are sRGB, so engines go by the texture's use. */
#include "base/memory.h"
#include "codec/codecs.h"
#include "codec/dds.h"
#include "codec/pack.h"

/* The bits of FLAGS, and of CAPABILITIES for a texture with mip levels. */
enum { REQUIRED_FIELDS = 0x1007, HAS_PITCH = 8, HAS_LEVELS = 0x20000, HAS_LINEAR_SIZE = 0x80000 };
enum { MIPMAPPED_TEXTURE = 0x401008, FORMAT_BYTES = 32 };

static void put_word(char *file, size_t at, size_t value) {
    put_little_endian(file, at, 4, value);
}

static void put_header(char *file, const packed_texture *packed, bool marked) {
    static const char four_ccs[][4] = {[PACKED_BC1] = {'D', 'X', 'T', '1'},
                                       [PACKED_BC3] = {'D', 'X', 'T', '5'},
                                       [PACKED_BC4] = {'A', 'T', 'I', '1'},
                                       [PACKED_BC5] = {'A', 'T', 'I', '2'},
                                       [PACKED_RGBA8] = {0}};
    bool is_raw = packed->format == PACKED_RGBA8;
    memcpy(file, (const char[]){'D', 'D', 'S', ' '}, 4);
    put_word(file, HEADER_SIZE, OLD_HEADER_END - 4);
    put_word(file, FLAGS, REQUIRED_FIELDS | HAS_LEVELS | (is_raw ? HAS_PITCH : HAS_LINEAR_SIZE));
    put_word(file, HEIGHT, (size_t)packed->height);
    put_word(file, WIDTH, (size_t)packed->width);
    put_word(file, PITCH, is_raw ? (size_t)packed->width * 4 : packed->offsets[1]);
    put_word(file, LEVEL_COUNT, (size_t)packed->level_count);
    if (marked)
        memcpy(file + RESERVED, MARK, sizeof MARK);
    put_word(file, FORMAT_SIZE, FORMAT_BYTES);
    put_word(file, FORMAT_FLAGS, is_raw ? IS_RGB | HAS_ALPHA : HAS_FOUR_CC);
    memcpy(file + FOUR_CC, four_ccs[packed->format], 4);
    put_word(file, BIT_COUNT, is_raw ? 32 : 0);
    /* ATI's first cards had Y before X. This is how NVIDIA's tools say that X comes first. */
    if (packed->format == PACKED_BC5)
        memcpy(file + BIT_COUNT, (const char[]){'A', '2', 'X', 'Y'}, 4);
    /* Blue comes first, since some readers assume that whatever the masks say. */
    static const uint32_t masks[] = {0xff0000, 0xff00, 0xff, 0xff000000};
    for (size_t c = 0; is_raw && c < 4; c++)
        put_word(file, MASKS + 4 * c, masks[c]);
    put_word(file, CAPABILITIES, MIPMAPPED_TEXTURE);
}

bool dds_encode(const image *picture, const image_encoding *encoding, image_file *encoded,
                veneer_error *error) {
    if (encoding->original.size)
        return would_lose("its own mip levels and compression", error);
    packed_texture packed;
    if (texture_pack(picture, encoding->content, &packed, error)) {
        encoded->size = OLD_HEADER_END + packed.offsets[packed.level_count];
        encoded->bytes = memory_try(encoded->size, 1, error);
    }
    if (encoded->bytes) {
        size_t size = encoded->size - OLD_HEADER_END;
        put_header(encoded->bytes, &packed, encoding->marked);
        uint8_t *texels = memcpy(encoded->bytes + OLD_HEADER_END, packed.bytes, size);
        for (size_t i = 0; packed.format == PACKED_RGBA8 && i < size; i += 4) {
            texels[i] = packed.bytes[i + 2];
            texels[i + 2] = packed.bytes[i];
        }
    }
    free(packed.bytes);
    return encoded->bytes != NULL;
}

bool dds_is_marked(span head) {
    return span_says(head, 0, "DDS ") && span_says(head, RESERVED, MARK);
}
