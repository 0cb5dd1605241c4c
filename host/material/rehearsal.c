#include "material/rehearsal.h"

#include "material/material.h"

#include <string.h>

static const veneer_view view = {
    .size = sizeof view,
    .width = 256,
    .height = 256,
    .position = {0, 0, 4},
    .view_from_world = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -4, 1},
    .clip_from_world = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, -1, 0, 0, 1, 4},
};

bool rehearsal_possible(const veneer_plugin *descriptor) {
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (descriptor->params[i].flags & VENEER_PARAM_REQUIRED &&
            descriptor->params[i].type != VENEER_TEXTURE)
            return false;
    return true;
}

/* An array that is set has one item. */
static material_value value_for(arena *pool, const veneer_param *param, const rehearsal *run,
                                uint32_t index) {
    material_value value = material_initial_value(param);
    value.is_set = run->is_set[index] || param->flags & VENEER_PARAM_REQUIRED;
    if (param->type == VENEER_TEXTURE)
        value.texture.file = value.is_set ? "/texture.png" : NULL;
    else if (run->is_set[index])
        memcpy(value.numbers, run->numbers[index], sizeof value.numbers);
    if (param->count && run->is_set[index]) {
        value.array = memcpy(arena_take(pool, param->count, sizeof value.numbers), value.numbers,
                             plugin_type_components(param->type) * sizeof(float));
        value.item_count = 1;
    }
    if (param->type == VENEER_CHOICE)
        value.text = param->choices[(size_t)value.numbers[0]];
    return value;
}

static void announce(const rehearsal *run, const char *callback) {
    if (run->announce)
        run->announce(run->user, callback);
}

static bool live(const plugin *opened, material_value *values, rehearsal *run) {
    veneer_material material = {.owner = opened, .values = values, .params_read = run->param_read};
    veneer_error error;
    announce(run, "create");
    if (!material_start(&material, &error))
        return !material.refused;
    announce(run, "bind");
    material_bind(&material, &view, 0, &error);
    for (uint32_t i = 0; i < opened->uniform_count; i++)
        run->uniform_set[i] |= material.uniforms[i].count || material.uniforms[i].texels.version;
    announce(run, "destroy");
    material_stop(&material);
    return true;
}

bool rehearsal_run(const plugin *opened, rehearsal *run) {
    material_value values[LIMIT_PARAMS];
    arena pool = {0};
    for (uint32_t i = 0; i < opened->descriptor.param_count; i++)
        values[i] = value_for(&pool, &opened->descriptor.params[i], run, i);
    bool accepted = live(opened, values, run);
    arena_free(&pool);
    return accepted;
}
