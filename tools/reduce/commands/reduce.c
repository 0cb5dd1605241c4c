/* veneer reduce */
#include "base/file.h"
#include "base/limits.h"
#include "cli/output.h"
#include "cli/session.h"
#include "cli/terminal.h"
#include "export/gltf_output.h"
#include "reduce/commands/assemble.h"
#include "reduce/commands/maps.h"
#include "reduce/commands/material_plan.h"
#include "reduce/commands/source.h"
#include "reduce/commands/summary.h"
#include "reduce/gather.h"

enum { DEFAULT_TRIANGLES = 5000, LEAST_TRIANGLES = 4, DEFAULT_SIZE = 1024, LEAST_SIZE = 32 };

enum { MOST_SAMPLES = 256, MOST_RAYS = 4096 };
/* The source's own occlusion map has detail that only a map of the full size can keep. */
enum { DEFAULT_RAYS = 4, DEFAULT_RAYS_WITH_OCCLUSION_MAP = 32 };
/* Where a mean triangle of the source covers more texels, one sample for each texel is enough. */
enum { SMOOTH_TEXELS_PER_TRIANGLE = 4 };

static const char *const bit_names[] = {"8", "16", NULL};
static const char *const map_names[] = {"normal",   "occlusion", "color",   "roughness",
                                        "metallic", "emissive",  "opacity", NULL};
static const bake_map named_maps[] = {BAKE_NORMAL,   BAKE_OCCLUSION, BAKE_COLOR,  BAKE_ROUGHNESS,
                                      BAKE_METALLIC, BAKE_EMISSIVE,  BAKE_OPACITY};

typedef struct reduce_job {
    int triangle_count;
    maps_desc maps; /* at first, as the options have it */
    reduce_source source;
    mesh shape; /* the source's triangles, and then the low-poly */
    material_plan plan;
    uint32_t *source_materials; /* for each of the low-poly's triangles */
    summary facts;
    arena memory;
} reduce_job;

static void read_maps(const arguments *given, reduce_job *job) {
    size_t count;
    const char **names = argument_list(given, "map", &count);
    for (size_t i = 0; i < COUNT_OF(named_maps); i++) {
        job->maps.wanted[named_maps[i]] = count == 0;
        for (size_t k = 0; k < count; k++)
            job->maps.wanted[named_maps[i]] |= strcmp(names[k], map_names[i]) == 0;
    }
    free(names);
}

static bool read_options(const arguments *given, reduce_job *job, veneer_error *error) {
    summary *facts = &job->facts;
    *facts = (summary){
        .input = given->operands[0], .output = argument(given, "output"), .map_size = DEFAULT_SIZE};
    job->triangle_count = DEFAULT_TRIANGLES;
    job->maps.normal_type = argument_choice(given, "bits", 1) ? IMAGE_U16 : IMAGE_U8;
    read_maps(given, job);
    if (!facts->output)
        return fail(error, "reduce needs -o, with the name of a .glb file to write");
    if (!gltf_has_extension(facts->output) && !output_is_stream(facts->output))
        return fail(error, "-o %s: expected a .glb or .gltf file", facts->output);
    return argument_integer(given, "triangles", LEAST_TRIANGLES, LIMIT_TRIANGLES,
                            &job->triangle_count, error) &&
           argument_integer(given, "samples", 1, MOST_SAMPLES, &job->maps.samples, error) &&
           argument_integer(given, "rays", 1, MOST_RAYS, &job->maps.rays, error) &&
           argument_side(given, "size", &facts->map_size, error) &&
           (facts->map_size >= LEAST_SIZE ||
            fail(error, "--size %d: expected %d or more", facts->map_size, LEAST_SIZE));
}

static void show_progress(void *bar, size_t done, size_t count) {
    progress_update(*(const int *)bar, done, count);
}

static bool make_low_poly(reduce_job *job, veneer_error *error) {
    const model *dense = job->source.contents;
    material_use *uses = arena_take(&job->memory, dense->material_count, sizeof *uses);
    if (!gather_model(dense, &job->shape, uses, error))
        return false;
    job->facts.source_triangles = job->shape.index_count / 3;
    job->plan = material_plan_make(dense, uses, job->source.shader.evaluate != NULL, &job->memory);
    job->plan.shared.name = path_stem(&job->memory, job->facts.input);
    int bar = progress_begin("simplifying");
    lowpoly_desc desc = {(uint32_t)job->triangle_count, job->facts.map_size, show_progress, &bar};
    bool done = lowpoly_make(&job->shape, &desc, &job->facts.report, error);
    progress_end(bar);
    /* A closed result shows no back of a face, so an engine may cull those. */
    job->plan.shared.state.double_sided =
        done && (job->plan.sides_unstated || job->facts.report.repaired.two_sided) &&
        !mesh_is_solid(&job->shape);
    return done && mesh_make_tangents(&job->shape, TANGENTS_MIKKTSPACE, 0, error);
}

