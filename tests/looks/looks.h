/* What the tests of materials and environments share. */
#pragma once

#include "support/support.h"

#include <math.h>

typedef struct vector {
    double x, y, z;
} vector;

#define TOWARD_EYE ((vector){0, 0, 1})

double dot(vector a, vector b);
/* a + b * scale */
vector along(vector a, vector b, double scale);
vector unit(vector v);
double degrees_between(vector a, vector b);

/* The direction that Blender and three.js give a texel of an equirectangular image. */
vector panorama_direction(int x, int y, int width);
/* Writes a Radiance file, twice as wide as high, with the colour of each direction. */
void write_hdr(const char *path, int width, vector (*radiance)(vector direction));
/* Writes a 16-bit PNG with the colour of each UV. */
void write_texture(const char *path, int width, int height, vector (*texel)(double u, double v));

/* Writes scene.json, with no ambient light and an orthographic camera that sees -1 to 1 from +Z.
 * The pattern gives its other keys, with ' for ". */
PRINTF_LIKE(1) void write_scene(const char *pattern, ...);
/* Renders scene.json with one sample. */
image render_scene(int side, const char *options);
/* What that camera sees at the middle of a pixel, on the plane z = 0. */
vector position_at(const image *picture, int x, int y);

bool covered(const image *picture, int x, int y);
/* Channels from 0 to 1, as stored. */
vector stored_at(const image *picture, int x, int y);
vector linear_at(const image *picture, int x, int y);
vector normal_at(const image *picture, int x, int y);

/* Fails unless the pixel is this linear colour, within `tolerance` of 255 once encoded. */
#define assert_pixel(picture, x, y, linear, tolerance)                                             \
    check_pixel(picture, x, y, linear, tolerance, __FILE__, __LINE__)
void check_pixel(const image *picture, int x, int y, vector linear, double tolerance,
                 const char *file, int line);
vector grey(double value);
/* For write_hdr: an even sky. */
vector half_grey(vector direction);
