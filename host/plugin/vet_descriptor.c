#include "plugin/vet.h"

#include "base/descs.h"
#include "base/limits.h"
#include "base/text.h"

#include <limits.h>
#include <stdalign.h>
#include <string.h>

enum { MOST_FILES = 1024, MOST_STRUCT_BYTES = 4096 };

/* Copies the fields that both sides know. The others stay zero, which means their default. */
static void copy_known(void *ours, size_t our_size, const void *theirs, size_t their_size) {
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
}

static bool vet_size(const char *field, uint32_t size, size_t least, veneer_error *error) {
    if (size < least || size > MOST_STRUCT_BYTES || size % alignof(void *))
        return fail(error, "`%s` is %u, which no version of the ABI has; use VENEER_PLUGIN_HEADER",
                    field, size);
    return true;
}

bool vet_version(const veneer_plugin *descriptor, veneer_error *error) {
    return descriptor->needs_minor <= VENEER_ABI_MINOR ||
           fail(error, "needs plugin ABI version %d.%u, but this Veneer has %d.%d; update Veneer",
                VENEER_ABI_MAJOR, descriptor->needs_minor, VENEER_ABI_MAJOR, VENEER_ABI_MINOR);
}

static bool read_header(const void *entry, veneer_plugin *descriptor, veneer_error *error) {
    veneer_plugin header = {0};
    memcpy(&header, entry, offsetof(veneer_plugin, param_size) + sizeof header.param_size);
    if (header.abi_major == 0)
        return fail(error, "has no ABI version; begin the descriptor with VENEER_PLUGIN_HEADER");
    if (header.abi_major != VENEER_ABI_MAJOR)
        return fail(error, "built for plugin ABI version %u.%u, but this Veneer loads %d.x",
                    header.abi_major, header.abi_minor, VENEER_ABI_MAJOR);
    if (!vet_size("size", header.size, offsetof(veneer_plugin, vertex), error) ||
        !vet_size("param_size", header.param_size, offsetof(veneer_param, content), error))
        return false;
    copy_known(descriptor, sizeof *descriptor, entry, header.size);
    return vet_version(descriptor, error);
}

/* Copying also proves that the whole string can be read. */
static const char *copy_or(plugin *opened, const char *string, const char *otherwise) {
    return arena_string(&opened->memory, string ? string : otherwise);
}

static bool vet_unlike_earlier(const veneer_param *params, uint32_t index, veneer_error *error) {
    const veneer_param *param = &params[index];
    for (uint32_t i = 0; i < index; i++) {
        if (text_same_letters(params[i].name, param->name))
            return fail(error, "repeats the name \"%s\"; scenes ignore letter case",
                        params[i].name);
        if (param->define && params[i].define && strcmp(params[i].define, param->define) == 0)
            return fail(error, "\"%s\" also defines %s", params[i].name, param->define);
    }
    return true;
}

static void complete_param(plugin *opened, veneer_param *param) {
    if (param->flags & VENEER_PARAM_LOOKUP)
        param->flags |= VENEER_PARAM_NO_UVS | VENEER_PARAM_CLAMP;
    if (param->sampler)
        param->flags |= VENEER_PARAM_NO_UVS;
    if (!param->count)
        return;
    size_t components = plugin_type_components(param->type);
    float *items = arena_take(&opened->memory, param->count * components, sizeof *items);
    param->initial_count = param->initial_count ? param->initial_count : param->count;
    for (size_t i = 0; i < param->initial_count * components; i++)
        items[i] = param->initial_array ? param->initial_array[i] : param->initial[i % components];
    param->initial_array = items;
}

static bool read_params(plugin *opened, veneer_error *error) {
    veneer_plugin *descriptor = &opened->descriptor;
    uint32_t count = descriptor->param_count;
    if (count > LIMIT_PARAMS)
        return fail(error, "%u parameters are over the limit of %d", count, LIMIT_PARAMS);
    if (count && !descriptor->params)
        return fail(error, "`param_count` is %u, but `params` is NULL", count);
    veneer_param *params = arena_take(&opened->memory, count + 1, sizeof *params);
    for (uint32_t i = 0; i < count; i++) {
        veneer_param *param = &params[i];
        copy_known(param, sizeof *param,
                   (const char *)descriptor->params + (size_t)i * descriptor->param_size,
                   descriptor->param_size);
        if (!param->name)
            return fail(error, "params[%u] has no name; is `param_count` too large?", i);
        param->description = copy_or(opened, param->description, "");
        param->initial_text = copy_or(opened, param->initial_text, "");
        if (param->role >= ROLE_COUNT)
            param->role = VENEER_ROLE_NONE;
        if (!vet_param(param, error) || !vet_unlike_earlier(params, i, error))
            return fail_within(error, "parameter \"%s\"", param->name);
        complete_param(opened, param);
    }
    descriptor->params = params;
    return true;
}

static bool vet_uniform(const veneer_plugin *descriptor, uint32_t index, veneer_error *error) {
    const char *name = descriptor->uniforms[index];
    for (uint32_t i = 0; i < index; i++)
        if (strcmp(descriptor->uniforms[i], name) == 0)
            return fail(error, "listed twice");
    for (uint32_t i = 0; i < descriptor->param_count; i++)
        if (descriptor->params[i].type == VENEER_TEXTURE &&
            strcmp(descriptor->params[i].name, name) == 0)
            return fail(error, "that is a texture, which only the host can set");
    return vet_glsl_name(name, error);
}

