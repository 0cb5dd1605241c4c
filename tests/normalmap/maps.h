/* Maps whose truth is known, and ways to spoil and compare them. All last until the program ends.
 */
#pragma once

#include "support/support.h"

#include "mesh/vector.h"
#include "normalmap/diagnosis.h"

image blank_map(int width, int height, int channels, image_type type);
const char *save(const char *path, const image *picture);

vector normal_at(const image *picture, int x, int y);
/* Leaves alpha alone. */
void set_normal(image *picture, int x, int y, vector normal);

/* The exact OpenGL normals of a sum of waves that tiles, with about this root mean square slope. */
image wave_map(int side, unsigned seed, double slope, image_type type);

/* A copy with each texel's RGBA, from 0 to 1, changed. */
image edited(const image *source, void (*edit)(float rgba[4]));
void flip_green(float rgba[4]);
void save_through_srgb(float rgba[4]);
void load_through_srgb(float rgba[4]);
void drop_blue(float rgba[4]);
void store_z_unsigned(float rgba[4]);
void shorten(float rgba[4]);

image cropped(const image *source, int left, int top, int side);
/* The rows, the columns or both in the opposite order. */
image mirrored(const image *source, bool vertically, bool horizontally);
/* By a box filter. */
image shrunk(const image *source, int factor);
/* Counter-clockwise about the centre, the vectors too, on a flat background. */
image rotated(const image *source, double degrees);
/* Colour has half the resolution at qualities up to 90. */
image through_jpeg(const image *source, int quality);

/* Without a mesh. */
diagnosis diagnosed(const image *picture);
/* Over the texels where `mask` is not black, or all if it is NULL. */
double mean_degrees(const image *a, const image *b, const image *mask);
/* White where a texel's centre lies in a triangle of the model's first part. */
image island_mask(const char *model_path, int side);

/* A string of the first member with this key in JSON text. */
const char *json_string(const char *json, const char *key);
double json_number(const char *json, const char *key);
/* Runs the fix that `map check --json` printed, and loads the file that it made. */
image apply_fix(const char *json, const char *output);

/* A bake's file, such as bake("rock", "_object.png"). */
const char *bake(const char *asset, const char *suffix);
