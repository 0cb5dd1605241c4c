/* Turning and resizing pictures. */
#include "base/memory.h"
#include "base/parallel.h"
#include "image/image.h"

static void flip_rows(image *picture) {
    size_t stride = (size_t)picture->width * image_texel_bytes(picture);
    char *spare = memory_take(stride, 1), *top = picture->pixels;
    for (char *bottom = top + image_bytes(picture) - stride; top < bottom;
         top += stride, bottom -= stride) {
        memcpy(spare, top, stride);
        memcpy(top, bottom, stride);
        memcpy(bottom, spare, stride);
    }
    free(spare);
}

typedef struct turning {
    const image *source;
    image *target;
    unsigned orientation;
} turning;

static void turn_row(void *shared, size_t row) {
    const turning *job = shared;
    size_t texel = image_texel_bytes(job->source), width = (size_t)job->target->width;
    size_t y = job->orientation & IMAGE_FLIP_Y ? (size_t)job->target->height - 1 - row : row;
    for (size_t column = 0; column < width; column++) {
        size_t x = job->orientation & IMAGE_FLIP_X ? width - 1 - column : column;
        size_t from =
            job->orientation & IMAGE_TRANSPOSE ? x * (size_t)job->source->width + y : y * width + x;
        memcpy((char *)job->target->pixels + (row * width + column) * texel,
               (const char *)job->source->pixels + from * texel, texel);
    }
}

bool image_orient(image *picture, unsigned orientation, veneer_error *error) {
    if (orientation == IMAGE_FLIP_Y)
        flip_rows(picture);
    if (orientation == IMAGE_FLIP_Y || !orientation)
        return true;
    image turned = *picture;
    if (orientation & IMAGE_TRANSPOSE) {
        turned.width = picture->height;
        turned.height = picture->width;
    }
    if (!image_allocate(&turned, error))
        return false;
    parallel_for((size_t)turned.height, turn_row, &(turning){picture, &turned, orientation});
    image_free(picture);
    *picture = turned;
    return true;
}

/* The stretch of the source, in its texels, that one texel of the result averages. It is never
 * narrower than one texel, which makes enlarging bilinear. */
typedef struct window {
    double begin, end;
} window;

static window window_of(int at, int target_size, int source_size) {
    double ratio = (double)source_size / target_size, middle = (at + 0.5) * ratio;
    double half = ratio > 1 ? ratio / 2 : 0.5;
    return (window){fmax(middle - half, 0), fmin(middle + half, source_size)};
}

static float share_of(window whole, int texel) {
    double begin = whole.begin > texel ? whole.begin : texel;
    double end = whole.end < texel + 1 ? whole.end : texel + 1;
    return (float)((end - begin) / (whole.end - whole.begin));
}

typedef struct resizing {
    const image *source;
    image *target;
} resizing;

static void resize_row(void *shared, size_t row) {
    const resizing *job = shared;
    const image *source = job->source;
    float(*sums)[4] = memory_take((size_t)source->width, sizeof *sums), texel[4];
    window down = window_of((int)row, job->target->height, source->height);
    for (int y = (int)down.begin; y < down.end; y++) {
        float share = share_of(down, y);
        for (int x = 0; x < source->width; x++) {
            image_get(source, x, y, texel);
            for (int c = 0; c < 4; c++)
                sums[x][c] += share * texel[c];
        }
    }
    for (int column = 0; column < job->target->width; column++) {
        window across = window_of(column, job->target->width, source->width);
        memset(texel, 0, sizeof texel);
        for (int x = (int)across.begin; x < across.end; x++)
            for (int c = 0; c < 4; c++)
                texel[c] += share_of(across, x) * sums[x][c];
        image_set(job->target, column, (int)row, texel);
    }
    free(sums);
}

void image_resize(const image *source, image *target) {
    parallel_for((size_t)target->height, resize_row, &(resizing){source, target});
}
