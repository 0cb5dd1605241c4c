#include "export/meshes.h"

#include "unwrap/unwrap.h"

static bool copy_for_unwrapping(const mesh *bind, bool keeps_old_uvs, mesh *copy,
                                veneer_error *error) {
    mesh lent = *bind;
    if (keeps_old_uvs)
        lent.uvs[1] = lent.uvs[0];
    return mesh_copy(&lent, copy, error);
}

/* An earlier variant of the same shape that was unwrapped alone, or NULL. */
static const variant *find_unwrapped_twin(const material_plan *plan, const variant *of) {
    for (const variant *other = plan->variants.items; other < of; other++)
        if (other->points == of->points && other->unwrapped)
            return other;
    return NULL;
}

static bool share_unwrapping(const variant *twin, variant *to, veneer_error *error) {
    size_t count = twin->unwrapped->vertex_count;
    to->unwrapped = twin->unwrapped;
    to->sources = memory_try(count, sizeof *to->sources, error);
    return to->sources && memcpy(to->sources, twin->sources, count * sizeof *to->sources);
}

bool meshes_unwrap(material_plan *plan, uint32_t sheet_index, int size, bool keeps_old_uvs,
                   veneer_error *error) {
    surface_list *list = plan->reader.list;
    variant *first = &plan->variants.items[plan->sheets.items[sheet_index].first_variant];
    const variant *end = plan->variants.items + plan->variants.count;
    const variant *twin = find_unwrapped_twin(plan, first);
    if (twin)
        return share_unwrapping(twin, first, error);
    ARRAY(unwrap_part) parts = {0};
    bool done = true;
    for (variant *each = first; done && each < end; each++) {
        if (each->sheet != sheet_index)
            continue;
        mesh *copy = surfaces_add_mesh(list);
        each->unwrapped = copy;
        *ARRAY_PUSH(parts) = (unwrap_part){
            copy, .world_from_local = &surface_node(list, each->first)->world_from_local};
        done = copy_for_unwrapping(each->first->drawn->bind, keeps_old_uvs, copy, error);
    }
    done =
        done && unwrap_meshes(parts.items, parts.count, &(unwrap_desc){.size = size}, NULL, error);
    size_t taken = 0;
    for (variant *each = first; each < end && taken < parts.count; each++)
        if (each->sheet == sheet_index)
            each->sources = parts.items[taken++].sources;
    free(parts.items);
    return done;
}

static const mesh *make_written(const material_plan *plan, const variant *of, const mesh *moved,
                                veneer_error *error) {
    /* Maps that are baked on a mesh lie on its first UV set, so its tangents must follow that. */
    bool needs_tangents = of->unwrapped || (plan->sheets.items[of->sheet].kind == SHEET_MESHES &&
                                            of->first->drawn->tangent_uv_set != 0);
    mesh lent = of->unwrapped ? *of->unwrapped : *moved;
    bool loses_colors = lent.colors && !plan->reader.keeps_vertex_colors;
    if (!needs_tangents && !loses_colors)
        return moved;
    lent.colors = loses_colors ? NULL : lent.colors;
    mesh *written = surfaces_add_mesh(plan->reader.list);
    if (!mesh_copy(&lent, written, error))
        return NULL;
    for (size_t i = 0; of->unwrapped && i < written->vertex_count; i++) {
        glm_vec3_copy(moved->positions[of->sources[i]], written->positions[i]);
        glm_vec3_copy(moved->normals[of->sources[i]], written->normals[i]);
    }
    return !needs_tangents || mesh_make_tangents(written, TANGENTS_MIKKTSPACE, 0, error) ? written
                                                                                         : NULL;
}

bool meshes_write(const material_plan *plan, veneer_error *error) {
    /* What the last surface of each variant came to, which the next one often shares. */
    struct {
        const mesh *moved, *written;
    } *last = memory_take(plan->variants.count, sizeof *last);
    bool done = true;
    for (size_t i = 0; done && i < plan->surface_count; i++) {
        surface *each = plan->surfaces[i];
        uint32_t index = plan->variant_of[i];
        const mesh *moved =
            apply_vertex_step(plan->reader.list, each, each->drawn->bind, last[index].moved, error);
        if (moved && moved != last[index].moved)
            last[index].written = make_written(plan, &plan->variants.items[index], moved, error);
        last[index].moved = moved;
        each->written = last[index].written;
        done = moved && each->written;
    }
    free(last);
    return done;
}
