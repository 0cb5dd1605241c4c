/* The formats that stb_image decodes. It fills what is missing from a cut-off file with zeros, or
 * loops on it for ever, so each file's structure is walked first. */
#include "image/stb.h"

#include <limits.h>
#include <locale.h>
#include <math.h>
#include <stb_image.h>
#include <stdlib.h>

static bool explain_refusal(const char *format, veneer_error *error) {
    const char *reason = stbi_failure_reason() ? stbi_failure_reason() : "no reason given";
    if (strcmp(reason, "outofmem") == 0)
        return fail_system(error, "out of memory for the %s's pixels", format);
    if (strcmp(reason, "too large") == 0)
        return fail(error, "the %s's pixels are over the limit of 2 GiB", format);
    return fail(error, "the %s is damaged, or of a variant that is not supported (%s)", format,
                reason);
}

bool stb_decode(span file, const char *format, image *picture, veneer_error *error) {
    if (file.size > INT_MAX)
        return fail(error, "the file size, %zu bytes, is over the limit of 2 GiB", file.size);
    /* A program that embeds Veneer may have set the library's global flag for itself. */
    stbi_set_flip_vertically_on_load_thread(0);
    int length = (int)file.size, *width = &picture->width, *height = &picture->height;
    if (strcmp(format, "HDR") == 0) {
        picture->type = IMAGE_F32;
        picture->pixels =
            stbi_loadf_from_memory(file.bytes, length, width, height, &picture->channels, 0);
    } else if (stbi_is_16_bit_from_memory(file.bytes, length)) {
        picture->type = IMAGE_U16;
        picture->pixels =
            stbi_load_16_from_memory(file.bytes, length, width, height, &picture->channels, 0);
    } else {
        picture->pixels =
            stbi_load_from_memory(file.bytes, length, width, height, &picture->channels, 0);
    }
    return picture->pixels || explain_refusal(format, error);
}

static bool vet_bmp(span file, veneer_error *error) {
    bool old_header = span_has(file, 0, 26) && little_endian(file, 14, 4) == 12;
    if (!old_header && !span_has(file, 0, 54))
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
    return span_has(file, little_endian(file, 10, 4), stride * ((size_t)height - 1) + row) ||
           cut_off(file, "BMP", error);
}

bool tga_is_plausible(span file) {
    if (!span_has(file, 0, 18))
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
        return span_has(file, at, count * texel) || cut_off(file, "TGA", error);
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
    if (width < 8 || !span_says(file, at, "\2\2") || !span_has(file, at, 4) ||
        file.bytes[at + 2] & 0x80)
        return span_has(file, at, (size_t)width * (size_t)height * 4) ||
               cut_off(file, "HDR", error);
    for (long y = 0; y < height; y++) {
        if (span_has(file, at, 4) && big_endian(file, at, 4) != (0x02020000 | (uint32_t)width))
            return fail(error, "the HDR is damaged: row %ld has a bad header", y);
        at += 4;
        for (int channel = 0; channel < 4; channel++)
            if (!vet_hdr_runs(file, &at, width, error))
                return false;
    }
    return at <= file.size || cut_off(file, "HDR", error);
}

bool bmp_decode(span file, image_levels *decoded, veneer_error *error) {
    return vet_bmp(file, error) && stb_decode(file, "BMP", decoded->levels, error);
}

bool tga_decode(span file, image_levels *decoded, veneer_error *error) {
    return vet_tga(file, error) && stb_decode(file, "TGA", decoded->levels, error);
}

/* Each EXPOSURE line gives a factor that was applied to the radiance. Some writers put 0 for none.
 */
static double hdr_exposure(span file) {
    static const char key[] = "\nEXPOSURE=";
    const char *at = (const char *)file.bytes, *end = memmem(at, file.size, "\n\n", 2);
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    double product = 1;
    while (at < end && (at = memmem(at, (size_t)(end - at), key, strlen(key)))) {
        at += strlen(key);
        double factor = strtod_l(at, NULL, plain);
        product *= factor > 0 && isfinite(factor) ? factor : 1;
    }
    freelocale(plain);
    return product;
}

bool hdr_decode(span file, image_levels *decoded, veneer_error *error) {
    image *picture = decoded->levels;
    if (!vet_hdr(file, error) || !stb_decode(file, "HDR", picture, error))
        return false;
    float scale = (float)(1 / hdr_exposure(file)), *values = picture->pixels;
    for (size_t i = 0, count = image_bytes(picture) / sizeof(float); scale != 1 && i < count; i++)
        values[i] *= scale;
    return true;
}
