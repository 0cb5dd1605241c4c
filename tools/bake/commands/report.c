#include "bake/commands/report.h"

#include "base/text.h"
#include "cli/terminal.h"

enum { MOST_NAMES = 20 };

/* A low-poly part is said to have no texels if this share of it lies under other parts. */
static const double COVERED_SHARE = 0.5;

/* Names for one message. */
typedef struct name_list {
    text names;
    size_t count;
} name_list;

static void add_part(name_list *list, const placed_part *part) {
    if (list->count++ < MOST_NAMES)
        text_add(&list->names, "%s\"%s\"", list->count > 1 ? ", " : "", part_label(part));
}

static void add_piece(name_list *list, const bake_job *job, const shell *piece) {
    if (list->count++ < MOST_NAMES)
        text_add(&list->names, "%sa piece of \"%s\" at (%.3g, %.3g, %.3g)",
                 list->count > 1 ? ", " : "", part_label(&job->rig.highs.parts.items[piece->part]),
                 piece->centre.x, piece->centre.y, piece->centre.z);
}

/* Prints the list, unless it is empty, and frees it. */
static void print_names(const char *file, const char *what, name_list *list) {
    if (list->count > MOST_NAMES)
        text_add(&list->names, " and %zu more", list->count - MOST_NAMES);
    if (list->count)
        print_message("%s: %s: %s", file, what, text_string(&list->names));
    text_free(&list->names);
}

static void report_turned(const bake_job *job) {
    name_list turned = {0};
    const placed_part *last = NULL;
    for (uint32_t i = 0; i < job->rig.shells.count; i++) {
        const shell *piece = &job->rig.shells.items[i];
        const placed_part *part = &job->rig.highs.parts.items[piece->part];
        if (piece->turned && part != last) {
            add_part(&turned, part);
            last = part;
        }
    }
    print_names(job->request.high, "inside out in whole or in part, and turned for the bake",
                &turned);
}

void bake_report_inputs(const bake_job *job) {
    const bake_request *request = &job->request;
    if (job->unwrapped_parts)
        print_message(
            "%s: %u of its parts had no UVs that a map can be baked for, and got new ones",
            request->low, job->unwrapped_parts);
    if (job->found.crossing)
        print_message(
            "%s: %zu triangles cross the borders of UDIM tiles or lie in none, so its UVs "
            "wrap around one map",
            request->low, job->found.crossing);
    for (size_t i = 0; i < job->rig.lows.original_count; i++)
        if (!job->rig.lows.parts.items[i].triangles->uvs[request->uv_set])
            print_message("%s: \"%s\" has no UVs, so it is left out", request->low,
                          part_label(&job->rig.lows.parts.items[i]));
    for (size_t i = 0; job->materials && materials_warning(job->materials, i); i++)
        print_message("%s; the high-poly is baked without this map",
                      materials_warning(job->materials, i));
    report_turned(job);
}

