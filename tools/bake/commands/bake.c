#include "bake/commands/request.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/model_option.h"
#include "cli/terminal.h"

#include <string.h>

enum { LOW, HIGH, CAGE, MODEL_COUNT, PLACES_TOLD = 3 };

/* In diagonals of the low-poly's bounds. */
static const double OCCLUSION_LENGTH = 0.2, THICKNESS_LENGTH = 0.5;

typedef struct job {
    bake_request request;
    model *models[MODEL_COUNT];
    veneer_error errors[MODEL_COUNT];
    projection rig;
    paint colors;
    set_desc sets;
    set_list found;
    size_t current; /* among the sets */
    int bar;
    arena memory;
} job;

static const char *path_of(const job *work, size_t index) {
    return index == LOW    ? work->request.low
           : index == HIGH ? work->request.high
                           : work->request.cage;
}

static void load_one(void *shared, size_t index) {
    job *work = shared;
    work->models[index] = model_option_load(path_of(work, index), &work->errors[index]);
}

static bool load_models(job *work, veneer_error *error) {
    size_t count = work->request.cage ? MODEL_COUNT : CAGE;
    parallel_for(count, load_one, work);
    for (size_t i = 0; i < count; i++) {
        if (!work->models[i]) {
            *error = work->errors[i];
            return false;
        }
    }
    return model_option_check_material(work->models[LOW], work->request.material, work->request.low,
                                       error);
}

static bake_output output_of(job *work, size_t set, bake_map map) {
    return bake_output_for(&work->memory, &work->request, work->models[LOW],
                           work->found.sets.items[set], map);
}

/* Every name is checked before any map is made. */
static bool plan_outputs(job *work, veneer_error *error) {
    const bake_request *request = &work->request;
    work->sets = (set_desc){&work->rig.lows,
                            request->material,
                            {.uv_set = request->uv_set},
                            strstr(request->output, "<UDIM>") != NULL};
    if (!sets_find(&work->sets, &work->found, error))
        return fail_within(error, "%s", request->low);
    if (work->found.crossing)
        print_message(
            "%s: %zu triangles cross the borders of UDIM tiles or lie in none, so its UVs "
            "wrap around one map",
            request->low, work->found.crossing);
    for (size_t i = 0; i < work->rig.lows.parts.count; i++)
        if (!work->rig.lows.parts.items[i].triangles->uvs[request->uv_set])
            print_message("%s: \"%s\" has no UVs, so it is left out", request->low,
                          work->rig.lows.parts.items[i].name);
    for (size_t set = 0; set < work->found.sets.count; set++) {
        for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
            if (!request->bake.wanted[map])
                continue;
            bake_output output = output_of(work, set, map);
            if (output.kind != OUTPUT_MAP && output_is_stream(request->output))
                return fail(error, "-o %s: takes one image, and this bake makes several",
                            request->output);
            if (!output_check(output.path, output.kind, error))
                return false;
        }
    }
    return true;
}

static void show_progress(void *user, size_t done, size_t count) {
    const job *work = user;
    progress_update(work->bar, work->current * count + done, work->found.sets.count * count);
}

static void complete_desc(job *work) {
    bake_desc *desc = &work->request.bake;
    desc->rig = &work->rig;
    desc->colors = &work->colors;
    desc->progress = show_progress;
    desc->user = work;
    if (!desc->occlusion_length) {
        desc->occlusion_length = OCCLUSION_LENGTH * work->rig.lows.diagonal;
        desc->thickness_length = THICKNESS_LENGTH * work->rig.lows.diagonal;
    }
    if (!desc->height_range) {
        /* With room for peaks that the probes missed, and in the two digits that are printed. */
        double range = 1.25 * work->rig.relief, digit = pow(10, floor(log10(range)) - 1);
        desc->height_range = ceil(range / digit) * digit;
    }
    if (work->rig.low_scene)
        print_message("rays start %.3g outside the low-poly", work->rig.distance);
    if (desc->wanted[BAKE_HEIGHT])
        print_message("height runs from %g (black) to %g (white)", -desc->height_range,
                      desc->height_range);
}

