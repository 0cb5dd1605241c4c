/* Going between points of the world and pixels of the window. */
#pragma once

#include "viewer/viewer.h"

#include <cglm/cglm.h>

typedef struct lens {
    basis axes;
    vec3 eye;
    bool is_orthographic;
    ui_point middle;  /* of the picture */
    float pixel_size; /* in the world: at a depth of 1 or, if orthographic, at any depth */
} lens;

lens lens_of(const viewer *view);
/* Returns false for a point behind the camera. */
bool lens_project(lens *self, vec3 point, ui_point *pixel);
/* The length in the world that one pixel covers at this point. */
float lens_pixel_size(lens *self, vec3 point);
/* The unit direction from a point toward the camera. */
void lens_toward_eye(lens *self, vec3 point, vec3 direction);
/* Finds the point of a plane that is seen at a pixel. Returns false if there is none. */
bool lens_hit_plane(lens *self, ui_point pixel, vec3 plane_point, vec3 normal, vec3 hit);

/* The largest power of ten that is no larger than a length. */
float round_step(float length);
/* Rounds to a multiple of a step, so that a scene's text stays readable. */
float round_to(float number, float step);
