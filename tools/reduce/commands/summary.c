#include "reduce/commands/summary.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/terminal.h"

#include <math.h>

/* With less between its islands, a map's mip levels mix them. */
static const double LEAST_GOOD_GAP_TEXELS = 3.99;

static void add_count(text *list, uint32_t count, const char *noun) {
    if (count)
        text_add(list, "%s%u %s%s", list->size ? ", " : "", count, noun, count == 1 ? "" : "s");
}

static void add_maps(const summary *facts, text *lines) {
    static const struct {
        uint32_t role;
        const char *name;
    } maps[] = {{VENEER_ROLE_NORMAL_MAP, "normal"},     {VENEER_ROLE_OCCLUSION_MAP, "occlusion"},
                {VENEER_ROLE_BASE_COLOR_MAP, "color"},  {VENEER_ROLE_ROUGHNESS_MAP, "roughness"},
                {VENEER_ROLE_METALLIC_MAP, "metallic"}, {VENEER_ROLE_EMISSIVE_MAP, "emissive"}};
    size_t count = 0;
    text_add(lines, "  maps of %dx%d: ", facts->map_size, facts->map_size);
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        if (facts->material->roles[maps[i].role].stated)
            text_add(lines, "%s%s", count++ ? ", " : "", maps[i].name);
    text_add(lines, "%s%s\n", count ? "" : "none was needed",
             facts->material->state.has_alpha_mode ? ", with opacity" : "");
}

static void add_repairs(const repairs *repaired, text *lines) {
    text list = {0};
    add_count(&list, repaired->filled_holes, "small hole");
    add_count(&list, repaired->dropped_specks, "loose speck");
    add_count(&list, repaired->flipped_faces, "flipped face");
    add_count(&list, repaired->duplicate_faces, "duplicate face");
    if (list.size)
        text_add(lines, "  repaired: %s\n", text_string(&list));
    text_free(&list);
}

static void print_warnings(const summary *facts) {
    const model *source = facts->source;
    if (source->clips.count || source->joints.count || source->weights.count)
        print_message(
            "warning: %s: the result is a rigid mesh in the file's own pose, without the skins, "
            "morph targets "
            "and clips",
            facts->input);
    if (facts->drops_textures)
        print_message("warning: %s: the textures of clearcoat, sheen, specular, transmission and "
                      "the like are not baked, and only their factors are kept",
                      facts->input);
    if (facts->report.layout.gap_texels < LEAST_GOOD_GAP_TEXELS)
        print_message(
            "warning: %s: its %u UV islands are only %.1f texels apart, so they will bleed into "
            "each other; give a larger --size",
            facts->output, facts->report.layout.island_count, facts->report.layout.gap_texels);
}

void summary_print(const summary *facts) {
    const lowpoly_report *report = &facts->report;
    double bytes = (double)facts->bytes;
    text lines = {0};
    print_warnings(facts);
    text_add(&lines, "wrote %s: %u triangles from %u, %u vertices, ", facts->output,
             facts->triangles, facts->source_triangles, facts->vertices);
    text_add(&lines, bytes < 1e5 ? "%.0f kB\n" : "%.1f MB\n",
             bytes < 1e5 ? ceil(bytes / 1e3) : bytes / 1e6);
    text_add(&lines,
             "  distance from the source: %.2g on average and %.2g at most (%.3f%% and %.2f%% of "
             "its size)\n",
             report->mean_distance, report->most_distance,
             100 * report->mean_distance / report->size,
             100 * report->most_distance / report->size);
    text_add(&lines, "  UV islands: %u, which cover %.0f%% of the map\n",
             report->layout.island_count, 100 * report->layout.coverage);
    add_maps(facts, &lines);
    add_repairs(&report->repaired, &lines);
    if (path_is_stream(facts->output))
        print_message("%.*s", (int)lines.size - 1, text_string(&lines));
    else
        print_result("%s", text_string(&lines));
    text_free(&lines);
}
