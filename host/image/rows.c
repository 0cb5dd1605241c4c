#include "image/rows.h"

#include "base/color.h"
#include "image/hot.h"

#include <float.h>
#include <pthread.h>
#include <string.h>
#include <veneer/plugin.h>

enum { FULL_16 = 65535 };

static float linear_from_8[256];
static uint8_t srgb_from_16[FULL_16 + 1];
static uint16_t linear_from_16[FULL_16 + 1];

static void fill_tables_8(void) {
    int next = 0;
    for (int code = 0; code < 256; code++) {
        linear_from_8[code] = linear_from_srgb(code / 255.0f);
        float limit = linear_from_srgb((code + 0.5f) / 255) * FULL_16;
        while (next <= FULL_16 && next < limit)
            srgb_from_16[next++] = (uint8_t)code;
    }
}

static void fill_table_16(void) {
    for (int code = 0; code <= FULL_16; code++)
        linear_from_16[code] = (uint16_t)lrintf(linear_from_srgb((float)code / FULL_16) * FULL_16);
}

/* The loops that differ only by the type of a channel. `full` stands for 1, and `half` rounds. */
#define DEFINE_CHANNEL_LOOPS(name, type, full, half)                                               \
    typedef type channel_##name;                                                                   \
    static void expand_##name(const row_format *format, const image *source, int y, void *row) {   \
        const channel_##name *restrict in = row_of(source, y);                                     \
        channel_##name *restrict out = row;                                                        \
        size_t width = (size_t)source->width, channels = (size_t)source->channels;                 \
        if (channels == 4)                                                                         \
            memcpy(out, in, width * 4 * sizeof *in);                                               \
        /* Copying a fourth value too makes each texel one move. */                                \
        for (size_t x = 0; channels == 3 && x + 1 < width; x++) {                                  \
            memcpy(&out[x * 4], &in[x * 3], 4 * sizeof *in);                                       \
            out[x * 4 + 3] = (full);                                                               \
        }                                                                                          \
        for (size_t c = 0; channels == 3 && c < 4; c++)                                            \
            out[width * 4 - 4 + c] = c < 3 ? in[width * 3 - 3 + c] : (full);                       \
        for (size_t x = 0; channels < 3 && x < width; x++) {                                       \
            out[x * 4] = out[x * 4 + 1] = out[x * 4 + 2] = in[x * channels];                       \
            out[x * 4 + 3] = channels == 2 ? in[x * 2 + 1] : (full);                               \
        }                                                                                          \
        for (size_t x = 0; format->flip_green && x < width; x++)                                   \
            out[x * 4 + 1] = (full)-out[x * 4 + 1];                                                \
        for (size_t i = 0; format->divide_by_alpha && i < width * 4; i++)                          \
            if (i % 4 < 3 && out[i | 3] > 0)                                                       \
                out[i] = fminf((float)out[i] * (full) / out[i | 3] + (half),                       \
                               (half) > 0 ? (full) : FLT_MAX);                                     \
        const float unit = 1.0f / (full);                                                          \
        for (size_t x = 0; format->rebuild_z && x < width; x++)                                    \
            out[x * 4 + 2] =                                                                       \
                image_rebuilt_blue(out[x * 4] * unit, out[x * 4 + 1] * unit) * (full) + (half);    \
    }                                                                                              \
    static void widen_##name(const void *row, size_t count, float *restrict out) {                 \
        const channel_##name *restrict in = row;                                                   \
        for (size_t i = 0; i < count; i++)                                                         \
            out[i] = in[i] * (1.0f / (full));                                                      \
    }                                                                                              \
    HOT static void narrow_##name(const float *restrict in, size_t count, void *row) {             \
        channel_##name *restrict out = row;                                                        \
        for (size_t i = 0; i < count; i++)                                                         \
            out[i] = in[i] * (full) + (half);                                                      \
    }                                                                                              \
    static size_t count_blue_##name(const image *source, int y) {                                  \
        const channel_##name *in = row_of(source, y);                                              \
        size_t count = 0;                                                                          \
        for (int x = 0; x < source->width; x++)                                                    \
            count += in[x * source->channels + 2] * 2 > (full);                                    \
        return count;                                                                              \
    }

DEFINE_CHANNEL_LOOPS(8, uint8_t, 255, 0.5f)
DEFINE_CHANNEL_LOOPS(16, uint16_t, FULL_16, 0.5f)
DEFINE_CHANNEL_LOOPS(32, float, 1, 0)

