#include "shader/program.h"

#include "gpu/device.h"
#include "shader/bindings.h"

#include <string.h>

enum { MOST_MESSAGES = 4 };

static void destroy_program(void *program) {
    gpu_program_destroy(program);
}

static bool add_host_file(source *stage, const char *name, const char *extension,
                          veneer_error *error) {
    return source_add(stage, "veneer",
                      arena_format(&stage->memory, "#include <host/%s%s>", name, extension), error);
}

static bool assemble_material(source *stage, gpu_stage kind, const program_desc *desc,
                              veneer_error *error) {
    bool is_vertex = kind == GPU_VERTEX;
    const char *extension = is_vertex ? ".vert" : ".frag";
    const char *steps = !desc->pass ? NULL : is_vertex ? desc->pass->vertex : desc->pass->fragment;
    const char *label = !steps
                            ? NULL
                            : arena_format(&stage->memory, "%s (%s)", path_name(desc->owner->path),
                                           is_vertex ? "vertex" : "fragment");
    if (!add_host_file(stage, "prelude", extension, error) ||
        (steps && !(source_add(stage, "texture parameters", desc->textures, error) &&
                    source_add(stage, label, steps, error))))
        return false;
    return add_host_file(stage, "main", extension, error);
}

static const char *host_macros(arena *pool, gpu_stage kind) {
#define BINDING_MACRO(name) text_add(&macros, "#define VN_" #name " %d\n", name);
    static const char *const stages[] = {"VERTEX", "GEOMETRY", "FRAGMENT"};
    text macros = {0};
    text_add(&macros, "#version 450 core\n#define VN_ABI_MINOR %d\n#define VN_%s\n",
             VENEER_ABI_MINOR, stages[kind]);
    text_add(&macros, "#define VN_SKIPS_BRANCHES %s\n", gpu_is_software() ? "false" : "true");
    HOST_UNITS(BINDING_MACRO)
    HOST_BLOCKS(BINDING_MACRO)
    const char *kept = arena_string(pool, macros.bytes);
    text_free(&macros);
    return kept;
}

static bool assemble(source *stage, gpu_stage kind, const program_desc *desc, veneer_error *error) {
    bool is_material = !desc->files[GPU_VERTEX];
    if (is_material ? kind == GPU_GEOMETRY : !desc->files[kind])
        return true;
    return source_add(stage, "veneer", host_macros(&stage->memory, kind), error) &&
           source_add(stage, "macros", desc->defines, error) &&
           (is_material ? assemble_material(stage, kind, desc, error)
                        : add_host_file(stage, desc->files[kind], "", error));
}

static void explain(const source stages[GPU_STAGE_COUNT], gpu_stage stage, char *log,
                    text *message) {
    /* When linking, NVIDIA heads each stage's messages with its name. */
    static const char *const headings[] = {"Vertex info", "Geometry info", "Fragment info"};
    int count = 0;
    while (log && count < MOST_MESSAGES) {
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
static const char *missing_step(const source *stage, gpu_stage kind, const char *message) {
    if (strncmp(message, "host/main", 9) != 0 ||
        strstr(text_string(&stage->code),
               kind == GPU_VERTEX ? "#define VN_DEFINES_vertex" : "#define VN_DEFINES_shade"))
        return NULL;
    return kind == GPU_VERTEX ? "the vertex source does not define `void vertex(inout Vertex v)`"
                              : "the fragment source does not define `vec3 shade(Surface s)`";
}

static gpu_program *compile(const source stages[GPU_STAGE_COUNT], const plugin *owner,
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

asset *program_get(source_files *files, asset_cache *cache, const program_desc *desc,
                   veneer_error *error) {
    source stages[GPU_STAGE_COUNT];
    text key = {0};
    bool assembled = true;
    for (gpu_stage kind = 0; kind < GPU_STAGE_COUNT; kind++) {
        stages[kind] = (source){.files = files, .owner = desc->owner};
        assembled = assembled && assemble(&stages[kind], kind, desc, error);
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
