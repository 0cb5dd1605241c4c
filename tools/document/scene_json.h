/* Finding and changing things in a scene's JSON tree, whose keys may be in any letter case. */
#pragma once

#include "base/memory.h"

#include <cjson/cJSON.h>

/* The member of that spelling, else one that differs in letter case, else NULL. */
cJSON *json_get(const cJSON *object, const char *key);
/* Takes over the value, and returns it. NULL removes the member. */
cJSON *json_put(cJSON *object, const char *key, cJSON *value);
/* The member, made an object if it is not one. A string that it was becomes its `text_key`. */
cJSON *json_open(cJSON *object, const char *key, const char *text_key);
/* One number, or a list. */
cJSON *json_floats(const float *numbers, size_t count);
/* One number for a grey. */
cJSON *json_color(const float linear[3]);
/* The name of a file as a scene at `scene_path` should state it: from the scene's folder. */
cJSON *json_path(const char *scene_path, const char *file);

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