static bool vet_uniforms(plugin *opened, veneer_error *error) {
    opened->uniform_count = plugin_name_count(opened->descriptor.uniforms);
    if (opened->uniform_count > LIMIT_UNIFORMS)
        return fail(error, "%u uniforms are over the limit of %d", opened->uniform_count,
                    LIMIT_UNIFORMS);
    for (uint32_t i = 0; i < opened->uniform_count; i++)
        if (!vet_uniform(&opened->descriptor, i, error))
            return fail_within(error, "uniform \"%s\"", opened->descriptor.uniforms[i]);
    return true;
}

static bool vet_source(const char *label, const char *source, veneer_error *error) {
    if (source && strnlen(source, LIMIT_SHADER_BYTES + 1) > LIMIT_SHADER_BYTES)
        return fail(error, "%s: the shader's size is over the limit of %zu MiB", label,
                    LIMIT_SHADER_BYTES >> 20);
    return true;
}

static bool vet_sources(const veneer_plugin *descriptor, veneer_error *error) {
    const veneer_file *files = descriptor->files;
    for (uint32_t i = 0; files && files[i].name; i++) {
        if (i == MOST_FILES)
            return fail(error, "`files` must end with a zeroed entry, after at most %d",
                        MOST_FILES);
        size_t length = strlen(files[i].name);
        if (length == 0 || length > PATH_MAX || !files[i].text)
            return fail(error, "files[%u] needs a name and a text", i);
        for (uint32_t j = 0; j < i; j++)
            if (strcmp(files[i].name, files[j].name) == 0)
                return fail(error, "`files` holds \"%s\" twice", files[i].name);
        if (!vet_source(files[i].name, files[i].text, error))
            return false;
    }
    return vet_source("fragment", descriptor->fragment, error) &&
           vet_source("vertex", descriptor->vertex, error);
}

static bool read_pass(plugin *opened, uint32_t index, veneer_pass *pass, veneer_error *error) {
    const veneer_plugin *descriptor = &opened->descriptor;
    if (descriptor->pass_count)
        copy_known(pass, sizeof *pass,
                   (const char *)descriptor->passes + (size_t)index * descriptor->pass_size,
                   descriptor->pass_size);
    pass->name = copy_or(opened, pass->name, "");
    pass->fragment = pass->fragment ? pass->fragment : descriptor->fragment;
    pass->vertex = pass->vertex ? pass->vertex : descriptor->vertex;
    if (pass->vertex && !pass->vertex[0])
        pass->vertex = NULL;
    if (!pass->fragment || !pass->fragment[0])
        return fail(error, "has no `fragment` source, which must define shade()");
    return vet_source("fragment", pass->fragment, error) &&
           vet_source("vertex", pass->vertex, error) && vet_pass(descriptor, pass, error);
}

static bool read_passes(plugin *opened, veneer_error *error) {
    veneer_plugin *descriptor = &opened->descriptor;
    uint32_t given = descriptor->pass_count, count = given ? given : 1;
    if (given > LIMIT_PASSES)
        return fail(error, "%u passes are over the limit of %d", given, LIMIT_PASSES);
    if (!given != !descriptor->passes || (given && !vet_size("pass_size", descriptor->pass_size,
                                                             offsetof(veneer_pass, cull), error)))
        return fail(error, "`passes`, `pass_count` and `pass_size` disagree; use VENEER_PASSES");
    veneer_pass *passes = arena_take(&opened->memory, count, sizeof *passes);
    for (uint32_t i = 0; i < count; i++)
        if (!read_pass(opened, i, &passes[i], error))
            return given && fail_within(error, "passes[%u]", i);
    descriptor->passes = passes;
    descriptor->pass_count = count;
    descriptor->pass_size = sizeof *passes;
    return true;
}

bool vet_state(const veneer_plugin *descriptor, veneer_error *error) {
    if (descriptor->alpha_mode > VENEER_ALPHA_BLEND)
        return fail(error, "unknown `alpha_mode` %u; it may need a newer Veneer",
                    descriptor->alpha_mode);
    if (!(descriptor->alpha_cutoff >= 0 && descriptor->alpha_cutoff <= 1))
        return fail(error, "`alpha_cutoff` is %g; expected 0 to 1", descriptor->alpha_cutoff);
    if (!(descriptor->displacement >= 0))
        return fail(error, "`displacement` is %g, which is no distance", descriptor->displacement);
    const char *name = descriptor->displacement_param;
    const veneer_param *param = name ? plugin_param_named(descriptor, name) : NULL;
    if (name && (!param || param->type != VENEER_FLOAT || param->count))
        return fail(error, "displaces by \"%s\", which is no float parameter", name);
    return true;
}

bool vet_descriptor(const void *entry, plugin *opened, veneer_error *error) {
    veneer_plugin *descriptor = &opened->descriptor;
    if (!read_header(entry, descriptor, error) || !read_params(opened, error) ||
        !vet_uniforms(opened, error) || !vet_sources(descriptor, error) ||
        !read_passes(opened, error) || !vet_state(descriptor, error))
        return false;
    descriptor->size = sizeof(veneer_plugin);
    descriptor->param_size = sizeof(veneer_param);
    descriptor->name = copy_or(opened, descriptor->name, opened->name);
    descriptor->description = copy_or(opened, descriptor->description, "");
    return true;
}
