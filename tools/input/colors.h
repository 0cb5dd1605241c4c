/* Colours as people type them on a command line. */
#pragma once

#include "base/error.h"

#include <cjson/cJSON.h>

/* What a colour is for. Whole numbers such as 200,60,40 may be 8-bit sRGB or very bright linear
 * light, and this says which is likely. */
typedef enum color_use { COLOR_OF_SURFACE, COLOR_OF_LIGHT, COLOR_OF_ANYTHING } color_use;

/* The colour in a scene's syntax: a string "#rrggbb" or "#rrggbbaa", or a list of linear numbers,
 * whose count the caller checks. NULL if it is not a colour, or could mean two different ones.
 *
 * It reads "#ff8000" with or without the "#", "#f80", "rgb(255, 128, 0)", "255,128,0", linear
 * numbers such as "1,0.2,0", and a few names such as "white". */
cJSON *typed_color(const char *typed, color_use use, veneer_error *error);
