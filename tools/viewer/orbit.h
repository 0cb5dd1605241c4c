/* Moving the camera and the light by hand. Drags are in window heights, right and down. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef struct orbit {
    veneer_camera camera;
    float axis[3];           /* of the turntable */
    float light_rotation[4]; /* as veneer_frame's */
    bool moved;              /* the camera, since orbit_place */
} orbit;

/* Takes up a camera as it is. The light stays. */
void orbit_place(orbit *rig, const veneer_camera *camera);

void orbit_turn(orbit *rig, float right, float down);
void orbit_pan(orbit *rig, float right, float down);
/* The size of the scene's box sets how near and far it can go. */
void orbit_zoom(orbit *rig, float notches, const float bounds[2][3]);
/* Fills the view with a box, keeping the direction. */
void orbit_frame(orbit *rig, const float bounds[2][3], float aspect);
void orbit_turn_light(orbit *rig, float right, float down);

/* The camera as the scene's file would state it, with the usual `up` if that gives the same. */
veneer_camera orbit_in_scene(const orbit *rig, veneer_scene *scene);
