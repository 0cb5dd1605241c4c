/* The scene that is generated for an input that is not a scene. */
#pragma once

#include "base/memory.h"

#include <cjson/cJSON.h>

typedef struct made_scene {
    const char *path; /* where the scene's file would be; its paths are relative to this */
    const char *text;
    const char *report; /* for people: lines on which file went where; or NULL */
    const char *doubts; /* lines that are warnings, or NULL */
} made_scene;

/* A scene of one node with this mesh, and the settings that a bare model gets. */
cJSON *starter_scene(const char *name, const char *mesh_name);
cJSON *starter_node(const cJSON *scene);
/* Whether a bare model of this format has its back faces drawn: only glTF says which to cull. */
bool starter_shows_both_sides(const char *model_path);
/* Deletes the scene and gives its text, laid out as people would. */
const char *starter_finish(cJSON *scene, arena *pool);
