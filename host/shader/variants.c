#include "shader/variants.h"

#include <string.h>

variant_set *variants_find(shader_library *library, const program_desc *desc) {
    const char *defines = desc->defines ? desc->defines : "";
    text key = {0};
    text_add(&key, "%p %s %s\n%s%s", (const void *)desc->pass,
             desc->files[GPU_VERTEX] ? desc->files[GPU_VERTEX] : "",
             desc->files[GPU_FRAGMENT] ? desc->files[GPU_FRAGMENT] : "", defines,
             desc->textures ? desc->textures : "");
    size_t index = table_put(&library->by_text, key.bytes, key.size, library->sets.count);
    text_free(&key);
    if (index == library->sets.count) {
        variant_set *added = arena_take(&library->memory, 1, sizeof *added);
        *added = (variant_set){.desc = *desc, .number = (uint32_t)index};
        added->desc.defines = arena_string(&library->memory, defines);
        added->desc.textures = arena_string(&library->memory, desc->textures);
        *ARRAY_PUSH(library->sets) = added;
    }
    return library->sets.items[index];
}

void shader_library_free(shader_library *library) {
    for (size_t i = 0; i < library->sets.count; i++)
        for (const variant *each = library->sets.items[i]->first; each; each = each->next)
            asset_release(each->held);
    source_files_free(&library->files);
    table_free(&library->by_text);
    free(library->sets.items);
    arena_free(&library->memory);
}

static bool check_param_type(const plugin *owner, const veneer_param *param,
                             const gpu_uniform *uniform, veneer_error *error) {
    static const char *const glsl_types[] = {
        [VENEER_FLOAT] = "float", [VENEER_INT] = "int",         [VENEER_BOOL] = "bool",
        [VENEER_VEC2] = "vec2",   [VENEER_VEC3] = "vec3",       [VENEER_VEC4] = "vec4",
        [VENEER_COLOR] = "vec3",  [VENEER_CHOICE] = "int",      [VENEER_TEXTURE] = "none",
        [VENEER_TEXT] = "none",   [VENEER_COLOR_ALPHA] = "vec4"};
    bool is_matrix = param->flags & VENEER_PARAM_MATRIX;
    const char *wanted =
        param->sampler || is_matrix ? plugin_param_type_name(param) : glsl_types[param->type];
    bool is_whole =
        param->type == VENEER_INT || param->type == VENEER_BOOL || param->type == VENEER_CHOICE;
    if ((is_matrix || uniform->is_array == (param->count > 0)) &&
        (is_whole ? uniform->components == 1 && !uniform->sampler
                  : strcmp(wanted, uniform->type_name) == 0))
        return true;
    return fail(error,
                "%s: the parameter \"%s\" is a %s, which takes a uniform of type %s%s, but the "
                "shader declares %s%s",
                owner->path, param->name, plugin_type_name(param->type), wanted,
                param->count && !is_matrix ? "[]" : "", uniform->type_name,
                uniform->is_array ? "[]" : "");
}

static bool find_uniforms(shader_library *library, const plugin *owner, variant *made,
                          veneer_error *error) {
    const veneer_plugin *descriptor = &owner->descriptor;
    const gpu_program *program = made->program;
    made->params = arena_take(&library->memory, descriptor->param_count, sizeof(gpu_uniform *));
    made->listed = arena_take(&library->memory, owner->uniform_count, sizeof(gpu_uniform *));
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        if (!plugin_lists_uniform(owner, param->name))
            made->params[i] = gpu_program_uniform(program, param->name);
        if (made->params[i] && !check_param_type(owner, param, made->params[i], error))
            return false;
    }
    for (uint32_t i = 0; i < owner->uniform_count; i++) {
        made->listed[i] = gpu_program_uniform(program, descriptor->uniforms[i]);
        const gpu_uniform *listed = made->listed[i];
        if (listed && (!listed->components || (listed->sampler && listed->is_array)))
            return fail(error, "%s: the uniform \"%s\" is of %s%s, which callbacks cannot set",
                        owner->path, listed->name, listed->type_name, listed->sampler ? "[]" : "");
    }
    return true;
}

/* A uniform that nothing sets is most often a mistyped name. A sampler or a block would read the
 * host's. */
