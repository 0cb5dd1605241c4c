/* After Greg Ward, "Real Pixels", Graphics Gems II, and Radiance's "File Formats". */
#include "image/hdr.h"

#include "base/memory.h"

#include <locale.h>

enum { LONGEST_LINE = 128, EXPONENT_BIAS = 128 + 8 };

typedef struct reader {
    span file;
    size_t at;
    double factors[3]; /* that were multiplied into each channel */
    bool is_xyz;
} reader;

/* Gives the start of the next line, without its ending. Returns false at the end of the file. */
static bool read_line(reader *from, char line[LONGEST_LINE]) {
    const uint8_t *start = from->file.bytes + from->at;
    const uint8_t *end = memchr(start, '\n', from->file.size - from->at);
    if (!end)
        return false;
    size_t length = (size_t)(end - start);
    from->at += length + 1;
    length -= length && end[-1] == '\r';
    length = length < LONGEST_LINE ? length : LONGEST_LINE - 1;
    *(char *)mempcpy(line, start, length) = '\0';
    return true;
}

/* EXPOSURE gives one factor for all channels, and COLORCORR one each. Some writers put 0 for none.
 */
static void read_factors(reader *from, char *numbers, bool one_each) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    for (int c = 0; c < 3; c++) {
        double factor = strtod_l(numbers, one_each ? &numbers : NULL, plain);
        from->factors[c] *= factor > 0 && isfinite(factor) ? factor : 1;
    }
    freelocale(plain);
}

static char *value_of(char *line, const char *key) {
    return strncmp(line, key, strlen(key)) == 0 ? line + strlen(key) : NULL;
}

static bool read_header(reader *from, veneer_error *error) {
    char line[LONGEST_LINE];
    while (read_line(from, line)) {
        if (!*line)
            return true;
        if (value_of(line, "EXPOSURE="))
            read_factors(from, value_of(line, "EXPOSURE="), false);
        if (value_of(line, "COLORCORR="))
            read_factors(from, value_of(line, "COLORCORR="), true);
        if (value_of(line, "FORMAT="))
            from->is_xyz = strstr(line, "xyze") != NULL;
    }
    return cut_off(from->file, "HDR", error);
}

/* Reads one half of a size line, such as "-Y 512". Returns its length, or -1. */
static long read_axis(char **rest, char *axis, unsigned *orientation) {
    char *at = *rest + strspn(*rest, " ");
    if ((*at != '+' && *at != '-') || (at[1] != 'X' && at[1] != 'Y') || at[1] == *axis)
        return -1;
    *axis = at[1];
    if ((*at == '-') == (*axis == 'X'))
        *orientation |= *axis == 'X' ? IMAGE_FLIP_X : IMAGE_FLIP_Y;
    return strtol(at + 2, rest, 10);
}

static bool read_size(reader *from, image *picture, unsigned *orientation, veneer_error *error) {
    char line[LONGEST_LINE], *rest = line, axis = 0;
    if (!read_line(from, line))
        return cut_off(from->file, "HDR", error);
    long rows = read_axis(&rest, &axis, orientation),
         columns = read_axis(&rest, &axis, orientation);
    if (rows < 0 || columns < 0)
        return fail(error, "the HDR's size line is \"%s\"; expected \"-Y height +X width\"", line);
    *orientation |= axis == 'Y' ? IMAGE_TRANSPOSE : 0;
    *picture = (image){(int)columns, (int)rows, 3, IMAGE_F32, NULL};
    return vet_size(columns, rows, error);
}

static bool bad_run(const reader *from, veneer_error *error) {
    return fail(error, "the HDR is damaged: a bad run length at byte %zu", from->at);
}

/* Whole texels, where (1, 1, 1, n) repeats the last one. Several in a row are the bytes of a count.
 */
static bool read_old_row(reader *from, size_t width, uint8_t (*row)[4], veneer_error *error) {
    for (size_t x = 0, shift = 0; x < width; from->at += 4) {
        if (!span_has(from->file, from->at, 4))
            return cut_off(from->file, "HDR", error);
        const uint8_t *texel = from->file.bytes + from->at;
        if (x == 0 || texel[0] != 1 || texel[1] != 1 || texel[2] != 1) {
            memcpy(row[x++], texel, 4);
            shift = 0;
            continue;
        }
        if (shift > 8 || (size_t)texel[3] << shift > width - x)
            return bad_run(from, error);
        for (size_t end = x + ((size_t)texel[3] << shift); x < end; x++)
            memcpy(row[x], row[x - 1], 4);
        shift += 8;
    }
    return true;
}

/* Each of the four channels in turn, as runs and literal stretches. */
static bool read_new_row(reader *from, size_t width, uint8_t (*row)[4], veneer_error *error) {
    for (int c = 0; c < 4; c++) {
        for (size_t x = 0; x < width;) {
            if (!span_has(from->file, from->at, 2))
                return cut_off(from->file, "HDR", error);
            const uint8_t *in = from->file.bytes + from->at;
            size_t step = *in > 128 ? 0 : 1, count = step ? *in : *in - 128u;
            if (count == 0 || count > width - x)
                return bad_run(from, error);
            if (!span_has(from->file, from->at + 1, count * step))
                return cut_off(from->file, "HDR", error);
            for (size_t i = 0; i < count; i++)
                row[x++][c] = in[1 + i * step];
            from->at += 1 + (step ? count : 1);
        }
    }
    return true;
}

static bool read_row(reader *from, size_t width, uint8_t (*row)[4], veneer_error *error) {
    span file = from->file;
    if (width < 8 || !span_has(file, from->at, 4) || !span_says(file, from->at, "\2\2") ||
        file.bytes[from->at + 2] & 0x80)
        return read_old_row(from, width, row, error);
    if (big_endian(file, from->at + 2, 2) != width)
        return fail(error, "the HDR is damaged: the row at byte %zu has a bad header", from->at);
    from->at += 4;
    return read_new_row(from, width, row, error);
}

/* To the primaries of sRGB. */
static void rgb_from_xyz(float *texel) {
    float x = texel[0], y = texel[1], z = texel[2];
    texel[0] = 3.2406f * x - 1.5372f * y - 0.4986f * z;
    texel[1] = -0.9689f * x + 1.8758f * y + 0.0415f * z;
    texel[2] = 0.0557f * x - 0.2040f * y + 1.0570f * z;
}

static bool read_rows(reader *from, image *picture, veneer_error *error) {
    float scales[256][3] = {0}; /* by exponent; zero stands for black */
    for (int i = 3; i < 256 * 3; i++)
        scales[i / 3][i % 3] = (float)ldexp(1 / from->factors[i % 3], i / 3 - EXPONENT_BIAS);
    size_t width = (size_t)picture->width;
    uint8_t(*row)[4] = memory_take(width, sizeof *row);
    float *out = picture->pixels;
    int y = 0;
    for (; y < picture->height && read_row(from, width, row, error); y++) {
        for (size_t x = 0; x < width; x++, out += 3) {
            for (int c = 0; c < 3; c++)
                out[c] = (float)row[x][c] * scales[row[x][3]][c];
            if (from->is_xyz)
                rgb_from_xyz(out);
        }
    }
    free(row);
    return y == picture->height;
}

bool hdr_decode(span file, image_levels *decoded, veneer_error *error) {
    reader from = {file, .factors = {1, 1, 1}};
    image *picture = decoded->levels;
    unsigned orientation = 0;
    return read_header(&from, error) && read_size(&from, picture, &orientation, error) &&
           image_allocate(picture, error) && read_rows(&from, picture, error) &&
           image_orient(picture, orientation, error);
}
