#include "shader/program.h"

#include "asset/debug_calls.h"
#include "shader/bindings.h"

#include <string.h>

enum { MAX_MESSAGES = 4 };

static void destroy_program(void *program) {
    gpu_program_destroy(program);
}

static bool add_host_file(shader_stage *stage, const char *name, veneer_error *error) {
    return source_add(stage, "veneer", arena_format(&stage->memory, "#include <host/%s>", name),
                      error);
}

static bool add_steps(shader_stage *stage, const program_desc *desc, const char *steps,
                      const char *stage_name, veneer_error *error) {
    const char *label =
        arena_format(&stage->memory, "%s (%s)", path_name(desc->owner->path), stage_name);
    return source_add(stage, "texture parameters", desc->textures, error) &&
           source_add(stage, label, steps, error);
}

/* All of the host's code but a short `main` comes before the plugin's, whose macros could break it.
 */
static bool assemble_material(shader_stage *stage, gpu_stage kind, const program_desc *desc,
                              veneer_error *error) {
    if (kind == GPU_TESS_CONTROL || (kind == GPU_VERTEX && desc->draws_patches))
        return add_host_file(
            stage, kind == GPU_VERTEX ? "patches/points.vert" : "patches/levels.tesc", error);
    if (kind == GPU_VERTEX && desc->shades_hits)
        return add_host_file(stage, "rays/hit.vert", error);
    if (kind != GPU_FRAGMENT)
        return add_host_file(stage, "prelude.vert", error) &&
               (!desc->vertex_steps ||
                add_steps(stage, desc, desc->vertex_steps, "vertex", error)) &&
               add_host_file(stage, desc->is_screen_function ? "screen/function.vert" : "main.vert",
                             error);
    return add_host_file(stage, "prelude.frag", error) &&
           add_host_file(stage, desc->output_file, error) &&
           (!desc->fragment_steps ||
            add_steps(stage, desc, desc->fragment_steps, "fragment", error)) &&
           add_host_file(stage, desc->is_screen_function ? "screen/function.frag" : "main.frag",
                         error);
}

static const char *host_macros(arena *pool, gpu_stage kind) {
#define BINDING_MACRO(name) text_add(&macros, "#define VN_" #name " %d\n", name);
    static const char *const stages[] = {
        "VERTEX", "GEOMETRY", "FRAGMENT", "READS_PATCH", "READS_PATCH\n#define VN_VERTEX",
        "COMPUTE"};
    text macros = {0};
    text_add(&macros, "#version 450 core\n#define VN_ABI_MINOR %d\n#define VN_%s\n",
             VENEER_ABI_MINOR, stages[kind]);
    HOST_UNITS(BINDING_MACRO)
    HOST_BLOCKS(BINDING_MACRO)
    HOST_STORAGE(BINDING_MACRO)
    const char *kept = arena_string(pool, macros.bytes);
    text_free(&macros);
    return kept;
}

static bool assemble(shader_stage *stage, gpu_stage kind, const program_desc *desc,
                     veneer_error *error) {
    bool is_material = !desc->files[GPU_VERTEX] && !desc->files[GPU_COMPUTE];
    bool is_for_patches = kind == GPU_TESS_CONTROL || kind == GPU_TESS_EVALUATION;
    if (is_material ? kind == GPU_GEOMETRY || kind == GPU_COMPUTE ||
                          (is_for_patches && !desc->draws_patches)
                    : !desc->files[kind])
        return true;
    return source_add(stage, "veneer", host_macros(&stage->memory, kind), error) &&
           source_add(stage, "macros", desc->defines, error) &&
           (is_material ? assemble_material(stage, kind, desc, error)
                        : add_host_file(stage, desc->files[kind], error));
}

const char *program_stage_name(gpu_stage kind) {
    static const char *const names[GPU_STAGE_COUNT] = {[GPU_VERTEX] = "vertex",
                                                       [GPU_GEOMETRY] = "geometry",
                                                       [GPU_FRAGMENT] = "fragment",
                                                       [GPU_TESS_CONTROL] = "tess_control",
                                                       [GPU_TESS_EVALUATION] = "tess_evaluation",
                                                       [GPU_COMPUTE] = "compute"};
    return names[kind];
}

