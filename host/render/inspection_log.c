#include "render/inspection_log.h"

#include "asset/debug_calls.h"
#include "render/material_use.h"

#include <string.h>

/* In the order of vn_append_surface. */
static const veneer_surface_field fields[] = {
    {"position", .count = 3},
    {"view", .count = 3},
    {"geometric_normal", .count = 3},
    {"world_from_tangent", .count = 9},
    {"handedness", .count = 1},
    {"mirrored_uv", .count = 1, .is_bool = true},
    {"front", .count = 1, .is_bool = true},
    {"uv", .count = 2},
    {"uv2", .count = 2},
    {"vertex_color", .count = 4},
    {"data", .count = 4},
    {"normal", .count = 3},
    {"normal_variance", .count = 1},
    {"albedo", .count = 3},
    {"alpha", .count = 1},
    {"roughness", .count = 1},
    {"metallic", .count = 1},
    {"occlusion", .count = 1},
    {"emissive", .count = 3},
};

/* One fragment of the object that is seen. */
typedef struct fragment {
    const inspection_log *log;
    uint32_t number, object;
    const material_pass *pass;
} fragment;

/* The fragment's next entry of this kind after `last`, or its first for NULL. NULL at the end. */
static const log_entry *next_entry(const fragment *own, entry_kind kind, const log_entry *last) {
    const log_entry *end = own->log->entries + own->log->entry_count;
    for (const log_entry *each = last ? last + 1 : own->log->entries; each < end; each++)
        if (each->fragment == own->number && each->kind == kind)
            return each;
    return NULL;
}

static void read_entry(const fragment *own, entry_kind kind, float *numbers, size_t count) {
    const log_entry *entry = next_entry(own, kind, NULL);
    if (entry)
        memcpy(numbers, entry->value, count * sizeof *numbers);
}

static void read_surface(const fragment *own, entry_kind kind, veneer_surface_field *surface) {
    memcpy(surface, fields, sizeof fields);
    const log_entry *entry = NULL;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        size_t column_size = fields[i].count == 9 ? 3 : fields[i].count;
        for (size_t done = 0; done < fields[i].count && (entry = next_entry(own, kind, entry));
             done += column_size)
            memcpy(surface[i].value + done, entry->value, column_size * sizeof(float));
    }
}

/* ---- NaN and infinity ---- */

static bool are_finite(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return false;
    return true;
}

static const char *first_invalid_field(const fragment *own, entry_kind kind) {
    veneer_surface_field surface[COUNT_OF(fields)];
    read_surface(own, kind, surface);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!are_finite(surface[i].value, surface[i].count))
            return surface[i].name;
    return NULL;
}

static void find_invalid(const fragment *own, veneer_inspection *found) {
    float color[4] = {0};
    read_entry(own, ENTRY_COLOR, color, 4);
    const struct {
        const char *step, *field;
    } steps[] = {
        {own->pass->moves_vertices ? "vertex" : "mesh",
         first_invalid_field(own, ENTRY_FIELD_BEFORE)},
        {"surface", first_invalid_field(own, ENTRY_FIELD_AFTER)},
        {"shade", are_finite(color, 3) ? NULL : "color"},
        {"shade", isfinite(color[3]) ? NULL : "alpha"},
    };
    for (size_t i = 0; i < COUNT_OF(steps) && !found->invalid_field; i++) {
        found->invalid_field = steps[i].field;
        found->invalid_step = steps[i].field ? steps[i].step : NULL;
    }
}

/* ---- Lights and vn_debug ---- */

static int by_light_number(const void *first, const void *second) {
    const veneer_light_sample *a = first, *b = second;
    return (a->light > b->light) - (a->light < b->light);
}

static void read_lights(const frame *current, const fragment *own, arena *memory,
                        veneer_inspection *found) {
    const light_list *listed = &current->gpu->lights;
    veneer_light_sample *lights = arena_take(memory, listed->descs.count, sizeof *lights);
    const log_entry *entry = NULL;
    while ((entry = next_entry(own, ENTRY_LIGHT_DIRECTION, entry))) {
        veneer_light_sample *sample = &lights[entry->index];
        while (&current->scene->lights.items[sample->light].desc !=
               listed->descs.items[entry->index])
            sample->light++;
        memcpy(sample->direction, entry->value, sizeof sample->direction);
    }
    while ((entry = next_entry(own, ENTRY_LIGHT_COLOR, entry))) {
        memcpy(lights[entry->index].color, entry->value, sizeof lights->color);
        lights[entry->index].visibility = entry->value[3];
    }
    qsort(lights, listed->descs.count, sizeof *lights, by_light_number);
    found->lights = lights;
    found->light_count = (uint32_t)listed->descs.count;
}