static bool check_unset_uniforms(shader_library *library, const plugin *owner, const variant *made,
                                 veneer_error *error) {
    char block[256];
    if (gpu_program_find_block(made->program, "Vn", block))
        return fail(
            error,
            "%s: the shader declares the block \"%s\", which nothing feeds; make its members "
            "plain uniforms, or arrays of them",
            owner->path, block);
    for (size_t i = 0; i < made->program->uniform_count; i++) {
        const gpu_uniform *uniform = &made->program->uniforms[i];
        bool is_set =
            strncmp(uniform->name, "vn_", 3) == 0 || plugin_lists_uniform(owner, uniform->name);
        for (uint32_t p = 0; p < owner->descriptor.param_count; p++)
            is_set |= made->params[p] == uniform;
        if (!is_set && uniform->is_opaque)
            return fail(
                error,
                "%s: the shader declares the sampler \"%s\", which nothing feeds; a sampler2D, "
                "sampler3D, samplerCube or sampler2DArray can be a VENEER_TEXTURE parameter "
                "with that `sampler`, or be listed in `uniforms` for `set_texture`",
                owner->path, uniform->name);
        if (!is_set)
            client_warn(library->files.caller,
                        "%s: nothing sets the uniform \"%s\": it is neither a parameter nor "
                        "listed in `uniforms`",
                        owner->path, uniform->name);
    }
    return true;
}

/* A frame copies the scene only for the passes that ask for it. */
static bool check_reads(const program_desc *desc, const gpu_program *program, veneer_error *error) {
    return desc->reads_scene ||
           (!gpu_program_uniform(program, "vn_behind_color") &&
            !gpu_program_uniform(program, "vn_behind_depth")) ||
           fail(error,
                "%s: the shader calls vn_scene_color or vn_scene_depth, but its pass does not say "
                "that it `reads` the scene",
                desc->owner->path);
}

static void define_key(variant_key key, text *defines) {
#define VARIANT_MACRO(name)                                                                        \
    if (key.flags & VARIANT_##name)                                                                \
        text_add(defines, "#define VN_" #name "\n");
    static const char *const outputs[OUTPUT_COUNT] = {[OUTPUT_EDGES] = "edges",
                                                      [OUTPUT_RECEIVERS] = "receivers",
                                                      [OUTPUT_CASTERS] = "casters",
                                                      [OUTPUT_OCCLUDERS] = "occluders",
                                                      [OUTPUT_BOUNCE] = "bounce"};
    VARIANT_FLAGS(VARIANT_MACRO)
    text_add(defines,
             "#define VN_DIRECTIONAL_LIGHTS %d\n#define VN_GLOBAL_LIGHTS %d\n"
             "#define VN_SCENE_LIGHTS %d\n#define VN_UNIFORM_LIGHTS %d\n"
             "#define VN_SAMPLES %d\n#define VN_TONEMAP %d\n#define VN_CHANNEL_",
             key.directional_lights, key.global_lights, key.lights, key.uniform_lights, key.samples,
             key.tonemap);
    const char *name = outputs[key.output] ? outputs[key.output] : veneer_channel_name(key.output);
    for (; *name; name++)
        text_add(defines, "%c", *name == '_' ? '_' : *name - 'a' + 'A');
    text_add(defines, "\n");
}

static bool build(shader_library *library, variant_set *set, variant *made, veneer_error *error) {
    text defines = {0};
    define_key(made->key, &defines);
    text_add(&defines, "%s", set->desc.defines);
    program_desc desc = set->desc;
    desc.defines = defines.bytes;
    made->held = program_get(&library->files, library->cache, &desc, error);
    text_free(&defines);
    if (!made->held)
        return false;
    const gpu_program *program = made->program = made->held->on_gpu;
    made->seconds = gpu_program_uniform(program, "vn_seconds");
    made->node_sign = gpu_program_uniform(program, "vn_node_sign");
    made->alpha_cutoff = gpu_program_uniform(program, "vn_alpha_cutoff");
    made->material_color = gpu_program_uniform(program, "vn_material_color");
    made->texture_rows = gpu_program_uniform(program, "vn_map_rows");
    made->repeats = gpu_program_uniform(program, "vn_repeats");
    made->light_clip_from_world = gpu_program_uniform(program, "vn_light_clip_from_world");
    made->values = gpu_program_uniform(program, "vn_values");
    return !desc.owner ||
           (find_uniforms(library, desc.owner, made, error) && check_reads(&desc, program, error) &&
            (set->checked || check_unset_uniforms(library, desc.owner, made, error)));
}

const variant *variants_get(shader_library *library, variant_set *set, variant_key key,
                            veneer_error *error) {
    for (const variant *each = set->first; each; each = each->next)
        if (memcmp(&each->key, &key, sizeof key) == 0)
            return each;
    variant made = {.key = key, .next = set->first};
    if (!build(library, set, &made, error)) {
        asset_release(made.held);
        return NULL;
    }
    set->checked = true;
    return set->first = memcpy(arena_take(&library->memory, 1, sizeof made), &made, sizeof made);
}
