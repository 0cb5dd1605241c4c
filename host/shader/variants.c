#include "shader/variants.h"

#include <string.h>

static const char *or_empty(const char *string) {
    return string ? string : "";
}

variant_set *variants_find(shader_library *library, const program_desc *desc) {
    text key = {0};
    text_add(&key, "%p %p %s %s %s\n%s%s", (const void *)desc->vertex_steps,
             (const void *)desc->fragment_steps, or_empty(desc->files[GPU_VERTEX]),
             or_empty(desc->files[GPU_FRAGMENT]), or_empty(desc->files[GPU_COMPUTE]),
             or_empty(desc->defines), or_empty(desc->textures));
    size_t index = table_put(&library->by_text, key.bytes, key.size, library->sets.count);
    text_free(&key);
    if (index == library->sets.count) {
        variant_set *added = arena_take(&library->memory, 1, sizeof *added);
        *added = (variant_set){.desc = *desc, .number = (uint32_t)index};
        added->desc.defines = arena_string(&library->memory, or_empty(desc->defines));
        added->desc.textures = arena_string(&library->memory, desc->textures);
        *ARRAY_PUSH(library->sets) = added;
    }
    return library->sets.items[index];
}

void shader_library_free(shader_library *library) {
    for (size_t i = 0; i < library->sets.count; i++)
        for (const variant *each = library->sets.items[i]->first; each; each = each->next)
            asset_release(each->held);
    table_free(&library->by_text);
    free(library->sets.items);
    arena_free(&library->memory);
}

static void define_key(const variant_key *key, text *defines) {
#define VARIANT_MACRO(name)                                                                        \
    if (key->flags & VARIANT_##name)                                                               \
        text_add(defines, "#define VN_" #name "\n");
    VARIANT_FLAGS(VARIANT_MACRO)
    text_add(defines,
             "#define VN_DIRECTIONAL_LIGHTS %d\n#define VN_GLOBAL_LIGHTS %d\n"
             "#define VN_SCENE_LIGHTS %d\n#define VN_UNIFORM_LIGHTS %d\n"
             "#define VN_SAMPLES %d\n#define VN_TONEMAP %d\n#define VN_FIELDS %uu\n",
             key->directional_lights, key->global_lights, key->lights, key->uniform_lights,
             key->samples, key->tonemap, key->fields);
    if (key->output && key->output->function)
        text_add(defines, "#define VN_OUTPUT_FUNCTION %s\n", key->output->function);
}

static host_uniforms find_host_uniforms(const gpu_program *program) {
    return (host_uniforms){
        .seconds = gpu_program_uniform(program, "vn_seconds"),
        .camera = gpu_program_uniform(program, "vn_camera"),
        .node_sign = gpu_program_uniform(program, "vn_node_sign"),
        .alpha_cutoff = gpu_program_uniform(program, "vn_alpha_cutoff"),
        .material_color = gpu_program_uniform(program, "vn_material_color"),
        .texture_rows = gpu_program_uniform(program, "vn_map_rows"),
        .repeats = gpu_program_uniform(program, "vn_repeats"),
        .splits = gpu_program_uniform(program, "vn_splits"),
        .displacement = gpu_program_uniform(program, "vn_displacement"),
    };
}

/* The result points into `defines`. */
static program_desc describe(const variant_set *set, const variant_key *key, text *defines) {
    define_key(key, defines);
    text_add(defines, "%s", set->desc.defines);
    program_desc desc = set->desc;
    desc.defines = defines->bytes;
    desc.output_file = key->output ? key->output->file : NULL;
    desc.records_debug = key->output && key->output->records_debug;
    desc.shades_hits = key->flags & VARIANT_HITS;
    desc.draws_patches &= !desc.shades_hits;
    if (key->flags & VARIANT_NO_FRAGMENT_STEPS)
        desc.fragment_steps = NULL;
    return desc;
}

bool variants_assemble(shader_library *library, const variant_set *set, variant_key key,
                       gpu_stage kind, shader_stage *stage, veneer_error *error) {
    text defines = {0};
    const program_desc desc = describe(set, &key, &defines);
    bool assembled = program_assemble(library->sources, &desc, kind, stage, error);
    text_free(&defines);
    return assembled;
}

static bool build(shader_library *library, variant_set *set, variant *made, veneer_error *error) {
    text defines = {0};
    const program_desc desc = describe(set, &made->key, &defines);
    made->held = program_get(library->sources, library->cache, &desc, error);
    text_free(&defines);
    if (!made->held)
        return false;
    made->program = made->held->on_gpu;
    made->host = find_host_uniforms(made->program);
    /* Only the first variant of a set gives warnings, since the others would repeat them. */
    client *warned = set->first ? NULL : library->sources->caller;
    return !desc.owner ||
           interface_connect(&desc, made->program, warned, &library->memory, &made->own, error);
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
    return set->first = memcpy(arena_take(&library->memory, 1, sizeof made), &made, sizeof made);
}
