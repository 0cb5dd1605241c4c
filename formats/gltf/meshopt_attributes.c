/* Elements come in blocks. A block holds each byte of its elements in turn, as a column of deltas
 * from the element before, and a column is packed in groups of 16. */
#include "gltf/meshopt_attributes.h"

#include "reader/cursor.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { GROUP = 16, LONGEST_BLOCK = 256, BLOCK_BYTES = 8192, LEAST_TAIL = 24, LONGEST_STRIDE = 256 };
/* How a column is stored. The two packed forms differ in the bit widths that they can choose. */
enum { PACKED_NARROW, PACKED_WIDE, ALL_ZERO, LITERAL };
/* How the deltas of a channel, which is four bytes, are applied. */
enum { BYTE_DELTAS, SHORT_DELTAS, XOR_DELTAS };

static unsigned two_bits(const uint8_t *bytes, size_t index) {
    return bytes[index / 4] >> index % 4 * 2 & 3;
}

/* A delta with all its bits set stands for a whole byte, which follows the group. */
static bool read_group(cursor *from, unsigned bits, uint8_t deltas[GROUP]) {
    const uint8_t *packed = cursor_take(from, GROUP * bits / 8);
    unsigned escape = (1u << bits) - 1;
    if (!packed)
        return false;
    for (unsigned i = 0; bits && i < GROUP; i++) {
        unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        deltas[i] = packed[i * bits / 8] >> shift & escape;
        if (bits == 8 || deltas[i] != escape)
            continue;
        const uint8_t *whole = cursor_take(from, 1);
        if (!whole)
            return false;
        deltas[i] = *whole;
    }
    return true;
}

static bool read_column(cursor *from, unsigned form, size_t count, uint8_t deltas[LONGEST_BLOCK]) {
    static const unsigned widths[] = {0, 1, 2, 4, 8};
    memset(deltas, 0, LONGEST_BLOCK);
    if (form == ALL_ZERO)
        return true;
    size_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *bytes = cursor_take(from, form == LITERAL ? count : (groups + 3) / 4);
    if (bytes && form == LITERAL)
        memcpy(deltas, bytes, count);
    for (size_t i = 0; bytes && form != LITERAL && i < groups; i++)
        if (!read_group(from, widths[form + two_bits(bytes, i)], deltas + i * GROUP))
            return false;
    return bytes != NULL;
}

static uint32_t apply_delta(uint32_t previous, uint32_t delta, unsigned mode) {
    unsigned rotation = mode >> 4;
    if ((mode & 15) == XOR_DELTAS)
        return previous ^ (delta >> rotation | delta << (32 - rotation) % 32);
    unsigned width = mode == BYTE_DELTAS ? 8 : 16;
    uint32_t mask = (1u << width) - 1, sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width) {
        uint32_t zigzag = delta >> shift & mask, step = zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1;
        sum |= (((previous >> shift) + step) & mask) << shift;
    }
    return sum;
}

static bool read_block(cursor *from, size_t count, size_t stride, const uint8_t *modes,
                       uint32_t *previous, uint8_t *to) {
    const uint8_t *forms = cursor_take(from, stride / 4);
    for (size_t channel = 0; forms && channel < stride / 4; channel++) {
        uint8_t columns[4][LONGEST_BLOCK];
        for (size_t byte = 0; byte < 4; byte++)
            if (!read_column(from, two_bits(forms, channel * 4 + byte), count, columns[byte]))
                return false;
        for (size_t i = 0; i < count; i++) {
            uint32_t delta = 0;
            for (size_t byte = 0; byte < 4; byte++)
                delta |= (uint32_t)columns[byte][i] << 8 * byte;
            previous[channel] = apply_delta(previous[channel], delta, modes[channel]);
            memcpy(to + i * stride + channel * 4, &previous[channel], 4);
        }
    }
    return forms != NULL;
}

int decode_attributes_version_1(void *to, size_t count, size_t stride, const unsigned char *from,
                                size_t size) {
    /* The stream ends with the element before the first, and the mode of each channel. */
    size_t tail = stride + stride / 4, padded_tail = tail > LEAST_TAIL ? tail : LEAST_TAIL;
    if (size < 1 + padded_tail)
        return -1;
    uint32_t previous[LONGEST_STRIDE / 4];
    memcpy(previous, from + size - tail, stride);
    const uint8_t *modes = from + size - stride / 4;
    for (size_t channel = 0; channel < stride / 4; channel++)
        if (modes[channel] > SHORT_DELTAS && (modes[channel] & 15) != XOR_DELTAS)
            return -1;
    cursor blocks = {from + 1, from + size - padded_tail};
    size_t length = BLOCK_BYTES / stride / GROUP * GROUP;
    length = length < LONGEST_BLOCK ? length : LONGEST_BLOCK;
    for (size_t done = 0; done < count; done += length)
        if (!read_block(&blocks, count - done < length ? count - done : length, stride, modes,
                        previous, (uint8_t *)to + done * stride))
            return -1;
    return blocks.at == blocks.end ? 0 : -1;
}

void decode_color_filter(void *values, size_t count, size_t stride) {
    size_t size = stride / 4;
    int full = size == 1 ? UINT8_MAX : UINT16_MAX;
    for (uint8_t *color = values; color < (uint8_t *)values + count * stride; color += stride) {
        int stored[4] = {0};
        for (size_t c = 0; c < 4; c++)
            memcpy(&stored[c], color + c * size, size);
        int luma = stored[0], orange = stored[1] - (stored[1] > full / 2 ? full + 1 : 0);
        int green = stored[2] - (stored[2] > full / 2 ? full + 1 : 0);
        /* The highest set bit of alpha tells how many bits are in use, and alpha has one fewer. */
        int white = (int)(UINT32_MAX >> __builtin_clz((unsigned)stored[3] | 1));
        int alpha = stored[3] & white >> 1;
        const int rgba[] = {luma + orange - green, luma + green, luma - orange - green,
                            alpha << 1 | (alpha & 1)};
        for (size_t c = 0; c < 4; c++) {
            long scaled = lround(fmin(fmax((double)rgba[c] / white, 0), 1) * full);
            memcpy(color + c * size, &scaled, size);
        }
    }
}
