/* Private to the scene parser: its state, and its parts. Each part reports what is wrong and leaves
 * it out, so that one pass can find every fault. */
#pragma once

#include "base/table.h"
#include "scene/format.h"
#include "scene/scene.h"

typedef struct reader {
    scene_graph *graph;
    faults *errors;
    bool stopped; /* no more faults are wanted */

    setting_set stated; /* the settings that the scene has named so far */
    scene_node *nodes;
    size_t node_capacity, nodes_listed;
    size_t light_count; /* those of nodes too */
    ARRAY(scene_mesh) meshes;
    table mesh_by_name;
    ARRAY(scene_material) materials;
    table material_by_name, material_by_folded_name, material_by_content;
} reader;

/* ---- field.c: values checked against the format's tables ---- */

/* A value of one of its key's forms. */
typedef struct field {
    const cJSON *json; /* NULL if absent or faulty */
    size_t count;      /* of its numbers or choices */
    int choices[2];
} field;

/* Reports a fault at a value, and returns false. */
PRINTF_LIKE(3) bool reader_fail(reader *in, const cJSON *at, const char *format, ...);
/* Reports that memory ran out, and stops even if other faults would be tolerated. */
void reader_out_of_memory(reader *in, const cJSON *at);
/* The cursor's json_next, but also false once the reader has stopped. Frees the cursor then. */
bool reader_next(reader *in, json_cursor *cursor);

field field_read(reader *in, const cJSON *value, const scene_key *key);
/* Fills a field for each of the object's own keys, and stores its settings in the graph. False if
 * any member was faulty. */
bool fields_read(reader *in, const cJSON *value, const scene_object *object, field *fields);

/* Stores a setting in the graph, unless the field is absent. */
void field_store_setting(reader *in, const field *given, const scene_setting *setting);

/* These leave the result alone if the field is absent. One number stands for all `count`. */
void field_floats(const field *given, float *numbers, size_t count);
void field_color(const field *given, float linear[3]);
double field_number(const field *given, double absent);
/* NULL unless it is a string. */
const char *field_text(const field *given);

/* ---- transform.c ---- */

/* Exact at multiples of 90 degrees. */
void sin_cos_degrees(double degrees, double *sine, double *cosine);
/* From the fields of a node. */
affine transform_read(reader *in, const field fields[NODE_KEYS]);

/* ---- light.c and camera.c. False if faulty. ---- */

bool light_read(reader *in, const cJSON *value, light_desc *light);
bool camera_read(reader *in, const cJSON *value, bool on_node, veneer_camera *camera);

/* ---- material.c ---- */

/* A member of `params`. */
bool value_read(reader *in, const cJSON *member, scene_value *value);
/* The entries of `materials`. */
void materials_read(reader *in, const cJSON *entries);
/* The material that a name or an inline material stands for; VENEER_NONE if it is faulty. */
uint32_t material_use(reader *in, const cJSON *value);
/* False, with a fault, if `seen` already holds the member's key. */
bool key_is_new(reader *in, table *seen, const cJSON *member);

/* ---- texture.c ---- */

bool texture_read(reader *in, const cJSON *value, texture_desc *texture);

/* ---- node.c ---- */

void nodes_read(reader *in, const cJSON *list);