/* Programs do not keep their text, so the fragment's is assembled again for its list of calls. */
static bool read_debug_values(const frame *current, const fragment *own, arena *memory,
                              veneer_debug_value *values, veneer_inspection *found,
                              veneer_error *error) {
    const draw call = material_describe_draw(current, own->object, own->pass);
    shader_stage stage;
    bool assembled = material_assemble(current, &call, GPU_FRAGMENT, &stage, error);
    for (const log_entry *entry = NULL;
         assembled && (entry = next_entry(own, ENTRY_DEBUG, entry));) {
        const debug_call *source = stage.debug_calls.items;
        while (source->number != entry->index)
            source++;
        veneer_debug_value *added = &values[found->debug_count++];
        *added = (veneer_debug_value){.file = arena_string(memory, source->file),
                                      .text = arena_string(memory, source->expression),
                                      .line = source->line,
                                      .count = entry->count,
                                      .call = source->number};
        memcpy(added->value, entry->value, entry->count * sizeof(float));
    }
    source_free(&stage);
    const log_entry *omitted = next_entry(own, ENTRY_DEBUG_OMITTED, NULL);
    found->debug_omitted += omitted ? omitted->count : 0;
    return assembled;
}

/* ---- The pixel ---- */

/* The fragments that the object's passes made at the point that is seen, one for each pass and in
 * their order. Returns how many there are. */
static size_t find_fragments(const frame *current, const inspection_log *log, arena *memory,
                             fragment **found) {
    const log_entry *top = next_entry(&(fragment){log, .number = log->seen}, ENTRY_FRAGMENT, NULL);
    if (!top)
        return 0;
    uint32_t shown = current->scene->objects.items[top->index].primitive;
    const material_passes *passes = &world_material(current->scene, shown)->passes;
    *found = arena_take(memory, passes->count, sizeof **found);
    size_t count = 0;
    for (const material_pass *pass = passes->items; pass < passes->items + passes->count; pass++) {
        const log_entry *chosen = pass->index == top->count ? top : NULL;
        for (const log_entry *each = log->entries;
             !chosen && each < log->entries + log->entry_count; each++)
            if (each->kind == ENTRY_FRAGMENT && each->index == top->index &&
                each->count == pass->index && each->value[0] == top->value[0])
                chosen = each;
        if (chosen)
            (*found)[count++] = (fragment){log, chosen->fragment, top->index, pass};
    }
    return count;
}

static void read_shading(const frame *current, const fragment *own, arena *memory,
                         veneer_inspection *found) {
    veneer_surface_field *surface = arena_take(memory, COUNT_OF(fields), sizeof *surface);
    read_surface(own, ENTRY_FIELD_AFTER, surface);
    found->object = own->object;
    found->pass = own->pass->index;
    found->fields = surface;
    found->field_count = COUNT_OF(fields);
    read_entry(own, ENTRY_COLOR, found->color, 4);
    read_entry(own, ENTRY_AMBIENT, found->ambient, 3);
    read_lights(current, own, memory, found);
}

bool inspection_log_read(const frame *current, const inspection_log *log, arena *memory,
                         veneer_inspection *found, veneer_error *error) {
    *found = (veneer_inspection){.object = VENEER_NONE};
    fragment *fragments = NULL;
    size_t count = find_fragments(current, log, memory, &fragments);
    if (!count)
        return true;
    uint32_t shown = current->scene->objects.items[fragments->object].primitive;
    const material_pass *surface_pass = world_material(current->scene, shown)->passes.surface;
    const fragment *described = &fragments[count - 1];
    veneer_debug_value *values = arena_take(memory, log->entry_count, sizeof *values);
    found->debug = values;
    for (const fragment *each = fragments; each < fragments + count; each++) {
        described = each->pass == surface_pass ? each : described;
        find_invalid(each, found);
        if (!read_debug_values(current, each, memory, values, found, error))
            return false;
    }
    read_shading(current, described, memory, found);
    return true;
}
