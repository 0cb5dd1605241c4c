#include "bake/commands/describe.h"
#include "bake/commands/files.h"
#include "bake/commands/report.h"
#include "bake/commands/unwrap_low.h"
#include "bake/commands/write_model.h"
#include "bake/scales.h"
#include "base/parallel.h"
#include "cli/model_option.h"
#include "cli/session.h"
#include "cli/terminal.h"

#include <stdatomic.h>

/* Several texture sets are baked at once, up to this many texels in all. */
enum { TEXELS_AT_ONCE = 4096 * 4096 };
/* The steps of the progress bar for each set. */
enum { PROGRESS_STEPS = 1000 };

/* The heights of a trial bake are at texels' centres, so other samples may find greater ones. */
static const double HEIGHT_MARGIN = 1.05;

typedef struct loading {
    bake_job *job;
    const char *paths[MODEL_COUNT];
    veneer_error errors[MODEL_COUNT];
} loading;

static void load_one(void *shared, size_t index) {
    loading *work = shared;
    if (work->paths[index])
        work->job->models[index] = model_option_load(work->paths[index], &work->errors[index]);
}

static bool load_models(const arguments *given, bake_job *job, veneer_error *error) {
    bake_request *request = &job->request;
    const char *material = argument(given, "high-material");
    bool is_scene = scene_source_is_needed(given, request->high, material);
    loading work = {job, .paths = {request->low, is_scene ? NULL : request->high, request->cage}};
    parallel_for(MODEL_COUNT, load_one, &work);
    for (size_t i = 0; i < MODEL_COUNT; i++) {
        if (work.paths[i] && !job->models[i]) {
            *error = work.errors[i];
            return false;
        }
    }
    if (is_scene && !(job->scene = scene_source_open(given, request->high, material, error)))
        return false;
    job->high = is_scene ? scene_source_model(job->scene) : job->models[MODEL_HIGH];
    if (is_scene)
        request->bake.shader = scene_source_shader(job->scene);
    return model_option_check_material(job->models[MODEL_LOW], request->material, request->low,
                                       error);
}

/* All that can fail for a bad input or output is tried here, before the long work. */
static bool prepare(bake_job *job, veneer_error *error) {
    bake_request *request = &job->request;
    projection_desc pair = {.low = job->models[MODEL_LOW],
                            .high = job->high,
                            .cage = job->models[MODEL_CAGE],
                            .cage_label = request->cage,
                            .distance = request->distance,
                            .part_distances = request->part_distances.items,
                            .part_distance_count = request->part_distances.count};
    if (request->writes_model && !bake_unwrap_low(job, error))
        return false;
    if (!projection_begin(&pair, &job->rig, error))
        return false;
    job->chosen = (set_desc){&job->rig.lows,
                             request->material,
                             {.uv_set = request->uv_set},
                             strstr(request->output, "<UDIM>") != NULL};
    if (!sets_find(&job->chosen, &job->found, error))
        return fail_within(error, "%s", request->low);
    job->sets = arena_take(&job->memory, job->found.sets.count, sizeof *job->sets);
    if (!(request->writes_model ? bake_model_plan : bake_files_plan)(job, error))
        return false;
    bake_desc *desc = &request->bake;
    desc->rig = &job->rig;
    unsigned fields = desc->shader.evaluate ? 0 : bake_material_fields(desc->wanted);
    desc->materials = job->materials = materials_load(pair.high, &job->rig.highs, fields, error);
    desc->reached = job->reached = job->materials ? coverage_create(&job->rig, error) : NULL;
    return job->reached != NULL;
}

static bool bake_set(const bake_job *job, size_t number, bake_desc desc, bake_result *result,
                     veneer_error *error) {
    const bake_request *request = &job->request;
    set_layout laid;
    bool done = set_lay_out(&job->chosen, &job->found.sets.items[number], request->width,
                            request->height, &laid, error) ||
                fail_within(error, "%s", request->low);
    desc.layout = &laid.layout;
    desc.parts = laid.parts;
    done = done && bake_maps(&desc, result, error);
    if (done && request->prints_json && desc.wanted[BAKE_MISSES])
        bake_describe_rays(job, &laid, &result->maps[BAKE_MISSES], &job->sets[number]);
    set_layout_free(&laid);
    return done;
}

/* Several sets must share their scales of height and curvature, so a quick trial bake finds them.
 */
