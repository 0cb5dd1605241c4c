#include "shader/interface.h"

#include <string.h>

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

static bool find_uniforms(const plugin *owner, const gpu_program *program, arena *memory,
                          plugin_uniforms *made, veneer_error *error) {
    const veneer_plugin *descriptor = &owner->descriptor;
    made->params = arena_take(memory, descriptor->param_count, sizeof(gpu_uniform *));
    made->listed = arena_take(memory, owner->uniform_count, sizeof(gpu_uniform *));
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

/* A uniform that nothing sets is most often a mistyped name. A sampler or a block that nothing sets
 * would read whatever the host has bound, so that is an error. */
static bool check_unset_uniforms(const plugin *owner, const gpu_program *program,
                                 const plugin_uniforms *made, client *warned, veneer_error *error) {
    char block[256];
    if (gpu_program_find_block(program, "Vn", block))
        return fail(
            error,
            "%s: the shader declares the block \"%s\", which nothing feeds; make its members "
            "plain uniforms, or arrays of them",
            owner->path, block);
    for (size_t i = 0; i < program->uniform_count; i++) {
        const gpu_uniform *uniform = &program->uniforms[i];
        bool is_set = strncmp(uniform->name, "vn_", 3) == 0 ||
                      plugin_lists_uniform(owner, uniform->name) ||
                      plugin_buffer_named(owner, uniform->name);
        for (uint32_t p = 0; p < owner->descriptor.param_count; p++)
            is_set |= made->params[p] == uniform;
        if (!is_set && uniform->is_opaque)
            return fail(
                error,
                "%s: the shader declares the sampler \"%s\", which nothing feeds; a sampler2D, "
                "sampler3D, samplerCube or sampler2DArray can be a VENEER_TEXTURE parameter "
                "with that `sampler`, or be listed in `uniforms` for `set_texture`",
                owner->path, uniform->name);
        if (!is_set && warned)
            client_warn(warned,
                        "%s: nothing sets the uniform \"%s\": it is neither a parameter nor "
                        "listed in `uniforms`",
                        owner->path, uniform->name);
    }
    return true;
}

/* A frame copies the scene only for the passes that ask for it. */
static bool check_reads(const program_desc *desc, const gpu_program *program, veneer_error *error) {
    return desc->reads_scene ||
           (!gpu_program_uniform(program, "vn_opaque_color") &&
            !gpu_program_uniform(program, "vn_opaque_depth") &&
            !gpu_program_uniform(program, "vn_opaque_normals")) ||
           fail(error,
                "%s: the shader calls vn_scene_color, vn_scene_depth or vn_scene_normal, but its "
                "pass does not say "
                "that it `reads` the scene",
                desc->owner->path);
}

/* A vertex input that no buffer feeds would read as black. */
static bool check_inputs(const plugin *owner, const gpu_program *program, veneer_error *error) {
    char input[256];
    return !gpu_program_find_input(program, "vn_", input) ||
           fail(error,
                "%s: the vertex step reads the input \"%s\", which nothing feeds; a mesh's "
                "attributes arrive in the fields of `Vertex`, or declare it with `attribute` in "
                "place of `in`",
                owner->path, input);
}

bool interface_connect(const program_desc *desc, const gpu_program *program, client *warned,
                       arena *memory, plugin_uniforms *found, veneer_error *error) {
    return find_uniforms(desc->owner, program, memory, found, error) &&
           check_reads(desc, program, error) && check_inputs(desc->owner, program, error) &&
           check_unset_uniforms(desc->owner, program, found, warned, error);
}
