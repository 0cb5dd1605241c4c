/* Making assets in parallel. */
#pragma once

#include "render/renderer.h"
#include "scene/scene.h"

/* Where in the scene a fault is to be reported, if anywhere. */
typedef struct blame {
    bool in_scene;
    json_place place;
    const char *model; /* the path of the model that named the file, or NULL */
} blame;

/* Says where, and records the error. Returns whether to carry on. */
bool blame_report(const scene_graph *graph, blame where, veneer_error *error, faults *errors);

typedef struct task {
    /* Runs on any thread. */
    bool (*run)(const struct task *self, veneer_error *error);
    asset *target;
    const void *input;
    size_t cost; /* roughly, in bytes; the dearest start first */
    blame where;
    veneer_error *failure;
} task;

typedef struct task_list {
    ARRAY(task) tasks;
    size_t done_before; /* in earlier runs of this list, for progress */
} task_list;

/* Runs and empties the list. Failures are reported in the list's order. Returns whether to carry
 * on. */
bool tasks_run(task_list *list, veneer_renderer *renderer, const scene_graph *graph,
               faults *errors);
