/* Adding things to the scene, and removing them. Each function is a whole edit, and selects what it
 * adds. They replace the scene, so the panels call them through action_call. */
#pragma once

#include "viewer/viewer.h"

/* `name` is the model's file. The model is placed as it was modelled. */
action_function adding_model;
/* The same, with the model's origin on the floor where this point of the window sees it. */
void adding_model_at(viewer *view, const char *path, ui_point point);
/* `name` is a shape's. */
action_function adding_shape;
/* A wide plane under the scene. */
action_function adding_floor;
/* `name` is one of light_type_labels. */
action_function adding_light;

/* These act on the selection. */
action_function adding_duplicate, adding_delete;
/* Moves it up or down, until it stands on the lowest point of all the other objects. */
action_function adding_set_on_floor;