static int most_first(const void *a, const void *b) {
    const miss_cell *first = a, *second = b;
    if (first->count != second->count)
        return first->count < second->count ? 1 : -1;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

static void report_misses(const job *work, bake_result *result) {
    const bake_counts *counts = &result->counts;
    print_message("%zu of %zu rays missed (%.2g%%)", counts->missed, counts->rays,
                  100.0 * (double)counts->missed / (double)counts->rays);
    qsort(result->misses, COUNT_OF(result->misses), sizeof(miss_cell), most_first);
    for (const miss_cell *cell = result->misses; cell < result->misses + PLACES_TOLD && cell->count;
         cell++) {
        const char *name = work->rig.lows.parts.items[cell->part].name;
        print_message("  %zu near texel (%d, %d), UV (%.3f, %.3f)%s%s", cell->count, cell->x,
                      cell->y, (cell->x + 0.5) / work->request.width,
                      1 - (cell->y + 0.5) / work->request.height, *name ? ", on " : "", name);
    }
    if (counts->behind * 2 > counts->missed && !work->rig.low_scene)
        print_message("  most began inside the high-poly: %s, or leave it out to have the distance "
                      "found",
                      work->request.cage ? "enlarge the cage" : "raise --distance");
    else if (counts->missed)
        print_message("  most met %s; `--map misses` shows them all",
                      counts->behind * 2 > counts->missed ? "only the backs of faces" : "nothing");
    if (counts->clipped)
        print_message("%zu texels are beyond the range of heights; raise --height-range",
                      counts->clipped);
}

typedef struct writing {
    const bake_result *result;
    bake_output outputs[BAKE_MAP_COUNT];
    veneer_error errors[BAKE_MAP_COUNT];
    bool failed[BAKE_MAP_COUNT];
} writing;

static void write_one(void *shared, size_t map) {
    writing *work = shared;
    const bake_output *output = &work->outputs[map];
    work->failed[map] = output->path && !output_write(output->path, output->kind,
                                                      &work->result->maps[map], &work->errors[map]);
}

static bool write_maps(job *work, const bake_result *result, veneer_error *error) {
    if (work->request.in_folder && !output_make_folder(work->request.output, error))
        return false;
    writing files = {.result = result};
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        if (work->request.bake.wanted[map])
            files.outputs[map] = output_of(work, work->current, map);
    parallel_for(BAKE_MAP_COUNT, write_one, &files);
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
        if (files.failed[map]) {
            *error = files.errors[map];
            return false;
        }
        if (files.outputs[map].path)
            print_message("%s: %s, %dx%d", files.outputs[map].path, bake_map_names[map],
                          work->request.width, work->request.height);
    }
    return true;
}

/* An empty map must not replace a good one. */
static bool check_hits(const job *work, const bake_counts *counts, veneer_error *error) {
    if (counts->missed < counts->rays || work->found.sets.count > 1)
        return true;
    return fail(error, "%s: all %zu rays missed it; %s", work->request.high, counts->rays,
                counts->behind * 2 < counts->missed
                    ? "the two models must be in the same place, at the same scale"
                : work->rig.low_scene ? "its faces point the other way from the low-poly's"
                                      : "they began inside it, so start them farther out, or leave "
                                        "--distance out to have it found");
}

static bool bake_set(job *work, veneer_error *error) {
    const bake_request *request = &work->request;
    set_layout laid;
    bake_result result = {0};
    bool done = set_lay_out(&work->sets, work->found.sets.items[work->current], request->width,
                            request->height, &laid, error) ||
                fail_within(error, "%s", request->low);
    bake_desc desc = request->bake;
    desc.layout = &laid.layout;
    desc.parts = laid.parts;
    done = done && bake_maps(&desc, &result, error);
    set_layout_free(&laid);
    done = done && check_hits(work, &result.counts, error) && write_maps(work, &result, error);
    if (done)
        report_misses(work, &result);
    bake_result_free(&result);
    return done;
}

