#include "export/maps.h"

#include "atlas/pad.h"
#include "base/color.h"
#include "base/parallel.h"

#include <assert.h>

static const int map_channels[MAP_KIND_COUNT] = {3, 1, 3, 1, 1, 1, 3};

static bool mode_gives(look_mode mode, int kind) {
    if (mode == LOOK_LIT)
        return kind == MAP_BASE_COLOR || kind == MAP_OPACITY;
    return mode == LOOK_SURFACE || kind == MAP_NORMAL;
}

void baked_maps_free(baked_maps *maps) {
    for (int kind = 0; kind < MAP_KIND_COUNT; kind++)
        image_free(&maps->of[kind]);
}

/* The numbers of a look that a map holds. */
static float *numbers_of(look *value, int kind) {
    float *const numbers[MAP_KIND_COUNT] = {value->color,   &value->alpha,  value->normal,
                                            &value->orm[0], &value->orm[1], &value->orm[2],
                                            value->emissive};
    return numbers[kind];
}

static bool make_constant(look value, int kind, image *map, veneer_error *error) {
    image_free(map);
    *map = (image){1, 1, map_channels[kind], kind == MAP_EMISSIVE ? IMAGE_F32 : IMAGE_U16, NULL};
    if (!image_allocate(map, error))
        return false;
    /* A tilt of less than a step of 8 bits is only rounding. */
    if (hypotf(value.normal[0], value.normal[1]) < 2.0f / 255)
        glm_vec3_copy(GLM_ZUP, value.normal);
    float texel[4] = {0};
    for (int i = 0; i < map->channels; i++) {
        float number = numbers_of(&value, kind)[i];
        texel[i] = kind == MAP_BASE_COLOR ? srgb_from_linear(number)
                   : kind == MAP_NORMAL   ? number / 2 + 0.5f
                                          : number;
    }
    image_set(map, 0, 0, texel);
    return true;
}

bool baked_maps_from_look(look_mode mode, const look *value, baked_maps *maps,
                          veneer_error *error) {
    *maps = (baked_maps){0};
    for (int kind = 0; kind < MAP_KIND_COUNT; kind++)
        if (mode_gives(mode, kind) && !make_constant(*value, kind, &maps->of[kind], error))
            return false;
    return true;
}

static int wrap_texel(int at, int size, texture_wrap wrap) {
    if (at >= 0 && at < size)
        return at;
    bool repeats = wrap == WRAP_DEFAULT || wrap == WRAP_REPEAT;
    return (at < 0) == repeats ? size - 1 : 0;
}

static void sample_map(const image *map, int kind, const texture_desc *placement,
                       const float place[2], float *numbers) {
    float x = place[0] * (float)map->width - 0.5f, y = (1 - place[1]) * (float)map->height - 0.5f;
    if (placement->magnify_nearest) {
        x = roundf(x);
        y = roundf(y);
    }
    for (int corner = 0; corner < 4; corner++) {
        int column = (int)floorf(x) + corner % 2, row = (int)floorf(y) + corner / 2;
        float texel[4], weight = (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row));
        image_get(map, wrap_texel(column, map->width, placement->wrap[0]),
                  wrap_texel(row, map->height, placement->wrap[1]), texel);
        for (int i = 0; i < map->channels; i++)
            numbers[i] += weight * (kind == MAP_BASE_COLOR ? linear_from_srgb(texel[i])
                                    : kind == MAP_NORMAL   ? 2 * texel[i] - 1
                                                           : texel[i]);
    }
}

look baked_maps_sample(const baked_maps *maps, const texture_desc *placement,
                       const float place[2]) {
    look value = {.alpha = maps->of[MAP_OPACITY].pixels ? 0 : 1,
                  .normal = {0, 0, maps->of[MAP_NORMAL].pixels ? 0 : 1}};
    for (int kind = 0; kind < MAP_KIND_COUNT; kind++)
        if (maps->of[kind].pixels)
            sample_map(&maps->of[kind], kind, placement, place, numbers_of(&value, kind));
    make_unit(value.normal);
    return value;
}

map_painter *painter_create(look_mode mode, int width, int height, veneer_error *error) {
    map_painter *painter = memory_take(1, sizeof *painter);
    painter->mode = mode;
    painter->width = width;
    painter->height = height;
    for (int i = 0; i <= SRGB_TABLE_SIZE; i++)
        painter->srgb_from_linear[i] =
            (uint8_t)lrintf(255 * srgb_from_linear((float)i / SRGB_TABLE_SIZE));
    bool done = (painter->covered = memory_try((size_t)width, (size_t)height, error)) &&
                (painter->colored = memory_try((size_t)width, (size_t)height, error));
    for (int kind = 0; done && kind < MAP_KIND_COUNT; kind++) {
        image *map = &painter->maps.of[kind];
        if (!mode_gives(mode, kind))
            continue;
        *map = (image){width, height, map_channels[kind],
                       kind == MAP_EMISSIVE ? IMAGE_F32 : IMAGE_U8, NULL};
        done = image_allocate(map, error);
    }
    if (done)
        return painter;
    painter_free(painter);
    return NULL;
}