static bool bake(reduce_job *job, veneer_error *error) {
    maps_desc *maps = &job->maps;
    maps->source = job->source.contents;
    maps->shader = job->source.shader;
    maps->low = &job->shape;
    maps->size = job->facts.map_size;
    bool has_fine_detail =
        job->facts.source_triangles > (double)maps->size * maps->size / SMOOTH_TEXELS_PER_TRIANGLE;
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
        maps->wanted[map] &= job->plan.varies[map];
        has_fine_detail |= maps->wanted[map] && map >= BAKE_COLOR;
    }
    if (!maps->samples && !has_fine_detail)
        maps->samples = 1;
    if (!maps->rays)
        maps->rays = job->plan.has_occlusion_map ? DEFAULT_RAYS_WITH_OCCLUSION_MAP : DEFAULT_RAYS;
    job->source_materials = memory_try(job->shape.index_count / 3, sizeof(uint32_t), error);
    return job->source_materials &&
           maps_bake(maps, &job->plan.shared, job->source_materials, &job->memory, error);
}

static bool write_model(reduce_job *job, veneer_error *error) {
    summary *facts = &job->facts;
    assembly pieces = {job->plan.shared.name, &job->shape,
                       maps_world_from_low(job->source.contents), &job->plan,
                       job->source_materials};
    gltf_files files;
    bool done = assemble_gltf(&pieces, facts->output, &files, error) &&
                gltf_output_stage(&files, error) && output_commit(error);
    for (size_t i = 0; i < files.list.count; i++)
        facts->bytes += files.list.items[i].size;
    gltf_files_free(&files);
    facts->source = job->source.contents;
    facts->material = &job->plan.shared;
    facts->drops_textures = job->plan.drops_textures;
    facts->triangles = job->shape.index_count / 3;
    facts->vertices = job->shape.vertex_count;
    return done;
}

static int run(const arguments *given) {
    veneer_error error;
    reduce_job job = {0};
    bool done = read_options(given, &job, &error) && source_open(given, &job.source, &error) &&
                gltf_output_plan(job.facts.output, &error) &&
                (make_low_poly(&job, &error) || fail_within(&error, "%s", job.facts.input)) &&
                bake(&job, &error) && write_model(&job, &error);
    if (done)
        summary_print(&job.facts);
    mesh_free(&job.shape);
    free(job.source_materials);
    source_close(&job.source);
    arena_free(&job.memory);
    return done ? EXIT_DONE : print_error(&error);
}

const command reduce_command = {
    .name = "reduce",
    .operands = "INPUT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Turn a dense model or scan into a low-poly GLB with baked maps",
    .details = "INPUT is a model or a scene. It is simplified as one mesh and given new UVs. Its "
               "shape and its materials are then baked to maps. The result is rigid: skins, morph "
               "targets and clips are not kept.",
    .options =
        (const option[]){
            {"output", 'o', "FILE", .help = "the .glb or .gltf file to write"},
            {"triangles", 0, "N", .help = "the most that the result may have (default 5000)"},
            {"size", 0, "N", .help = "of the square maps, in texels (default 1024)"},
            {"map", 0, "LIST", "bake only these (default: all that the source needs)",
             .choices = map_names, .is_list = true},
            {"bits", 0, "N", "of the normal map (default 16)", .choices = bit_names},
            {"samples", 0, "N", .help = "for each texel (default 4, or 1 where that is enough)"},
            {"rays", 0, "N",
             .help = "of occlusion, for each texel (default 4; 32 or more give a map of the full "
                     "size)"},
            OPTION_FORCE,
            OPTION_MATERIAL,
            OPTION_PLUGINS,
            OPTION_SHADERS,
            OPTION_GPU,
            OPTIONS_ADJUSTMENTS,
            {0},
        },
    .examples = "veneer reduce scan.ply -o statue.glb\n"
                "veneer reduce scan.obj -o rock.glb --triangles 800 --size 512 --up z\n"
                "veneer reduce sculpt.stl -o boot.glb --map normal",
    .run = run,
    .feature = "baking",
};
