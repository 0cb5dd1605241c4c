#include "bake/coverage.h"

#include <pthread.h>
#include <stdatomic.h>

struct coverage {
    const projection *rig;
    atomic_bool *reached; /* for each shell */
    pthread_mutex_t lock; /* for the rest */
    bool *has_texels;     /* for each low-poly triangle */
    part_coverage *parts; /* for each low-poly part */
};

coverage *coverage_create(const projection *rig, veneer_error *error) {
    coverage *record = memory_take(1, sizeof *record);
    *record = (coverage){rig, memory_try(rig->shells.count, sizeof(atomic_bool), error),
                         PTHREAD_MUTEX_INITIALIZER,
                         memory_try(rig->lows.triangle_count, sizeof(bool), error),
                         memory_take(rig->lows.parts.count, sizeof(part_coverage))};
    for (size_t i = 0; i < rig->lows.parts.count; i++)
        record->parts[i].covered_by = VENEER_NONE;
    if (record->reached && record->has_texels)
        return record;
    coverage_free(record);
    return NULL;
}

void coverage_free(coverage *record) {
    if (!record)
        return;
    free((void *)record->reached);
    free(record->has_texels);
    free(record->parts);
    free(record);
}

void coverage_add_layout(coverage *record, const atlas *layout, const uint32_t *parts) {
    /* The facets are in the order of their parts. */
    size_t part_count = layout->facet_count ? layout->facets[layout->facet_count - 1].part + 1 : 0;
    stacking *stacked = memory_take(part_count, sizeof *stacked);
    stacking_measure(layout, stacked);
    pthread_mutex_lock(&record->lock);
    for (size_t i = 0; i < part_count; i++) {
        record->parts[parts[i]].stacked.area += stacked[i].area;
        record->parts[parts[i]].stacked.spoiled_area += stacked[i].spoiled_area;
    }
    for (const facet *own = layout->facets; own < layout->facets + layout->facet_count; own++) {
        const float(*corners)[2] = own->corners;
        const facet *shown =
            atlas_owner(layout, (int)floorf((corners[0][0] + corners[1][0] + corners[2][0]) / 3),
                        (int)floorf((corners[0][1] + corners[1][1] + corners[2][1]) / 3));
        const placed_part *low = &record->rig->lows.parts.items[parts[own->part]];
        part_coverage *part = &record->parts[parts[own->part]];
        bool has_texels = shown && shown->chart == own->chart && shown->mirrored == own->mirrored;
        record->has_texels[low->first_triangle + own->triangle] = has_texels;
        part->laid_out = true;
        if (shown && shown->part != own->part) {
            part->covered_by = parts[shown->part];
            part->covered_share += 1.0 / part_triangle_count(low);
        }
    }
    pthread_mutex_unlock(&record->lock);
    free(stacked);
}

void coverage_add_shell(coverage *record, uint32_t number) {
    /* Reading first keeps the flag in every processor's cache. */
    if (!atomic_load_explicit(&record->reached[number], memory_order_relaxed))
        atomic_store_explicit(&record->reached[number], true, memory_order_relaxed);
}

static miss_reason reason_for(const coverage *record, const shell *piece) {
    if (piece->kind == SHELL_DISTANT || piece->low_triangle == VENEER_NONE)
        return MISSED_TOO_FAR;
    return record->has_texels[piece->low_triangle] ? MISSED_HIDDEN : MISSED_NOT_BAKED;
}

missed_shell *coverage_missed_shells(const coverage *record, size_t *count) {
    const shell_list *shells = &record->rig->shells;
    const placed_part *parts = record->rig->highs.parts.items;
    ARRAY(missed_shell) missed = {0};
    /* The shells of one node are next to each other. */
    for (uint32_t first = 0, end = 0; first < shells->count; first = end) {
        uint32_t node = parts[shells->items[first].part].node;
        bool any_reached = false;
        for (; end < shells->count && parts[shells->items[end].part].node == node; end++)
            any_reached |= record->reached[end];
        for (const shell *piece = &shells->items[first]; piece < &shells->items[end]; piece++)
            if (!record->reached[piece - shells->items] && piece->area > 0)
                *ARRAY_PUSH(missed) =
                    (missed_shell){piece, reason_for(record, piece), !any_reached};
    }
    *count = missed.count;
    return missed.items;
}

part_coverage coverage_of_part(const coverage *record, uint32_t low_part) {
    return record->parts[low_part];
}
