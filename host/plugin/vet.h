/* Checking a plugin's descriptor. This follows the plugin's pointers, so the probe does it first.
 */
#pragma once

#include "plugin/plugin.h"

/* Fills `descriptor` and `uniform_count` from the exported entry, using `name` and `memory`. */
bool vet_descriptor(const void *entry, plugin *opened, veneer_error *error);
bool vet_version(const veneer_plugin *descriptor, veneer_error *error);
/* Checks the alpha mode, the cutoff and the displacement, given vetted parameters. */
bool vet_state(const veneer_plugin *descriptor, veneer_error *error);
/* Checks one parameter by itself. */
bool vet_param(const veneer_param *param, veneer_error *error);
/* Checks a pass's state and count, given the descriptor's vetted parameters. */
bool vet_pass(const veneer_plugin *descriptor, const veneer_pass *pass, veneer_error *error);
/* Checks that a variable or macro of the plugin's may have this name in GLSL. */
bool vet_glsl_name(const char *name, veneer_error *error);

/* What a parameter must be to take a role. */
typedef struct role_shape {
    const char *name;
    uint32_t type, content;
} role_shape;
const role_shape *role_shape_of(uint32_t role);