static int most_first(const void *a, const void *b) {
    const miss_cell *first = a, *second = b;
    if (first->count != second->count)
        return first->count < second->count ? 1 : -1;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

void bake_report_note(set_job *set, bake_result *result) {
    qsort(result->misses, COUNT_OF(result->misses), sizeof(miss_cell), most_first);
    memcpy(set->worst, result->misses, sizeof set->worst);
    set->counts = result->counts;
}

static bake_counts total_counts(const bake_job *job) {
    bake_counts all = {0};
    for (const set_job *set = job->sets; set < job->sets + job->found.sets.count; set++) {
        all.rays += set->counts.rays;
        all.missed += set->counts.missed;
        all.behind += set->counts.behind;
        all.fronts += set->counts.fronts;
        all.clipped += set->counts.clipped;
    }
    return all;
}

bool bake_report_check_hits(const bake_job *job, veneer_error *error) {
    bake_counts all = total_counts(job);
    if (all.fronts)
        return true;
    const char *cause =
        all.behind * 2 < all.rays ? "the two models must be in the same place, at the same scale"
        : job->rig.finds_distance
            ? "its faces point the other way from the low-poly's"
            : "they began inside it, so leave out --distance and --cage to have the "
              "distance found";
    return fail(error, "%s: all %zu rays missed it, so nothing was written; %s", job->request.high,
                all.rays, cause);
}

static void report_model(const bake_job *job) {
    text maps = {0};
    for (bake_map map = 0; map < BAKE_MAP_COUNT; map++)
        if (job->request.bake.wanted[map])
            text_add(&maps, "%s, ", bake_map_names[map]);
    print_message("%s: the low-poly with %s%dx%d", job->request.output, text_string(&maps),
                  job->request.width, job->request.height);
    text_free(&maps);
}

static void report_files(const bake_job *job) {
    for (const set_job *set = job->sets; set < job->sets + job->found.sets.count; set++) {
        for (bake_map map = 0; map < BAKE_MAP_COUNT; map++) {
            if (set->paths[map] && set->counts.fronts)
                print_message("%s: %s, %dx%d", set->paths[map], bake_map_names[map],
                              job->request.width, job->request.height);
            else if (set->paths[map])
                print_message("%s: not written, since all of its rays missed", set->paths[map]);
        }
    }
}

static void report_scales(const bake_job *job) {
    const bake_desc *desc = &job->request.bake;
    const vector *bounds = job->rig.bounds;
    if (desc->wanted[BAKE_HEIGHT])
        print_message("height runs from %g (black) to %g (white)", -desc->height_range,
                      desc->height_range);
    if (desc->wanted[BAKE_CURVATURE])
        print_message("curvature is 0.88 at a convex radius of %g, and 0.12 at a concave one",
                      desc->curvature_radius);
    if (desc->wanted[BAKE_POSITION])
        print_message("position runs from (%g, %g, %g) (black) to (%g, %g, %g) (white)",
                      bounds[0].x, bounds[0].y, bounds[0].z, bounds[1].x, bounds[1].y, bounds[1].z);
    if (desc->wanted[BAKE_EMISSIVE] && job->emissive_scale > 1 && desc->material_type != IMAGE_F32)
        print_message("emissive is white at a strength of %g", job->emissive_scale);
}

static void report_worst_places(const bake_job *job) {
    /* The cells of all the sets are merged, the worst first. */
    size_t *told = memory_take(job->found.sets.count, sizeof *told);
    for (int place = 0; place < PLACES_TOLD; place++) {
        size_t worst = 0;
        for (size_t i = 1; i < job->found.sets.count; i++)
            if (job->sets[i].worst[told[i]].count > job->sets[worst].worst[told[worst]].count)
                worst = i;
        const miss_cell *cell = &job->sets[worst].worst[told[worst]++];
        int udim = job->found.sets.items[worst].udim;
        char tile[32] = "";
        if (udim)
            text_format(tile, sizeof tile, " of tile %d", udim);
        if (cell->count)
            print_message("  %zu near texel (%d, %d)%s, UV (%.3f, %.3f), on %s", cell->count,
                          cell->x, cell->y, tile, (cell->x + 0.5) / job->request.width,
                          1 - (cell->y + 0.5) / job->request.height,
                          part_label(&job->rig.lows.parts.items[cell->part]));
    }
    free(told);
}

static void report_misses(const bake_job *job) {
    bake_counts all = total_counts(job);
    double percent = 100.0 * (double)all.missed / (double)all.rays;
    print_message("%zu of %zu rays missed (%.*g%%)", all.missed, all.rays, percent < 99 ? 2 : 4,
                  percent);
    report_worst_places(job);
    if (all.missed && all.behind * 2 > all.missed &&
        (!job->rig.finds_distance || job->request.part_distances.count))
        print_message("  most began inside the high-poly or inside a neighbouring part; leave out "
                      "%s to have the distance found for each ray",
                      job->request.cage ? "--cage" : "--distance");
    else if (all.missed)
        print_message(
            "  the high-poly has holes there, or ends short of the low-poly; `--map misses` "
            "shows where, and `--map opacity` cuts those places out");
    size_t backs = all.rays - all.missed - all.fronts;
    if (backs)
        print_message(
            "%zu rays met only faces that point inward, and took them as pointing outward", backs);
    if (all.clipped)
        print_message("%zu texels are beyond the range of heights; raise --height-range",
                      all.clipped);
}

static void report_covered_parts(const bake_job *job) {
    const placed_part *parts = job->rig.lows.parts.items;
    size_t told = 0;
    for (uint32_t i = 0; i < job->rig.lows.original_count; i++) {
        part_coverage part = coverage_of_part(job->reached, i);
        if (part.covered_share > COVERED_SHARE && told++ < MOST_NAMES)
            print_message("%s: \"%s\" is not baked, since \"%s\" has the same texels",
                          job->request.low, part_label(&parts[i]),
                          part_label(&parts[part.covered_by]));
    }
    if (told > MOST_NAMES)
        print_message("%s: %zu more parts share their texels", job->request.low, told - MOST_NAMES);
    if (told)
        print_message(
            "  that is right for a copy. Give any other part UVs of its own; if it has a UDIM "
            "tile to itself, put <UDIM> in the output's name");
}

static void report_stacked_parts(const bake_job *job) {
    name_list stacked = {0};
    for (uint32_t i = 0; i < job->rig.lows.original_count; i++)
        if (stacking_spoils(coverage_of_part(job->reached, i).stacked))
            add_part(&stacked, &job->rig.lows.parts.items[i]);
    bool any = stacked.count > 0;
    print_names(job->request.low, "triangles that are not copies of each other share texels in",
                &stacked);
    if (any)
        print_message("  the map is right for only one of them; give them UVs of their own%s",
                      job->request.writes_model ? "" : ", or bake to OUT.glb, which unwraps them");
}

static void report_unreached(const bake_job *job) {
    size_t count;
    missed_shell *missed = coverage_missed_shells(job->reached, &count);
    name_list lists[MISS_REASON_COUNT] = {0};
    const placed_part *parts = job->rig.highs.parts.items;
    uint32_t named_node = VENEER_NONE;
    for (size_t i = 0; i < count; i++) {
        const placed_part *part = &parts[missed[i].piece->part];
        /* Pieces on a mirrored half are as they should be, so only whole parts are named. */
        if (!missed[i].whole_node && missed[i].reason != MISSED_NOT_BAKED)
            add_piece(&lists[missed[i].reason], job, missed[i].piece);
        else if (missed[i].whole_node && part->node != named_node)
            add_part(&lists[missed[i].reason], part);
        named_node = part->node;
    }
    free(missed);
    if (job->request.material)
        lists[MISSED_NOT_BAKED].count = 0;
    const char *high = job->request.high;
    print_names(high, "not reached, being far from any low-poly part that may see it",
                &lists[MISSED_TOO_FAR]);
    print_names(high,
                job->rig.finds_distance
                    ? "not reached, being under other surfaces or smaller than a texel"
                    : "not reached, being outside where the rays start or under other surfaces",
                &lists[MISSED_HIDDEN]);
    print_names(high, "not reached, since the low-poly there has no texels of its own",
                &lists[MISSED_NOT_BAKED]);
}

void bake_report_results(const bake_job *job) {
    if (job->request.writes_model) {
        report_model(job);
    } else {
        report_files(job);
        report_scales(job);
    }
    report_misses(job);
    report_covered_parts(job);
    report_stacked_parts(job);
    report_unreached(job);
}