bool program_assemble(shader_sources *sources, const program_desc *desc, gpu_stage kind,
                      shader_stage *stage, veneer_error *error) {
    *stage = (shader_stage){.sources = sources, .owner = desc->owner};
    if (!assemble(stage, kind, desc, error))
        return false;
    if (desc->records_debug && kind == GPU_FRAGMENT)
        debug_calls_number(stage);
    return true;
}

static void explain(const shader_stage stages[GPU_STAGE_COUNT], gpu_stage stage, char *log,
                    text *message) {
    /* When linking, NVIDIA heads each stage's messages with its name. */
    static const char *const headings[] = {"Vertex info",
                                           "Geometry info",
                                           "Fragment info",
                                           "Tessellation control info",
                                           "Tessellation evaluation info",
                                           "Compute info"};
    int count = 0;
    while (log && count < MAX_MESSAGES) {
        const char *line = strsep(&log, "\n");
        bool skip = !*line || *line == '-' || strstr(line, ": warning");
        for (gpu_stage each = 0; each < GPU_STAGE_COUNT; each++) {
            skip |= strcmp(line, headings[each]) == 0;
            stage = strcmp(line, headings[each]) == 0 ? each : stage;
        }
        if (skip)
            continue;
        text_add(message, "%s", count++ ? "\n" : "");
        if (stage == GPU_STAGE_COUNT || !source_explain(&stages[stage], line, message))
            text_add(message, "%s", line);
    }
}

/* A step that is missing shows as an error in the host's main, which would help no one. */
static const char *missing_step(const shader_stage *stage, gpu_stage kind, const char *message) {
    if (strncmp(message, "host/main", strlen("host/main")) != 0 ||
        (kind != GPU_FRAGMENT ? stage->defines_vertex : stage->defines_shade))
        return NULL;
    return kind != GPU_FRAGMENT ? "the vertex source does not define `void vertex(inout Vertex v)`"
                                : "the fragment source does not define `vec3 shade(Surface s)`";
}

static gpu_program *compile(const shader_stage stages[GPU_STAGE_COUNT], const plugin *owner,
                            veneer_error *error) {
    const char *texts[GPU_STAGE_COUNT];
    for (gpu_stage kind = 0; kind < GPU_STAGE_COUNT; kind++)
        texts[kind] = stages[kind].code.bytes;
    text log = {0}, message = {0};
    gpu_stage failed;
    gpu_program *program = gpu_program_create(texts, &failed, &log);
    if (!program) {
        explain(stages, failed, log.bytes, &message);
        const char *words = text_string(&message);
        const char *missing =
            owner && failed < GPU_STAGE_COUNT ? missing_step(&stages[failed], failed, words) : NULL;
        fail(error, "the shaders do not %s:\n%s", failed < GPU_STAGE_COUNT ? "compile" : "link",
             missing ? missing : words);
    }
    text_free(&log);
    text_free(&message);
    return program;
}

asset *program_get(shader_sources *sources, asset_cache *cache, const program_desc *desc,
                   veneer_error *error) {
    shader_stage stages[GPU_STAGE_COUNT] = {0};
    text key = {0};
    bool assembled = true;
    for (gpu_stage kind = 0; kind < GPU_STAGE_COUNT; kind++) {
        assembled = assembled && program_assemble(sources, desc, kind, &stages[kind], error);
        text_add_bytes(&key, text_string(&stages[kind].code), stages[kind].code.size + 1);
    }
    asset *held = assembled ? assets_hold(cache, key.bytes, key.size, destroy_program) : NULL;
    if (held && !held->on_gpu) {
        held->on_gpu = compile(stages, desc->owner, error);
        held->destroy_on_gpu = destroy_program;
        held->lingers = held->on_gpu != NULL; /* the next scene is likely to want it too */
    }
    for (gpu_stage kind = 0; kind < GPU_STAGE_COUNT; kind++)
        source_free(&stages[kind]);
    text_free(&key);
    if (held && held->on_gpu)
        return held;
    asset_release(held);
    if (desc->owner)
        error_prefix(error, "%s", desc->owner->path);
    return NULL;
}
