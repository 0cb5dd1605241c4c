#include "environment/sampling.h"

#include "base/memory.h"

enum { SHRINK = 4, WIDTH = FILTER_WIDEST / SHRINK, HEIGHT = WIDTH / 2 };

/* Reflections and shaded sides need the dim parts too, so this many samples ignore brightness. */
static const double EVEN_SHARE = 0.5;

struct environment_sampler {
    float radiance[HEIGHT][WIDTH][3];
    /* Running sums of the chances, from 0. */
    double rows[HEIGHT + 1];
    float columns[HEIGHT][WIDTH + 1];
    double mean_brightness;
};

static double brightness(const float rgb[3]) {
    return ((double)rgb[0] + rgb[1] + rgb[2]) / 3;
}

static double height_of_row(int y) {
    return cos(M_PI * y / HEIGHT);
}

float sampler_density(const environment_sampler *sampler, float mean_of_channels) {
    return sampler && sampler->mean_brightness > 0
               ? (float)(EVEN_SHARE +
                         (1 - EVEN_SHARE) * mean_of_channels / sampler->mean_brightness)
               : 1;
}

static double likeliness(const environment_sampler *self, int x, int y) {
    return sampler_density(self, (float)brightness(self->radiance[y][x]));
}

environment_sampler *sampler_create(const environment_atlas *levels) {
    environment_sampler *self = memory_take(1, sizeof *self);
    for (int y = 0; y < HEIGHT; y++) {
        double share = (height_of_row(y) - height_of_row(y + 1)) / (2 * WIDTH);
        for (int x = 0; x < WIDTH; x++) {
            panorama_texel sum = {0};
            for (int i = 0; i < SHRINK * SHRINK; i++)
                sum += atlas_texel(levels, x * SHRINK + i % SHRINK, y * SHRINK + i / SHRINK);
            for (int i = 0; i < 3; i++)
                self->radiance[y][x][i] = sum[i] / (SHRINK * SHRINK);
            self->mean_brightness += brightness(self->radiance[y][x]) * share;
        }
    }
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++)
            self->columns[y][x + 1] = self->columns[y][x] + (float)likeliness(self, x, y);
        self->rows[y + 1] =
            self->rows[y] + self->columns[y][WIDTH] * (height_of_row(y) - height_of_row(y + 1));
    }
    return self;
}

void sampler_destroy(environment_sampler *sampler) {
    free(sampler);
}

/* An extensible lattice (Hickernell and others, 2000): its generator suits 16, 64 and 1,024 points.
 * The shift keeps it off the poles and the axes, along which models tend to lie. */
static void lattice(uint32_t index, double point[2]) {
    double along = 0;
    for (int bit = 0; index >> bit; bit++)
        along += ldexp(index >> bit & 1, -bit - 1);
    point[0] = fmod(along * 283 + 0.037, 1);
    /* Each 16 points have one in each of 16 bands of height, all at the same place within their
     * bands. Turning every other band over keeps those points from being all high or all low. */
    double band, within = modf(16 * fmod(along + 0.0083, 1), &band);
    point[1] = (band + ((int)band % 2 ? 1 - within : within)) / 16;
}

/* Moves a point of the unit square, which is longitude and depth below the top, to its place. */
static void warp(const environment_sampler *self, double point[2], sky_sample *taken) {
    int x = 0, y = 0;
    double wanted = point[1] * self->rows[HEIGHT];
    while (y + 1 < HEIGHT && self->rows[y + 1] <= wanted)
        y++;
    double part = (wanted - self->rows[y]) / (self->rows[y + 1] - self->rows[y]);
    point[1] = (1 - height_of_row(y) + part * (height_of_row(y) - height_of_row(y + 1))) / 2;
    const float *columns = self->columns[y];
    wanted = point[0] * columns[WIDTH];
    while (x + 1 < WIDTH && columns[x + 1] <= wanted)
        x++;
    point[0] = (x + (wanted - columns[x]) / (columns[x + 1] - columns[x])) / WIDTH;
    taken->weight = (float)(1 / likeliness(self, x, y));
    for (int i = 0; i < 3; i++)
        taken->radiance[i] = self->radiance[y][x][i];
}

sky_sample sampler_take(const environment_sampler *sampler, uint32_t index) {
    sky_sample taken = {.weight = 1};
    double point[2];
    lattice(index, point);
    if (sampler)
        warp(sampler, point, &taken);
    double height = 1 - 2 * point[1], across = sqrt(fmax(1 - height * height, 0));
    double longitude = 2 * M_PI * (point[0] - 0.5);
    taken.direction[0] = (float)(across * cos(longitude));
    taken.direction[1] = (float)height;
    taken.direction[2] = (float)(across * sin(longitude));
    return taken;
}
