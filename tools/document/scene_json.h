/* Finding nodes and materials in a scene's JSON tree. */
#pragma once

#include "base/memory.h"
#include "input/json_edit.h"

typedef struct listed_node {
    cJSON *json;     /* may be folded, so read it through scene_json_node */
    uint32_t parent; /* or VENEER_NONE */
} listed_node;

/* A scene with its nodes listed in the order of the text. A node's number in this list is its
 * "place". Free `nodes.items` when done. */
typedef struct scene_json {
    cJSON *root;
    const char *source; /* the text that folded nodes stand for: see fold.h */
    ARRAY(listed_node) nodes;
} scene_json;

scene_json scene_json_index(cJSON *root, const char *source);
cJSON *scene_json_node(const scene_json *scene, uint32_t place);
/* The "nodes" or "children" that holds a node. */
cJSON *scene_json_siblings(const scene_json *scene, uint32_t place);
/* How many places a node takes, with all the nodes below it. */
uint32_t scene_json_place_count(const cJSON *node);

/* A material or a node of a model. A scene may call it by its name or, as in "#3", by its number.
 */
typedef struct model_item {
    const char *name; /* NULL if it has no unique name */
    uint32_t number;  /* VENEER_NONE for no item */
} model_item;

/* One object of a scene: the triangles of one node of a model that have one material. */
typedef struct part_address {
    uint32_t node; /* the scene's node that names the model or shape */
    model_item material, model_node;
    bool is_whole;  /* the model has no other material */
    bool is_shared; /* other nodes of the model have this material too */
} part_address;

/* Gives the part a material: an entry's name or a JSON object, which it takes over and returns.
 * With `own`, other nodes of the model keep theirs. */
cJSON *scene_json_assign(const scene_json *scene, part_address part, cJSON *material, bool own);
/* The JSON object that holds the part's plugin and parameters, or NULL if the scene has none. */
cJSON *scene_json_find_material(const scene_json *scene, part_address part);
/* The same, but one is written if there is none. Other objects may share it, unless `own` is set.
 */
cJSON *scene_json_material(const scene_json *scene, part_address part, bool own);