static bool bake_all(job *work, veneer_error *error) {
    const bake_request *request = &work->request;
    projection_desc pair = {work->models[LOW], work->models[HIGH], work->models[CAGE],
                            request->cage, request->distance};
    if (!projection_begin(&pair, &work->rig, error) || !plan_outputs(work, error) ||
        (request->bake.wanted[BAKE_COLOR] && !paint_load(pair.high, &work->colors, error)))
        return false;
    complete_desc(work);
    for (; work->current < work->found.sets.count; work->current++)
        if (!bake_set(work, error))
            return false;
    return true;
}

static int run(const arguments *given) {
    job work = {.bar = progress_begin("baking")};
    veneer_error error;
    bool done = bake_request_read(given, &work.request, &error) && load_models(&work, &error) &&
                bake_all(&work, &error);
    progress_end(work.bar);
    free(work.found.sets.items);
    paint_free(&work.colors);
    projection_free(&work.rig);
    for (size_t i = 0; i < MODEL_COUNT; i++)
        model_free(work.models[i]);
    arena_free(&work.memory);
    return done ? EXIT_DONE : print_error(&error);
}

const command bake_command = {
    .name = "bake",
    .operands = "",
    .summary = "Bake normals, occlusion and more from a high-poly model",
    .details =
        "The maps use the tangents that Veneer draws with. Parts named NAME_low see only those "
        "named NAME_high. With several maps, UDIM tiles, or materials whose UVs overlap, the files "
        "are OUT_MATERIAL_MAP.UDIM.png, each part only where it is needed. Lengths are in the "
        "models' units.",
    .options =
        (const option[]){
            {.name = "low", .value = "MODEL", .help = "the model that gets the maps; it needs UVs"},
            {.name = "high", .value = "MODEL", .help = "the model with the detail"},
            {.name = "output", .letter = 'o', .value = "OUT.png", .help = "a file, or a folder"},
            {.name = "map",
             .value = "MAPS",
             .help = "normal (default), object, occlusion, height, curvature, thickness, color or "
                     "misses; several with commas",
             .repeatable = true},
            {.name = "size", .value = "N", .help = "texels a side, or WxH (default: 2048)"},
            {.name = "samples",
             .value = "N",
             .help = "for each texel; 1 is its centre (default: 4)"},
            {.name = "distance",
             .value = "D",
             .help = "how far outside the low-poly rays start (default: found)"},
            {.name = "cage",
             .value = "MODEL",
             .help = "the low-poly pushed out to where rays start"},
            {.name = "padding",
             .value = "N",
             .help = "texels to spread the islands by (default: all the way)"},
            {.name = "bits",
             .value = "N",
             .help = "8, for a PNG, are dithered (default: 16, or floats in an EXR)",
             .choices = (const char *const[]){"8", "16", NULL}},
            {.name = "green",
             .value = "KIND",
             .help = "of the normal map (default: opengl)",
             .choices = (const char *const[]){"opengl", "directx", NULL}},
            {.name = "rays",
             .value = "N",
             .help = "of occlusion and thickness, for each texel (default: 64, or --samples if "
                     "over 16)"},
            {.name = "ray-length",
             .value = "D",
             .help = "of those rays (default: 0.2 and 0.5 of the low-poly's diagonal)"},
            {.name = "height-range",
             .value = "D",
             .help = "the height that is white (default: found)"},
            {.name = "material", .value = "NAME", .help = "bake only the parts with this material"},
            {.name = "uv-set", .value = "N", .help = "0 (default) or 1"},
            OPTION_FORCE,
            {0},
        },
    .examples =
        "veneer bake --low rock.obj --high rock_sculpt.obj -o rock_n.png\n"
        "veneer bake --low gun.fbx --high gun_high.fbx -o gun.png --map normal,occlusion\n"
        "veneer bake --low a.glb --high b.glb -o n.png --cage c.glb --bits 8 --green directx",
    .run = run,
};
