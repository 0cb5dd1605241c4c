/* BC1 to BC5: two endpoints, and for each texel a step between them. */
#include "codec/blocks.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

static void unpack_colors(const uint8_t *block, bool may_cut_out, uint8_t *texels) {
    static const int shifts[] = {11, 5, 0}, tops[] = {31, 63, 31};
    int first = block[0] | block[1] << 8, second = block[2] | block[3] << 8;
    bool cuts_out = may_cut_out && first <= second;
    uint8_t palette[4][4] = {[0][3] = 255, [1][3] = 255, [2][3] = 255, [3][3] = cuts_out ? 0 : 255};
    for (int c = 0; c < 3; c++) {
        int top = tops[c], a = first >> shifts[c] & top, b = second >> shifts[c] & top;
        const int sixths[] = {6 * a, 6 * b, cuts_out ? 3 * (a + b) : 4 * a + 2 * b,
                              cuts_out ? 0 : 2 * a + 4 * b};
        for (int i = 0; i < 4; i++)
            palette[i][c] = (uint8_t)((sixths[i] * 255 + 3 * top) / (6 * top));
    }
    for (int i = 0; i < 16; i++)
        memcpy(texels + i * 4, palette[block[4 + i / 4] >> i % 4 * 2 & 3], 4);
}

static void unpack_channel(const uint8_t *block, bool is_signed, uint8_t *values, int stride) {
    int least = is_signed ? -127 : 0, most = is_signed ? 127 : 255;
    int a = is_signed ? (int8_t)block[0] : block[0], b = is_signed ? (int8_t)block[1] : block[1];
    int steps = a > b ? 7 : 5;
    int palette[8] = {a > least ? a : least, b > least ? b : least, [6] = least, [7] = most};
    for (int i = 1; i < steps; i++)
        palette[i + 1] = (int)lrintf((float)(palette[0] * (steps - i) + palette[1] * i) / steps);
    uint64_t indices = 0;
    memcpy(&indices, block + 2, 6);
    for (int i = 0; i < 16; i++)
        values[i * stride] = (uint8_t)palette[indices >> 3 * i & 7];
}

void bc1_unpack(const uint8_t *block, uint8_t *texels) {
    unpack_colors(block, true, texels);
}

void bc2_unpack(const uint8_t *block, uint8_t *texels) {
    unpack_colors(block + 8, false, texels);
    for (int i = 0; i < 16; i++)
        texels[i * 4 + 3] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 15) * 17);
}

void bc3_unpack(const uint8_t *block, uint8_t *texels) {
    unpack_colors(block + 8, false, texels);
    unpack_channel(block, false, texels + 3, 4);
}

void bc4_unpack(const uint8_t *block, uint8_t *texels) {
    unpack_channel(block, false, texels, 1);
}

void bc4_unpack_signed(const uint8_t *block, uint8_t *texels) {
    unpack_channel(block, true, texels, 1);
}

void bc5_unpack(const uint8_t *block, uint8_t *texels) {
    unpack_channel(block, false, texels, 2);
    unpack_channel(block + 8, false, texels + 1, 2);
}

void bc5_unpack_signed(const uint8_t *block, uint8_t *texels) {
    unpack_channel(block, true, texels, 2);
    unpack_channel(block + 8, true, texels + 1, 2);
}
