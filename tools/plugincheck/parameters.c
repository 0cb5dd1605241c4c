/* Every parameter has an effect, and every uniform gets a value. Whether their types agree shows
 * when the shaders are compiled. */
#include "plugincheck/check.h"
#include "plugincheck/glsl_names.h"

#include <string.h>

/* What the callbacks touched under any variant. */
static rehearsal gather_marks(const subject *tested) {
    rehearsal marks = {0};
    for (size_t n = 0; n < tested->variants.count; n++) {
        const rehearsal *run = &tested->variants.items[n].values;
        for (size_t i = 0; i < LIMIT_PARAMS; i++)
            marks.param_read[i] |= run->param_read[i];
        for (size_t i = 0; i < LIMIT_UNIFORMS; i++)
            marks.uniform_set[i] |= run->uniform_set[i];
    }
    return marks;
}

static bool is_live_uniform(const glsl_names *names, const char *name) {
    return glsl_names_uniform(names, name) && glsl_names_use(names, name);
}

static bool shaders_use(const plugin *opened, const veneer_param *param, const glsl_names *names) {
    for (uint32_t i = 0; i < opened->descriptor.pass_count; i++) {
        const char *count = opened->descriptor.passes[i].repeat_param;
        if (count && strcmp(count, param->name) == 0)
            return true;
    }
    /* Macros of the prelude's prefix are read by the host's library. */
    if (param->define &&
        (strncmp(param->define, "VN_", 3) == 0 || glsl_names_use(names, param->define)))
        return true;
    if (param->type == VENEER_TEXTURE && !param->sampler)
        return glsl_names_use(names, param->name);
    return param->type != VENEER_TEXT && is_live_uniform(names, param->name) &&
           !plugin_lists_uniform(opened, param->name);
}

static void check_params_have_effect(subject *tested, const glsl_names *names,
                                     const rehearsal *marks) {
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        if (!marks->param_read[i] && !shaders_use(tested->opened, param, names))
            report_fault(tested, param->name,
                         "the parameter \"%s\" has no effect: no shader uses it and no callback "
                         "reads it",
                         param->name);
    }
}

static void check_listed_uniforms(subject *tested, const glsl_names *names,
                                  const rehearsal *marks) {
    for (uint32_t i = 0; i < tested->opened->uniform_count; i++) {
        const char *name = tested->opened->descriptor.uniforms[i];
        if (!is_live_uniform(names, name))
            report_fault(tested, name, "`uniforms` lists \"%s\", but no shader uses such a uniform",
                         name);
        else if (!marks->uniform_set[i])
            report_fault(tested, name, "`uniforms` lists \"%s\", but no callback sets it", name);
    }
}

static void check_declared_uniforms(subject *tested, const glsl_names *names) {
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    for (size_t n = 0; n < names->uniforms.count; n++) {
        const glsl_uniform *declared = &names->uniforms.items[n];
        const char *params[LIMIT_PARAMS];
        bool fed =
            declared->has_initialiser || plugin_lists_uniform(tested->opened, declared->name);
        for (uint32_t i = 0; i < descriptor->param_count; i++) {
            params[i] = descriptor->params[i].name;
            fed |=
                strcmp(params[i], declared->name) == 0 && descriptor->params[i].type != VENEER_TEXT;
        }
        char hint[512];
        if (!fed && glsl_names_use(names, declared->name))
            report_fault(tested, declared->name,
                         "nothing sets `uniform %s %s`: it is not listed in `uniforms`, nor is it "
                         "a parameter (%s)",
                         declared->type, declared->name,
                         text_suggest(hint, declared->name, params, descriptor->param_count));
    }
}

bool check_parameters(subject *tested, veneer_error *error) {
    (void)error;
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    glsl_names names = {0};
    for (uint32_t i = 0; i < descriptor->pass_count; i++) {
        glsl_names_read(&names, descriptor->passes[i].fragment);
        glsl_names_read(&names, descriptor->passes[i].vertex);
    }
    for (const veneer_file *file = descriptor->files; file && file->name; file++)
        glsl_names_read(&names, file->text);
    rehearsal marks = gather_marks(tested);
    check_params_have_effect(tested, &names, &marks);
    check_listed_uniforms(tested, &names, &marks);
    check_declared_uniforms(tested, &names);
    glsl_names_free(&names);
    return true;
}
