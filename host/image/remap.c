#include "image/remap.h"

#include "base/parallel.h"

typedef struct remapping {
    const image *picture;
    texture_remap how;
    image *made;
} remapping;

static bool is_opaque(const image *picture) {
    for (int y = 0; picture->channels % 2 == 0 && y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            float rgba[4];
            image_get(picture, x, y, rgba);
            if (rgba[3] < 1)
                return false;
        }
    }
    return true;
}

static void remap_row(void *shared, size_t y) {
    const remapping *work = shared;
    texture_channel channel = work->how.channel;
    for (int x = 0; x < work->made->width; x++) {
        float rgba[4];
        image_get(work->picture, x, (int)y, rgba);
        if (channel == CHANNEL_LUMINANCE)
            rgba[0] = 0.2126f * rgba[0] + 0.7152f * rgba[1] + 0.0722f * rgba[2];
        else if (channel != CHANNEL_OF_ROLE)
            rgba[0] = rgba[channel - CHANNEL_RED];
        for (int i = 0; i < 3; i++)
            rgba[i] =
                fminf(fmaxf(work->how.base + (1 + work->how.gain_over_one) * rgba[i], 0), 65504);
        image_set(work->made, x, (int)y, rgba);
    }
}

bool image_remap(const image *picture, const texture_remap *how, image *made, veneer_error *error) {
    remapping work = {picture, *how, made};
    if (how->channel == CHANNEL_ALPHA_IF_ANY)
        work.how.channel = is_opaque(picture) ? CHANNEL_OF_ROLE : CHANNEL_ALPHA;
    *made =
        (image){picture->width, picture->height,
                work.how.channel == CHANNEL_OF_ROLE ? picture->channels : 1, picture->type, NULL};
    if (work.how.channel == CHANNEL_OF_ROLE && how->base == 0 && how->gain_over_one == 0)
        return true;
    if (!image_allocate(made, error))
        return false;
    parallel_for((size_t)made->height, remap_row, &work);
    return true;
}
