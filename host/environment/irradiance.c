/* The clamped cosine has an edge at the horizon, so a lamp near there needs a fine grid. To make
 * that quick, a whole row of the source is summed at once. Along the row, the cosine to a direction
 * is a + b cos(longitude) + c sin(longitude), and it is positive over one run of columns. So
 * running sums of the light, times each of those three terms, give the sum over that run. */
#include "environment/irradiance.h"

#include "base/memory.h"
#include "base/parallel.h"

/* Doubles, since the difference of two sums that hold a sun must still give the dim sky. */
typedef struct moments {
    double plain[4], by_cosine[4], by_sine[4];
} moments;

typedef struct summing {
    const panorama *source;
    panorama *target;
    moments
        *running; /* for each row: the sums before each column, and then those of the whole row */
} summing;

static double longitude_of(double column, int width) {
    return 2 * M_PI * (column + 0.5) / width;
}

static moments *row_of(const summing *self, int y) {
    return &self->running[(size_t)y * (size_t)(self->source->width + 1)];
}

static void add_up_row(void *shared, size_t y) {
    const summing *self = shared;
    int width = self->source->width;
    moments *sums = row_of(self, (int)y);
    for (int x = 0; x < width; x++) {
        panorama_texel texel = self->source->texels[y * (size_t)width + (size_t)x];
        double cosine = cos(longitude_of(x, width)), sine = sin(longitude_of(x, width));
        for (int i = 0; i < 4; i++) {
            sums[x + 1].plain[i] = sums[x].plain[i] + texel[i];
            sums[x + 1].by_cosine[i] = sums[x].by_cosine[i] + texel[i] * cosine;
            sums[x + 1].by_sine[i] = sums[x].by_sine[i] + texel[i] * sine;
        }
    }
}

/* Adds the columns from `first` up to `end`, which may lie beyond either side of the row. */
static void add_run(const moments *sums, int width, int first, int end, double along, double across,
                    moments *total) {
    const moments *low = &sums[first < 0 ? first + width : first];
    const moments *high = &sums[end > width ? end - width : end];
    const moments *turn = &sums[first < 0 || end > width ? width : 0];
    for (int i = 0; i < 4; i++) {
        total->plain[i] += along * (high->plain[i] - low->plain[i] + turn->plain[i]);
        total->by_cosine[i] +=
            across * (high->by_cosine[i] - low->by_cosine[i] + turn->by_cosine[i]);
        total->by_sine[i] += across * (high->by_sine[i] - low->by_sine[i] + turn->by_sine[i]);
    }
}

static void fill_row(void *shared, size_t y) {
    const summing *self = shared;
    int width = self->source->width, height = self->source->height;
    int target_width = self->target->width;
    moments *totals = memory_take((size_t)target_width, sizeof *totals);
    double to = panorama_polar_radians((int)y, self->target->height);
    for (int source_y = 0; source_y < height; source_y++) {
        double from = panorama_polar_radians(source_y, height);
        double along = cos(to) * cos(from), across = sin(to) * sin(from);
        /* How many columns on each side of a direction lie above its horizon. */
        int reach = (int)lround(acos(fmin(fmax(-along / across, -1), 1)) * width / (2 * M_PI));
        for (int x = 0; reach && x < target_width; x++)
            add_run(row_of(self, source_y), width, 2 * x + 1 - reach, 2 * x + 1 + reach, along,
                    across, &totals[x]);
    }
    for (int x = 0; x < target_width; x++) {
        double cosine = cos(longitude_of(x, target_width)),
               sine = sin(longitude_of(x, target_width));
        const moments *total = &totals[x];
        for (int i = 0; i < 4; i++)
            self->target->texels[y * (size_t)target_width + (size_t)x][i] = (float)fmax(
                total->plain[i] + cosine * total->by_cosine[i] + sine * total->by_sine[i], 0);
    }
    free(totals);
}

bool irradiance_sum(const panorama *source, panorama *target, veneer_error *error) {
    size_t count = (size_t)(source->width + 1) * (size_t)source->height;
    summing self = {source, target, memory_try(count, sizeof(moments), error)};
    bool made = self.running && panorama_create(source->width / 2, target, error);
    if (made) {
        parallel_for((size_t)source->height, add_up_row, &self);
        parallel_for((size_t)target->height, fill_row, &self);
    }
    free(self.running);
    return made;
}
