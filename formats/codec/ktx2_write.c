/* KTX2 with no supercompression, after the KTX 2.0 and Khronos Data Format specifications. */
#include "base/memory.h"
#include "codec/codecs.h"
#include "codec/ktx2.h"
#include "codec/pack.h"

/* The one key and its value. Other tools put their own name there, so it can hold the mark. */
static const char PLAIN_WRITER[] = "KTXwriter\0Veneer", MARKED_WRITER[] = "KTXwriter\0Veneer " MARK;

enum { SAMPLE_BYTES = 16, VERSION_1_3 = 2, BT709 = 1, LINEAR = 1, SRGB = 2 };
enum { ALPHA = 15, STAYS_LINEAR = 0x10 };

static const struct {
    uint8_t vulkan, vulkan_srgb, color_model, sample_count;
    uint8_t channels[4]; /* each sample takes an equal share of the block */
} formats[] = {
    [PACKED_BC1] = {131, 132, 128, 1, {0}},
    [PACKED_BC3] = {137, 138, 130, 2, {ALPHA, 0}},
    [PACKED_BC4] = {139, 0, 131, 1, {0}},
    [PACKED_BC5] = {141, 0, 132, 2, {0, 1}},
    [PACKED_RGBA8] = {37, 43, 1, 4, {0, 1, 2, ALPHA}},
};

static size_t round_up(size_t size, size_t multiple) {
    return (size + multiple - 1) / multiple * multiple;
}

static size_t descriptor_size(packed_format format) {
    return DESCRIPTOR_SAMPLES + (size_t)formats[format].sample_count * SAMPLE_BYTES;
}

static void put_descriptor(uint8_t *at, const packed_texture *packed) {
    packed_format format = packed->format;
    size_t block_bytes = packed_block_bytes(format);
    put_little_endian(at, 0, 4, descriptor_size(format));
    put_little_endian(at, DESCRIPTOR_VERSION, 2, VERSION_1_3);
    put_little_endian(at, DESCRIPTOR_BLOCK_SIZE, 2, descriptor_size(format) - 4);
    at[DESCRIPTOR_MODEL] = formats[format].color_model;
    at[DESCRIPTOR_PRIMARIES] = packed->srgb ? BT709 : 0;
    at[DESCRIPTOR_TRANSFER] = packed->srgb ? SRGB : LINEAR;
    /* The block's width and height, less one. */
    memset(at + DESCRIPTOR_DIMENSIONS, format == PACKED_RGBA8 ? 0 : 3, 2);
    at[DESCRIPTOR_PLANE_BYTES] = (uint8_t)block_bytes;
    size_t bits = block_bytes * 8 / formats[format].sample_count;
    for (size_t i = 0; i < formats[format].sample_count; i++) {
        /* A sample is its first bit, its bits less one, its channel, a position and a range. */
        uint8_t *sample = at + DESCRIPTOR_SAMPLES + i * SAMPLE_BYTES;
        uint8_t channel = formats[format].channels[i];
        put_little_endian(sample, 0, 2, i * bits);
        sample[2] = (uint8_t)(bits - 1);
        sample[3] = channel == ALPHA && packed->srgb ? ALPHA | STAYS_LINEAR : channel;
        put_little_endian(sample, 12, 4, format == PACKED_RGBA8 ? UINT8_MAX : UINT32_MAX);
    }
}

/* The smallest level comes first. Every level is whole blocks, so only the first needs aligning. */
static void put_levels(uint8_t *file, size_t at, const packed_texture *packed) {
    for (size_t level = (size_t)packed->level_count; level-- > 0;) {
        size_t size = packed->offsets[level + 1] - packed->offsets[level];
        size_t entry = LEVEL_INDEX + level * INDEX_ENTRY_BYTES;
        put_little_endian(file, entry, 8, at);
        put_little_endian(file, entry + 8, 8, size);
        put_little_endian(file, entry + 16, 8, size);
        memcpy(file + at, packed->bytes + packed->offsets[level], size);
        at += size;
    }
}

static bool put_file(const packed_texture *packed, bool marked, image_file *encoded,
                     veneer_error *error) {
    packed_format format = packed->format;
    size_t writer_size = marked ? sizeof MARKED_WRITER : sizeof PLAIN_WRITER;
    size_t descriptor = LEVEL_INDEX + (size_t)packed->level_count * INDEX_ENTRY_BYTES;
    size_t keys = descriptor + descriptor_size(format), keys_size = round_up(4 + writer_size, 4);
    size_t levels = round_up(keys + keys_size, packed_block_bytes(format));
    encoded->size = levels + packed->offsets[packed->level_count];
    uint8_t *file = memory_try(encoded->size, 1, error);
    encoded->bytes = (char *)file;
    if (!file)
        return false;
    memcpy(file, KTX2_SIGNATURE, sizeof KTX2_SIGNATURE - 1);
    const size_t words[][2] = {
        {VULKAN_FORMAT, packed->srgb ? formats[format].vulkan_srgb : formats[format].vulkan},
        {TYPE_SIZE, 1},
        {WIDTH, (size_t)packed->width},
        {HEIGHT, (size_t)packed->height},
        {FACE_COUNT, 1},
        {LEVEL_COUNT, (size_t)packed->level_count},
        {DESCRIPTOR, descriptor},
        {DESCRIPTOR_SIZE, descriptor_size(format)},
        {KEYS, keys},
        {KEYS_SIZE, keys_size},
        {keys, writer_size},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        put_little_endian(file, words[i][0], 4, words[i][1]);
    put_descriptor(file + descriptor, packed);
    memcpy(file + keys + 4, marked ? MARKED_WRITER : PLAIN_WRITER, writer_size);
    put_levels(file, levels, packed);
    return true;
}

bool ktx2_encode(const image *picture, const image_encoding *encoding, image_file *encoded,
                 veneer_error *error) {
    if (encoding->original.size)
        return would_lose("its own mip levels and compression", error);
    packed_texture packed;
    bool done = texture_pack(picture, encoding->content, &packed, error) &&
                put_file(&packed, encoding->marked, encoded, error);
    free(packed.bytes);
    return done;
}

bool ktx2_is_marked(span head) {
    return span_says(head, 0, KTX2_SIGNATURE) &&
           memmem(head.bytes, head.size, MARKED_WRITER, sizeof MARKED_WRITER);
}
