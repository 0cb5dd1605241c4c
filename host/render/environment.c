#include "render/environment.h"

#include "base/color.h"
#include "base/memory.h"
#include "gpu/texture.h"
#include "image/image.h"
#include "render/environment_atlas.h"

enum { BACKGROUND_WIDEST = 4096 };

/* Keeps sums finite. The sun is about 1e9 candelas a square metre. */
#define BRIGHTEST_TEXEL 1e15f

/* The built-in studio's atlas, which studio/main.c writes at build time. */
__asm__(".pushsection .rodata\n"
        ".balign 16\n"
        "environment_studio:\n"
        ".incbin \"" STUDIO_ATLAS_FILE "\"\n"
        ".popsection\n");
extern const uint32_t environment_studio[] __attribute__((visibility("hidden")));

struct environment {
    bool built_in;
    /* Their texels are freed once uploaded. Level 0 is the background unless the image is wider. */
    environment_atlas levels, background;
    gpu_texture levels_texture, background_texture;
    gpu_sampler sampler;
};

/* Weighted by solid angle, so that shrinking keeps the energy of a light near a pole. */
static void read_image_row(const void *user, int y, panorama_texel *row) {
    const image *picture = user;
    float weight = (float)sin(panorama_polar_radians(y, picture->height));
    for (int x = 0; x < picture->width; x++) {
        float rgba[4];
        image_get(picture, x, y, rgba);
        for (int i = 0; i < 3; i++) {
            float linear = picture->type == IMAGE_F32 ? rgba[i] : linear_from_srgb(rgba[i]);
            rgba[i] = linear < BRIGHTEST_TEXEL ? linear : BRIGHTEST_TEXEL;
        }
        row[x] = weight * (panorama_texel){rgba[0], rgba[1], rgba[2], 1};
    }
}

static bool make_atlases(const image *picture, environment *light, veneer_error *error) {
    panorama_source source = {picture->width, picture->height, picture, read_image_row};
    panorama sharp = {0};
    int width = picture->width < BACKGROUND_WIDEST ? picture->width / 4 * 4 : BACKGROUND_WIDEST;
    if (width > FILTER_WIDEST) {
        if (!panorama_create(width, &sharp, error))
            return false;
        panorama_add(&sharp, &source);
        source = panorama_as_source(&sharp);
    }
    filtered_levels filtered;
    bool ok =
        filter_environment(&source, &filtered, error) &&
        atlas_of_levels(&filtered, &light->levels, error) &&
        (!sharp.texels || atlas_of_one(&sharp, light->levels.floats, &light->background, error));
    filter_free(&filtered);
    panorama_free(&sharp);
    return ok;
}

environment *environment_load(const char *path, veneer_error *error) {
    environment *light = memory_take(1, sizeof *light);
    if (!path) {
        light->built_in = true;
        light->levels = (environment_atlas){.width = ATLAS_WIDTH, .height = ATLAS_HEIGHT};
        return light;
    }
    image picture = {0};
    bool ok = image_load(path, &picture, error) &&
              (make_atlases(&picture, light, error) || fail_within(error, "%s", path));
    image_free(&picture);
    if (ok)
        return light;
    environment_destroy(light);
    return NULL;
}

static bool upload(environment_atlas *atlas, const void *texels, gpu_texture *texture,
                   veneer_error *error) {
    if (texture->name || !texels)
        return true;
    gpu_texture_desc desc = {
        .label = "environment",
        .format = atlas->floats ? GPU_RGBA32F : GPU_RGB9E5,
        .width = atlas->width,
        .height = atlas->height,
        .levels = {texels},
    };
    if (!gpu_texture_create(&desc, texture, error))
        return false;
    free(atlas->texels);
    atlas->texels = NULL;
    return true;
}

bool environment_upload(environment *light, veneer_error *error) {
    if (!light->sampler.name)
        light->sampler = gpu_sampler_create(
            &(texture_desc){.wrap = {WRAP_CLAMP, WRAP_CLAMP}, .mips = MIPS_NONE});
    const void *levels = light->built_in ? environment_studio : light->levels.texels;
    return upload(&light->levels, levels, &light->levels_texture, error) &&
           upload(&light->background, light->background.texels, &light->background_texture, error);
}

void environment_bind(const environment *light) {
    gpu_texture background =
        light->background_texture.name ? light->background_texture : light->levels_texture;
    gpu_texture_bind(ENVIRONMENT_FIRST_UNIT, light->levels_texture, light->sampler);
    gpu_texture_bind(ENVIRONMENT_FIRST_UNIT + 1, background, light->sampler);
}

void environment_destroy(environment *light) {
    if (!light)
        return;
    gpu_texture_destroy(&light->levels_texture);
    gpu_texture_destroy(&light->background_texture);
    gpu_sampler_destroy(&light->sampler);
    free(light->levels.texels);
    free(light->background.texels);
    free(light);
}
