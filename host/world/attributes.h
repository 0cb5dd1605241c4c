/* The vertex attributes that a material reads by name, as in `attribute float _HEAT;`. */
#pragma once

#include "asset/geometry.h"

typedef struct declared_attribute {
    const char *name, *type;
    uint32_t width;
} declared_attribute;

/* Zero is empty. An attribute's index is its place in packed_attributes. */
typedef struct attribute_list {
    declared_attribute items[MAX_ATTRIBUTES];
    uint32_t count;
    const char *fault; /* what is wrong with the declarations, or NULL */
} attribute_list;

/* Adds those that a vertex source declares. Returns a bit for each one's index. */
unsigned attributes_declare(attribute_list *list, const char *code, arena *memory);

/* Finds each component among the mesh's custom numbers, as geometry_recipe wants them. Fails if the
 * list has a fault, or if the mesh lacks an attribute. */
bool attributes_find(const attribute_list *list, const mesh *triangles,
                     uint8_t columns[MAX_ATTRIBUTES][4], veneer_error *error);
