/* BC6H and BC7: up to three subsets of a block's texels, each with two endpoints. */
#include "codec/blocks.h"

#include <stdbool.h>
#include <string.h>

/* Each texel's subset, in one bit or in two, and a bit for each texel that is a subset's anchor. */
typedef struct partition {
    uint32_t subsets;
    uint16_t anchors;
} partition;

static const partition in_two[64] = {
    {0xcccc, 0x8001}, {0x8888, 0x8001}, {0xeeee, 0x8001}, {0xecc8, 0x8001}, {0xc880, 0x8001},
    {0xfeec, 0x8001}, {0xfec8, 0x8001}, {0xec80, 0x8001}, {0xc800, 0x8001}, {0xffec, 0x8001},
    {0xfe80, 0x8001}, {0xe800, 0x8001}, {0xffe8, 0x8001}, {0xff00, 0x8001}, {0xfff0, 0x8001},
    {0xf000, 0x8001}, {0xf710, 0x8001}, {0x008e, 0x0005}, {0x7100, 0x0101}, {0x08ce, 0x0005},
    {0x008c, 0x0005}, {0x7310, 0x0101}, {0x3100, 0x0101}, {0x8cce, 0x8001}, {0x088c, 0x0005},
    {0x3110, 0x0101}, {0x6666, 0x0005}, {0x366c, 0x0005}, {0x17e8, 0x0101}, {0x0ff0, 0x0101},
    {0x718e, 0x0005}, {0x399c, 0x0005}, {0xaaaa, 0x8001}, {0xf0f0, 0x8001}, {0x5a5a, 0x0041},
    {0x33cc, 0x0101}, {0x3c3c, 0x0005}, {0x55aa, 0x0101}, {0x9696, 0x8001}, {0xa55a, 0x8001},
    {0x73ce, 0x0005}, {0x13c8, 0x0101}, {0x324c, 0x0005}, {0x3bdc, 0x0005}, {0x6996, 0x0005},
    {0xc33c, 0x8001}, {0x9966, 0x8001}, {0x0660, 0x0041}, {0x0272, 0x0041}, {0x04e4, 0x0005},
    {0x4e40, 0x0041}, {0x2720, 0x0101}, {0xc936, 0x8001}, {0x936c, 0x8001}, {0x39c6, 0x0005},
    {0x639c, 0x0005}, {0x9336, 0x8001}, {0x9cc6, 0x8001}, {0x817e, 0x8001}, {0xe718, 0x8001},
    {0xccf0, 0x8001}, {0x0fcc, 0x0005}, {0x7744, 0x0005}, {0xee22, 0x8001}};

static const partition in_three[64] = {
    {0xaa685050, 0x8009}, {0x6a5a5040, 0x0109}, {0x5a5a4200, 0x8101}, {0x5450a0a8, 0x8009},
    {0xa5a50000, 0x8101}, {0xa0a05050, 0x8009}, {0x5555a0a0, 0x8009}, {0x5a5a5050, 0x8101},
    {0xaa550000, 0x8101}, {0xaa555500, 0x8101}, {0xaaaa5500, 0x8041}, {0x90909090, 0x8041},
    {0x94949494, 0x8041}, {0xa4a4a4a4, 0x8021}, {0xa9a59450, 0x8009}, {0x2a0a4250, 0x0109},
    {0xa5945040, 0x8009}, {0x0a425054, 0x0109}, {0xa5a5a500, 0x8101}, {0x55a0a0a0, 0x8009},
    {0xa8a85454, 0x8009}, {0x6a6a4040, 0x0109}, {0xa4a45000, 0x8041}, {0x1a1a0500, 0x0501},
    {0x0050a4a4, 0x0029}, {0xaaa59090, 0x8101}, {0x14696914, 0x0141}, {0x69691400, 0x0441},
    {0xa08585a0, 0x8101}, {0xaa821414, 0x8021}, {0x50a4a450, 0x8401}, {0x6a5a0200, 0x8101},
    {0xa9a58000, 0x8101}, {0x5090a0a8, 0x8009}, {0xa8a09050, 0x8009}, {0x24242424, 0x0421},
    {0x00aa5500, 0x0441}, {0x24924924, 0x0501}, {0x24499224, 0x0301}, {0x50a50a50, 0x8401},
    {0x500aa550, 0x8041}, {0xaaaa4444, 0x8009}, {0x66660000, 0x8101}, {0xa5a0a5a0, 0x8021},
    {0x50a050a0, 0x8009}, {0x69286928, 0x8041}, {0x44aaaa44, 0x8041}, {0x66666600, 0x8101},
    {0xaa444444, 0x8009}, {0x54a854a8, 0x8009}, {0x95809580, 0x8021}, {0x96969600, 0x8021},
    {0xa85454a8, 0x8021}, {0x80959580, 0x8101}, {0xaa141414, 0x8021}, {0x96960000, 0x8401},
    {0xaaaa1414, 0x8021}, {0xa05050a0, 0x8401}, {0xa0a5a5a0, 0x8101}, {0x96000000, 0xa001},
    {0x40804080, 0x8009}, {0xa9a8a9a8, 0x9001}, {0xaaaaaa44, 0x8009}, {0x2a4a5254, 0x0109}};

