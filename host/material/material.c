#include "material/material.h"

#include "base/limits.h"
#include "plugin/guard.h"

#include <math.h>
#include <string.h>

enum { MOST_UNIFORM_COMPONENTS = 16384 };

static const char *const callback_names[] = {[PHASE_IDLE] = "",
                                             [PHASE_CREATE] = "create",
                                             [PHASE_BIND] = "bind",
                                             [PHASE_DESTROY] = "destroy"};

/* Records the first thing that goes wrong in a callback. */
PRINTF_LIKE(2) static bool misuse(veneer_material *material, const char *format, ...) {
    if (!material->failed && material->error) {
        char what[512];
        va_list arguments;
        va_start(arguments, format);
        text_vformat(what, sizeof what, format, arguments);
        va_end(arguments);
        fail(material->error, "%s: `%s` %s", material->owner->path, callback_names[material->phase],
             what);
    }
    material->failed = true;
    return false;
}

static bool in_phase(veneer_material *material, material_phase phase, const char *function) {
    return material->phase == phase ||
           misuse(material, "called `%s`, which is only for `%s`", function, callback_names[phase]);
}

static const material_value *value_at(veneer_material *material, uint32_t param) {
    static const material_value nothing = {.text = ""};
    uint32_t count = material->owner->descriptor.param_count;
    if (param < count && material->params_read)
        material->params_read[param] = true;
    if (param < count)
        return &material->values[param];
    misuse(material, "asked for parameter %u, and there are %u", param, count);
    return &nothing;
}

static const float *host_numbers(veneer_material *material, uint32_t param) {
    return material_value_numbers(value_at(material, param));
}

static uint32_t host_item_count(veneer_material *material, uint32_t param) {
    return value_at(material, param)->item_count;
}

static const char *host_text(veneer_material *material, uint32_t param) {
    const material_value *value = value_at(material, param);
    return value->is_set && value->texture.file ? value->texture.file : value->text;
}

static bool host_is_set(veneer_material *material, uint32_t param) {
    return value_at(material, param)->is_set;
}

static void host_define(veneer_material *material, const char *name, int32_t value) {
    if (!name || !text_is_identifier(name)) {
        misuse(material, "defined \"%s\", which is no identifier", name ? name : "");
    } else if (in_phase(material, PHASE_CREATE, "define")) {
        text_add(&material->defines, "#undef %s\n#define %s %d\n", name, name, value);
        /* This is how one material, such as glass in `pbr`, reads the scene while others of the
         * same plugin do not. */
        if (strcmp(name, "VN_READS_SCENE") == 0)
            material->reads_scene = value == 1;
    }
}

static void host_limit_displacement(veneer_material *material, float distance) {
    if (!(distance >= 0))
        misuse(material, "limited displacement to %g, which is no distance", distance);
    else if (in_phase(material, PHASE_CREATE, "limit_displacement"))
        material->displacement = distance;
}

static bool host_refuse(veneer_material *material, uint32_t param, const char *reason) {
    value_at(material, param);
    if (in_phase(material, PHASE_CREATE, "refuse") && !material->failed) {
        material->refused_param = param;
        material->failed = true;
        fail(material->error, "%s", reason ? reason : "the plugin refuses this value");
    }
    return false;
}

static bool is_listed(veneer_material *material, uint32_t uniform) {
    return uniform < material->owner->uniform_count ||
           misuse(material, "set uniform %u, and `uniforms` lists %u", uniform,
                  material->owner->uniform_count);
}

static void host_set_uniform(veneer_material *material, uint32_t uniform, const float *values,
                             uint32_t count) {
    if (!is_listed(material, uniform))
        return;
    if (!values || !count || count > MOST_UNIFORM_COMPONENTS) {
        misuse(material, "gave \"%s\" %u components", material->owner->descriptor.uniforms[uniform],
               values ? count : 0);
        return;
    }
    material_uniform *held = &material->uniforms[uniform];
    if (count > held->capacity) {
        free(held->values);
        held->values = memory_take(count, sizeof *values);
        held->capacity = count;
    }
    memcpy(held->values, values, count * sizeof *values);
    held->count = count;
}

static void host_set_texture(veneer_material *material, uint32_t uniform,
                             const veneer_texels *texels) {
    veneer_error error;
    if (is_listed(material, uniform) &&
        !texels_keep(&material->uniforms[uniform].texels, texels, &error))
        misuse(material, "gave \"%s\" a texture that is unsound: %s",
               material->owner->descriptor.uniforms[uniform], error.message);
}

static const veneer_view *host_view(veneer_material *material) {
    static const veneer_view nothing = {.size = sizeof nothing};
    material->used_view = in_phase(material, PHASE_BIND, "view");
    return material->used_view ? material->view : &nothing;
}

static double host_time(veneer_material *material) {
    material->used_time = in_phase(material, PHASE_BIND, "time");
    return material->time;
}

static const veneer_host host = {
    .size = sizeof host,
    .abi_minor = VENEER_ABI_MINOR,
    .numbers = host_numbers,
    .text = host_text,
    .is_set = host_is_set,
    .define = host_define,
    .limit_displacement = host_limit_displacement,
    .refuse = host_refuse,
    .set_uniform = host_set_uniform,
    .view = host_view,
    .time = host_time,
    .item_count = host_item_count,
    .set_texture = host_set_texture,
};