static const struct {
    void (*expand)(const row_format *format, const image *source, int y, void *row);
    void (*widen)(const void *row, size_t count, float *out);
    void (*narrow)(const float *in, size_t count, void *row);
    size_t (*count_blue)(const image *source, int y);
} loops[] = {
    [IMAGE_U8] = {expand_8, widen_8, narrow_8, count_blue_8},
    [IMAGE_U16] = {expand_16, widen_16, narrow_16, count_blue_16},
    [IMAGE_F32] = {expand_32, widen_32, narrow_32, count_blue_32},
};

/* A tangent-space map that stores Z has blue above 0.5 wherever it was baked. In a map with no Z,
 * compression noise reaches 0.5 in only a few texels. */
static bool lacks_blue(const image *source) {
    size_t allowed = (size_t)source->width * source->height / 1000, found = 0;
    for (int y = 0; source->channels >= 3 && y < source->height && found <= allowed; y++)
        found += loops[source->type].count_blue(source, y);
    return source->channels >= 3 && found <= allowed;
}

static void widen_srgb(const uint8_t *restrict in, size_t width, quad *restrict out) {
    for (size_t x = 0; x < width; x++, in += 4)
        out[x] = (quad){linear_from_8[in[0]], linear_from_8[in[1]], linear_from_8[in[2]],
                        in[3] * (1.0f / 255)};
}

HOT static void narrow_srgb(const quad *restrict in, size_t width, uint8_t *restrict out) {
    typedef int whole_quad __attribute__((vector_size(16)));
    for (size_t x = 0; x < width; x++, out += 4) {
        whole_quad scaled = __builtin_convertvector(
            in[x] * (quad){FULL_16, FULL_16, FULL_16, 255} + 0.5f, whole_quad);
        for (int i = 0; i < 3; i++)
            out[i] = srgb_from_16[scaled[i]];
        out[3] = (uint8_t)scaled[3];
    }
}

HOT static void normalise(const float *restrict in, size_t width, float *restrict out) {
    for (size_t i = 0; i < width * 4; i += 4) {
        float x = in[i] - 0.5f, y = in[i + 1] - 0.5f, z = in[i + 2] - 0.5f;
        float scale = 1 / sqrtf(x * x + y * y + z * z + 1e-20f);
        out[i] = x * scale;
        out[i + 1] = y * scale;
        out[i + 2] = z * scale;
        out[i + 3] = 0;
    }
}

/* Toksvig, "Mipmapping Normal Maps", 2005. */
HOT static void store_spread(const float *restrict means, size_t width, uint8_t *restrict out) {
    for (size_t x = 0; x < width; x++) {
        const float *mean = &means[x * 4];
        float length = sqrtf(mean[0] * mean[0] + mean[1] * mean[1] + mean[2] * mean[2] + 1e-12f);
        int spread = (int)(sqrtf(fabsf(1 - length) / length) * 255 + 0.5f);
        out[x] = (uint8_t)(spread < 255 ? spread : 255);
    }
}

row_format rows_choose_format(const image *source, const mipmap_desc *desc) {
    static pthread_once_t once_8 = PTHREAD_ONCE_INIT, once_16 = PTHREAD_ONCE_INIT;
    bool color = desc->content == VENEER_CONTENT_COLOR;
    bool tangent = desc->content == VENEER_CONTENT_TANGENT_NORMALS;
    row_format format = {
        .type = source->type,
        .srgb = color && source->type == IMAGE_U8,
        .decode_16 = color && source->type == IMAGE_U16,
        .flip_green = desc->directx_green,
        .rebuild_z = tangent && lacks_blue(source),
        .divide_by_alpha = color && desc->premultiplied && source->channels % 2 == 0,
        .cutout = desc->cutout,
        .normals = tangent || desc->content == VENEER_CONTENT_OBJECT_NORMALS,
    };
    if (format.srgb)
        pthread_once(&once_8, fill_tables_8);
    if (format.decode_16)
        pthread_once(&once_16, fill_table_16);
    return format;
}

void rows_expand(const row_format *format, const image *source, int y, void *stored) {
    loops[format->type].expand(format, source, y, stored);
    uint16_t *texel = stored;
    for (int x = 0; format->decode_16 && x < source->width; x++, texel += 4)
        for (int i = 0; i < 3; i++)
            texel[i] = linear_from_16[texel[i]];
}

