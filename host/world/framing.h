/* The view and the light of a scene that states none. */
#pragma once

#include "world/world.h"

/* objects_update, and then the framing too if nodes were added before the first frame. */
void framing_update(veneer_scene *scene);
/* Sets the default lights, if the scene has them, around its camera. */
void framing_place_rig(veneer_scene *scene);
/* The scene's own camera or, without one, a camera that only faces as a framing one will. */
veneer_camera framing_facing(const veneer_scene *scene);
/* The planes that the scene's own camera states, if `camera` is that one or circles its target. */
camera_frustum framing_frustum(const veneer_scene *scene, const veneer_camera *camera);
