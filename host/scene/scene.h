/* Scene JSON to a validated graph. No other file is opened, so plugins, parameters and paths are
 * checked later, by way of their places. */
#pragma once

#include "base/affine.h"
#include "base/descs.h"
#include "base/json.h"
#include "base/memory.h"
#include "scene/settings.h"

typedef enum value_kind {
    VALUE_NUMBERS,
    VALUE_BOOL,
    VALUE_TEXT,
    VALUE_TEXTURE,
    VALUE_NULL,
    VALUE_LIST
} value_kind;

/* A member of `params`. */
typedef struct scene_value {
    const char *name; /* as typed; no two differ only in letter case */
    json_place place;
    const char *origin; /* if it is not from the scene's text: what messages call it; else NULL */
    value_kind kind;
    size_t count; /* of numbers, of which `numbers` has the first four, or of a list's items */
    const struct scene_value *items; /* of a list, or of more than four numbers */
    float numbers[4];                /* a bool is 0 or 1 */
    const char *text;
    texture_desc texture; /* given as an object; its file is resolved with scene_path */
} scene_value;

/* An entry of `materials`, an inline material, or a plugin's name. The last two have no `name`, and
 * equal ones are stored once. */
typedef struct scene_material {
    const char *name;
    const char *plugin;
    json_place place; /* of the plugin's name */
    bool by_name;     /* a node gave a bare name, so it may be a mistyped entry of `materials` */
    const scene_value *values;
    size_t value_count;
    render_state state;
} scene_material;

/* Each distinct `mesh` string once. */
typedef struct scene_mesh {
    const char *name; /* as typed: a shape's name, or a file's */
    const char *path; /* that, resolved as a file */
    json_place place; /* of its first use */
} scene_mesh;

/* A member of `parts`. */
typedef struct scene_part {
    const char *name; /* the key: one of the model's materials, or "NODE/MATERIAL" */
    json_place place;
    uint32_t material;
} scene_part;

/* The keys that few nodes have, kept apart so that a node stays small. */
typedef struct scene_extras {
    const scene_part *parts;
    size_t part_count;
    const scene_part *hidden; /* the items of `hide`, which have no material */
    size_t hidden_count;
    const char *variant; /* or NULL */
    json_place variant_place;
    const char *animation; /* or NULL */
    bool animation_is_number;
    json_place animation_place;
    const light_desc *light;     /* or NULL */
    const veneer_camera *camera; /* or NULL; in the node's space */
} scene_extras;

/* In the file's order, so parents come before their children. */
typedef struct scene_node {
    const char *name;           /* or NULL */
    const scene_extras *extras; /* or NULL */
    json_place place;
    uint32_t parent;   /* or VENEER_NONE */
    uint32_t position; /* among its siblings */
    uint32_t mesh;     /* or VENEER_NONE */
    uint32_t material; /* its own or inherited, or VENEER_NONE */
    tangent_source tangents;
    bool hidden, no_shadow;
    affine parent_from_local;
    float data[4];
} scene_node;

typedef struct scene_graph {
    const char *path;
    bool bare_model;
    bool is_preview;             /* its key `preview`, which a bare model has too */
    const veneer_camera *camera; /* or NULL */
    const char *camera_name;     /* of the node whose camera to use instead, or NULL */
    json_place camera_place;
    veneer_settings settings; /* the environment's path is resolved */
    json_place environment_place;
    bool has_lights; /* the key is there, even if empty */
    const light_desc *lights;
    const scene_material *materials; /* the entries of `materials` first */
    const scene_mesh *meshes;
    const scene_node *nodes;
    const uint32_t *effects; /* indices into `materials` */
    size_t effect_count, light_count, material_count, mesh_count, node_count;
    json_document *document; /* NULL for a bare model */
    arena memory;
} scene_graph;

/* NULL once `errors` says to stop, or if the text is not JSON. If it says to carry on, faulty parts
 * are left out and the rest is returned. */
scene_graph *scene_parse(const char *bytes, size_t size, const char *path, faults *errors);
/* The scene that shows a bare model: one node, the studio environment, neutral tone mapping. */
scene_graph *scene_for_model(const char *path);
/* One value of a parameter, from JSON of its own, with no name. Strings go in `pool`. */
bool scene_parse_value(const scene_graph *graph, arena *pool, const char *json, scene_value *value,
                       veneer_error *error);
void scene_free(scene_graph *graph);

/* Puts the file, position and path of a place before the message; nothing for a bare model. */
void scene_locate(const scene_graph *graph, json_place place, veneer_error *error);
#define DECIMAL_COMMA_ADVICE "if that is a decimal comma, write a point, as in 0.5"
/* For a list with too many numbers: adds advice if it looks like [0,5, 1, 2]. */
void scene_suspect_decimal_comma(const scene_graph *graph, json_place list, veneer_error *error);
/* A path as typed in the scene, as one to open. */
const char *scene_path(const scene_graph *graph, arena *pool, const char *typed);
/* Reads "#rrggbb" as linear light. */
bool scene_hex_color(const char *typed, float linear[3]);
