/* From a camera to matrices and frustum planes, and framing a box. */
#pragma once

#include "base/descs.h"
#include "world/cull.h"

/* A camera as a frame draws it. Depth runs from 1 (near) to 0. */
typedef struct projection {
    veneer_view view;
    float axes[3][3];   /* the camera's right, up and back, in world space */
    float half_size[2]; /* of the view at distance 1 or, if orthographic, at any */
    bool mirrored;      /* so front faces wind clockwise */
    float view_from_clip[16];
    float planes[CULL_PLANES][4];
} projection;

/* Fails on a camera that looks nowhere. */
bool camera_check(const veneer_camera *camera, veneer_error *error);
void camera_axes(const veneer_camera *camera, float axes[3][3]);
/* Depth is fitted to `bounds`, or leaves much room around them if vertices may stray. The
 * planes that `stated` has take the place of those. */
projection camera_project(const veneer_camera *camera, camera_frustum stated, int width, int height,
                          const box *bounds, bool may_stray);

/* `lens` holds the rows of clip_from_view. */
projection camera_with_lens(const float axes[3][3], const float position[3],
                            const double lens[4][4], int width, int height);
/* From column-major matrices. Fails unless both have an inverse. */
bool camera_from_matrices(const float view_from_world[16], const float clip_from_view[16],
                          veneer_depth_range range, int width, int height, projection *made,
                          veneer_error *error);
/* Moves the picture by part of a pixel. */
projection camera_jitter(const projection *seen, const float pixels[2]);

/* Keeps the target at `focus` from the position, or with 0 as the transform scales that. */
veneer_camera camera_transform(const veneer_camera *camera, const affine *transform, float focus);
/* How far along its line of sight a camera with no target of its own should have one, in order to
 * circle the box. */
float camera_focus_on(const veneer_camera *camera, const affine *transform, const box *bounds);
/* Widens the view until one of this width over height shows all that one of `wanted` does. */
void camera_widen(veneer_camera *camera, float aspect, float wanted);
/* Whether the two differ only by a turn about their target. */
bool camera_circles(const veneer_camera *a, const veneer_camera *b);
/* A camera whose direction suits the box's shape, to be fitted. */
veneer_camera camera_facing(const box *bounds);

/* Moves a camera along its direction until it sees some points, looking at the centre of their
 * bounds: begin, include each point, and end. */
typedef struct camera_fit {
    veneer_camera camera;
    float axes[3][3];
    float aspect, tangent;
    float distance, half_height, radius;
} camera_fit;

camera_fit camera_fit_begin(const veneer_camera *camera, const box *bounds, float aspect);
void camera_fit_point(camera_fit *fit, const float point[3]);
void camera_fit_box(camera_fit *fit, const box *bounds);
veneer_camera camera_fit_end(const camera_fit *fit);
