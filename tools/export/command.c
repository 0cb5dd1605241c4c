/* veneer export */
#include "base/file.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "cli/workspace.h"
#include "export/compare.h"
#include "export/flatten.h"
#include "export/gltf_output.h"
#include "export/materials.h"

/* Mip levels alone make pictures differ by up to about this mean, in steps of 255. */
static const double MAX_PICTURE_STEPS = 4;

typedef struct export_job {
    const char *input, *output, *report;
    export_options options;
    map_folder folder;
    double time;
    bool compares;

    surface_list list;
    material_outcome *outcomes;
    export_comparison compared;
    text summary;
} export_job;

static bool read_output(const arguments *given, export_job *job, veneer_error *error) {
    job->output = argument(given, "output");
    if (!job->output)
        return fail(error, "export needs -o: a .glb file, a .gltf file or a folder");
    if (output_is_folder(job->output) && !gltf_has_extension(job->output)) {
        job->options.folder = &job->folder;
        job->folder.path = job->output;
        job->folder.preset = argument_choice(given, "preset", 0);
        job->folder.format = map_format_names[argument_choice(given, "format", 0)];
        return true;
    }
    if (!gltf_has_extension(job->output) && !output_is_stream(job->output))
        return fail(error, "-o %s: expected a .glb file, a .gltf file or a folder", job->output);
    const char *unused = argument_choice(given, "preset", 0)   ? "preset"
                         : argument_choice(given, "format", 0) ? "format"
                                                               : NULL;
    if (unused)
        return fail(
            error,
            "--%s %s is for maps in a folder. Every engine reads the same glTF, so leave it "
            "out, or give -o a folder",
            unused, argument(given, unused));
    return true;
}

static bool read_options(const arguments *given, export_job *job, veneer_error *error) {
    job->input = given->operands[0];
    job->report = argument(given, "report");
    job->compares = !argument(given, "no-compare");
    job->options.lit = argument(given, "lit") != NULL;
    if (job->report && !job->compares)
        return fail(error, "--report draws the comparison, so it cannot go with --no-compare");
    return read_output(given, job, error) &&
           argument_size(given, "size", &job->options.size[0], &job->options.size[1], error) &&
           argument_number(given, "time", &job->time, error) &&
           (!job->report || output_check_name("--report", job->report, OUTPUT_PICTURE, error));
}

static bool plan_outputs(const export_job *job, veneer_error *error) {
    return (job->options.folder ? output_plan_folder(job->output, error)
                                : gltf_output_plan(job->output, error)) &&
           (!job->report || output_plan(job->report, OUTPUT_MADE_UP, error));
}

static bool has_baked_material(const export_job *job) {
    for (uint32_t i = 0; i < job->list.contents.material_count; i++)
        if (job->outcomes[i].was_baked)
            return true;
    return false;
}

/* The model is loaded from a private copy, since nothing is in place until all has worked. */
static bool compare(export_job *job, const gltf_files *files, veneer_error *error) {
    const char *temporary = getenv("TMPDIR");
    const char *folder = workspace_make(temporary && *temporary ? temporary : "/tmp", error);
    const char *path = NULL;
    bool done = folder && session_await_context(job->options.open, error);
    for (size_t i = files->list.count; done && i-- > 0;) {
        const gltf_file *file = &files->list.items[i];
        const char *name = i ? path_name(file->path) : "exported.glb";
        path = arena_format(&job->list.memory, "%s/%s", folder, name);
        done = file_write(path, file->bytes, file->size, error);
    }
    text warnings = {0}; /* which were given for the input already */
    text *before = session_hold_warnings(&warnings);
    done = done && compare_export(session_renderer(job->options.open), &job->list, path,
                                  job->options.lit, &job->compared, error);
    session_hold_warnings(before);
    text_free(&warnings);
    workspace_remove();
    return done && (!job->report ||
                    output_stage(job->report, &job->compared.side_by_side, IMAGE_COLOR, error));
}

