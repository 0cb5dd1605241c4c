/* Comparing a picture with its reference, and finding the objects that account for a difference. */
#pragma once

#include "base/text.h"
#include "image/image.h"

/* Whether a channel holds directions, which are compared in degrees. Others are in CIE76 delta E.
 */
bool compare_in_degrees(veneer_channel channel);
double compare_default_threshold(veneer_channel channel);

/* ---- difference.c: pixel by pixel ---- */

typedef struct difference {
    const image *picture, *reference; /* of one size */
    veneer_channel channel;
    double threshold; /* 0 asks for equal pixels */
    /* For each pixel: how far apart the two are, and whether drivers would not differ that much. */
    float *distances;
    bool *differs;
} difference;

/* Fills `distances` and `differs`. Free the result either way. */
bool difference_measure(difference *pixels, veneer_error *error);
void difference_free(difference *pixels);
/* Between two texels as image_get gives them. */
float difference_between(veneer_channel channel, const float a[4], const float b[4]);
/* The picture in dim grey, with what differs from red to yellow and what is tolerated in blue. */
bool difference_draw(const difference *pixels, image *drawing, veneer_error *error);

/* ---- compare.c: object by object ---- */

/* The pixels of an object, a material or the background. */
typedef struct region {
    uint32_t index; /* of the object or material; VENEER_NONE for the background */
    size_t pixels, differing;
    /* Distances, over the pixels that both pictures cover. */
    size_t measured;
    double sum, largest;
    /* On the normal channel: their sum if our normal map's green were inverted. */
    double sum_if_flipped;
} region;

typedef struct comparison {
    difference pixels;
    size_t differing; /* 0 for a match */
    /* Those that differ, the worst first. The background counts among the objects. */
    region *objects, *materials;
    size_t object_count, material_count;
} comparison;

/* Fill in the inputs of `result->pixels` first. It draws more channels of the frame only if the
 * pictures are not alike. Free the result either way. */
bool compare_pictures(veneer_scene *scene, const veneer_frame *frame, comparison *result,
                      veneer_error *error);
void comparison_free(comparison *result);
/* Whether inverting a normal map's green would undo most of the difference. */
bool region_has_flipped_green(const difference *pixels, const region *part);

/* ---- report.c ---- */

/* The lines after the verdict. */
void report_add_text(text *out, veneer_scene *scene, const comparison *result);
/* Members of an open JSON object, each after a comma. */
void report_add_json(text *out, veneer_scene *scene, const comparison *result);
