#include "codec/texels.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "codec/blocks.h"

#include <math.h>

enum { RED, GREEN, BLUE, ALPHA, STRIP_ROWS = 32 };

typedef struct known_format {
    const char *layout; /* channels and their bits, from the lowest; x is padding */
    texel_number number;
    /* The typeless, UNORM and sRGB variants are read alike, because a texture's use decides whether
     * it is colour. */
    uint8_t dxgi[3], vulkan[4];
    int block_bytes;
    void (*unpack)(const uint8_t *block, uint8_t *texels);
} known_format;

static const known_format known_formats[] = {
    {"r8", TEXEL_UNORM, {60, 61, 65}, .vulkan = {9, 15}},
    {"r8g8", TEXEL_UNORM, {48, 49}, .vulkan = {16, 22}},
    {"r8g8b8", TEXEL_UNORM, .vulkan = {23, 29}},
    {"b8g8r8", TEXEL_UNORM, .vulkan = {30, 36}},
    {"r8g8b8a8", TEXEL_UNORM, {27, 28, 29}, .vulkan = {37, 43, 51, 57}},
    {"b8g8r8a8", TEXEL_UNORM, {87, 90, 91}, .vulkan = {44, 50}},
    {"b8g8r8x8", TEXEL_UNORM, .dxgi = {88, 92, 93}},
    {"b5g6r5", TEXEL_UNORM, {85}, .vulkan = {4}},
    {"b5g5r5a1", TEXEL_UNORM, {86}, .vulkan = {8}},
    {"r5g6b5", TEXEL_UNORM, .vulkan = {5}},
    {"a1b5g5r5", TEXEL_UNORM, .vulkan = {6}},
    {"a1r5g5b5", TEXEL_UNORM, .vulkan = {7}},
    {"b4g4r4a4", TEXEL_UNORM, .dxgi = {115}},
    {"a4b4g4r4", TEXEL_UNORM, {191}, .vulkan = {2}},
    {"a4r4g4b4", TEXEL_UNORM, .vulkan = {3}},
    {"r10g10b10a2", TEXEL_UNORM, {23, 24}, .vulkan = {64}},
    {"b10g10r10a2", TEXEL_UNORM, .vulkan = {58}},
    {"r16", TEXEL_UNORM, {53, 56}, .vulkan = {70}},
    {"r16g16", TEXEL_UNORM, {33, 35}, .vulkan = {77}},
    {"r16g16b16", TEXEL_UNORM, .vulkan = {84}},
    {"r16g16b16a16", TEXEL_UNORM, {9, 11}, .vulkan = {91}},
    {"r8", TEXEL_SNORM, {63}, .vulkan = {10}},
    {"r8g8", TEXEL_SNORM, {51}, .vulkan = {17}},
    {"r8g8b8", TEXEL_SNORM, .vulkan = {24}},
    {"r8g8b8a8", TEXEL_SNORM, {31}, .vulkan = {38, 52}},
    {"r16", TEXEL_SNORM, {58}, .vulkan = {71}},
    {"r16g16", TEXEL_SNORM, {37}, .vulkan = {78}},
    {"r16g16b16", TEXEL_SNORM, .vulkan = {85}},
    {"r16g16b16a16", TEXEL_SNORM, {13}, .vulkan = {92}},
    {"r9g9b9x5", TEXEL_SHARED_EXPONENT, {67}, .vulkan = {123}},
    {"r11g11b10", TEXEL_FLOAT, {26}, .vulkan = {122}},
    {"r16", TEXEL_FLOAT, {54}, .vulkan = {76}},
    {"r16g16", TEXEL_FLOAT, {34}, .vulkan = {83}},
    {"r16g16b16", TEXEL_FLOAT, .vulkan = {90}},
    {"r16g16b16a16", TEXEL_FLOAT, {10}, .vulkan = {97}},
    {"r32", TEXEL_FLOAT, {39, 41}, .vulkan = {100}},
    {"r32g32", TEXEL_FLOAT, {15, 16}, .vulkan = {103}},
    {"r32g32b32", TEXEL_FLOAT, {5, 6}, .vulkan = {106}},
    {"r32g32b32a32", TEXEL_FLOAT, {1, 2}, .vulkan = {109}},
    {"r8g8b8x8", TEXEL_UNORM, {0}, {131, 132}, 8, bc1_unpack},
    {"r8g8b8a8", TEXEL_UNORM, {70, 71, 72}, {133, 134}, 8, bc1_unpack},
    {"r8g8b8a8", TEXEL_UNORM, {73, 74, 75}, {135, 136}, 16, bc2_unpack},
    {"r8g8b8a8", TEXEL_UNORM, {76, 77, 78}, {137, 138}, 16, bc3_unpack},
    {"r8", TEXEL_UNORM, {79, 80}, {139}, 8, bc4_unpack},
    {"r8", TEXEL_SNORM, {81}, {140}, 8, bc4_unpack_signed},
    {"r8g8", TEXEL_UNORM, {82, 83}, {141}, 16, bc5_unpack},
    {"r8g8", TEXEL_SNORM, {84}, {142}, 16, bc5_unpack_signed},
    {"r16g16b16", TEXEL_FLOAT, {94, 95}, {143}, 16, bc6_unpack},
    {"r16g16b16", TEXEL_FLOAT, {96}, {144}, 16, bc6_unpack_signed},
    {"r8g8b8a8", TEXEL_UNORM, {97, 98, 99}, {145, 146}, 16, bc7_unpack},
};

