/* Finding nodes and materials in a scene's JSON tree. */
#pragma once

#include "base/memory.h"
#include "input/json_edit.h"

typedef struct listed_node {
    cJSON *json;
    uint32_t parent; /* or VENEER_NONE */
} listed_node;

/* With its nodes by veneer_node_info.scene_node. Free `nodes.items` when done. */
typedef struct scene_json {
    cJSON *root;
    ARRAY(listed_node) nodes;
} scene_json;

scene_json scene_json_index(cJSON *root);

/* The triangles of a node that have one material. */
typedef struct scene_part_name {
    uint32_t node;
    const char *key; /* for `parts` */
    bool is_whole;   /* its mesh has no others */
} scene_part_name;

/* Gives the part an entry's name or a material, which it takes over and returns. */
cJSON *scene_json_assign(const scene_json *scene, scene_part_name part, cJSON *material);
/* The object that holds the part's plugin and parameters, which is written if there is none. Unless
 * it is to be the part's `own`, it may be one that others share. */
cJSON *scene_json_material(const scene_json *scene, scene_part_name part, bool own);
