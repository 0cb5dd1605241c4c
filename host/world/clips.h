/* Choosing which clips play. */
#pragma once

#include "world/world.h"

/* For a scene that was just loaded: those that its nodes and `desc` ask for. */
bool clips_start(veneer_scene *scene, const veneer_scene_desc *desc, faults errors);
/* The model that a node brought, if it is a file's; else NULL. */
const model *clips_model_at(const veneer_scene *scene, uint32_t node);
