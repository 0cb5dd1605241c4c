/* The command-line options that change how an input looks, without changing its file. */
#pragma once

#include "cli/command.h"
#include "input/assignment.h"
#include "scene/settings.h"

/* clang-format off */
#define OPTIONS_ADJUSTMENTS                                                                        \
    {"set", 0, "[MATERIAL.]PARAM=VALUE", "set a parameter of one material, or of all that have it", \
     .repeatable = true},                                                                          \
    {"effect", 0, "NAME", "run this effect on the picture, after the scene's own", .repeatable = true}, \
    {"hide", 0, "NODE", "leave this node out", .repeatable = true},                                \
    {"animation", 0, "CLIP", .help = "play this clip of a model, by name or by number from 0"},    \
    {"variant", 0, "NAME", .help = "show this material variant of a glTF model"},                  \
    OPTIONS_SCENE_SETTINGS
/* clang-format on */

/* A zeroed struct changes nothing. */
typedef struct adjustments {
    setting_set changes; /* which members of `settings` were given */
    veneer_settings settings;
    const char *variant;   /* or NULL */
    const char *animation; /* or NULL */
    assignment *assignments;
    const char **hidden; /* names of nodes */
    const char **effects;
    size_t assignment_count, hidden_count, effect_count;
    bool is_lenient; /* a --set or --hide that matches nothing is ignored, and is not an error */
} adjustments;

/* Reads OPTIONS_ADJUSTMENTS. The result points into `given` and `pool`. */
bool adjustments_read(const arguments *given, arena *pool, adjustments *asked, veneer_error *error);
/* Overwrites the settings that were given. */
void adjustments_change_settings(const adjustments *asked, veneer_settings *settings);
/* Hides the nodes that --hide names. Fails if no node has one of the names. */
bool adjustments_hide_nodes(const adjustments *asked, veneer_scene *scene, veneer_error *error);
