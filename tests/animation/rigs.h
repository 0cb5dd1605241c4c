/* Writing small animated glTF files, and seeing where they are drawn. */
#pragma once

#include "model/gltf_writer.h"
#include "render/stage.h"

/* An accessor of scalars. */
int add_scalars(const float *values, size_t size);
/* One member of `animations`, with one channel. */
const char *clip_json(const char *name, int node, const char *path, const char *kind, int times,
                      int values);
/* One that turns node 1 about an axis, from 0 to 90 degrees in a second. */
const char *turning_clip(vec axis);

/* A square from -1 to 1 that faces +Z, in strips along Y. Gives the members of its primitive up to
 * the last of its attributes: positions and UVs, and normals if `with_normals`. */
const char *add_sheet(bool with_normals);
enum { SHEET_VERTICES = 6 }; /* left then right, at Y = -1, 0 and 1 */

/* A scene of one node, number 0, with these further members. It is seen from +Z, from -2 to 2. */
veneer_scene *stage_model(const char *path, const char *members);

enum { SIDE = 64 };

/* How far the surface at a pixel lies from the camera's target toward its eye, by the frame's depth
 * channel; NAN if there is none. */
double height_at(veneer_scene *scene, const veneer_camera *camera, const image *depths, int x,
                 int y);
/* The same for the scene's own camera at a time: the surface's Z at the pixel that holds X, Y. */
double z_at(veneer_scene *scene, double time, double x, double y);
