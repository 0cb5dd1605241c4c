/* Moving the camera and the light with the mouse. A drag is measured to the right and down, in
 * window heights. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef struct orbit {
    veneer_camera camera;
    float axis[3];           /* of the turntable */
    float light_rotation[4]; /* as veneer_frame's */
    bool moved;              /* the camera, since orbit_place */
} orbit;

/* A camera's unit axes in the world. */
typedef struct basis {
    float right[3], up[3], back[3];
    float distance; /* to its target */
} basis;

basis orbit_basis(veneer_camera camera);

/* Starts orbiting from this camera. The light's rotation stays. */
void orbit_place(orbit *self, const veneer_camera *camera);

void orbit_turn(orbit *self, float right, float down);
void orbit_pan(orbit *self, float right, float down);
/* The size of the scene's bounding box limits how near and how far the camera can go. */
void orbit_zoom(orbit *self, float notches, const float bounds[2][3]);
/* Fills the view with a box, keeping the direction. */
void orbit_frame(orbit *self, const float bounds[2][3], float aspect);
void orbit_turn_light(orbit *self, float right, float down);

/* The camera as the scene's file would state it, with the usual `up` if that gives the same. */
veneer_camera orbit_in_scene(const orbit *self, veneer_scene *scene);