__extension__ typedef unsigned __int128 bit_stream;

static int take(bit_stream *bits, int count) {
    int value = (int)((uint32_t)*bits & ((1u << count) - 1));
    *bits >>= count;
    return value;
}

static partition partition_of(int subset_count, int number) {
    return subset_count == 1 ? (partition){0, 1} : (subset_count == 2 ? in_two : in_three)[number];
}

static int subset_of(partition split, int subset_count, int texel) {
    return (int)(subset_count == 3 ? split.subsets >> 2 * texel & 3 : split.subsets >> texel & 1);
}

/* Out of 64. An anchor's index lacks its top bit. */
static void take_weights(bit_stream *bits, int index_bits, partition split, int weights[16]) {
    static const uint8_t steps[3][16] = {
        {0, 21, 43, 64},
        {0, 9, 18, 27, 37, 46, 55, 64},
        {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64}};
    for (int i = 0; i < 16; i++)
        weights[i] = steps[index_bits - 2][take(bits, index_bits - (split.anchors >> i & 1))];
}

static int blend(int a, int b, int weight) {
    return (a * (64 - weight) + b * weight + 32) >> 6;
}

/* ---- BC7 ---- */

typedef struct bc7_mode {
    int subset_count, partition_bits, rotation_bits, selector_bits, color_bits, alpha_bits;
    int parity_bits; /* of each subset: one that its endpoints share, or one each */
    int index_bits, second_index_bits;
} bc7_mode;

static const bc7_mode bc7_modes[8] = {
    {3, 4, 0, 0, 4, 0, 2, 3, 0}, {2, 6, 0, 0, 6, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 2, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 2, 4, 0}, {2, 6, 0, 0, 5, 5, 2, 2, 0},
};

static void take_bc7_endpoints(bit_stream *bits, const bc7_mode *mode, int ends[6][4]) {
    int count = 2 * mode->subset_count, parity = 0, extra = mode->parity_bits > 0;
    for (int c = 0; c < 4; c++)
        for (int i = 0; i < count; i++)
            ends[i][c] = take(bits, c < 3 ? mode->color_bits : mode->alpha_bits);
    for (int i = 0; i < count; i++) {
        if (i % 2 < mode->parity_bits)
            parity = take(bits, 1);
        for (int c = 0; c < 4; c++) {
            int width = (c < 3 ? mode->color_bits : mode->alpha_bits) + extra;
            int top = (ends[i][c] << extra | parity) << (8 - width);
            ends[i][c] = c < 3 || mode->alpha_bits ? top | top >> width : 255;
        }
    }
}

void bc7_unpack(const uint8_t *block, uint8_t *texels) {
    memset(texels, 0, 64);
    if (!block[0]) /* reserved */
        return;
    bit_stream bits;
    memcpy(&bits, block, sizeof bits);
    const bc7_mode *mode = &bc7_modes[__builtin_ctz(block[0])];
    take(&bits, __builtin_ctz(block[0]) + 1);
    partition split = partition_of(mode->subset_count, take(&bits, mode->partition_bits));
    int rotation = take(&bits, mode->rotation_bits), selector = take(&bits, mode->selector_bits);
    int ends[6][4] = {0}, weights[2][16] = {0}, second = mode->second_index_bits > 0;
    take_bc7_endpoints(&bits, mode, ends);
    take_weights(&bits, mode->index_bits, split, weights[0]);
    if (second)
        take_weights(&bits, mode->second_index_bits, split, weights[1]);
    for (int i = 0; i < 16; i++) {
        int first = 2 * subset_of(split, mode->subset_count, i);
        for (int c = 0; c < 4; c++) {
            int place = !rotation ? c : c == 3 ? rotation - 1 : c == rotation - 1 ? 3 : c;
            texels[i * 4 + place] =
                (uint8_t)blend(ends[first][c], ends[first + 1][c],
                               weights[c < 3 ? selector : second ^ selector][i]);
        }
    }
}

/* ---- BC6H ---- */

/* A layout lists runs of bits in the order stored: the channel, the endpoint (w, x, y or z), and
 * the first and the last bit in hexadecimal. */
typedef struct bc6_mode {
    int base_bits, delta_bits[3];
    const char *layout;
} bc6_mode;

#define BASE_10 "rw09 gw09 bw09 "
#define DELTAS_555 "rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry04 bz22 rz04 bz33 "
#define DELTAS_666 "rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05 "

