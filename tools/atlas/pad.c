#include "atlas/pad.h"

#include "base/memory.h"

#include <string.h>

/* A breadth-first search from the islands' borders. */
typedef struct flood {
    image *picture;
    uint8_t *filled;
    size_t texel_bytes, color_bytes;
    uint32_t *queue;
    size_t end;
} flood;

static void spread(flood *work, uint32_t from, const int steps[4][2]) {
    uint32_t width = (uint32_t)work->picture->width, height = (uint32_t)work->picture->height;
    uint8_t *pixels = work->picture->pixels;
    for (int i = 0; i < 4; i++) {
        uint32_t x = from % width + (uint32_t)steps[i][0], y = from / width + (uint32_t)steps[i][1];
        uint32_t to = y * width + x;
        if (x >= width || y >= height || work->filled[to])
            continue;
        work->filled[to] = true;
        memcpy(pixels + to * work->texel_bytes, pixels + from * work->texel_bytes,
               work->color_bytes);
        work->queue[work->end++] = to;
    }
}

static void queue_borders(flood *work) {
    size_t width = (size_t)work->picture->width, count = width * (size_t)work->picture->height;
    const uint8_t *filled = work->filled;
    for (size_t i = 0; i < count; i++) {
        bool enclosed = i >= width && i + width < count && filled[i - 1] && filled[i + 1] &&
                        filled[i - width] && filled[i + width];
        if (filled[i] && !enclosed)
            work->queue[work->end++] = (uint32_t)i;
    }
}

bool pad_islands(image *picture, uint8_t *filled, int reach, veneer_error *error) {
    static const int straight[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    static const int diagonal[4][2] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    size_t texel = image_texel_bytes(picture), channels = (size_t)picture->channels;
    flood work = {.picture = picture,
                  .filled = filled,
                  .texel_bytes = texel,
                  .color_bytes = texel / channels * (channels < 3 ? 1 : 3),
                  .queue = memory_try((size_t)picture->width * (size_t)picture->height,
                                      sizeof(uint32_t), error)};
    if (!work.queue)
        return false;
    queue_borders(&work);
    size_t start = 0;
    for (int ring = 0; ring < reach && start < work.end; ring++) {
        size_t end = work.end;
        for (size_t i = start; i < end; i++)
            spread(&work, work.queue[i], straight);
        for (size_t i = start; i < end; i++)
            spread(&work, work.queue[i], diagonal);
        start = end;
    }
    free(work.queue);
    return true;
}
