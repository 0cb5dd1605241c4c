#include "normalmap/commands/findings.h"

#include "cli/json_output.h"

/* Without tangents in the file, Veneer's basis is MikkTSpace and goes by that name. */
static bool is_listed(const atlas *layout, map_basis basis) {
    return basis != BASIS_FILE || layout->has_file_tangents;
}

static const char *best_basis(const opened_map *opened) {
    map_basis basis = opened->found.basis;
    return basis_names[is_listed(opened->layout, basis) ? basis : BASIS_MIKKTSPACE];
}

/* Green is read as it is expected to be, so that a wrong green shows. */
static seam_error error_as_drawn(const opened_map *opened, const advice *given) {
    map_flips flips = given->remedy.to.form == FORM_DIRECTX ? FLIP_GREEN : FLIP_NONE;
    return seams_error(&opened->found.seams, BASIS_FILE, (chart_flips){flips, NULL});
}

static double error_with(const diagnosis *found, map_basis basis) {
    return seams_error(&found->seams, basis, diagnosis_flips(found)).mean;
}

static void add_seams(text *out, const opened_map *opened, const advice *given) {
    const diagnosis *found = &opened->found;
    seam_error drawn = error_as_drawn(opened, given);
    if (!drawn.count) {
        text_add(out, "  seams: none to measure%s\n",
                 opened->layout->tiled ? ", as the map is tiled over the mesh" : "");
        return;
    }
    text_add(out, "  seam error%s: %.2f degrees on average, median %.2f\n",
             found->mirrored_back.pixels ? " once flipped back" : "", drawn.mean, drawn.median);
    if (found->kind != KIND_TANGENT ||
        (found->mismatch && found->mismatch_share >= MIN_PROBLEM_SHARE))
        return;
    text_add(out, "  tangent basis: %s (%s); seam error%s with each:\n", best_basis(opened),
             found->basis == BASIS_FILE ? "none fits clearly better" : "fits best",
             found->red_flipped || found->directx_charts ? " once repaired"
             : found->green == GREEN_DIRECTX             ? " as a DirectX map"
                                                         : "");
    for (map_basis basis = 0; basis < BASIS_COUNT; basis++)
        if (is_listed(opened->layout, basis))
            text_add(out, "    %-22s %6.2f degrees\n", basis_names[basis],
                     error_with(found, basis));
}

void findings_as_text(text *out, const subject *map, const opened_map *opened,
                      const advice *given) {
    arena pool = {0};
    text_add(out, "%s: %s\n", map->texture.file, advice_summary(&pool, &opened->found, given));
    arena_free(&pool);
    if (opened->layout && (opened->found.kind == KIND_TANGENT || opened->found.kind == KIND_OBJECT))
        add_seams(out, opened, given);
    if (opened->reference.normals.pixels)
        text_add(out, "  from a new bake: %.2f degrees on average\n",
                 opened->found.reference.mean_degrees);
    const map_problem *problems = given->problems;
    for (size_t i = 0; i < given->problem_count; i++)
        text_add(out, "  problem: %s\n", problems[i].message);
    for (size_t i = 0; i < given->note_count; i++)
        text_add(out, "  note: %s\n", given->notes[i].message);
    if (given->command && given->fixed_seam_degrees != given->seam_degrees)
        text_add(out, "  seam error with the fix: %.2f degrees on average\n",
                 given->fixed_seam_degrees);
    for (size_t i = 0; i < given->problem_count; i++)
        if (advice_fix_is_new(given, i))
            text_add(out, "  fix: %s\n", problems[i].fix);
}

static void add_rounded(cJSON *object, const char *key, double value, double steps) {
    cJSON_AddNumberToObject(object, key, round(value * steps) / steps);
}

static void add_mesh_members(cJSON *object, const subject *map, const opened_map *opened,
                             const advice *given) {
    const diagnosis *found = &opened->found;
    char spelled[7];
    json_add_text(object, "mesh", map->mesh_label);
    if (found->kind == KIND_OBJECT && found->axes.sure)
        json_add_text(object, "axes", axes_spell(found->axes.axes, spelled));
    if (opened->reference.normals.pixels)
        add_rounded(object, "high_error_degrees", found->reference.mean_degrees, 1000);
    seam_error drawn = error_as_drawn(opened, given);
    if (!drawn.count)
        return;
    add_rounded(object, "seam_error_degrees", drawn.mean, 1000);
    if (given->command)
        add_rounded(object, "fixed_seam_error_degrees", given->fixed_seam_degrees, 1000);
    if (found->kind != KIND_TANGENT)
        return;
    json_add_text(object, "basis", best_basis(opened));
    cJSON *errors = cJSON_AddObjectToObject(object, "basis_errors_degrees");
    for (map_basis basis = 0; basis < BASIS_COUNT; basis++)
        if (is_listed(opened->layout, basis))
            add_rounded(errors, basis_names[basis], error_with(found, basis), 1000);
}

static void add_problems(cJSON *object, const char *key, const map_problem *problems,
                         size_t count) {
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (const map_problem *problem = problems; problem < problems + count; problem++) {
        cJSON *item = cJSON_CreateObject();
        json_add_text(item, "code", problem->code);
        json_add_text(item, "message", problem->message);
        add_rounded(item, "share", problem->share, 10000);
        if (problem->fix)
            json_add_text(item, "fix", problem->fix);
        cJSON_AddItemToArray(list, item);
    }
}

void findings_as_json(text *out, const subject *map, const opened_map *opened,
                      const advice *given) {
    static const char *const kinds[] = {"tangent", "object", "not_normal", "not_normal"};
    static const char *const greens[] = {"undetermined", "opengl", "directx"};
    cJSON *object = cJSON_CreateObject();
    json_add_text(object, "file", map->texture.file);
    json_add_text(object, "kind", kinds[opened->found.kind]);
    json_add_text(object, "green", greens[given->green]);
    add_rounded(object, "confidence", opened->found.confidence, 10000);
    if (opened->layout)
        add_mesh_members(object, map, opened, given);
    add_problems(object, "problems", given->problems, given->problem_count);
    if (given->note_count)
        add_problems(object, "notes", given->notes, given->note_count);
    char *printed = cJSON_PrintUnformatted(object);
    text_add(out, "%s\n", printed);
    free(printed);
    cJSON_Delete(object);
}
