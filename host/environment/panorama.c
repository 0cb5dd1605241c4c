#include "environment/panorama.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <string.h>

bool panorama_create(int width, panorama *made, veneer_error *error) {
    *made = (panorama){.width = width, .height = width / 2};
    made->texels = memory_try((size_t)width * made->height, sizeof(panorama_texel), error);
    return made->texels != NULL;
}

void panorama_free(panorama *map) {
    free(map->texels);
    *map = (panorama){0};
}

static void copy_row(const void *user, int y, panorama_texel *row) {
    const panorama *map = user;
    memcpy(row, &map->texels[y * map->width], map->width * sizeof *row);
}

panorama_source panorama_as_source(const panorama *map) {
    return (panorama_source){map->width, map->height, map, copy_row};
}

/* The source texels under one target texel, along one axis. They may lie off either end. */
typedef struct tent {
    int first, last;
    float centre, radius;
} tent;

static tent tent_at(int index, int target_size, int source_size) {
    float ratio = (float)source_size / target_size;
    tent made = {.centre = (index + 0.5f) * ratio - 0.5f, .radius = ratio > 1 ? ratio : 1};
    made.first = (int)floorf(made.centre - made.radius) + 1;
    made.last = (int)ceilf(made.centre + made.radius) - 1;
    return made;
}

static float tent_weight(const tent *taps, int index) {
    return (taps->radius - fabsf(index - taps->centre)) / (taps->radius * taps->radius);
}

typedef struct resizing {
    panorama *target;
    const panorama_source *source;
    const tent *columns;
} resizing;

static void resize_row(void *shared, size_t y) {
    const resizing *job = shared;
    const panorama_source *source = job->source;
    int width = source->width;
    panorama_texel *blend = memory_take(2 * (size_t)width, sizeof *blend), *row = blend + width;

    tent rows = tent_at((int)y, job->target->height, source->height);
    for (int i = rows.first; i <= rows.last; i++) {
        int clamped = i < 0 ? 0 : i < source->height ? i : source->height - 1;
        source->read_row(source->user, clamped, row);
        float weight = tent_weight(&rows, i);
        for (int x = 0; x < width; x++)
            blend[x] += weight * row[x];
    }

    panorama_texel *out = &job->target->texels[y * job->target->width];
    for (int x = 0; x < job->target->width; x++) {
        const tent *taps = &job->columns[x];
        for (int i = taps->first; i <= taps->last; i++)
            out[x] += tent_weight(taps, i) * blend[i < 0 ? i + width : i < width ? i : i - width];
    }
    free(blend);
}

void panorama_add(panorama *target, const panorama_source *source) {
    tent *columns = memory_take(target->width, sizeof *columns);
    for (int x = 0; x < target->width; x++)
        columns[x] = tent_at(x, target->width, source->width);
    parallel_for(target->height, resize_row, &(resizing){target, source, columns});
    free(columns);
}

void panorama_weigh(panorama *map) {
    for (int y = 0; y < map->height; y++) {
        float weight = (float)sin(panorama_polar_radians(y, map->height));
        panorama_texel *row = &map->texels[y * map->width];
        for (int x = 0; x < map->width; x++)
            row[x] *= weight / row[x][3];
    }
}
