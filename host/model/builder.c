#include "model/builder.h"

#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MAX_WARNINGS = 32 };

bool all_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++)
        finite &= isfinite(numbers[i]) != 0;
    return finite;
}

builder builder_begin(const char *path, veneer_error *error) {
    return (builder){.made = memory_take(1, sizeof(model)), .path = path, .error = error};
}

bool builder_add_node(builder *build, const model_node *node) {
    model *made = build->made;
    if (made->node_count == LIMIT_NODES)
        return fail(build->error, "the node count is over the limit of %d", LIMIT_NODES);
    if (made->node_count == build->node_capacity) {
        size_t capacity = build->node_capacity * 2 + 1;
        model_node *grown = reallocarray(made->nodes, capacity, sizeof *grown);
        if (!grown)
            return fail_system(build->error, "out of memory for %zu nodes", capacity);
        made->nodes = grown;
        build->node_capacity = capacity;
    }
    made->nodes[made->node_count++] = *node;
    return true;
}

bool builder_add_part(builder *build, mesh *triangles, uint32_t material, bool smooth) {
    model *made = build->made;
    made->parts =
        memory_grow(made->parts, made->part_count, &build->part_capacity, sizeof *made->parts);
    model_part *part = &made->parts[made->part_count++];
    *part = (model_part){.triangles = *triangles, .material = material};
    *triangles = (mesh){0};
    build->triangle_count += part->triangles.index_count / 3;
    if (build->triangle_count > LIMIT_TRIANGLES)
        return fail(build->error, "the triangle count is over the limit of %d", LIMIT_TRIANGLES);
    return mesh_make_normals(&part->triangles, smooth, build->error);
}

bool builder_show_last_part(builder *build, const char *name, const double translation[3]) {
    model_node node = {.name = *name ? arena_string(&build->made->memory, name) : NULL,
                       .parent = VENEER_NONE,
                       .parent_from_local = AFFINE_IDENTITY,
                       .first_part = build->made->part_count - 1,
                       .part_count = 1};
    for (int row = 0; row < 3; row++)
        node.parent_from_local.rows[row][3] = (float)translation[row];
    return builder_add_node(build, &node);
}

void builder_refine_node(builder *build, uint32_t node, const double translation[3]) {
    exact_translation *exact = ARRAY_PUSH(build->exact_translations);
    exact->node = node;
    memcpy(exact->translation, translation, sizeof exact->translation);
}

void builder_refine_transform(builder *build, uint32_t node, const double rows[3][4]) {
    double *linear = arena_take(&build->scratch, 3, sizeof(double[3]));
    for (size_t row = 0; row < 3; row++)
        memcpy(linear + 3 * row, rows[row], sizeof(double[3]));
    *ARRAY_PUSH(build->exact_translations) =
        (exact_translation){node, {rows[0][3], rows[1][3], rows[2][3]}, linear};
}

model_material *builder_add_material(builder *build, const char *name) {
    model *made = build->made;
    made->materials = memory_grow(made->materials, made->material_count, &build->material_capacity,
                                  sizeof *made->materials);
    model_material *material = &made->materials[made->material_count++];
    material->name = arena_string(&made->memory, name);
    return material;
}

void builder_warn(builder *build, const char *format, ...) {
    model *made = build->made;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    size_t next = made->warning_count;
    if (next > MAX_WARNINGS ||
        table_put(&build->known_warnings, message, strlen(message), next) != next)
        return;
    made->warnings = memory_grow(made->warnings, next, &build->warning_capacity, sizeof(char *));
    made->warnings[made->warning_count++] =
        arena_format(&made->memory, "%s: %s", build->path,
                     next < MAX_WARNINGS ? message : "further warnings are left out");
}

void builder_note_file(builder *build, const char *path) {
    model *made = build->made;
    made->files = memory_grow(made->files, made->file_count, &build->file_capacity, sizeof(char *));
    made->files[made->file_count++] = path;
}

static bool check_transforms(const builder *build) {
    const model *made = build->made;
    affine *worlds = memory_try(made->node_count, sizeof *worlds, build->error);
    bool finite = worlds != NULL;
    for (uint32_t i = 0; finite && i < made->node_count; i++) {
        const model_node *node = &made->nodes[i];
        worlds[i] = node->parent == VENEER_NONE
                        ? node->parent_from_local
                        : affine_multiply(&worlds[node->parent], &node->parent_from_local);
        for (int row = 0; row < 3; row++)
            finite &= all_finite(worlds[i].rows[row], 4);
        if (!finite)
            fail(build->error, "%s: node \"%s\": its transform is not finite", build->path,
                 node->name ? node->name : "");
    }
    free(worlds);
    return finite;
}

/* A model with nothing to show is refused. The error lists the warnings, since they are the likely
 * cause. */
static bool check_not_empty(const builder *build) {
    const model *made = build->made;
    for (uint32_t i = 0; i < made->node_count; i++)
        if (made->nodes[i].part_count || made->nodes[i].light)
            return true;
    text causes = {0};
    for (size_t i = 0; i < made->warning_count; i++)
        text_add(&causes, "; %s", made->warnings[i] + strlen(build->path) + 2);
    fail(build->error, "%s: it has no triangles to show%s", build->path, text_string(&causes));
    text_free(&causes);
    return false;
}

bool builder_place(builder *build) {
    if (!check_not_empty(build) || !check_transforms(build))
        return false;
    /* Clips hold the positions of nodes, so a model with clips cannot be recentred. */
    if (build->made->clips.count)
        return true;
    bool done = origin_recentre(build->made, build->exact_translations.items,
                                build->exact_translations.count, build->error);
    build->node_capacity = build->made->node_count;
    return done ? !build->made->recentred || check_transforms(build)
                : fail_within(build->error, "%s", build->path);
}

model *builder_end(builder *build, bool read) {
    build->made->source_count = build->made->file_count;
    for (size_t i = 0; i < build->found_paths.count; i++)
        builder_note_file(build, build->found_paths.items[i]);
    table_free(&build->known_warnings);
    table_free(&build->found_files);
    free(build->found_paths.items);
    free(build->exact_translations.items);
    free(build->posed_joints.items);
    arena_free(&build->scratch);
    if (read)
        return build->made;
    model_free(build->made);
    return NULL;
}
