/* Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions", 2012: first the
 * nearest filled texel in each column, and then the nearest of those along each row. */
#include "atlas/pad.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { STRIP_COLUMNS = 256, BAND_ROWS = 16, NO_ROW = UINT16_MAX };

typedef struct padding {
    image *const *pictures;
    size_t picture_count;
    uint8_t *filled;
    int width, height, reach;
    uint16_t *nearest_rows; /* for each texel, that of the nearest filled one in its column */
} padding;

static void search_columns(void *shared, size_t strip) {
    const padding *work = shared;
    size_t width = (size_t)work->width, first = strip * STRIP_COLUMNS;
    size_t end = first + STRIP_COLUMNS < width ? first + STRIP_COLUMNS : width;
    for (int y = 0; y < work->height; y++) {
        uint16_t *row = work->nearest_rows + (size_t)y * width;
        const uint8_t *filled = work->filled + (size_t)y * width;
        for (size_t x = first; x < end; x++)
            row[x] = filled[x] ? (uint16_t)y : y ? (row - width)[x] : NO_ROW;
    }
    for (int y = work->height - 2; y >= 0; y--) {
        uint16_t *row = work->nearest_rows + (size_t)y * width;
        for (size_t x = first; x < end; x++)
            row[x] = abs(row[x + width] - y) < abs(row[x] - y) ? row[x + width] : row[x];
    }
}

/* A column whose nearest filled texel is the nearest of all, for a row's texels from `start` on. */
typedef struct candidate {
    int column;
    double start;
    double offset; /* the squared distance from the row's first texel */
} candidate;

/* Lists, from left to right, the columns from `first` to `last` that are nearest somewhere. */
static int find_candidates(const uint16_t *rows, int y, int first, int last, candidate *list) {
    int count = 0;
    for (int x = first; x <= last; x++) {
        if (rows[x] == NO_ROW)
            continue;
        candidate next = {x, -INFINITY, (double)x * x + (double)(rows[x] - y) * (rows[x] - y)};
        for (; count > 0; count--) {
            const candidate *before = &list[count - 1];
            next.start = (next.offset - before->offset) / (2 * (x - before->column));
            if (next.start > before->start)
                break;
        }
        list[count++] = next;
    }
    return count;
}

static void copy_texel(const padding *work, size_t to, size_t from) {
    static const size_t channel_bytes[] = {[IMAGE_U8] = 1, [IMAGE_U16] = 2, [IMAGE_F32] = 4};
    for (size_t i = 0; i < work->picture_count; i++) {
        const image *picture = work->pictures[i];
        size_t channel = channel_bytes[picture->type], texel = channel * (size_t)picture->channels;
        char *pixels = picture->pixels;
        memcpy(pixels + to * texel, pixels + from * texel,
               channel * (picture->channels < 3 ? 1 : 3));
    }
    work->filled[to] = true;
}

/* Pads a run of empty texels. No column beyond the filled texels at its ends can be nearer. */
static void pad_run(const padding *work, int y, int first, int end, candidate *list) {
    size_t width = (size_t)work->width;
    const uint16_t *rows = work->nearest_rows + (size_t)y * width;
    int count = find_candidates(rows, y, first - (first > 0), end - (end == work->width), list);
    for (int x = first, at = 0; count && x < end; x++) {
        while (at + 1 < count && list[at + 1].start < x)
            at++;
        int column = list[at].column;
        if (abs(column - x) <= work->reach && abs(rows[column] - y) <= work->reach)
            copy_texel(work, (size_t)y * width + (size_t)x, rows[column] * width + (size_t)column);
    }
}

static void pad_band(void *shared, size_t band) {
    const padding *work = shared;
    candidate *list = memory_take((size_t)work->width, sizeof *list);
    for (int y = (int)band * BAND_ROWS; y < work->height && y < ((int)band + 1) * BAND_ROWS; y++) {
        const uint8_t *filled = work->filled + (size_t)y * (size_t)work->width;
        for (int first = 0, end = 0; first < work->width; first = ++end) {
            while (end < work->width && !filled[end])
                end++;
            if (end > first)
                pad_run(work, y, first, end, list);
        }
    }
    free(list);
}

bool pad_pictures(image *const *pictures, size_t count, uint8_t *filled, int reach,
                  veneer_error *error) {
    if (!count || !reach)
        return true;
    size_t width = (size_t)pictures[0]->width, height = (size_t)pictures[0]->height;
    padding work = {pictures,
                    count,
                    filled,
                    (int)width,
                    (int)height,
                    reach,
                    memory_try(width * height, sizeof(uint16_t), error)};
    if (!work.nearest_rows)
        return false;
    parallel_for((width + STRIP_COLUMNS - 1) / STRIP_COLUMNS, search_columns, &work);
    parallel_for((height + BAND_ROWS - 1) / BAND_ROWS, pad_band, &work);
    free(work.nearest_rows);
    return true;
}

bool pad_islands(image *picture, uint8_t *filled, int reach, veneer_error *error) {
    return pad_pictures(&picture, 1, filled, reach, error);
}
