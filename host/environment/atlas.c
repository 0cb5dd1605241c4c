#include "environment/atlas.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <assert.h>
#include <string.h>

#define BRIGHTEST_RGB9E5 65408.0f

static float largest_channel(panorama_texel color) {
    float largest = color[0] > color[1] ? color[0] : color[1];
    return largest > color[2] ? largest : color[2];
}

/* OpenGL 4.5, section 8.5.2. What is too bright keeps its hue. */
static uint32_t pack_rgb9e5(panorama_texel color) {
    float largest = largest_channel(color);
    if (largest > BRIGHTEST_RGB9E5) {
        color *= BRIGHTEST_RGB9E5 / largest;
        largest = BRIGHTEST_RGB9E5;
    }
    /* Adding half of the last bit kept carries into the exponent where rounding would. */
    uint32_t bits;
    memcpy(&bits, &largest, sizeof bits);
    int exponent = (int)((bits + 0x4000) >> 23) - 127 + 16;
    exponent = exponent < 0 ? 0 : exponent;
    color = color * (0x1p24f / (float)(1u << exponent)) + 0.5f;
    return (uint32_t)color[0] | (uint32_t)color[1] << 9 | (uint32_t)color[2] << 18 |
           (uint32_t)exponent << 27;
}

typedef struct tile {
    const panorama *map;
    environment_atlas *atlas;
    int left, top;
} tile;

static void pack_row(void *shared, size_t index) {
    const tile *place = shared;
    int width = place->map->width, height = place->map->height;
    /* Beyond a pole lies the same row, half a turn around. */
    int y = (int)index - 1;
    int shift = width - 1 + (y < 0 || y == height ? width / 2 : 0);
    y = y < 0 ? 0 : y == height ? height - 1 : y;

    size_t start = (place->top + index) * place->atlas->width + place->left;
    for (int x = 0; x < width + 2; x++) {
        panorama_texel color = place->map->texels[y * width + (x + shift) % width];
        color /= color[3];
        if (place->atlas->floats)
            ((panorama_texel *)place->atlas->texels)[start + x] = color;
        else
            ((uint32_t *)place->atlas->texels)[start + x] = pack_rgb9e5(color);
    }
}

static void pack(tile place) {
    assert(place.top + place.map->height + 2 <= place.atlas->height);
    parallel_for(place.map->height + 2, pack_row, &place);
}

static bool allocate(environment_atlas *atlas, veneer_error *error) {
    atlas->texels = memory_try((size_t)atlas->width * atlas->height,
                               atlas->floats ? sizeof(panorama_texel) : sizeof(uint32_t), error);
    return atlas->texels != NULL;
}

static bool too_bright(const panorama *map) {
    for (int i = 0; i < map->width * map->height; i++)
        if (largest_channel(map->texels[i]) > BRIGHTEST_RGB9E5 * map->texels[i][3])
            return true;
    return false;
}

bool atlas_of_levels(const filtered_levels *filtered, environment_atlas *made,
                     veneer_error *error) {
    /* A sun that is clipped only in the mirror level is white there anyway. */
    *made = (environment_atlas){ATLAS_WIDTH, ATLAS_HEIGHT, too_bright(&filtered->levels[1]), NULL};
    if (!allocate(made, error))
        return false;
    /* Levels 0 and 1 make one column, and the rest another, beside level 1. */
    int left = 0, top = 0;
    for (int level = 0; level < FILTER_LEVEL_COUNT; level++) {
        const panorama *map = &filtered->levels[level];
        pack((tile){map, made, left, top});
        if (level == 1)
            left = map->width + 2;
        else
            top += map->height + 2;
    }
    return true;
}

bool atlas_of_one(const panorama *map, bool floats, environment_atlas *made, veneer_error *error) {
    *made = (environment_atlas){map->width + 2, map->height + 2, floats, NULL};
    if (!allocate(made, error))
        return false;
    pack((tile){map, made, 0, 0});
    return true;
}

panorama_texel atlas_texel(const environment_atlas *atlas, int x, int y) {
    size_t index = (size_t)(y + 1) * atlas->width + x + 1;
    if (atlas->floats)
        return ((const panorama_texel *)atlas->texels)[index];
    uint32_t word = ((const uint32_t *)atlas->texels)[index];
    return (panorama_texel){word & 511, word >> 9 & 511, word >> 18 & 511} *
           ((float)(1u << (word >> 27)) * 0x1p-24f);
}
