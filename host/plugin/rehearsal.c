#include "plugin/rehearsal.h"

#include <string.h>

/* Misuse of the table gets harmless answers here; the real host reports it. */
typedef struct stand_in {
    const plugin *opened;
    rehearsal *run;
} stand_in;

static stand_in *stand_in_of(veneer_material *material) {
    return (stand_in *)material;
}

/* NULL for a wrong index. */
static const veneer_param *read_param(veneer_material *material, uint32_t index) {
    const stand_in *self = stand_in_of(material);
    if (index >= self->opened->descriptor.param_count)
        return NULL;
    self->run->param_read[index] = true;
    return &self->opened->descriptor.params[index];
}

static bool host_is_set(veneer_material *material, uint32_t index) {
    const veneer_param *param = read_param(material, index);
    return param &&
           (param->flags & VENEER_PARAM_REQUIRED || stand_in_of(material)->run->is_set[index]);
}

static const float *host_numbers(veneer_material *material, uint32_t index) {
    static const float zeros[4];
    const veneer_param *param = read_param(material, index);
    const rehearsal *run = stand_in_of(material)->run;
    if (!param)
        return zeros;
    return run->is_set[index] ? run->numbers[index] : param->initial;
}

static const char *host_text(veneer_material *material, uint32_t index) {
    const veneer_param *param = read_param(material, index);
    if (param && param->type == VENEER_CHOICE)
        return param->choices[(size_t)host_numbers(material, index)[0]];
    if (param && param->type == VENEER_TEXTURE)
        return host_is_set(material, index) ? "/texture.png" : "";
    return param && param->type == VENEER_TEXT ? param->initial_text : "";
}

/* Reads all that the real host would copy, so that a wild pointer shows here. */
static void touch(const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        (void)((const volatile char *)bytes)[i];
}

static void host_define(veneer_material *material, const char *name, int32_t value) {
    (void)material, (void)value;
    if (name)
        touch(name, strlen(name));
}

static void host_limit_displacement(veneer_material *material, float distance) {
    (void)material, (void)distance;
}

static bool host_refuse(veneer_material *material, uint32_t index, const char *reason) {
    read_param(material, index);
    if (reason)
        touch(reason, strlen(reason));
    return false;
}

static void host_set_uniform(veneer_material *material, uint32_t uniform, const float *values,
                             uint32_t count) {
    const stand_in *self = stand_in_of(material);
    if (uniform >= self->opened->uniform_count || !values)
        return;
    self->run->uniform_set[uniform] = true;
    touch(values, count * sizeof *values);
}

static const veneer_view *host_view(veneer_material *material) {
    (void)material;
    static const veneer_view view = {
        .size = sizeof view,
        .width = 256,
        .height = 256,
        .position = {0, 0, 4},
        .view_from_world = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -4, 1},
        .clip_from_world = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, -1, 0, 0, 1, 4},
    };
    return &view;
}

static double host_time(veneer_material *material) {
    (void)material;
    return 0;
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
};

bool rehearsal_possible(const veneer_plugin *descriptor) {
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (descriptor->params[i].flags & VENEER_PARAM_REQUIRED &&
            descriptor->params[i].type != VENEER_TEXTURE)
            return false;
    return true;
}

static void announce(const rehearsal *run, const char *callback) {
    if (run->announce)
        run->announce(run->user, callback);
}

bool rehearsal_run(const plugin *opened, rehearsal *run) {
    const veneer_plugin *descriptor = &opened->descriptor;
    stand_in self = {opened, run};
    veneer_material *material = (veneer_material *)&self;
    void *state = NULL;
    announce(run, "create");
    if (descriptor->create && !descriptor->create(&host, material, &state))
        return false;
    announce(run, "bind");
    if (descriptor->bind)
        descriptor->bind(&host, material, state);
    announce(run, "destroy");
    if (descriptor->destroy)
        descriptor->destroy(&host, material, state);
    return true;
}
