/* A parameter's value. */
#pragma once

#include "base/descs.h"
#include "base/json_place.h"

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
