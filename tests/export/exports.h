/* What the tests of `veneer export` share. */
#pragma once

#include "model/model.h"
#include "support/support.h"

/* Must succeed. The model lasts until the next call. */
const model *load_export(const char *path);
/* The mean difference between two pictures where the first is not empty: in degrees for the
 * "normal" channel, else in steps of 255. Each input may be followed by options. */
double channel_difference(const char *channel, const char *live, const char *exported);
/* Writes NAME.glsl, with these statements as its surface step. */
void write_surface(const char *name, const char *statements);