static bool look_up(uint32_t code, bool by_dxgi, texel_format *format) {
    static const char channels[] = "rgba";
    for (size_t i = 0; code > 0 && code < 256 && i < COUNT_OF(known_formats); i++) {
        const known_format *known = &known_formats[i];
        if (by_dxgi ? !memchr(known->dxgi, (int)code, sizeof known->dxgi)
                    : !memchr(known->vulkan, (int)code, sizeof known->vulkan))
            continue;
        *format = (texel_format){
            .number = known->number, .unpack = known->unpack, .block_bytes = known->block_bytes};
        int shift = 0;
        for (char *at = (char *)known->layout; *at;) {
            const char *channel = strchr(channels, *at);
            int bits = (int)strtol(at + 1, &at, 10);
            if (channel)
                format->fields[channel - channels] =
                    (struct texel_field){.shift = shift, .bits = bits};
            shift += bits;
        }
        format->bytes = shift / 8;
        return true;
    }
    return false;
}

bool texel_format_of_dxgi(uint32_t code, texel_format *format) {
    return look_up(code, true, format);
}

bool texel_format_of_vulkan(uint32_t code, texel_format *format) {
    return look_up(code, false, format);
}

int texels_most_levels(int width, int height) {
    return 32 - __builtin_clz((unsigned)(width | height));
}

static bool is_present(struct texel_field field) {
    return field.bits || field.constant;
}

size_t texels_measure(const texel_format *format, int width, int height, int level,
                      image *picture) {
    const struct texel_field *fields = format->fields;
    bool deep = format->number == TEXEL_SNORM;
    for (int c = 0; c < 4; c++)
        deep |= fields[c].bits > 8;
    *picture = (image){
        .width = width >> level ? width >> level : 1,
        .height = height >> level ? height >> level : 1,
        .channels = (is_present(fields[GREEN]) ? 3 : 1) + is_present(fields[ALPHA]),
        .type = format->number >= TEXEL_FLOAT ? IMAGE_F32
                : deep                        ? IMAGE_U16
                                              : IMAGE_U8,
    };
    size_t across = (size_t)picture->width, down = (size_t)picture->height;
    return format->unpack ? (across + 3) / 4 * ((down + 3) / 4) * (size_t)format->block_bytes
                          : across * down * (size_t)format->bytes;
}

