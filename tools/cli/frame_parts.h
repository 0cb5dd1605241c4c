/* For `veneer bench`: where a frame's time goes, by pass and by material. */
#pragma once

#include "base/memory.h"

#include <cjson/cJSON.h>

typedef struct frame_part {
    const char *name, *plugin; /* a pass has no plugin */
    double milliseconds;       /* summed over the frames */
} frame_part;

/* Zero is empty. */
typedef struct frame_parts {
    ARRAY(frame_part) passes;    /* in the order that they ran */
    ARRAY(frame_part) materials; /* by number */
    int frame_count;
} frame_parts;

/* Draws one more frame, and adds its times. The names last as long as the scene. */
bool frame_parts_measure(frame_parts *parts, veneer_scene *scene, const veneer_frame *frame,
                         veneer_error *error);
/* These give the mean of each part. They sort the materials, the slowest first, so measure no more
 * afterwards. */
void frame_parts_print(frame_parts *parts);
void frame_parts_add_json(frame_parts *parts, cJSON *object);
void frame_parts_free(frame_parts *parts);
