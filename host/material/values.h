/* A scene's values, checked against a plugin's parameters and completed from a model's. */
#pragma once

#include "model/model.h"
#include "plugin/plugin.h"
#include "scene/scene.h"

/* One for each of a plugin's parameters. Strings are the scene's, the model's or the plugin's. */
typedef struct material_value {
    bool is_set;
    bool is_null;  /* unset on purpose, so it takes nothing by its role */
    bool in_scene; /* so `place` says where */
    json_place place;
    float numbers[4];
    const float *array;         /* an array's numbers, with zeros up to its `count`; else NULL */
    const texture_desc *slices; /* a sampler's images, if they are given as a list; else NULL */
    uint32_t item_count;        /* of either */
    const char *text;           /* a text, or a choice's name */
    texture_desc texture;       /* if it is set */
} material_value;

material_value material_initial_value(const veneer_param *param);

static inline const float *material_value_numbers(const material_value *value) {
    return value->array ? value->array : value->numbers;
}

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