static float read_field(const uint8_t *texel, struct texel_field field, texel_number number) {
    int skipped = field.shift % 8;
    uint32_t top = UINT32_MAX >> (32 - field.bits);
    uint32_t code = (uint32_t)(little_endian((span){.bytes = texel}, (size_t)field.shift / 8,
                                             (skipped + field.bits + 7) / 8) >>
                               skipped) &
                    top;
    if (number == TEXEL_UNORM)
        return (float)code / (float)top;
    if (number == TEXEL_SNORM) /* the lowest two codes are both -1 */
        return fmaxf((float)(code ^ (top / 2 + 1)) - 1, 0) / (float)(top - 1);
    if (number == TEXEL_SHARED_EXPONENT) /* the top 5 bits, with a bias of 15 */
        return ldexpf((float)code, (texel[3] >> 3) - 15 - field.bits);
    if (field.bits < 32) /* those of 11 and 10 bits are halves with no sign and a shorter tail */
        return image_float_from_half(
            (uint16_t)(field.bits < 16 ? code << (15 - field.bits) : code));
    float whole;
    memcpy(&whole, &code, sizeof whole);
    return whole;
}

/* Whether the texels already have the layout of the picture, and so can be copied. */
static bool is_plain(const texel_format *format, const image *picture) {
    int bits = 8 * format->bytes / picture->channels;
    bool plain =
        (size_t)format->bytes == image_texel_bytes(picture) && format->number != TEXEL_SNORM;
    for (int c = 0; c < picture->channels; c++)
        plain &= format->fields[c].bits == bits && format->fields[c].shift == c * bits;
    return plain;
}

typedef struct decoding {
    const texel_format *format;
    const uint8_t *bytes;
    image *picture;
    bool plain;
} decoding;

static void put_texels(const decoding *job, const uint8_t *texels, int left, int y, int count) {
    const texel_format *format = job->format;
    if (job->plain) {
        memcpy((uint8_t *)job->picture->pixels +
                   ((size_t)y * job->picture->width + left) * format->bytes,
               texels, (size_t)count * format->bytes);
        return;
    }
    for (int x = left; x < left + count; x++, texels += format->bytes) {
        float rgba[4];
        for (int c = 0; c < 4; c++)
            rgba[c] = format->fields[c].bits ? read_field(texels, format->fields[c], format->number)
                                             : (float)(format->fields[c].constant == TEXEL_ONE);
        if (!is_present(format->fields[BLUE]))
            rgba[BLUE] = image_rebuilt_blue(rgba[RED], rgba[GREEN]);
        image_set(job->picture, x, y, rgba);
    }
}

static void decode_strip(void *shared, size_t strip) {
    const decoding *job = shared;
    const texel_format *format = job->format;
    int width = job->picture->width, top = (int)strip * STRIP_ROWS;
    int end = top + STRIP_ROWS < job->picture->height ? top + STRIP_ROWS : job->picture->height;
    for (int y = top; !format->unpack && y < end; y++)
        put_texels(job, job->bytes + (size_t)y * width * format->bytes, 0, y, width);
    for (int y = top; format->unpack && y < end; y += 4) {
        const uint8_t *block = job->bytes + (size_t)y / 4 * ((width + 3) / 4) * format->block_bytes;
        for (int x = 0; x < width; x += 4, block += format->block_bytes) {
            uint8_t texels[16 * 6];
            format->unpack(block, texels);
            for (int row = 0; row < 4 && y + row < end; row++)
                put_texels(job, texels + row * 4 * format->bytes, x, y + row,
                           width - x < 4 ? width - x : 4);
        }
    }
}

bool texels_decode(const texel_format *format, const uint8_t *bytes, image *picture,
                   veneer_error *error) {
    if (!image_allocate(picture, error))
        return false;
    parallel_for((size_t)(picture->height + STRIP_ROWS - 1) / STRIP_ROWS, decode_strip,
                 &(decoding){format, bytes, picture, is_plain(format, picture)});
    return true;
}

void texels_drop_opaque_alpha(image_levels *decoded) {
    const image *top = decoded->levels;
    if (top->channels != 4 || top->type != IMAGE_U8 || !image_is_opaque(top))
        return;
    for (image *level = decoded->levels; level < decoded->levels + decoded->count; level++) {
        uint8_t *values = level->pixels;
        for (size_t i = 0, count = image_bytes(level) / 4; i < count; i++)
            memmove(values + i * 3, values + i * 4, 3);
        level->channels = 3;
    }
}
