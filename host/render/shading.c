#include "render/shading.h"

#include <string.h>

shading *shadings_get(shading_set *set, const plugin *owner, const char *defines,
                      const char *textures) {
    text key = {0};
    text_add(&key, "%p\n%s%s", (const void *)owner, defines, textures);
    size_t index = table_put(&set->by_text, key.bytes, key.size, set->all.count);
    text_free(&key);
    if (index == set->all.count) {
        shading *added = arena_take(&set->memory, 1, sizeof *added);
        added->owner = owner;
        added->defines = arena_string(&set->memory, defines);
        added->textures = arena_string(&set->memory, textures);
        added->number = (uint32_t)index;
        *ARRAY_PUSH(set->all) = added;
    }
    return set->all.items[index];
}

void shadings_free(shading_set *set) {
    source_files_free(&set->files);
    text_free(&set->defines);
    table_free(&set->by_text);
    free(set->all.items);
    arena_free(&set->memory);
}

static bool check_param_type(const plugin *owner, const veneer_param *param,
                             const gpu_uniform *uniform, veneer_error *error) {
    static const char *const glsl_types[] = {
        [VENEER_FLOAT] = "float", [VENEER_INT] = "int",    [VENEER_BOOL] = "bool",
        [VENEER_VEC2] = "vec2",   [VENEER_VEC3] = "vec3",  [VENEER_VEC4] = "vec4",
        [VENEER_COLOR] = "vec3",  [VENEER_CHOICE] = "int", [VENEER_TEXTURE] = "none",
        [VENEER_TEXT] = "none"};
    const char *wanted = glsl_types[param->type];
    bool is_whole =
        param->type == VENEER_INT || param->type == VENEER_BOOL || param->type == VENEER_CHOICE;
    if (!uniform->is_array &&
        (is_whole ? uniform->components == 1 : strcmp(wanted, uniform->type_name) == 0))
        return true;
    return fail(error,
                "%s: the parameter \"%s\" is a %s, which takes a uniform of type %s, but the "
                "shader declares %s%s",
                owner->path, param->name, plugin_type_name(param->type), wanted, uniform->type_name,
                uniform->is_array ? "[]" : "");
}

static bool find_uniforms(shading_set *set, const plugin *owner, variant *made,
                          veneer_error *error) {
    const veneer_plugin *descriptor = &owner->descriptor;
    const gpu_program *program = made->program;
    made->params = arena_take(&set->memory, descriptor->param_count, sizeof(gpu_uniform *));
    made->listed = arena_take(&set->memory, owner->uniform_count, sizeof(gpu_uniform *));
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        if (!plugin_lists_uniform(owner, param->name))
            made->params[i] = gpu_program_uniform(program, param->name);
        if (made->params[i] && !check_param_type(owner, param, made->params[i], error))
            return false;
    }
    for (uint32_t i = 0; i < owner->uniform_count; i++) {
        made->listed[i] = gpu_program_uniform(program, descriptor->uniforms[i]);
        if (made->listed[i] && !made->listed[i]->components)
            return fail(error, "%s: the uniform \"%s\" is of %s, which callbacks cannot set",
                        owner->path, descriptor->uniforms[i], made->listed[i]->type_name);
    }
    made->seconds = gpu_program_uniform(program, "vn_seconds");
    made->node_sign = gpu_program_uniform(program, "vn_node_sign");
    made->alpha_cutoff = gpu_program_uniform(program, "vn_alpha_cutoff");
    made->material_color = gpu_program_uniform(program, "vn_material_color");
    made->map_rows = gpu_program_uniform(program, "vn_map_rows");
    return true;
}

/* A uniform that nothing sets is most often a mistyped name. A sampler would show another map. */
static bool check_unset_uniforms(shading_set *set, const plugin *owner, const variant *made,
                                 veneer_error *error) {
    for (size_t i = 0; i < made->program->uniform_count; i++) {
        const gpu_uniform *uniform = &made->program->uniforms[i];
        bool is_set =
            strncmp(uniform->name, "vn_", 3) == 0 || plugin_lists_uniform(owner, uniform->name);
        for (uint32_t p = 0; p < owner->descriptor.param_count; p++)
            is_set |= made->params[p] == uniform;
        if (!is_set && strcmp(uniform->type_name, "sampler2D") == 0)
            return fail(error,
                        "%s: the shader declares the sampler \"%s\"; make it a VENEER_TEXTURE "
                        "parameter, which the host declares, and read it with vn_sample",
                        owner->path, uniform->name);
        if (!is_set)
            renderer_warn(set->files.renderer,
                          "%s: nothing sets the uniform \"%s\": it is neither a parameter nor "
                          "listed in `uniforms`",
                          owner->path, uniform->name);
    }
    return true;
}

static const gpu_program *build(shading_set *set, const shading *shared, variant_key key,
                                veneer_error *error) {
    text defines = {0};
    text_add(&defines, "%s%s%s%s%s#define VN_CHANNEL_", text_string(&set->defines), shared->defines,
             key.no_normal_maps ? "#define VN_NO_NORMAL_MAPS\n" : "",
             key.extras ? "#define VN_EXTRAS\n" : "",
             key.linear_target ? "#define VN_LINEAR_TARGET\n" : "");
    for (const char *letter = veneer_channel_name(key.channel); *letter; letter++)
        text_add(&defines, "%c", *letter == '_' ? '_' : *letter - 'a' + 'A');
    const program_desc desc = {
        .defines = defines.bytes, .owner = shared->owner, .textures = shared->textures};
    const gpu_program *program = programs_get(&set->files, set->holder, &desc, error);
    text_free(&defines);
    return program;
}

const variant *shadings_variant(shading_set *set, shading *shared, variant_key key,
                                veneer_error *error) {
    variant **slot = &shared->variants[key.channel * 8 + key.no_normal_maps * 4 + key.extras * 2 +
                                       key.linear_target];
    if (*slot)
        return *slot;
    variant made = {.program = build(set, shared, key, error)};
    if (!made.program || !find_uniforms(set, shared->owner, &made, error) ||
        (!shared->checked && !check_unset_uniforms(set, shared->owner, &made, error)))
        return NULL;
    shared->checked = true;
    *slot = arena_take(&set->memory, 1, sizeof made);
    **slot = made;
    return *slot;
}
