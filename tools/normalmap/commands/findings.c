#include "normalmap/commands/findings.h"

/* Without tangents in the file, Veneer's basis is MikkTSpace and goes by that name. */
static bool is_listed(const atlas *layout, map_basis basis) {
    return basis != BASIS_FILE || layout->has_file_tangents;
}

static const char *best_basis(const opened_map *opened) {
    map_basis basis = opened->found.seams.basis;
    return basis_names[is_listed(opened->layout, basis) ? basis : BASIS_MIKKTSPACE];
}

/* With green read as it is expected to be, so a wrong green shows. */
static seam_error error_as_drawn(const opened_map *opened, const advice *given) {
    return seams_error(&opened->found.seams, given->remedy.to.form == FORM_DIRECTX);
}

static void add_seams(text *out, const opened_map *opened, const advice *given) {
    const seam_fit *seams = &opened->found.seams;
    if (!seams->probes.count) {
        text_add(out, "  seams: none to measure%s\n",
                 opened->layout->tiled ? ", as the map is tiled over the mesh" : "");
        return;
    }
    seam_error drawn = error_as_drawn(opened, given);
    text_add(out, "  seam error: %.2f degrees on average, median %.2f\n", drawn.mean, drawn.median);
    if (opened->found.kind != KIND_TANGENT)
        return;
    text_add(out, "  tangent basis: %s (%s); seam error%s with each:\n", best_basis(opened),
             seams->basis == BASIS_FILE ? "none fits clearly better" : "fits best",
             opened->found.green == GREEN_DIRECTX ? " as a DirectX map" : "");
    for (map_basis basis = 0; basis < BASIS_COUNT; basis++)
        if (is_listed(opened->layout, basis))
            text_add(out, "    %-22s %6.2f degrees\n", basis_names[basis], seams->degrees[basis]);
}

void findings_as_text(text *out, const subject *map, const opened_map *opened,
                      const advice *given) {
    arena pool = {0};
    text_add(out, "%s: %s\n", map->texture.file, advice_summary(&pool, &opened->found));
    arena_free(&pool);
    if (opened->layout && (opened->found.kind == KIND_TANGENT || opened->found.kind == KIND_OBJECT))
        add_seams(out, opened, given);
    for (size_t i = 0; i < given->problem_count; i++)
        text_add(out, "  problem: %s\n", given->problems[i].message);
    if (given->command)
        text_add(out, "  fix: %s\n", given->command);
}

static void add_member(text *out, const char *before, const char *key, const char *value) {
    text_add(out, "%s\"%s\": ", before, key);
    text_add_json(out, value);
}

static void add_mesh_members(text *out, const subject *map, const opened_map *opened,
                             const advice *given) {
    const diagnosis *found = &opened->found;
    char spelled[7];
    add_member(out, ", ", "mesh", map->mesh_label);
    if (found->kind == KIND_OBJECT && found->axes.sure)
        add_member(out, ", ", "axes", axes_spell(found->axes.axes, spelled));
    if (!found->seams.probes.count)
        return;
    text_add(out, ", \"seam_error_degrees\": %.3f", error_as_drawn(opened, given).mean);
    if (found->kind != KIND_TANGENT)
        return;
    add_member(out, ", ", "basis", best_basis(opened));
    text_add(out, ", \"basis_errors_degrees\": {");
    for (map_basis basis = 0; basis < BASIS_COUNT; basis++)
        if (is_listed(opened->layout, basis))
            text_add(out, "\"%s\": %.3f%s", basis_names[basis], found->seams.degrees[basis],
                     basis + 1 < BASIS_COUNT ? ", " : "}");
}

void findings_as_json(text *out, const subject *map, const opened_map *opened,
                      const advice *given) {
    static const char *const kinds[] = {"tangent", "object", "not_normal", "not_normal"};
    static const char *const greens[] = {"undetermined", "opengl", "directx"};
    add_member(out, "{", "file", map->texture.file);
    add_member(out, ", ", "kind", kinds[opened->found.kind]);
    add_member(out, ", ", "green", greens[opened->found.green]);
    text_add(out, ", \"confidence\": %.4f", opened->found.confidence);
    if (opened->layout)
        add_mesh_members(out, map, opened, given);
    text_add(out, ", \"problems\": [");
    for (size_t i = 0; i < given->problem_count; i++) {
        add_member(out, i ? ", {" : "{", "code", given->problems[i].code);
        add_member(out, ", ", "message", given->problems[i].message);
        add_member(out, ", ", "fix", given->command);
        text_add(out, "}");
    }
    text_add(out, "]}\n");
}