/* The weight of a cut-out's texel. It is never zero, so that fully transparent areas keep their
 * colour. */
static quad cutout_weight(quad texel) {
    float weight = fmaxf(texel[3], 0) + 1e-5f;
    return (quad){weight, weight, weight, 1};
}

void rows_widen(const row_format *format, const void *stored, size_t width, quad *out) {
    if (format->srgb)
        widen_srgb(stored, width, out);
    else
        loops[format->type].widen(stored, width * 4, (float *)out);
    for (size_t x = 0; format->cutout && x < width; x++)
        out[x] *= cutout_weight(out[x]);
    if (format->normals)
        normalise((float *)out, width, (float *)(out + width));
}

static void halve_srgb(const uint8_t *upper, const uint8_t *lower, size_t width,
                       float *restrict out) {
    for (size_t x = 0; x < width; x++, upper += 8, lower += 8, out += 4) {
        for (int c = 0; c < 3; c++)
            out[c] = (linear_from_8[upper[c]] + linear_from_8[upper[c + 4]] +
                      (linear_from_8[lower[c]] + linear_from_8[lower[c + 4]])) *
                     0.25f;
        out[3] = (float)(upper[3] + upper[7] + lower[3] + lower[7]) * (0.25f / 255);
    }
}

/* Red and blue, then green and alpha, are summed side by side in one word. */
HOT static void halve_data(const uint32_t *upper, const uint32_t *lower, size_t width,
                           float *restrict out) {
    for (size_t x = 0; x < width; x++) {
        const uint32_t a = upper[2 * x], b = upper[2 * x + 1], c = lower[2 * x],
                       d = lower[2 * x + 1];
        for (size_t i = 0; i < 2; i++) {
            uint32_t mask = 0xff00ff, sums = (a >> 8 * i & mask) + (b >> 8 * i & mask) +
                                             (c >> 8 * i & mask) + (d >> 8 * i & mask);
            out[x * 4 + i] = (float)(int)(sums & 0xffff) * (0.25f / 255);
            out[x * 4 + i + 2] = (float)(int)(sums >> 16) * (0.25f / 255);
        }
    }
}

static inline void add_normal(uint32_t texel, float sum[3]) {
    float x = (float)(int)(texel & 255) - 127.5f, y = (float)(int)(texel >> 8 & 255) - 127.5f;
    float z = (float)(int)(texel >> 16 & 255) - 127.5f,
          scale = 0.25f / sqrtf(x * x + y * y + z * z);
    sum[0] += x * scale;
    sum[1] += y * scale;
    sum[2] += z * scale;
}

HOT static void halve_normals(const uint32_t *upper, const uint32_t *lower, size_t width,
                              float *restrict out) {
    for (size_t x = 0; x < width; x++) {
        float sum[4] = {0};
        add_normal(upper[2 * x], sum);
        add_normal(upper[2 * x + 1], sum);
        add_normal(lower[2 * x], sum);
        add_normal(lower[2 * x + 1], sum);
        for (size_t c = 0; c < 4; c++)
            out[x * 4 + c] = sum[c];
    }
}

void rows_halve_bytes(const row_format *format, const void *upper, const void *lower, size_t width,
                      quad *out) {
    if (format->srgb)
        halve_srgb(upper, lower, width, (float *)out);
    else
        halve_data(upper, lower, width, (float *)out);
    if (format->normals)
        halve_normals(upper, lower, width, (float *)(out + width));
}

static void narrow(const row_format *format, const quad *in, size_t count, void *out) {
    if (format->srgb)
        narrow_srgb(in, count, out);
    else
        loops[format->type].narrow((const float *)in, count * 4, out);
}

void rows_narrow(const row_format *format, const quad *row, size_t width, void *stored,
                 uint8_t *spread) {
    size_t texel_bytes = image_texel_bytes(&(image){.channels = 4, .type = format->type});
    for (size_t x = 0; format->cutout && x < width; x++) {
        quad texel = row[x] / cutout_weight(row[x]);
        narrow(format, &texel, 1, (char *)stored + x * texel_bytes);
    }
    if (!format->cutout)
        narrow(format, row, width, stored);
    if (format->normals)
        store_spread((const float *)(row + width), width, spread);
}
