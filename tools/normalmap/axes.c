#include "normalmap/axes.h"

enum { SAMPLES_A_SIDE = 128 };

static map_axes axes_numbered(int number) {
    static const int orders[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                     {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    map_axes axes;
    for (int i = 0; i < 3; i++) {
        axes.channels[i] = orders[number / 8][i];
        axes.signs[i] = number >> i & 1 ? -1 : 1;
    }
    return axes;
}

/* `means` holds the map's mean vector, weighted by each coordinate of the mesh's normal. */
static double agreement(map_axes axes, const vector means[3]) {
    return axes_from_channels(axes, means[0]).x + axes_from_channels(axes, means[1]).y +
           axes_from_channels(axes, means[2]).z;
}

/* Fills `means` as above, and returns the mean magnitude of the map's Z. */
static double correlate(const image *picture, const atlas *layout, map_encoding encoding,
                        vector means[3]) {
    int step = (int)sqrt((double)layout->covered) / SAMPLES_A_SIDE + 1;
    double count = 1e-9, upward = 0;
    for (int y = 0; y < picture->height; y += step) {
        for (int x = y / step % step; x < picture->width; x += step) {
            const facet *owner = atlas_owner(layout, x, y);
            vector stored = owner ? encoding_direction(encoding, picture, x, y) : (vector){0};
            if (vector_is_zero(stored))
                continue;
            vector normal = vector_unit(atlas_frame(layout, owner, x, y, BASIS_FILE).normal);
            means[0] = vector_add(means[0], stored, normal.x);
            means[1] = vector_add(means[1], stored, normal.y);
            means[2] = vector_add(means[2], stored, normal.z);
            upward += fabs(stored.z);
            count++;
        }
    }
    for (int i = 0; i < 3; i++)
        means[i] = vector_scale(means[i], 1 / count);
    return upward / count;
}

axes_fit axes_find(const image *picture, const atlas *layout, map_encoding encoding) {
    vector means[3] = {{0}};
    axes_fit fit = {.agreement = -1,
                    .tangent_agreement = correlate(picture, layout, encoding, means)};
    double runner_up = -1;
    for (int number = 0; number < 48; number++) {
        double score = agreement(axes_numbered(number), means);
        runner_up = fmax(runner_up, fmin(score, fit.agreement));
        if (score > fit.agreement) {
            fit.agreement = score;
            fit.axes = axes_numbered(number);
        }
    }
    /* A flat mesh fits eight choices equally. +r+g+b is kept unless another is clearly better. */
    double near_best = 1 - 1.25 * (1 - fit.agreement) - 1e-4;
    if (agreement(AXES_IDENTITY, means) > near_best)
        fit.axes = AXES_IDENTITY;
    fit.sure = fit.agreement > 0.7 && (runner_up <= near_best || axes_are_identity(fit.axes));
    return fit;
}
