/* Reading KTX2: plain, or packed with Zstandard or zlib. */
#include "codec/ktx2.h"
#include "base/memory.h"
#include "codec/codecs.h"
#include "codec/texels.h"

#include <libdeflate.h>
#include <zstd.h>

enum { PREMULTIPLIED = 1 };
enum { UNPACKED, BASIS_LZ, ZSTANDARD, ZLIB };

static uint32_t word(span file, size_t at) {
    return (uint32_t)little_endian(file, at, 4);
}

/* Empty if there is no such key. */
static span value_of(span file, const char *key) {
    span keys = {file.bytes + word(file, KEYS), word(file, KEYS_SIZE)};
    size_t key_size = strlen(key) + 1;
    for (size_t at = 0; span_has(keys, at, 4); at += 4 + ((size_t)word(keys, at) + 3) / 4 * 4) {
        size_t size = word(keys, at);
        if (size >= key_size && span_has(keys, at + 4, size) &&
            memcmp(keys.bytes + at + 4, key, key_size) == 0)
            return (span){keys.bytes + at + 4 + key_size, size - key_size};
    }
    return (span){0};
}

static void apply_swizzle(span swizzle, texel_format *format) {
    static const char channels[] = {'r', 'g', 'b', 'a'};
    if (swizzle.size < 4 || memcmp(swizzle.bytes, channels, 4) == 0)
        return;
    struct texel_field *fields = format->fields, stored[4];
    memcpy(stored, fields, sizeof stored);
    for (size_t c = 0; c < 4; c++) {
        const char *from = memchr(channels, swizzle.bytes[c], sizeof channels);
        /* As on a GPU, a channel that the format lacks is 0, or 1 for alpha. */
        bool is_one = swizzle.bytes[c] == '1' || swizzle.bytes[c] == 'a';
        fields[c] = from && stored[from - channels].bits
                        ? stored[from - channels]
                        : (struct texel_field){.constant = is_one ? TEXEL_ONE : TEXEL_ZERO};
    }
    if (fields[3].constant == TEXEL_ONE)
        fields[3].constant = TEXEL_STORED;
    /* Tools give two-channel normal maps the swizzle "rg01". They get their Z like any other. */
    if (fields[0].bits && fields[1].bits && fields[2].constant == TEXEL_ZERO)
        fields[2].constant = TEXEL_STORED;
}

static bool read_format(span file, texel_format *format, veneer_error *error) {
    uint32_t code = word(file, VULKAN_FORMAT), packing = word(file, PACKING);
    if (code == 0 || packing == BASIS_LZ)
        return fail(error,
                    "Basis Universal textures are not supported; convert it with KTX-Software: "
                    "`ktx extract --transcode rgba8 IN.ktx2 OUT.png`, or all those of a "
                    "glTF with `gltf-transform ktxdecompress IN.glb OUT.glb`");
    if (word(file, DEPTH) > 1 || word(file, LAYER_COUNT) > 1 || word(file, FACE_COUNT) > 1)
        return fail(error, "the KTX2 is a cube map, a volume or an array; expected one 2D image");
    if (packing > ZLIB)
        return fail(error, "KTX2 supercompression scheme %u is not supported", packing);
    if (!texel_format_of_vulkan(code, format))
        return fail(error, "Vulkan format %u is not supported; save the KTX2 raw or as BC1 to BC7",
                    code);
    apply_swizzle(value_of(file, "KTXswizzle"), format);
    return true;
}

static bool unpack(uint32_t packing, span packed, uint8_t *bytes, size_t size) {
    if (packing == ZSTANDARD)
        return ZSTD_decompress(bytes, size, packed.bytes, packed.size) == size;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done = inflater && libdeflate_zlib_decompress(inflater, packed.bytes, packed.size, bytes,
                                                       size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return done;
}

static bool read_level(span file, const texel_format *format, int level, size_t size,
                       image *picture, veneer_error *error) {
    size_t entry = LEVEL_INDEX + (size_t)level * INDEX_ENTRY_BYTES;
    if (!span_has(file, entry, INDEX_ENTRY_BYTES) ||
        !span_has(file, little_endian(file, entry, 8), little_endian(file, entry + 8, 8)))
        return cut_off(file, "KTX2", error);
    span stored = {file.bytes + little_endian(file, entry, 8), little_endian(file, entry + 8, 8)};
    uint32_t packing = word(file, PACKING);
    size_t given = packing ? little_endian(file, entry + 16, 8) : stored.size;
    if (given != size)
        return fail(error, "the KTX2 is damaged: level %d has %zu bytes; expected %zu", level,
                    given, size);
    if (!packing)
        return texels_decode(format, stored.bytes, picture, error);
    uint8_t *bytes = memory_try(size, 1, error);
    bool done = bytes &&
                (unpack(packing, stored, bytes, size) ||
                 fail(error, "the KTX2 is damaged: level %d does not unpack", level)) &&
                texels_decode(format, bytes, picture, error);
    free(bytes);
    return done;
}

static unsigned orientation_of(span file) {
    span letters = value_of(file, "KTXorientation");
    return (span_says(letters, 0, "l") ? IMAGE_FLIP_X : 0) |
           (span_says(letters, 1, "u") ? IMAGE_FLIP_Y : 0);
}

bool ktx2_decode(span file, image_levels *decoded, veneer_error *error) {
    if (file.size < LEVEL_INDEX || !span_has(file, word(file, KEYS), word(file, KEYS_SIZE)))
        return cut_off(file, "KTX2", error);
    uint32_t width = word(file, WIDTH), height = word(file, HEIGHT) ? word(file, HEIGHT) : 1;
    texel_format format;
    if (!vet_size(width, height, error) || !read_format(file, &format, error))
        return false;
    uint32_t count = word(file, LEVEL_COUNT);
    if (count > (uint32_t)texels_most_levels((int)width, (int)height))
        return fail(error, "the KTX2 is damaged: it gives %u levels for %ux%u", count, width,
                    height);
    decoded->count = count ? (int)count : 1;
    size_t flags = (size_t)word(file, DESCRIPTOR) + DESCRIPTOR_FLAGS;
    decoded->premultiplied =
        word(file, DESCRIPTOR) && span_has(file, flags, 1) && file.bytes[flags] & PREMULTIPLIED;
    for (int i = 0; i < decoded->count; i++) {
        image *level = &decoded->levels[i];
        size_t size = texels_measure(&format, (int)width, (int)height, i, level);
        if (!read_level(file, &format, i, size, level, error) ||
            !image_orient(level, orientation_of(file), error))
            return false;
    }
    texels_drop_opaque_alpha(decoded);
    return true;
}