static bool find_shared_scales(bake_job *job, veneer_error *error) {
    bake_desc *desc = &job->request.bake;
    bake_desc trial = {
        .rig = desc->rig, .materials = desc->materials, .shader = desc->shader, .samples = 1};
    trial.wanted[BAKE_HEIGHT] = desc->wanted[BAKE_HEIGHT] && desc->height_range == 0;
    trial.wanted[BAKE_CURVATURE] = desc->wanted[BAKE_CURVATURE] && desc->curvature_radius == 0;
    if (job->found.sets.count == 1 || (!trial.wanted[BAKE_HEIGHT] && !trial.wanted[BAKE_CURVATURE]))
        return true;
    curvature_histogram curvatures = {0};
    double greatest_height = 0;
    bool done = true;
    for (size_t i = 0; done && i < job->found.sets.count; i++) {
        bake_result result = {0};
        done = bake_set(job, i, trial, &result, error);
        greatest_height = greater(greatest_height, result.height_range);
        for (size_t bin = 0; bin < CURVATURE_BINS; bin++)
            curvatures.bins[bin] += result.curvatures.bins[bin];
        bake_result_free(&result);
    }
    if (done && trial.wanted[BAKE_HEIGHT])
        desc->height_range = scales_round_up(HEIGHT_MARGIN * greatest_height);
    if (done && trial.wanted[BAKE_CURVATURE])
        desc->curvature_radius = scales_curvature_radius(desc->rig, &curvatures);
    return done;
}

typedef struct baking {
    bake_job *job;
    bake_desc desc;
    size_t first_set;
    int bar;
    atomic_size_t steps_done;
} baking;

static void show_progress(void *user, size_t done, size_t count) {
    baking *work = user;
    size_t steps = done * PROGRESS_STEPS / count - (done - 1) * PROGRESS_STEPS / count;
    if (steps)
        progress_update(work->bar, atomic_fetch_add(&work->steps_done, steps) + steps,
                        work->job->found.sets.count * PROGRESS_STEPS);
}

static void bake_and_stage(void *shared, size_t index) {
    baking *work = shared;
    bake_job *job = work->job;
    size_t number = work->first_set + index;
    set_job *set = &job->sets[number];
    bake_result result = {0};
    bool baked = bake_set(job, number, work->desc, &result, &set->error);
    if (baked && job->request.writes_model)
        bake_model_keep_maps(job, number, &result, &set->error);
    else if (baked && result.counts.fronts) /* an empty map must not replace a good one */
        bake_files_stage(job, set, &result, &set->error);
    bake_report_note(set, &result);
    if (number == 0) {
        job->request.bake.height_range = result.height_range;
        job->request.bake.curvature_radius = result.curvature_radius;
        job->emissive_scale = result.emissive_scale;
    }
    bake_result_free(&result);
}

static bool bake_sets(bake_job *job, int bar, veneer_error *error) {
    baking work = {.job = job, .desc = job->request.bake, .bar = bar};
    work.desc.progress = show_progress;
    work.desc.user = &work;
    work.desc.wanted[BAKE_MISSES] |= job->request.prints_json;
    size_t count = job->found.sets.count;
    size_t at_once = TEXELS_AT_ONCE / ((size_t)job->request.width * (size_t)job->request.height);
    /* A shader must be called on this thread. */
    at_once = at_once && !work.desc.shader.evaluate ? at_once : 1;
    for (; work.first_set < count; work.first_set += at_once) {
        size_t end = work.first_set + at_once < count ? work.first_set + at_once : count;
        parallel_for(end - work.first_set, bake_and_stage, &work);
        for (size_t i = work.first_set; i < end; i++) {
            if (job->sets[i].error.cause) {
                *error = job->sets[i].error;
                return false;
            }
        }
    }
    return true;
}

static void free_job(bake_job *job) {
    for (size_t i = 0; job->sets && i < job->found.sets.count; i++) {
        arena_free(&job->sets[i].memory);
        free(job->sets[i].rays.items);
    }
    bake_request_free(&job->request);
    sets_free(&job->found);
    coverage_free(job->reached);
    materials_free(job->materials);
    projection_free(&job->rig);
    scene_source_close(job->scene);
    for (size_t i = 0; i < MODEL_COUNT; i++)
        model_free(job->models[i]);
    arena_free(&job->memory);
}

