/* A plugin's callbacks at work on one set of values: the host's side of veneer/plugin.h. */
#pragma once

#include "base/text.h"
#include "material/texels.h"
#include "material/values.h"

/* What the callbacks last gave one of the plugin's `uniforms`. */
typedef struct material_uniform {
    float *values;
    uint32_t count, capacity;
    kept_texels texels; /* if it is a sampler */
} material_uniform;

typedef enum material_phase { PHASE_IDLE, PHASE_CREATE, PHASE_BIND, PHASE_DESTROY } material_phase;

struct veneer_material {
    /* The owner fills these, and zeroes the rest. */
    const plugin *owner;
    material_value *values;
    const char *name;  /* for messages; NULL means the plugin's */
    bool *params_read; /* NULL, or where to mark each parameter that a callback reads */

    /* What `create` and `bind` produced. */
    text defines; /* lines of GLSL */
    material_uniform *uniforms;
    char *fault;               /* the message, once `bind` was abandoned */
    float displacement;        /* how far a vertex may move; infinity if unknown */
    uint32_t refused_param;    /* after a failed start, or VENEER_NONE */
    bool refused;              /* after a failed start: `create` returned false */
    bool reads_scene;          /* `create` defined VN_READS_SCENE as 1 */
    bool used_time, used_view; /* in the last `bind` */

    bool started, failed;
    material_phase phase;
    void *state;
    const veneer_view *view;
    double time;
    veneer_error *error;
};

/* How many times a pass is drawn with the material's values; zero skips it. It looks up a name, so
 * keep the answer. */
uint32_t material_pass_repeats(const veneer_material *material, uint32_t pass);

/* The bound on displacement that the plugin's descriptor gives, or infinity if it gives none. */
float material_stated_displacement(const veneer_material *material);

/* Runs `create`. The error does not say where the material is. */
bool material_start(veneer_material *material, veneer_error *error);
/* Runs `bind`. Fails if the plugin misused the host, or was abandoned now or earlier. */
bool material_bind(veneer_material *material, const veneer_view *view, double time,
                   veneer_error *error);
/* Runs `destroy`, if it was started. It can then be started again. */
void material_stop(veneer_material *material);
