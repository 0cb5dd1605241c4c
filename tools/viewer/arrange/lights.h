/* Editing the scene's lights. An `index` is as for veneer_describe_light. */
#pragma once

#include "viewer/viewer.h"

/* By veneer_light_type, ending with NULL. */
extern const char *const light_type_labels[];

/* Such as "Spot light 2". It lasts for one frame of the panels. */
const char *lights_label(viewer *view, uint32_t index);
/* Writes the keys in which the light differs from `wanted`. Not for a light inside a model. */
void lights_change(viewer *view, uint32_t index, const veneer_light *wanted);
/* The light with its position and direction in the world. */
veneer_light lights_in_world(const stage *shown, uint32_t index);
/* Points a light that is on no node at the middle of the view. */
void lights_aim(const viewer *view, veneer_light *light);
/* Changes a light's type. If the light is on no node, the middle of the view stays as bright. */
void lights_change_type(const viewer *view, veneer_light *light, veneer_light_type type);