static int run(const arguments *given) {
    bake_job job = {0};
    veneer_error error;
    int bar = progress_begin("baking");
    bool done = bake_request_read(given, &job.request, &error) &&
                load_models(given, &job, &error) && prepare(&job, &error);
    if (done)
        bake_report_inputs(&job);
    done = done && find_shared_scales(&job, &error) && bake_sets(&job, bar, &error) &&
           bake_report_check_hits(&job, &error) &&
           (!job.request.writes_model || bake_model_stage(&job, &error)) && output_commit(&error);
    progress_end(bar);
    if (done)
        bake_report_results(&job);
    if (done && job.request.prints_json)
        bake_describe(&job);
    free_job(&job);
    return done ? EXIT_DONE : print_error(&error);
}

const command bake_command = {
    .name = "bake",
    .operands = "",
    .summary = "Bake normals, occlusion and materials from a high-poly model",
    .details =
        "The maps use the tangents that Veneer draws with. Parts named NAME_low see only those "
        "named NAME_high. With several maps, UDIM tiles, or materials whose UVs overlap, the files "
        "are OUT_MATERIAL_MAP.UDIM.png, each part only where it is needed. Lengths are in the "
        "models' units.",
    .options =
        (const option[]){
            {.name = "low",
             .value = "MODEL",
             .help = "the model that gets the maps; it needs UVs, unless the output is a .glb"},
            {.name = "high",
             .value = "MODEL|SCENE",
             .help = "the model with the detail, or a scene whose materials are plugins"},
            {.name = "output",
             .letter = 'o',
             .value = "OUT.png",
             .help = "an image, a folder, or a .glb of the low-poly wearing its maps"},
            {.name = "map",
             .value = "MAPS",
             .help = "the maps to bake, with commas between them (default: normal, or for a .glb "
                     "all that it holds)",
             .choices = bake_map_names,
             .is_list = true},
            {.name = "size",
             .value = "SIZE",
             .help = "in texels, such as 512, 4k or 2048x1024 (default: 2048)"},
            {.name = "samples",
             .value = "N",
             .help = "samples for each texel; 1 is its centre (default: 4)"},
            {.name = "distance",
             .value = "[PART=]D",
             .help = "how far outside the low-poly, or one part of it, rays start (default: found "
                     "for each ray)",
             .repeatable = true},
            {.name = "cage",
             .value = "MODEL",
             .help = "the low-poly pushed out to where rays start"},
            {.name = "padding",
             .value = "N",
             .help = "texels to spread the islands by (default: all the way)"},
            {.name = "bits",
             .value = "N",
             .help = "of each channel (default: 16 for geometry, 8 for materials, 32 in an EXR)",
             .choices = (const char *const[]){"8", "16", "32", NULL}},
            {.name = "green",
             .value = "KIND",
             .help = "of the normal map (default: opengl)",
             .choices = (const char *const[]){"opengl", "directx", NULL}},
            {.name = "rays",
             .value = "N",
             .help = "of occlusion and thickness, for each texel (default: 32, or --samples if "
                     "over 16)"},
            {.name = "ray-length",
             .value = "D",
             .help = "of those rays (default: 0.2 and 0.5 of the low-poly's diagonal)"},
            {.name = "height-range",
             .value = "D",
             .help = "the height that is white (default: found)"},
            {.name = "curvature-radius",
             .value = "D",
             .help = "the convex radius that is stored as 0.88 (default: found)"},
            {.name = "material", .value = "NAME", .help = "bake only the parts with this material"},
            {.name = "uv-set", .value = "N", .help = "0 (default) or 1"},
            {.name = "high-material",
             .value = "NAME",
             .help = "give the high-poly this material or plugin"},
            {.name = "json", .help = "print the files, the parts and a sample of the rays as JSON"},
            OPTION_PLUGINS,
            OPTION_GPU,
            OPTION_FORCE,
            {0},
        },
    .examples =
        "veneer bake --low rock.obj --high rock_sculpt.obj -o rock_n.png\n"
        "veneer bake --low gun.fbx --high gun_high.fbx -o gun.png --map normal,occlusion\n"
        "veneer bake --low crate.fbx --high crate_high.glb -o crate.glb\n"
        "veneer bake --low a.glb --high b.glb -o n.png --cage c.glb --bits 8 --green directx",
    .run = run,
    .feature = "baking",
};
