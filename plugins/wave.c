/* A vertex step that moves with time, and the callbacks that feed it. */
#include "model_params.h"
#include "veneer_shaders.h"

#include <math.h>

enum { AMPLITUDE, WAVELENGTH, FREQUENCY, DIRECTION, SWAY };

static const veneer_param params[] = {
    [AMPLITUDE] = {.name = "amplitude",
                   .description = "How far a vertex moves each way, in the mesh's units",
                   .initial = {0.1f},
                   .maximum = VENEER_UNBOUNDED},
    [WAVELENGTH] = {.name = "wavelength",
                    .description = "From crest to crest, in the mesh's units",
                    .initial = {1.5f},
                    .minimum = 1e-6f,
                    .maximum = VENEER_UNBOUNDED},
    [FREQUENCY] = {.name = "frequency", .description = "Crests a second", .initial = {0.4f}},
    [DIRECTION] = {.name = "direction",
                   .description = "Where the crests travel, in the mesh's space",
                   .type = VENEER_VEC3,
                   .initial = {1, 0, 0}},
    [SWAY] = {.name = "sway",
              .description = "The line along which vertices move, in the mesh's space",
              .type = VENEER_VEC3,
              .initial = {0, 0, 1}},
    BASE_COLOR_PARAMS,
    NORMAL_MAP_PARAMS,
    HIGHLIGHT_PARAMS,
};

enum { PHASE };
static const char *const uniforms[] = {[PHASE] = "phase", NULL};

static bool create(const veneer_host *host, veneer_material *material, void **state) {
    (void)state;
    for (uint32_t param = DIRECTION; param <= SWAY; param++) {
        const float *v = host->numbers(material, param);
        if (!isnormal(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]))
            return host->refuse(material, param, "expected a direction, such as [1, 0, 0]");
    }
    /* With this promise the host can still cull what is out of view. */
    host->limit_displacement(material, host->numbers(material, AMPLITUDE)[0]);
    return true;
}

/* Whole cycles are dropped here, in double precision, so the motion stays smooth for days. A wave
 * that stands still never asks for the time, which lets the viewer sleep. */
static void bind(const veneer_host *host, veneer_material *material, void *state) {
    (void)state;
    float frequency = host->numbers(material, FREQUENCY)[0];
    float phase = frequency != 0 ? (float)fmod(frequency * host->time(material), 1) : 0;
    host->set_uniform(material, PHASE, &phase, 1);
}

VENEER_EXPORT const veneer_plugin veneer_plugin_entry = {
    VENEER_PLUGIN_HEADER,
    .name = "wave",
    .description = "Ripples the mesh as time passes",
    .params = params,
    .param_count = sizeof params / sizeof *params,
    .fragment = VENEER_FILE("wave.frag"),
    .vertex = VENEER_FILE("wave.vert"),
    .files = veneer_shaders,
    .uniforms = uniforms,
    .create = create,
    .bind = bind,
};
