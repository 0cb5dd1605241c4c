#include "image/vet.h"

#include "base/limits.h"
#include "base/memory.h"

#include <string.h>
#include <zlib.h>

typedef struct span {
    const uint8_t *bytes;
    size_t size;
} span;

static bool has(span file, size_t at, size_t count) {
    return at <= file.size && count <= file.size - at;
}

static bool says(span file, size_t at, const char *signature) {
    return has(file, at, strlen(signature)) &&
           memcmp(file.bytes + at, signature, strlen(signature)) == 0;
}

static uint32_t big_endian(span file, size_t at, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | file.bytes[at + i];
    return value;
}

static uint32_t little_endian(span file, size_t at, int count) {
    uint32_t value = 0;
    while (count--)
        value = value << 8 | file.bytes[at + count];
    return value;
}

static bool cut_off(span file, const char *format, veneer_error *error) {
    return fail(error, "the %s is cut off after %zu bytes", format, file.size);
}

static bool vet_size(long long width, long long height, veneer_error *error) {
    if (width < 1 || height < 1)
        return fail(error, "the image is damaged: its size is given as %lldx%lld", width, height);
    if (width > LIMIT_IMAGE_SIDE || height > LIMIT_IMAGE_SIDE)
        return fail(error, "%lldx%lld is over the image size limit of %d pixels a side", width,
                    height, LIMIT_IMAGE_SIDE);
    return true;
}

static bool vet_png(span file, veneer_error *error) {
    for (size_t at = 8; has(file, at, 12);) {
        size_t length = big_endian(file, at, 4);
        if (!has(file, at, length + 12))
            break;
        if (says(file, at + 4, "IHDR") && length >= 8 &&
            !vet_size(big_endian(file, at + 8, 4), big_endian(file, at + 12, 4), error))
            return false;
        if (says(file, at + 4, "IEND"))
            return true;
        /* As in libpng, a bad checksum matters only on the chunks that make the picture. */
        bool critical = !(file.bytes[at + 4] & 0x20);
        if (critical &&
            crc32_z(0, file.bytes + at + 4, length + 4) != big_endian(file, at + 8 + length, 4))
            return fail(error, "the PNG is damaged: the chunk at byte %zu fails its checksum", at);
        at += length + 12;
    }
    return cut_off(file, "PNG", error);
}

/* stb_image trusts a table's count of codes. */
static bool vet_huffman_tables(span segment, veneer_error *error) {
    for (size_t at = 0; at < segment.size;) {
        size_t codes = 0;
        for (size_t i = 1; i <= 16 && has(segment, at, 17); i++)
            codes += segment.bytes[at + i];
        if (codes > 256 || !has(segment, at, 17 + codes))
            return fail(error, "the JPEG is damaged: a Huffman table is too long");
        at += 17 + codes;
    }
    return true;
}

static bool vet_jpeg(span file, veneer_error *error) {
    enum { FRAME = 0xc0, HUFFMAN = 0xc4, RESTART = 0xd0, END = 0xd9, SCAN = 0xda };
    bool scanned = false;
    for (size_t at = 2; has(file, at, 2);) {
        const uint8_t *found = memchr(file.bytes + at, 0xff, file.size - at - 1);
        if (!found)
            break;
        at = (size_t)(found - file.bytes) + 1;
        int marker = file.bytes[at];
        if (marker == END)
            return scanned || fail(error, "the JPEG is damaged: it holds no picture");
        if (marker == 0 || marker == 0xff || (marker >= RESTART && marker < END))
            continue;
        size_t length = has(file, at, 3) ? big_endian(file, at + 1, 2) : file.size;
        if (!has(file, at + 1, length))
            break;
        span segment = {file.bytes + at + 3, length < 2 ? 0 : length - 2};
        if (marker == HUFFMAN && !vet_huffman_tables(segment, error))
            return false;
        if (marker >= FRAME && marker <= FRAME + 2 && segment.size >= 5 &&
            !vet_size(big_endian(segment, 3, 2), big_endian(segment, 1, 2), error))
            return false;
        scanned |= marker == SCAN;
        at += 1 + length;
    }
    return cut_off(file, "JPEG", error);
}

static bool vet_bmp(span file, veneer_error *error) {
    bool old_header = has(file, 0, 26) && little_endian(file, 14, 4) == 12;
    if (!old_header && !has(file, 0, 54))
        return cut_off(file, "BMP", error);
    int field = old_header ? 2 : 4;
    long long width = (int32_t)little_endian(file, 18, field);
    long long height = llabs((int32_t)little_endian(file, 18 + field, field));
    size_t bits = little_endian(file, 20 + 2 * field, 2);
    uint32_t compression = old_header ? 0 : little_endian(file, 30, 4);
    if (compression != 0 && compression != 3)
        return fail(error, "compressed BMP is not supported; save it as PNG");
    if (!vet_size(width, height, error))
        return false;
    size_t row = ((size_t)width * bits + 7) / 8, stride = (row + 3) / 4 * 4;
    return has(file, little_endian(file, 10, 4), stride * ((size_t)height - 1) + row) ||
           cut_off(file, "BMP", error);
}

