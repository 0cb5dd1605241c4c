/* What the tests of model files share. */
#pragma once

#include "model/model.h"
#include "support/support.h"

/* Must succeed. The model lasts until the next call. */
const model *load(const char *path);
/* Must fail as bad input, with a message that begins with the path. */
const char *refusal(const char *path);
/* All of them, a line each. */
const char *warnings_of(const model *loaded);

void write_bytes(const char *path, const void *bytes, size_t size);
/* Eight-bit RGB, top row first. */
void write_picture(const char *path, int width, int height, const uint8_t *rgb);
/* The mean of alpha. */
double coverage(const image *picture);
/* A path in Debian's assimp-testmodels. */
const char *test_model(const char *relative);

/* A role that must be stated. */
const role_value *stated(const model_material *material, int role);
affine world_from_node(const model *loaded, uint32_t node);
/* Of the first node that has parts. */
void world_corner(const model *loaded, size_t corner, float position[3]);
/* The lowest and highest corner of everything. */
void world_bounds(const model *loaded, float bounds[2][3]);

#define assert_floats(actual, ...)                                                                 \
    check_floats(actual, (const float[]){__VA_ARGS__},                                             \
                 sizeof((const float[]){__VA_ARGS__}) / sizeof(float), __FILE__, __LINE__)
void check_floats(const float *actual, const float *expected, size_t count, const char *file,
                  int line);
