/* Making and reading the pictures of the rendering tests. */
#pragma once

#include "vectors.h"

/* Sees X and Y from -1 to 1 in a square picture, so `plane` fills it. */
#define FACING_CAMERA "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'ortho_height': 2}"

/* The centre of a pixel, from -1 to 1 with Y up. */
vec pixel_place(const image *picture, int x, int y);
/* From --channel normal. */
vec normal_at(const image *picture, int x, int y);
bool is_drawn(const image *picture, int x, int y);
/* Out of 255. */
vec bytes_at(const image *picture, int x, int y);
double encoded(double linear);
/* Fails unless the pixel is this linear colour, to within `tolerance` out of 255. */
void check_pixel(const image *picture, int x, int y, vec linear, double tolerance);

/* Writes a square PNG from a function of the place in it, -1 to 1 with Y up. */
void write_map(const char *path, int size, image_type type,
               void (*texel)(vec place, float rgba[4]));
void write_plain_map(const char *path, image_type type, const float rgba[4]);
void encode_normal(vec normal, float rgba[4]);

/* A smooth hill, as a tangent-space normal and as a map of it. */
vec dome_normal(vec place);
void dome_texel(vec place, float rgba[4]);

/* Fails unless each pixel's normal is within `tolerance` degrees of the function's. */
void check_normals(const image *picture, vec (*expected)(vec place), double tolerance);
