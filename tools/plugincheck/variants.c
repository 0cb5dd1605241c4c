/* The settings that a plugin is tried with. */
#include "plugincheck/check.h"

#include <math.h>
#include <string.h>

enum { MAX_COMBINATIONS = 64 };

static void set_value(variant *setting, const veneer_param *params, uint32_t index, float value) {
    setting->values.is_set[index] = true;
    for (uint32_t i = 0; i < plugin_type_components(params[index].type); i++)
        setting->values.numbers[index][i] = value;
}

/* As set_value, and says so in the label. */
static void change(variant *setting, const veneer_param *params, uint32_t index, float value) {
    const veneer_param *param = &params[index];
    set_value(setting, params, index, value);
    size_t used = strlen(setting->label);
    char *end = setting->label + used;
    size_t room = sizeof setting->label - used;
    if (param->type == VENEER_TEXTURE)
        text_format(end, room, ", %s set", param->name);
    else if (param->count)
        text_format(end, room, ", %s with one item of %g", param->name, value);
    else if (param->type == VENEER_CHOICE)
        text_format(end, room, ", %s \"%s\"", param->name, param->choices[(size_t)value]);
    else if (param->type == VENEER_BOOL)
        text_format(end, room, ", %s %s", param->name, value != 0 ? "true" : "false");
    else
        text_format(end, room, ", %s %g", param->name, value);
}

/* The values that are worth trying for a parameter: every choice, or the ends of its range. */
static uint32_t notable_values(const veneer_param *param, float values[256]) {
    uint32_t count = 0;
    if (param->flags & VENEER_PARAM_MATRIX)
        return 0;
    if (param->type == VENEER_CHOICE || param->type == VENEER_BOOL) {
        uint32_t total = param->type == VENEER_BOOL ? 2 : plugin_name_count(param->choices);
        for (; count < total; count++)
            values[count] = (float)count;
    } else if (param->count && !plugin_param_has_range(param)) {
        values[count++] = 1;
    } else if (plugin_type_components(param->type) && param->minimum < param->maximum) {
        bool whole = param->type == VENEER_INT;
        if (param->minimum > -1e9f)
            values[count++] = whole ? ceilf(param->minimum) : param->minimum;
        if (param->maximum < 1e9f)
            values[count++] = whole ? floorf(param->maximum) : param->maximum;
    }
    return count;
}

static bool is_switch(const veneer_param *param) {
    return param->type == VENEER_CHOICE || param->type == VENEER_BOOL || param->define;
}

typedef struct trial {
    const subject *tested;
    const variant *setting;
} trial;

static void announce(void *user, const char *callback) {
    const trial *tried = user;
    char doing[32];
    text_format(doing, sizeof doing, "in `%s`", callback);
    note_doing(tried->tested, doing, tried->setting);
}

/* A scene could not use a setting that `create` refuses, so neither do the checks. */
static void offer(subject *tested, variant setting) {
    setting.values.announce = announce;
    setting.values.user = &(trial){tested, &setting};
    bool accepted = rehearsal_run(tested->opened, &setting.values);
    setting.values.announce = NULL;
    setting.values.user = NULL;
    if (accepted)
        *ARRAY_PUSH(tested->variants) = setting;
}

static variant with_defaults(const veneer_plugin *descriptor) {
    variant made = {.label = "with the defaults"};
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        if (!(param->flags & VENEER_PARAM_REQUIRED))
            continue;
        bool ranged = plugin_param_has_range(param);
        float value = param->initial[0] != 0 || is_switch(param) ? param->initial[0] : 1;
        set_value(&made, descriptor->params, i,
                  ranged ? fminf(fmaxf(value, param->minimum), param->maximum) : value);
    }
    return made;
}

/* As many as one material may bind. */
static variant with_textures(const veneer_plugin *descriptor) {
    variant made = with_defaults(descriptor);
    uint32_t count = 0;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        count += made.values.is_set[i] ? plugin_texture_count(&descriptor->params[i]) : 0;
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        uint32_t added = plugin_texture_count(&descriptor->params[i]);
        if (added && !made.values.is_set[i] && count + added <= LIMIT_TEXTURES) {
            count += added;
            made.values.is_set[i] = true;
            text_format(made.label, sizeof made.label, "with all textures set");
        }
    }
    return made;
}

static void offer_single_changes(subject *tested, const variant *plain, const variant *textured) {
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        float values[256];
        for (uint32_t n = 0, count = notable_values(param, values); n < count; n++) {
            variant made = *textured;
            change(&made, descriptor->params, i, values[n]);
            made.drawn = true;
            made.by_choice = param->type == VENEER_CHOICE || param->type == VENEER_BOOL;
            if (values[n] != param->initial[0] || plugin_type_components(param->type) > 1 ||
                param->count)
                offer(tested, made);
        }
        if (param->type == VENEER_TEXTURE && !plain->values.is_set[i]) {
            variant made = *plain;
            change(&made, descriptor->params, i, 0);
            offer(tested, made);
        }
    }
}

/* Every combination of the switches or, of too many, a sample that is always the same. */
static void offer_combinations(subject *tested, const variant *start) {
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    float values[256];
    double total = 1;
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (is_switch(&descriptor->params[i]))
            total *= fmax(notable_values(&descriptor->params[i], values), 1);
    unsigned short seed[3] = {1, 2, 3};
    for (uint32_t number = 0; total > 1 && number < fmin(total, MAX_COMBINATIONS); number++) {
        variant made = *start;
        uint32_t digits = number;
        for (uint32_t i = 0; i < descriptor->param_count; i++) {
            const veneer_param *param = &descriptor->params[i];
            uint32_t count = is_switch(param) ? notable_values(param, values) : 0;
            if (count == 0)
                continue;
            uint32_t pick = total > MAX_COMBINATIONS ? (uint32_t)(erand48(seed) * count) : digits;
            change(&made, descriptor->params, i, values[pick % count]);
            digits /= count;
        }
        offer(tested, made);
    }
}

void variants_make(subject *tested) {
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    variant bases[] = {with_defaults(descriptor), with_textures(descriptor)};
    size_t base_count = strcmp(bases[0].label, bases[1].label) == 0 ? 1 : 2;
    for (size_t i = 0; i < base_count; i++) {
        variant basic = bases[i];
        basic.basic = basic.drawn = true;
        offer(tested, basic);
    }
    offer_single_changes(tested, &bases[0], &bases[1]);
    for (size_t i = 0; i < base_count; i++)
        offer_combinations(tested, &bases[i]);
}

const variant *variant_textured(const subject *tested) {
    const variant *first = tested->variants.items;
    return tested->variants.count > 1 && first[1].basic ? first + 1 : first;
}