static void add_count(text *line, size_t count, const char *noun) {
    if (count)
        text_add(line, ", %zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void summarize(export_job *job, const model *flat, const gltf_files *files) {
    size_t bytes = 0, triangles = 0;
    for (size_t i = 0; i < files->list.count; i++)
        bytes += files->list.items[i].size;
    for (uint32_t i = 0; i < flat->node_count; i++)
        for (uint32_t k = 0; k < flat->nodes[i].part_count; k++)
            triangles += flat->parts[flat->nodes[i].first_part + k].triangles.index_count / 3;
    text_add(&job->summary, "wrote %s", job->output);
    if (files->list.count > 1)
        text_add(&job->summary, " and %zu beside it", files->list.count - 1);
    text_add(&job->summary, bytes < 100000 ? ": %.0f kB" : ": %.1f MB",
             bytes < 100000 ? ceil((double)bytes / 1e3) : (double)bytes / 1e6);
    add_count(&job->summary, triangles, "triangle");
    add_count(&job->summary, flat->material_count, "material");
    add_count(&job->summary, flat->clips.count, "clip");
    text_add(&job->summary, "\n");
}

static bool write_model(export_job *job, veneer_error *error) {
    bool compares = job->report || (job->compares && has_baked_material(job));
    if (job->options.folder && !compares)
        return true;
    model flat = flat_model_make(&job->list);
    gltf_files files;
    bool done =
        gltf_write(&flat, job->options.folder ? "exported.glb" : job->output, &files, error) &&
        (!compares || compare(job, &files, error));
    if (done && !job->options.folder) {
        summarize(job, &flat, &files);
        done = gltf_output_stage(&files, error);
    }
    gltf_files_free(&files);
    flat_model_free(&flat);
    return done;
}

/* Returns whether the exported material has another look. */
static bool report_difference(const material_difference *found, text *lines) {
    if (found->pixel_count)
        text_add(lines, "  mean difference from the live picture: %.1f steps of 255\n",
                 found->steps);
    else
        text_add(lines, "  not drawn beside the live material, since the camera does not see it\n");
    return found->steps > MAX_PICTURE_STEPS;
}

static void report_other_looks(const export_job *job, const char *names, text *lines) {
    if (job->options.lit)
        text_add(lines, "the look of %s changes with the view, and was baked as seen head-on\n",
                 names);
    else
        text_add(lines,
                 "part of the look of %s lives in `shade` or follows the view, and cannot be "
                 "carried; --lit bakes the shaded colour instead\n",
                 names);
}

static void print_report(const export_job *job) {
    text lines = {0}, other_looks = {0};
    for (uint32_t i = 0; i < job->list.contents.material_count; i++) {
        const material_outcome *outcome = &job->outcomes[i];
        const veneer_material_info info = veneer_describe_material(job->list.scene, i);
        if (!outcome->report.size)
            continue;
        text_add(&lines, "material \"%s\" (%s):\n%s", info.name, info.plugin,
                 outcome->report.bytes);
        if (outcome->was_baked && job->compared.materials &&
            report_difference(&job->compared.materials[i], &lines))
            text_add(&other_looks, "%s\"%s\"", other_looks.size ? ", " : "", info.name);
    }
    if (other_looks.size)
        report_other_looks(job, other_looks.bytes, &lines);
    text_free(&other_looks);
    if (job->compared.is_animated)
        text_add(&lines,
                 "materials that change with time are exported as they are at %g s; --time "
                 "picks another moment\n",
                 job->time);
    text_add(&lines, "%s", text_string(&job->summary));
    if (job->report)
        text_add(&lines, "wrote %s\n", job->report);
    /* Standard output may hold the model itself. */
    if (output_is_stream(job->output) || (job->report && output_is_stream(job->report)))
        print_message("%.*s", (int)lines.size - 1, text_string(&lines));
    else
        print_result("%s", text_string(&lines));
    text_free(&lines);
}

static bool export_scene(export_job *job, veneer_scene *scene, veneer_error *error) {
    veneer_clear_effects(scene); /* glTF has none, and they would spoil the comparison */
    if (!plan_outputs(job, error) || !surfaces_list(scene, job->time, true, &job->list, error))
        return false;
    if (!job->list.surfaces.count)
        return fail(error, "%s: it shows no mesh, so there is nothing to export", job->input);
    job->outcomes = memory_take(job->list.contents.material_count, sizeof *job->outcomes);
    bool done = export_materials(&job->list, &job->options, job->outcomes, error) &&
                write_model(job, error) && output_commit(error);
    if (done)
        print_report(job);
    for (uint32_t i = 0; i < job->list.contents.material_count; i++)
        text_free(&job->outcomes[i].report);
    free(job->outcomes);
    return done;
}

static int run(const arguments *given) {
    export_job job = {0};
    veneer_error error;
    veneer_scene *scene = NULL;
    bool done =
        read_options(given, &job, &error) && (job.options.open = session_open(given, &error));
    if (done) {
        const veneer_scene_desc desc = {.path = job.input,
                                        .material = argument(given, "material"),
                                        .camera = argument(given, "camera"),
                                        .no_clay = true};
        scene = session_read(job.options.open, &desc, &error);
        done = scene && export_scene(&job, scene, &error);
    }
    export_comparison_free(&job.compared);
    surfaces_free(&job.list);
    map_folder_free(&job.folder);
    text_free(&job.summary);
    veneer_unload(scene);
    session_close(job.options.open);
    return done ? EXIT_DONE : print_error(&error);
}

static const option options[] = {
    {"output", 'o', "PATH",
     .help =
         "a .glb or .gltf file, a folder for the maps alone, or - for a GLB on standard output"},
    {"size", 0, "SIZE",
     .help =
         "of baked maps, such as 1024 or 4k (default: that of the material's textures, or 2048)"},
    {"lit", .help = "bake the shaded colour, with light and shadow, as an unlit material"},
    {"preset", 0, "ENGINE", "how a folder's maps are named and packed (default gltf)",
     .choices = preset_names},
    {"format", 0, "NAME", "of a folder's maps (default png)", .choices = map_format_names},
    {"report", 0, "FILE", .help = "save a picture of the live scene beside the exported one"},
    {"no-compare", .help = "do not draw the result to measure it against the live materials"},
    {"time", 0, "SECONDS", .help = "for materials that move (default 0)"},
    OPTION_MATERIAL,
    OPTION_CAMERA,
    OPTIONS_ADJUSTMENTS,
    OPTION_NO_MAP_WARNINGS,
    OPTION_PLUGINS,
    OPTION_SHADERS,
    OPTION_GPU,
    OPTION_FORCE,
    {0},
};

const command export_command = {
    .name = "export",
    .operands = "INPUT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write a scene or model as glTF, or its materials as maps for an engine",
    .details =
        "A pbr material leaves as its own values and textures. Any other plugin is baked "
        "into maps, and a mesh whose UVs cannot hold those gets new ones. The result is then "
        "drawn beside the live material, and the difference is printed.",
    .options = options,
    .examples = "veneer export scene.json -o scene.glb\n"
                "veneer export rock.obj --material triplanar -o rock.glb --report rock.png\n"
                "veneer export plane --plugins . --material rust -o rust --preset unreal\n"
                "veneer export robot.fbx --material toon --lit -o robot.glb",
    .run = run,
};
