/* One call of veneer_load, shared by its steps. Each step returns whether to carry on; the load has
 * failed if `errors` has any. */
#pragma once

#include "render/scene.h"

/* A material that objects can be given: one of the graph's, or a plugin's bare name. */
typedef struct choice {
    scene_material given;
    bool in_scene; /* so its place can be named */
    bool wanted, checked;
    const asset *opened;          /* holds the plugin */
    const material_value *values; /* NULL if they are wrong */
} choice;

/* A look on a mesh. */
typedef struct pairing {
    uint32_t look, geometry;
    int uv_set_count;
    blame where;
} pairing;

typedef struct loader {
    veneer_scene *scene;
    const veneer_scene_desc *desc;
    faults errors;
    task_list work;
    map_requests maps;
    arena memory;

    ARRAY(choice) choices; /* the graph's materials come first */
    table choices_by_name, plugins_by_name;
    ARRAY(asset *) plugins;
    uint32_t default_choice, choice_for_all; /* or VENEER_NONE */
    table choices_by_object;

    ARRAY(pairing) pairings;
    table pairings_by_use, looks_by_values, geometries_by_recipe;
} loader;

static inline bool loader_report(loader *load, blame where, veneer_error *error) {
    return blame_report(load->scene->graph, where, error, &load->errors);
}

/* load_files.c: the scene, then its models and environment and, meanwhile, the listed tasks. */
bool load_graph(loader *load);
bool load_models(loader *load);
/* Has a choice's plugin opened with the next tasks. */
bool load_want_plugin(loader *load, uint32_t index);

/* load_looks.c */
bool load_list_choices(loader *load);
/* The look and geometry for a part of a node's model, shown by object `index`; NULL after an error.
 * Valid until the next call. */
const pairing *load_pair(loader *load, const scene_node *node, uint32_t part, uint32_t index);
/* Decodes the textures, builds the geometry and runs the plugins' `create`. */
bool load_start_looks(loader *load);

/* load_nodes.c */
bool load_nodes(loader *load);
bool load_finish_view(loader *load);
