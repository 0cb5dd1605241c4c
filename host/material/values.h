/* A scene's values, checked against a plugin's parameters and completed from a model's. */
#pragma once

#include "material/value.h"
#include "model/model.h"
#include "plugin/plugin.h"
#include "scene/scene.h"

/* Its index, or VENEER_NONE and an error that suggests a name. */
uint32_t material_find_param(const plugin *owner, const char *name, veneer_error *error);

/* Checks one value. A texture's resolved path goes in `pool`. The error does not say where. */
bool material_check_value(const scene_graph *graph, arena *pool, const veneer_param *param,
                          const scene_value *given, material_value *value, veneer_error *error);

/* The values of a scene's material, in `pool`. NULL if any is wrong; each such goes to `errors`. */
material_value *material_check_values(const scene_graph *graph, arena *pool, const plugin *owner,
                                      const scene_material *given, faults *errors);

/* What unset parameters may take, by role. */
typedef struct material_offer {
    material_value by_role[ROLE_COUNT];
    render_state state;
} material_offer;

/* What a model's file states. `stated` may be NULL. */
void material_offer_model(material_offer *offer, const model_material *stated);
/* Adds what a scene's material sets, for a plugin that replaces it. */
void material_offer_scene(material_offer *offer, const plugin *owner, const scene_material *given,
                          const material_value *values);

/* Fills the unset `values` from the offer, and returns the render state with every part settled. */
render_state material_complete(const plugin *owner, const scene_material *given,
                               const material_offer *offer, material_value *values);

/* For people to read. */
void material_format_value(const veneer_param *param, const material_value *value, char *buffer,
                           size_t size);