void painter_free(map_painter *painter) {
    if (!painter)
        return;
    baked_maps_free(&painter->maps);
    free(painter->covered);
    free(painter->colored);
    free(painter);
}

static uint8_t byte_of(float value) {
    return (uint8_t)(int)(clamp_to(value, 1) * 255 + 0.5f);
}

void painter_set(map_painter *painter, size_t texel, const look *value) {
    /* A flat normal lies exactly between two steps, where rounding errors would show as noise. */
    const float normal_bias = 0.5f + 0.05f / 255;
    const image *maps = painter->maps.of;
    painter->covered[texel] = true;
    painter->colored[texel] = !value->discarded;
    for (int i = 0; maps[MAP_NORMAL].pixels && i < 3; i++)
        ((uint8_t *)maps[MAP_NORMAL].pixels)[3 * texel + i] =
            byte_of(value->normal[i] / 2 + normal_bias);
    if (painter->mode == LOOK_NORMAL_ONLY)
        return;
    for (int i = 0; i < 3; i++)
        ((uint8_t *)maps[MAP_BASE_COLOR].pixels)[3 * texel + i] =
            painter->srgb_from_linear[(int)(clamp_to(value->color[i], 1) * SRGB_TABLE_SIZE + 0.5f)];
    ((uint8_t *)maps[MAP_OPACITY].pixels)[texel] = byte_of(value->alpha);
    for (int i = 0; painter->mode == LOOK_SURFACE && i < 3; i++) {
        ((uint8_t *)maps[MAP_OCCLUSION + i].pixels)[texel] = byte_of(value->orm[i]);
        /* Most materials emit nothing, and pages that are never written take no memory. */
        if (value->emissive[i] != 0)
            ((float *)maps[MAP_EMISSIVE].pixels)[3 * texel + i] = value->emissive[i];
    }
}

/* Whether the marked texels are within a step of 8 bits of each other. */
static bool is_nearly_constant(const image *map, const uint8_t *marked) {
    assert(map->channels <= 3);
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {0, 0, 0};
    size_t count = (size_t)map->width * map->height;
    for (size_t texel = 0; texel < count; texel++) {
        for (int i = 0; marked[texel] && i < map->channels; i++) {
            size_t at = texel * map->channels + i;
            float value = map->type == IMAGE_F32 ? ((const float *)map->pixels)[at]
                                                 : (float)((const uint8_t *)map->pixels)[at];
            if (value >= low[i] && value <= high[i])
                continue;
            low[i] = fminf(low[i], value);
            high[i] = fmaxf(high[i], value);
            if (high[i] - low[i] > (map->type == IMAGE_F32 ? high[i] / 255 : 1))
                return false;
        }
    }
    return true;
}

typedef struct constancy {
    const map_painter *painter;
    bool of[MAP_KIND_COUNT];
} constancy;

/* A hole takes its colour from its surroundings, but keeps its opacity of zero. */
static uint8_t *known_texels(const map_painter *painter, size_t kind) {
    return kind == MAP_OPACITY ? painter->covered : painter->colored;
}

static void find_constancy(void *shared, size_t kind) {
    constancy *found = shared;
    const image *map = &found->painter->maps.of[kind];
    found->of[kind] = map->pixels && is_nearly_constant(map, known_texels(found->painter, kind));
}

bool painter_finish(map_painter *painter, const look *any, baked_maps *maps, veneer_error *error) {
    constancy found = {.painter = painter};
    parallel_for(MAP_KIND_COUNT, find_constancy, &found);
    *maps = painter->maps;
    painter->maps = (baked_maps){0};
    image *varying[MAP_KIND_COUNT];
    size_t count = 0;
    bool done = true;
    for (int kind = 0; done && kind < MAP_KIND_COUNT; kind++) {
        image *map = &maps->of[kind];
        if (found.of[kind])
            done = make_constant(*any, kind, map, error);
        else if (map->pixels && kind == MAP_OPACITY)
            done = pad_islands(map, painter->covered, PAD_EVERYWHERE, error);
        else if (map->pixels)
            varying[count++] = map;
    }
    return done &&
           (!count || pad_pictures(varying, count, painter->colored, PAD_EVERYWHERE, error));
}
