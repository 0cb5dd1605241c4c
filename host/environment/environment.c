#include "environment/environment.h"

#include "base/color.h"
#include "base/memory.h"
#include "image/image.h"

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

static bool read_atlases(const char *path, environment *light, veneer_error *error) {
    image picture = {0};
    bool ok = image_load(path, &picture, error) &&
              (make_atlases(&picture, light, error) || fail_within(error, "%s", path));
    image_free(&picture);
    return ok;
}

environment *environment_load(const char *path, veneer_error *error) {
    environment *light = memory_take(1, sizeof *light);
    if (!path) {
        light->levels =
            (environment_atlas){ATLAS_WIDTH, ATLAS_HEIGHT, false, (void *)environment_studio};
    } else if (!read_atlases(path, light, error)) {
        environment_destroy(light);
        return NULL;
    }
    light->sampler = sampler_create(&light->levels);
    return light;
}

void environment_free_background(environment *light) {
    free(light->background.texels);
    light->background.texels = NULL;
}

void environment_destroy(environment *light) {
    environment_free_background(light);
    if (light->levels.texels != environment_studio)
        free(light->levels.texels);
    sampler_destroy(light->sampler);
    free(light);
}
