/* Comparing a picture with its reference, pixel by pixel. */
#pragma once

#include "image/image.h"

/* Whether a channel holds directions, which are compared in degrees. Others are in CIE76 delta E.
 */
bool compare_in_degrees(veneer_channel channel);
double compare_default_threshold(veneer_channel channel);

typedef struct difference {
    const image *picture, *reference; /* of one size */
    veneer_channel channel;
    double threshold; /* 0 asks for equal pixels */
    /* For each pixel: the distance between the pictures, and whether it is more than drivers differ
     * by. */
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
