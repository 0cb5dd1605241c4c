/* --size and --bits, for a command that makes one map from another. */
#pragma once

#include "base/text.h"
#include "cli/output.h"

extern const char *const map_file_bit_names[];

#define OPTIONS_MAP_FILE                                                                           \
    {"size", 0, "SIZE",                                                                            \
     .help = "the longer side, such as 1024 or 1k, or WIDTHxHEIGHT (default: as IN)"},             \
    {                                                                                              \
        "bits", 0, "N", "bits a channel (default: as IN, where the format allows)",                \
            .choices = map_file_bit_names                                                          \
    }

typedef struct map_file_options {
    image_format format;
    int bits;          /* or zero */
    int width, height; /* or zero */
    bool keeps_shape;  /* one number was given, which is the longer side */
} map_file_options;

/* Reads OPTIONS_MAP_FILE, for the format of the option "output". */
bool map_file_read_options(const arguments *given, map_file_options *options, veneer_error *error);
/* Whether normals will be averaged or compressed, and so given unit length. */
bool map_file_renormalises(const map_file_options *options);
/* Gives a source picture as many bits as the file will use, so that the result is rounded once. On
 * failure the picture is freed. */
bool map_file_deepen(const map_file_options *options, bool in_place, image *picture,
                     veneer_error *error);
/* Resizes the picture if that was asked for, and stages it. Adds what it did to `summary`. */
bool map_file_stage(const map_file_options *options, const char *path, bool in_place,
                    const image *picture, image_content content, text *summary,
                    veneer_error *error);