static const bc6_mode bc6_modes[32] = {
    [0] = {10, {5, 5, 5}, "gy44 by44 bz44 " BASE_10 DELTAS_555},
    [1] = {7, {6, 6, 6}, "gy55 gz45 rw06 bz01 by44 gw06 by55 bz22 gy44 bw06 bz33 bz54 " DELTAS_666},
    [2] = {11,
           {5, 4, 4},
           BASE_10 "rx04 rwaa gy03 gx03 gwaa bz00 gz03 bx03 bwaa bz11 by03 ry04 bz22 rz04 bz33 "},
    [6] = {11,
           {4, 5, 4},
           BASE_10
           "rx03 rwaa gz44 gy03 gx04 gwaa gz03 bx03 bwaa bz11 by03 ry03 bz00 bz22 rz03 gy44 bz33 "},
    [10] = {11,
            {4, 4, 5},
            BASE_10 "rx03 rwaa by44 gy03 gx03 gwaa bz00 gz03 bx04 bwaa by03 ry03 bz12 rz03 bz43 "},
    [14] = {9, {5, 5, 5}, "rw08 by44 gw08 gy44 bw08 bz44 " DELTAS_555},
    [18] = {8,
            {6, 5, 5},
            "rw07 gz44 by44 gw07 bz22 gy44 bw07 bz34 rx05 gy03 gx04 bz00 gz03 bx04 bz11 by03 ry05 "
            "rz05 "},
    [22] = {8,
            {5, 6, 5},
            "rw07 bz00 by44 gw07 gy54 bw07 gz55 bz44 rx04 gz44 gy03 gx05 gz03 bx04 bz11 by03 ry04 "
            "bz22 rz04 bz33 "},
    [26] = {8,
            {5, 5, 6},
            "rw07 bz11 by44 gw07 by55 gy44 bw07 bz54 rx04 gz44 gy03 gx04 bz00 gz03 bx05 by03 ry04 "
            "bz22 rz04 bz33 "},
    [30] = {6,
            {6, 6, 6},
            "rw05 gz44 bz01 by44 gw05 gy55 by55 bz22 gy44 bw05 gz55 bz33 bz54 " DELTAS_666},
    [3] = {10, {10, 10, 10}, BASE_10 "rx09 gx09 bx09 "},
    [7] = {11, {9, 9, 9}, BASE_10 "rx08 rwaa gx08 gwaa bx08 bwaa "},
    [11] = {12, {8, 8, 8}, BASE_10 "rx07 rwba gx07 gwba bx07 bwba "},
    [15] = {16, {4, 4, 4}, BASE_10 "rx03 rwfa gx03 gwfa bx03 bwfa "},
};

static int hex_digit(char digit) {
    return digit < 'a' ? digit - '0' : digit - 'a' + 10;
}

static int extend_sign(int value, int bits) {
    return (value ^ 1 << (bits - 1)) - (1 << (bits - 1));
}

/* To the full range of 16 bits. */
static int unquantize(int value, int bits, bool is_signed) {
    if (is_signed)
        value = extend_sign(value, bits);
    if (bits == 16 || value == 0)
        return value;
    int size = value < 0 ? -value : value, top = (1 << (bits - is_signed)) - 1;
    size = size >= top ? 0xffff >> is_signed : ((size << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -size : size;
}

static void take_bc6_endpoints(bit_stream *bits, const bc6_mode *mode, bool is_signed,
                               int ends[4][3]) {
    for (const char *run = mode->layout; *run; run += 5) {
        int *value = &ends[run[1] - 'w'][run[0] == 'r' ? 0 : run[0] == 'g' ? 1 : 2];
        int first = hex_digit(run[2]), last = hex_digit(run[3]);
        if (first <= last)
            *value |= take(bits, last - first + 1) << first;
        for (int bit = first; first > last && bit >= last; bit--)
            *value |= take(bits, 1) << bit;
    }
    for (int i = 3; i >= 0; i--) {
        for (int c = 0; c < 3; c++) {
            if (i && mode->delta_bits[c] < mode->base_bits)
                ends[i][c] = (ends[0][c] + extend_sign(ends[i][c], mode->delta_bits[c])) &
                             ((1 << mode->base_bits) - 1);
            ends[i][c] = unquantize(ends[i][c], mode->base_bits, is_signed);
        }
    }
}

static void unpack_bc6(const uint8_t *block, bool is_signed, uint8_t *texels) {
    bit_stream bits;
    memcpy(&bits, block, sizeof bits);
    int code = take(&bits, block[0] & 2 ? 5 : 2), subset_count = code % 4 == 3 ? 1 : 2;
    uint16_t halves[16][3] = {0};
    if (bc6_modes[code].layout) { /* else it is reserved */
        int ends[4][3] = {0}, weights[16];
        take_bc6_endpoints(&bits, &bc6_modes[code], is_signed, ends);
        partition split = partition_of(subset_count, take(&bits, subset_count == 2 ? 5 : 0));
        take_weights(&bits, subset_count == 2 ? 3 : 4, split, weights);
        for (int i = 0; i < 16; i++) {
            int first = 2 * subset_of(split, subset_count, i);
            for (int c = 0; c < 3; c++) {
                int value = blend(ends[first][c], ends[first + 1][c], weights[i]);
                halves[i][c] = (uint16_t)(value < 0 ? 0x8000 | -value * 31 >> 5
                                                    : value * 31 >> (is_signed ? 5 : 6));
            }
        }
    }
    memcpy(texels, halves, sizeof halves);
}

void bc6_unpack(const uint8_t *block, uint8_t *texels) {
    unpack_bc6(block, false, texels);
}

void bc6_unpack_signed(const uint8_t *block, uint8_t *texels) {
    unpack_bc6(block, true, texels);
}
