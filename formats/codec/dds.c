/* Reading DDS. */
#include "codec/dds.h"
#include "base/memory.h"
#include "codec/codecs.h"
#include "codec/texels.h"

enum { CUBE = 0x200, VOLUME = 0x200000, NEW_CUBE = 4, DIMENSION_3D = 4 };
/* Values of ALPHA_MODE. */
enum { PREMULTIPLIED = 2, OPAQUE = 3 };

static uint32_t word(span file, size_t at) {
    return (uint32_t)little_endian(file, at, 4);
}

/* Direct3D 9 formats with no FourCC letters are stored as their D3DFORMAT number. */
static bool format_of_four_cc(span file, texel_format *format, veneer_error *error) {
    static const struct {
        char four_cc[5];
        uint8_t dxgi;
    } equivalents[] = {{"DXT1", 71}, {"DXT2", 74}, {"DXT3", 74}, {"DXT4", 77}, {"DXT5", 77},
                       {"ATI1", 80}, {"BC4U", 80}, {"BC4S", 81}, {"ATI2", 83}, {"BC5U", 83},
                       {"BC5S", 84}, {{36}, 11},   {{110}, 13},  {{111}, 54},  {{112}, 34},
                       {{113}, 10},  {{114}, 41},  {{115}, 16},  {{116}, 2}};
    for (size_t i = 0; i < COUNT_OF(equivalents); i++)
        if (memcmp(file.bytes + FOUR_CC, equivalents[i].four_cc, 4) == 0)
            return texel_format_of_dxgi(equivalents[i].dxgi, format);
    return fail(error, "the DDS format \"%.4s\" is not supported; save it raw or as BC1 to BC7",
                (const char *)file.bytes + FOUR_CC);
}

static bool format_of_masks(span file, texel_format *format, veneer_error *error) {
    uint32_t flags = word(file, FORMAT_FLAGS), bits = word(file, BIT_COUNT), masks[4];
    for (size_t c = 0; c < 4; c++)
        masks[c] = word(file, MASKS + 4 * c);
    if (flags & ONLY_ALPHA && !masks[0])
        masks[0] = masks[3];
    if (flags & LUMINANCE)
        masks[1] = masks[2] = 0;
    if (!(flags & HAS_ALPHA))
        masks[3] = 0;
    *format = (texel_format){.bytes = (int)(bits / 8),
                             .number = flags & SIGNED ? TEXEL_SNORM : TEXEL_UNORM};
    bool sound = bits % 8 == 0 && bits <= 32 && masks[0];
    for (int c = 0; sound && c < 4; c++) {
        sound = (uint64_t)masks[c] >> bits == 0;
        if (masks[c])
            format->fields[c] = (struct texel_field){.shift = __builtin_ctz(masks[c]),
                                                     .bits = __builtin_popcount(masks[c])};
    }
    return sound || fail(error, "the DDS is damaged, or of a variant that is not supported (its "
                                "masks give no channels)");
}

static bool read_format(span file, bool is_new, texel_format *format, veneer_error *error) {
    if (word(file, SHAPE) & (CUBE | VOLUME) ||
        (is_new && (word(file, NEW_SHAPE) & NEW_CUBE || word(file, LAYER_COUNT) > 1 ||
                    word(file, DIMENSION) == DIMENSION_3D)))
        return fail(error, "the DDS is a cube map, a volume or an array; expected one 2D image");
    if (is_new)
        return texel_format_of_dxgi(word(file, DXGI_FORMAT), format) ||
               fail(error, "DXGI format %u is not supported; save the DDS raw or as BC1 to BC7",
                    word(file, DXGI_FORMAT));
    return word(file, FORMAT_FLAGS) & HAS_FOUR_CC ? format_of_four_cc(file, format, error)
                                                  : format_of_masks(file, format, error);
}

bool dds_decode(span file, image_levels *decoded, veneer_error *error) {
    bool is_new = span_says(file, FOUR_CC, "DX10");
    size_t at = is_new ? NEW_HEADER_END : OLD_HEADER_END;
    if (file.size < at)
        return cut_off(file, "DDS", error);
    texel_format format;
    if (!vet_size(word(file, WIDTH), word(file, HEIGHT), error) ||
        !read_format(file, is_new, &format, error))
        return false;
    if (is_new && (word(file, ALPHA_MODE) & 7) == OPAQUE)
        format.fields[3].bits = 0;
    int width = (int)word(file, WIDTH), height = (int)word(file, HEIGHT);
    uint32_t count = word(file, LEVEL_COUNT), most = (uint32_t)texels_most_levels(width, height);
    decoded->count = (int)(count < 1 ? 1 : count < most ? count : most);
    decoded->premultiplied =
        is_new ? (word(file, ALPHA_MODE) & 7) == PREMULTIPLIED
               : span_says(file, FOUR_CC, "DXT2") || span_says(file, FOUR_CC, "DXT4");
    for (int i = 0; i < decoded->count; i++) {
        size_t size = texels_measure(&format, width, height, i, &decoded->levels[i]);
        if (!span_has(file, at, size))
            return cut_off(file, "DDS", error);
        if (!texels_decode(&format, file.bytes + at, &decoded->levels[i], error))
            return false;
        at += size;
    }
    texels_drop_opaque_alpha(decoded);
    return true;
}
