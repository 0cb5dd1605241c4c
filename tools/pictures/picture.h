/* Drawing one picture: a frame, a step of a turntable, or a sheet of materials. */
#pragma once

#include "codec/encoding.h"

/* Free the picture either way. */
bool picture_capture(veneer_scene *scene, const veneer_frame *frame, image *picture,
                     veneer_error *error);

/* What a picture of this channel holds. */
image_content picture_content(veneer_channel channel);
/* Converts a picture to floats. Colours also become linear and are multiplied by alpha. */
bool picture_to_exr(image *picture, veneer_channel channel, veneer_error *error);
/* Encodes the colours of a float picture as sRGB, without clamping. Other channels are unchanged.
 */
void picture_encode_srgb(image *picture, veneer_channel channel);

/* The state of one input's turntable. */
typedef struct turntable {
    int step, step_count; /* a count of 0 means no turntable */
    /* The rest is turntable_pose's, and starts as zero. */
    float aspect;
    veneer_camera start, camera;
    bool turns_light;
} turntable;

/* Gives `frame` the scene's camera, orbited about its target. If the scene has no camera of its
 * own, the lights turn too, so that the subject seems to rotate. */
void turntable_pose(veneer_scene *scene, turntable *turn, veneer_frame *frame);

typedef struct sheet_desc {
    veneer_scene *const *scenes;
    const char *const *labels;
    size_t count;
    const veneer_frame *frame; /* with the size of the whole sheet */
    turntable *turn;
} sheet_desc;

/* Always 8-bit. Free the sheet either way. */
bool sheet_capture(const sheet_desc *desc, image *sheet, veneer_error *error);
