/* DDS and KTX2. OpenGL's own decoding of the same bytes is the reference. */
#include "gpu_files.h"

#include "base/memory.h"

#include <glad/gl.h>
#include <string.h>
#include <veneer/headless.h>

enum { WIDTH = 254, HEIGHT = 255, TEXEL_COUNT = WIDTH * HEIGHT, BLOCK_COUNT = 64 * 64 };
enum { DXT1 = 0x83f1, DXT3, DXT5 };

static const char *refusal;

/* Frees the file. */
static image_levels decode(text file) {
    image_levels decoded;
    veneer_error error;
    bool done = image_decode_levels(file.bytes, file.size, "wood", &decoded, &error);
    refusal = done ? "none" : format("%s", error.message);
    text_free(&file);
    return decoded;
}

typedef struct twin {
    uint32_t dxgi, vulkan, internal;
    int channels, bytes; /* of a block, or of a texel */
    float tolerance;
    bool is_signed;
    uint32_t layout, type; /* zero if it is compressed */
} twin;

static void read_through_opengl(const twin *kind, const void *bytes, float *texels) {
#define GL(name) ((__typeof__(glad_gl##name))veneer_headless_gl_function("gl" #name))
    GL(PixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    if (kind->layout)
        GL(TexImage2D)
    (GL_TEXTURE_2D, 0, (int)kind->internal, WIDTH, HEIGHT, 0, kind->layout, kind->type, bytes);
    else GL(CompressedTexImage2D)(GL_TEXTURE_2D, 0, kind->internal, WIDTH, HEIGHT, 0,
                                  BLOCK_COUNT * kind->bytes, bytes);
    GL(GetTexImage)(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, texels);
    assert_int_equal(GL(GetError)(), GL_NO_ERROR);
}

static void assert_alike(const twin *kind, text file, const float *texels) {
    image_levels decoded = decode(file);
    assert_string_equal(refusal, "none");
    for (int i = 0; i < TEXEL_COUNT; i++) {
        float ours[4];
        image_get(decoded.levels, i % WIDTH, i / WIDTH, ours);
        for (int c = 0; c < kind->channels; c++) {
            float theirs =
                kind->is_signed ? fmaxf(texels[i * 4 + c], -1) / 2 + 0.5f : texels[i * 4 + c];
            if (isfinite(theirs) &&
                fabsf(ours[c] - theirs) > kind->tolerance * fmax(1, fabsf(theirs)))
                stop_test("DXGI format %u, texel %d: %g, not %g", kind->dxgi, i, ours[c], theirs);
        }
    }
    image_levels_free(&decoded);
}

/* BC1 to BC5 leave their rounding to the decoder. */
TEST(random_texels_of_every_format_decode_as_opengl_has_them) {
    static const twin twins[] = {
        {71, 133, DXT1, 4, 8, .tolerance = 2.01 / 255},
        {74, 135, DXT3, 4, 16, .tolerance = 2.01 / 255},
        {78, 138, DXT5, 4, 16, .tolerance = 2.01 / 255},
        {80, 139, GL_COMPRESSED_RED_RGTC1, 1, 8, .tolerance = 2.01 / 255},
        {81, 140, GL_COMPRESSED_SIGNED_RED_RGTC1, 1, 8, 2.01 / 254, .is_signed = true},
        {83, 141, GL_COMPRESSED_RG_RGTC2, 2, 16, .tolerance = 2.01 / 255},
        {84, 142, GL_COMPRESSED_SIGNED_RG_RGTC2, 2, 16, 2.01 / 254, .is_signed = true},
        {95, 143, GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 3, 16, .tolerance = 0},
        {96, 144, GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 3, 16, .tolerance = 0},
        {98, 145, GL_COMPRESSED_RGBA_BPTC_UNORM, 4, 16, .tolerance = 1e-6},
        {28, 37, GL_RGBA8, 4, 4, 1e-6, false, GL_RGBA, GL_UNSIGNED_BYTE},
        {87, 44, GL_RGBA8, 4, 4, 1e-6, false, GL_BGRA, GL_UNSIGNED_BYTE},
        {85, 4, GL_RGB565, 3, 2, 0.51 / 255, false, GL_RGB, GL_UNSIGNED_SHORT_5_6_5},
        {24, 64, GL_RGB10_A2, 4, 4, 1e-5, false, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
        {51, 17, GL_RG8_SNORM, 2, 2, 1e-5, true, GL_RG, GL_BYTE},
        {56, 70, GL_R16, 1, 2, 1e-6, false, GL_RED, GL_UNSIGNED_SHORT},
        {13, 92, GL_RGBA16_SNORM, 4, 8, 1e-5, true, GL_RGBA, GL_SHORT},
        {10, 97, GL_RGBA16F, 4, 8, 0, false, GL_RGBA, GL_HALF_FLOAT},
        {26, 122, GL_R11F_G11F_B10F, 3, 4, 0, false, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV},
        {16, 103, GL_RG32F, 2, 8, 0, false, GL_RG, GL_FLOAT},
    };
    static uint8_t noise[TEXEL_COUNT * 8];
    static float texels[TEXEL_COUNT * 4];
    unsigned seed = 1;
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (uint8_t)(rand_r(&seed) >> 8);
    veneer_error error;
    veneer_headless *made = veneer_headless_create("llvmpipe", &error);
    assert_ok(made && veneer_headless_make_current(made, &error), error);
    for (const twin *kind = twins; kind < twins + COUNT_OF(twins); kind++) {
        read_through_opengl(kind, noise, texels);
        gpu_file desc = {
            kind->dxgi,
            WIDTH,
            HEIGHT,
            {noise},
            .sizes = {(size_t)kind->bytes * (kind->layout ? TEXEL_COUNT : BLOCK_COUNT)}};
        assert_alike(kind, dds_file(&desc), texels);
        desc.format = kind->vulkan;
        desc.zstd = (kind - twins) % 2;
        assert_alike(kind, ktx2_file(&desc), texels);
    }
    veneer_headless_destroy(made);
}

TEST(two_channels_get_their_z) {
    /* Each is one endpoint throughout: X is 0.6, and Y nearly 0. */
    static const uint8_t block[16] = {204, [8] = 128};
    image_levels decoded = decode(dds_file(&(gpu_file){83, 4, 4, {block}, .sizes = {16}}));
    assert_int_equal(decoded.levels[0].channels, 3);
    assert_memory_equal(decoded.levels[0].pixels, ((uint8_t[]){204, 128, 229}), 3);
    image_levels_free(&decoded);
}

static const gpu_file three_levels = {9, 4, 2, {"abcdefgh", "ij", "k"}, .sizes = {8, 2, 1}};

TEST(a_file_keeps_its_own_mip_levels) {
    gpu_file dds = three_levels;
    dds.format = 61;
    text files[] = {dds_file(&dds), ktx2_file(&three_levels)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        image_levels decoded = decode(files[i]);
        assert_int_equal(decoded.count, 3);
        for (int level = 0; level < 3; level++) {
            assert_int_equal(image_bytes(&decoded.levels[level]), dds.sizes[level]);
            assert_memory_equal(decoded.levels[level].pixels, dds.levels[level], dds.sizes[level]);
        }
        image_levels_free(&decoded);
    }
}

TEST(a_ktx2_is_turned_and_swizzled_as_it_says) {
    image_levels decoded = decode(
        ktx2_file(&(gpu_file){9, 2, 2, {"abcd"}, {4}, .key = "KTXorientation", .value = "ru"}));
    assert_memory_equal(decoded.levels[0].pixels, "cdab", 4);
    image_levels_free(&decoded);
    decoded =
        decode(ktx2_file(&(gpu_file){16, 1, 1, {"ab"}, {2}, .key = "KTXswizzle", .value = "rrrg"}));
    assert_memory_equal(decoded.levels[0].pixels, "aaab", 4);
    image_levels_free(&decoded);
}

TEST(what_cannot_be_read_is_named) {
    static const struct {
        bool is_dds;
        uint32_t at, word;
        const char *said;
    } cases[] = {
        {true, 16, 20000, "20000x2 is over the image size limit"},
        {true, 112, 0xfe00, "the DDS is a cube map"},
        {true, 128, 103, "DXGI format 103 is not supported"},
        {true, 84, 0x43545441, "the DDS format \"ATTC\" is not supported"},
        {true, 12, 64, "the DDS is cut off after 159 bytes"},
        {false, 12, 0, "Basis Universal textures are not supported; convert it with"},
        {false, 12, 157, "Vulkan format 157 is not supported"},
        {false, 20, 20000, "20000x2 is over the image size limit"},
        {false, 36, 6, "the KTX2 is a cube map"},
        {false, 40, 9, "it gives 9 levels for 4x2"},
        {false, 44, 2, "level 0 does not unpack"},
        {false, 88, 9, "the KTX2 is cut off"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        gpu_file desc = three_levels;
        desc.format = cases[i].is_dds ? 61 : 9;
        text file = (cases[i].is_dds ? dds_file : ktx2_file)(&desc);
        memcpy(file.bytes + cases[i].at, &cases[i].word, 4);
        decode(file);
        assert_contains(refusal, cases[i].said);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_texels_of_every_format_decode_as_opengl_has_them),
        cmocka_unit_test(two_channels_get_their_z),
        cmocka_unit_test(a_file_keeps_its_own_mip_levels),
        cmocka_unit_test(a_ktx2_is_turned_and_swizzled_as_it_says),
        cmocka_unit_test(what_cannot_be_read_is_named),
    };
    return RUN_TESTS(tests);
}
