/* The flattened picture at the end of a Photoshop file. Layers are not read. */
#include "base/memory.h"
#include "codec/codecs.h"

enum { HEADER_BYTES = 26, MODE_GREY = 1, MODE_RGB = 3, VERSION_RESOURCE = 1057 };

typedef struct reader {
    span file;
    size_t at;
    bool large; /* a PSB, some of whose lengths are twice as wide */
    bool cut;   /* after which every read gives nothing */
} reader;

static span take(reader *from, uint64_t size) {
    from->cut |= !span_has(from->file, from->at, size);
    if (from->cut)
        return (span){from->file.bytes, 0};
    from->at += size;
    return (span){from->file.bytes + from->at - size, size};
}

static uint64_t take_number(reader *from, int size) {
    span bytes = take(from, (uint64_t)size);
    return big_endian(bytes, 0, (int)bytes.size);
}

static reader take_section(reader *from, int length_size) {
    return (reader){take(from, take_number(from, length_size)), .large = from->large};
}

/* Without "Maximize Compatibility", Photoshop writes a blank in its place. */
static bool has_real_picture(reader resources) {
    while (!resources.cut) {
        take(&resources, 4);
        uint64_t id = take_number(&resources, 2);
        take(&resources, take_number(&resources, 1) | 1);
        span data = take_section(&resources, 4).file;
        take(&resources, data.size % 2);
        if (id == VERSION_RESOURCE && data.size > 4)
            return data.bytes[4];
    }
    return true;
}

/* Whether the channel after the colours is the layers' transparency, and not one of the artist's
 * own. A negative count of layers says so, or a tag in files of more than 8 bits. */
static bool has_transparency(reader layers) {
    int wide = layers.large ? 8 : 4;
    reader list = take_section(&layers, wide);
    if (list.file.size)
        return list.file.bytes[0] & 0x80;
    take_section(&layers, 4);
    take(&layers, 4);
    return span_says(take(&layers, 4), 0, "Mt");
}

/* PackBits. */
static bool unpack_row(span packed, uint8_t *row, size_t size) {
    size_t done = 0;
    for (size_t at = 0; done < size && at < packed.size;) {
        int code = packed.bytes[at++];
        if (code == 128)
            continue;
        size_t count = (size_t)(code < 128 ? code + 1 : 257 - code), read = code < 128 ? count : 1;
        if (count > size - done || !span_has(packed, at, read))
            return false;
        if (code < 128)
            memcpy(row + done, packed.bytes + at, count);
        else
            memset(row + done, packed.bytes[at], count);
        at += read;
        done += count;
    }
    return done == size;
}

static bool read_planes(reader *from, size_t plane_count, image *picture, veneer_error *error) {
    uint64_t compression = take_number(from, 2);
    if (compression > 1)
        return fail(error, "a PSD whose picture is zipped is not supported; save it as PNG");
    size_t texel = image_texel_bytes(picture), value = texel / (size_t)picture->channels;
    size_t width = (size_t)picture->width, height = (size_t)picture->height;
    int wide = from->large ? 4 : 2;
    reader lengths = {.file = take(from, compression * plane_count * height * (size_t)wide)};
    if (from->cut || !image_allocate(picture, error))
        return from->cut && cut_off(from->file, "PSD", error);
    uint8_t *unpacked = memory_take(width, value);
    bool sound = true;
    for (size_t i = 0; sound && i < height * (size_t)picture->channels; i++) {
        span row = take(from, compression ? take_number(&lengths, wide) : width * value);
        sound = !from->cut && (!compression || unpack_row(row, unpacked, width * value));
        const uint8_t *in = compression ? unpacked : row.bytes;
        uint8_t *out = (uint8_t *)picture->pixels + i % height * width * texel + i / height * value;
        for (size_t x = 0; sound && x < width; x++)
            for (size_t byte = 0; byte < value; byte++)
                out[x * texel + byte] = in[x * value + value - 1 - byte];
    }
    free(unpacked);
    if (from->cut)
        return cut_off(from->file, "PSD", error);
    return sound || fail(error, "the PSD is damaged: a bad run length before byte %zu", from->at);
}

/* Photoshop flattens onto white, so no texel is darker than its transparency. Others do not. */
static bool is_matted(const image *picture) {
    for (int i = 0; i < picture->width * picture->height; i++) {
        float texel[4];
        image_get(picture, i % picture->width, i / picture->width, texel);
        if (fminf(texel[0], fminf(texel[1], texel[2])) + texel[3] < 0.99f)
            return false;
    }
    return true;
}

static void remove_matte(image *picture) {
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            float texel[4];
            image_get(picture, x, y, texel);
            if (texel[3] <= 0 || texel[3] >= 1)
                continue;
            for (int c = 0; c < 3; c++)
                texel[c] = (texel[c] - 1 + texel[3]) / texel[3];
            image_set(picture, x, y, texel);
        }
    }
}

bool psd_decode(span file, image_levels *decoded, veneer_error *error) {
    if (!span_has(file, 0, HEADER_BYTES))
        return cut_off(file, "PSD", error);
    int planes = (int)big_endian(file, 12, 2), bits = (int)big_endian(file, 22, 2);
    int mode = (int)big_endian(file, 24, 2), colors = mode == MODE_RGB ? 3 : 1;
    long long width = (long long)big_endian(file, 18, 4),
              height = (long long)big_endian(file, 14, 4);
    if (!vet_size(width, height, error))
        return false;
    if ((mode != MODE_RGB && mode != MODE_GREY) || (bits != 8 && bits != 16 && bits != 32))
        return fail(error, "only RGB and greyscale PSDs are supported; change its mode");
    if (planes < colors)
        return fail(error, "the PSD is damaged: it has %d channels", planes);
    reader from = {file, HEADER_BYTES, .large = big_endian(file, 4, 2) == 2};
    take_section(&from, 4);
    if (!has_real_picture(take_section(&from, 4)))
        return fail(error, "the PSD holds no flattened picture; save it with \"Maximize "
                           "Compatibility\"");
    bool transparent = has_transparency(take_section(&from, from.large ? 8 : 4));
    image *picture = decoded->levels;
    *picture = (image){(int)width, (int)height, colors + (planes > colors),
                       bits == 8    ? IMAGE_U8
                       : bits == 16 ? IMAGE_U16
                                    : IMAGE_F32,
                       NULL};
    if (!read_planes(&from, (size_t)planes, picture, error))
        return false;
    if (transparent && is_matted(picture))
        remove_matte(picture);
    return true;
}