/* TGA has no signature, only a header that makes sense. */
static bool looks_like_tga(span file) {
    if (!has(file, 0, 18))
        return false;
    int mapped = file.bytes[1], type = file.bytes[2] & ~8, bits = file.bytes[16];
    return ((mapped == 1 && type == 1) || (mapped == 0 && (type == 2 || type == 3))) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static bool vet_tga(span file, veneer_error *error) {
    uint32_t width = little_endian(file, 12, 2), height = little_endian(file, 14, 2);
    if (!vet_size(width, height, error))
        return false;
    if (file.bytes[17] & 0x10)
        return fail(error, "TGA stored from right to left is not supported; save it as PNG");
    size_t at = 18 + file.bytes[0], texel = (file.bytes[16] + 7u) / 8;
    if (file.bytes[1])
        at += little_endian(file, 5, 2) * ((file.bytes[7] + 7u) / 8);
    size_t count = (size_t)width * height, done = 0;
    if (!(file.bytes[2] & 8))
        return has(file, at, count * texel) || cut_off(file, "TGA", error);
    while (done < count && at < file.size) {
        size_t run = (file.bytes[at] & 0x7fu) + 1;
        at += 1 + texel * (file.bytes[at] & 0x80 ? 1 : run);
        done += run;
    }
    return (done >= count && at <= file.size) || cut_off(file, "TGA", error);
}

/* Steps over one channel of one run-length coded row. */
static bool vet_hdr_runs(span file, size_t *at, long width, veneer_error *error) {
    for (long done = 0; done < width;) {
        if (*at >= file.size)
            return cut_off(file, "HDR", error);
        int code = file.bytes[*at];
        done += code > 128 ? code - 128 : code;
        if (code == 0 || done > width)
            return fail(error, "the HDR is damaged: a bad run length at byte %zu", *at);
        *at += code > 128 ? 2 : 1 + (size_t)code;
    }
    return true;
}

static bool vet_hdr(span file, veneer_error *error) {
    const uint8_t *end = file.bytes + file.size, *gap = memmem(file.bytes, file.size, "\n\n", 2);
    const uint8_t *line_end = gap ? memchr(gap + 2, '\n', (size_t)(end - gap - 2)) : NULL;
    if (!line_end)
        return cut_off(file, "HDR", error);
    char line[64] = "", *rest = line;
    memcpy(line, gap + 2, line_end - gap < 64 ? (size_t)(line_end - gap - 2) : 0);
    long height = strncmp(line, "-Y ", 3) == 0 ? strtol(line + 3, &rest, 10) : 0;
    rest += strspn(rest, " ");
    if (rest == line || strncmp(rest, "+X ", 3) != 0)
        return fail(error, "the HDR's size line is \"%s\"; expected \"-Y height +X width\"", line);
    long width = strtol(rest + 3, NULL, 10);
    if (!vet_size(width, height, error))
        return false;
    size_t at = (size_t)(line_end + 1 - file.bytes);
    if (width < 8 || !says(file, at, "\2\2") || !has(file, at, 4) || file.bytes[at + 2] & 0x80)
        return has(file, at, (size_t)width * (size_t)height * 4) || cut_off(file, "HDR", error);
    for (long y = 0; y < height; y++) {
        if (has(file, at, 4) && big_endian(file, at, 4) != (0x02020000 | (uint32_t)width))
            return fail(error, "the HDR is damaged: row %ld has a bad header", y);
        at += 4;
        for (int channel = 0; channel < 4; channel++)
            if (!vet_hdr_runs(file, &at, width, error))
                return false;
    }
    return at <= file.size || cut_off(file, "HDR", error);
}

static void name_other_format(span file, veneer_error *error) {
    static const struct {
        size_t at;
        const char *signature, *name;
    } others[] = {
        {0, "v/1\1", "OpenEXR"}, {0, "II*", "TIFF"},     {0, "MM", "TIFF"},
        {8, "WEBP", "WebP"},     {1, "KTX ", "KTX"},     {0, "DDS ", "DDS"},
        {0, "GIF8", "GIF"},      {0, "8BPS", "PSD"},     {4, "ftypavi", "AVIF"},
        {4, "ftyphei", "HEIC"},  {4, "JXL ", "JPEG XL"}, {0, "\xff\x0a", "JPEG XL"},
    };
    const char *formats = "PNG, JPEG, TGA, BMP or Radiance HDR";
    if (!file.size)
        fail(error, "the file is empty");
    else if (says(file, 0, "version https://git-lfs"))
        fail(error, "a Git LFS pointer, not the image itself; fetch it with `git lfs pull`");
    else
        fail(error, "not an image; expected %s", formats);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (says(file, others[i].at, others[i].signature))
            fail(error, "%s images are not supported; save it as %s", others[i].name, formats);
}

const char *image_vet(const uint8_t *bytes, size_t size, veneer_error *error) {
    span file = {bytes, size};
    if (says(file, 0, "\x89PNG"))
        return vet_png(file, error) ? "PNG" : NULL;
    if (says(file, 0, "\xff\xd8"))
        return vet_jpeg(file, error) ? "JPEG" : NULL;
    if (says(file, 0, "BM"))
        return vet_bmp(file, error) ? "BMP" : NULL;
    if (says(file, 0, "#?RADIANCE") || says(file, 0, "#?RGBE"))
        return vet_hdr(file, error) ? "HDR" : NULL;
    if (looks_like_tga(file))
        return vet_tga(file, error) ? "TGA" : NULL;
    name_other_format(file, error);
    return NULL;
}
