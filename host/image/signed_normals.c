#include "image/signed_normals.h"

enum { SAMPLES_A_SIDE = 37 };

/* Generous, since filtering shortens normals. */
static const float LENGTH_TOLERANCE = 0.15f;
/* Resizing can ring a little below zero in a map that is stored from 0 to 1. */
static const float CLEARLY_NEGATIVE = -0.02f;

static float length_of(const float rgb[3], float scale, float offset) {
    return hypotf(hypotf(rgb[0] * scale + offset, rgb[1] * scale + offset),
                  rgb[2] * scale + offset);
}

bool image_has_signed_normals(const image *picture) {
    if (picture->type != IMAGE_F32 || picture->channels < 3)
        return false;
    int filled = 0, unit_as_signed = 0, unit_as_packed = 0, negative = 0, flat = 0;
    for (int i = 0; i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
        float rgba[4];
        image_get(picture, i % SAMPLES_A_SIDE * picture->width / SAMPLES_A_SIDE,
                  i / SAMPLES_A_SIDE * picture->height / SAMPLES_A_SIDE, rgba);
        float length = length_of(rgba, 1, 0);
        filled += length > 0;
        unit_as_signed += fabsf(length - 1) < LENGTH_TOLERANCE;
        unit_as_packed += fabsf(length_of(rgba, 2, -1) - 1) < LENGTH_TOLERANCE;
        negative += fminf(rgba[0], fminf(rgba[1], rgba[2])) < CLEARLY_NEGATIVE;
        flat += hypotf(rgba[0], rgba[1]) < LENGTH_TOLERANCE && rgba[2] > 0;
    }
    /* A colour can have unit length by chance, but it is never negative and seldom pure blue. */
    return 2 * unit_as_signed > filled && unit_as_signed > 2 * unit_as_packed &&
           (negative > 0 || 2 * flat > filled);
}

void image_pack_signed_normals(image *picture) {
    float *texel = picture->pixels;
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        for (int channel = 0; channel < 3; channel++)
            texel[channel] = texel[channel] * 0.5f + 0.5f;
        texel += picture->channels;
    }
}
