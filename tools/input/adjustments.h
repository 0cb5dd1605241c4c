/* The options that change how an input looks, without changing its file. */
#pragma once

#include "cli/command.h"
#include "input/assignment.h"

/* By veneer_tonemap, ending with NULL. */
extern const char *const tonemap_names[];

/* clang-format off */
#define OPTIONS_ADJUSTMENTS                                                                        \
    {"set", 0, "[MATERIAL.]PARAM=VALUE", "set a parameter of one material, or of all that have it", \
     .repeatable = true},                                                                          \
    {"hide", 0, "NODE", "leave this node out", .repeatable = true},                                \
    {"animation", 0, "CLIP", .help = "play this clip of a model, by name or by number from 0"},    \
    {"variant", 0, "NAME", .help = "show this material variant of a glTF model"},                  \
    {"environment", 0, "FILE", .help = "light it with this panorama, \"studio\" or \"none\""},     \
    {"environment-rotation", 0, "DEGREES", .help = "about +Y"},                                    \
    {"environment-intensity", 0, "FACTOR", .help = "of the environment's light"},                  \
    {"background", 0, "COLOR", .help = "#rrggbb, R,G,B, a grey, \"environment\" or \"blurred\""},  \
    {"blur", 0, "AMOUNT", .help = "show the environment behind, blurred from 0 to 1"},             \
    {"exposure", 0, "STOPS", .help = "brighter or darker, before tone mapping"},                   \
    {"tonemap", 0, "NAME", "the tone curve", .choices = tonemap_names},                            \
    {"shadows", .help = "cast shadows, and hide light where objects are close"},                   \
    {"no-shadows", .help = "no shadows, occlusion or ground"}
/* clang-format on */

typedef enum adjusted {
    ADJUSTS_ENVIRONMENT = 1,
    ADJUSTS_ROTATION = 2,
    ADJUSTS_INTENSITY = 4,
    ADJUSTS_BACKGROUND = 8,
    ADJUSTS_BLUR = 16,
    ADJUSTS_EXPOSURE = 32,
    ADJUSTS_TONEMAP = 64,
    ADJUSTS_SHADOWS = 128,
    ADJUSTS_GROUND = 256
} adjusted;

/* Zero changes nothing. */
typedef struct adjustments {
    unsigned changes; /* which of `settings` count, as `adjusted` bits */
    veneer_settings settings;
    const char *variant;   /* or NULL */
    const char *animation; /* or NULL */
    assignment *assignments;
    const char **hidden;
    size_t assignment_count, hidden_count;
} adjustments;

/* Reads OPTIONS_ADJUSTMENTS. The result points into `given` and `pool`. */
bool adjustments_read(const arguments *given, arena *pool, adjustments *asked, veneer_error *error);
/* For veneer_scene_desc.on_settings. */
void adjustments_change_settings(const adjustments *asked, veneer_settings *settings);
/* The rest, for a scene that has loaded. */
bool adjustments_change_scene(const adjustments *asked, veneer_scene *scene, veneer_error *error);