static void begin(veneer_material *material, material_phase phase, veneer_error *error) {
    material->phase = phase;
    material->error = error;
    material->failed = false;
}

static void run_callback(void *user) {
    veneer_material *material = user;
    const veneer_plugin *descriptor = &material->owner->descriptor;
    if (material->phase == PHASE_CREATE)
        material->refused = !descriptor->create(&host, material, &material->state);
    else if (material->phase == PHASE_BIND)
        descriptor->bind(&host, material, material->state);
    else
        descriptor->destroy(&host, material, material->state);
}

/* Runs the callback of the current phase. False if it had to be abandoned. */
static bool call(veneer_material *material) {
    const guarded_call guarded = {material->owner, callback_names[material->phase],
                                  material->name ? material->name : material->owner->name,
                                  run_callback, material};
    bool returned = guard_call(&guarded, material->error);
    material->failed |= !returned;
    return returned;
}

static bool end(veneer_material *material) {
    material->phase = PHASE_IDLE;
    material->error = NULL;
    return !material->failed;
}

uint32_t material_pass_repeats(const veneer_material *material, uint32_t pass) {
    const veneer_plugin *descriptor = &material->owner->descriptor;
    const veneer_pass *stated = &descriptor->passes[pass];
    if (!stated->repeat_param)
        return stated->repeat ? stated->repeat : 1;
    const veneer_param *param = plugin_param_named(descriptor, stated->repeat_param);
    float value = material->values[param - descriptor->params].numbers[0];
    return param->type == VENEER_FLOAT ? value > 0 : (uint32_t)value;
}

static bool moves_vertices(const veneer_material *material) {
    const veneer_plugin *descriptor = &material->owner->descriptor;
    for (uint32_t i = 0; i < descriptor->pass_count; i++)
        if (descriptor->passes[i].vertex && material_pass_repeats(material, i))
            return true;
    return false;
}

float material_stated_displacement(const veneer_material *material) {
    const veneer_plugin *descriptor = &material->owner->descriptor;
    if (!descriptor->displacement_param && descriptor->displacement == VENEER_NO_DISPLACEMENT)
        return 0;
    if (!descriptor->displacement_param)
        return descriptor->displacement > 0 ? descriptor->displacement : INFINITY;
    const veneer_param *param = plugin_param_named(descriptor, descriptor->displacement_param);
    return descriptor->displacement +
           fabsf(material->values[param - descriptor->params].numbers[0]);
}

static void check_texture_count(veneer_material *material) {
    const veneer_plugin *descriptor = &material->owner->descriptor;
    uint32_t count = 0;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        count += material->values[i].is_set ? plugin_texture_count(&descriptor->params[i]) : 0;
    if (count > LIMIT_TEXTURES)
        material->failed = !fail(
            material->error,
            "%u textures are over the limit of %d for one material; a normal map counts as two",
            count, LIMIT_TEXTURES);
}

bool material_start(veneer_material *material, veneer_error *error) {
    const veneer_plugin *descriptor = &material->owner->descriptor;
    material->refused_param = VENEER_NONE;
    material->refused = false;
    material->displacement = moves_vertices(material) ? material_stated_displacement(material) : 0;
    material->uniforms = memory_take(material->owner->uniform_count, sizeof *material->uniforms);
    begin(material, PHASE_CREATE, error);
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        if (param->flags & VENEER_PARAM_REQUIRED && !material->values[i].is_set)
            material->failed = !fail(error, "plugin \"%s\" needs the parameter \"%s\"",
                                     material->owner->name, param->name);
        if (param->define)
            host_define(material, param->define,
                        param->count ? (int32_t)(material->values[i].item_count /
                                                 plugin_items_per_element(param))
                                     : (int32_t)lrintf(material->values[i].numbers[0]));
    }
    check_texture_count(material);
    if (!material->failed) {
        material->started = !descriptor->create || (call(material) && !material->refused);
        if (material->refused)
            misuse(material, "failed and gave no reason");
    }
    if (end(material))
        return true;
    material_stop(material);
    return false;
}

bool material_bind(veneer_material *material, const veneer_view *view, double time,
                   veneer_error *error) {
    if (material->fault)
        return fail(error, "%s", material->fault);
    begin(material, PHASE_BIND, error);
    material->view = view;
    material->time = time;
    material->used_time = material->used_view = false;
    if (material->owner->descriptor.bind && !call(material))
        material->fault = memory_string(error->message);
    return end(material);
}

void material_stop(veneer_material *material) {
    begin(material, PHASE_DESTROY, NULL);
    if (material->started && !material->fault && material->owner->descriptor.destroy)
        call(material);
    free(material->fault);
    for (uint32_t i = 0; material->uniforms && i < material->owner->uniform_count; i++) {
        free(material->uniforms[i].values);
        free(material->uniforms[i].texels.data);
    }
    free(material->uniforms);
    text_free(&material->defines);
    *material = (veneer_material){.owner = material->owner,
                                  .values = material->values,
                                  .name = material->name,
                                  .params_read = material->params_read,
                                  .refused_param = material->refused_param,
                                  .refused = material->refused};
}
