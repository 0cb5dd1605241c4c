#include "bake/shells.h"

#include "bake/weld.h"
#include "base/forest.h"

/* A shell counts as closed if its openings, seen from any side, are under this share of its area.
 */
static const double MOST_OPENING = 0.02;
/* A volume under this, for an area of 1, is that of two sheets back to back, and has no sign. */
static const double LEAST_VOLUME = 1e-5;

static bool number_shells(const part_list *list, shell_list *found, veneer_error *error) {
    /* A weld is already a forest, whose roots are the first vertices at each position. */
    uint32_t *parents = weld_vertices(list, error);
    uint32_t *numbers = parents ? memory_try(list->vertex_count, sizeof *numbers, error) : NULL;
    const placed_part *end = list->parts.items + list->parts.count;
    for (const placed_part *part = list->parts.items; numbers && part < end; part++) {
        const uint32_t *indices = part->triangles->indices;
        for (uint32_t i = 0; i < part->triangles->index_count; i += 3)
            for (uint32_t corner = 1; corner < 3; corner++)
                forest_join(parents, part->first_vertex + indices[i + corner],
                            part->first_vertex + indices[i]);
    }
    for (const placed_part *part = list->parts.items; numbers && part < end; part++) {
        for (uint32_t i = 0; i < part_triangle_count(part); i++) {
            uint32_t vertex = part->first_vertex + part->triangles->indices[3 * (size_t)i];
            uint32_t *number = &numbers[forest_root(parents, vertex)];
            *number = *number ? *number : ++found->count;
            found->of_triangle[part->first_triangle + i] = *number - 1;
        }
    }
    bool numbered = numbers != NULL;
    free(parents);
    free(numbers);
    return numbered;
}

typedef struct shell_sums {
    vector origin; /* a point of the shell, about which its volume is summed */
    vector normals, least, most;
} shell_sums;

static void add_triangle(shell *piece, shell_sums *sums, const placed_part *part,
                         uint32_t triangle) {
    vector corners[3];
    part_corners(part, triangle, corners);
    if (piece->triangle_count++ == 0)
        sums->origin = sums->least = sums->most = corners[0];
    vector normal = vector_scale(triangle_normal(corners), part_winding(part, triangle) / 2);
    piece->area += vector_length(normal);
    piece->volume += vector_dot(normal, vector_minus(corners[0], sums->origin)) / 3;
    sums->normals = vector_add(sums->normals, normal, 1);
    for (const vector *at = corners; at < corners + 3; at++) {
        sums->least = (vector){lesser(sums->least.x, at->x), lesser(sums->least.y, at->y),
                               lesser(sums->least.z, at->z)};
        sums->most = (vector){greater(sums->most.x, at->x), greater(sums->most.y, at->y),
                              greater(sums->most.z, at->z)};
    }
}

static void measure_shells(const part_list *list, shell_list *found, shell_sums *sums) {
    for (uint32_t number = 0; number < list->parts.count; number++) {
        const placed_part *part = &list->parts.items[number];
        for (uint32_t i = 0; i < part_triangle_count(part); i++) {
            uint32_t index = shell_number(found, part, i);
            if (!found->items[index].triangle_count)
                found->items[index].part = number;
            add_triangle(&found->items[index], &sums[index], part, i);
        }
    }
    for (uint32_t i = 0; i < found->count; i++) {
        shell *piece = &found->items[i];
        piece->centre = vector_mix(sums[i].least, sums[i].most, 0.5);
        piece->size = vector_length(vector_minus(sums[i].most, sums[i].least));
        if (vector_length(sums[i].normals) > MOST_OPENING * piece->area ||
            fabs(piece->volume) < LEAST_VOLUME * piece->area * sqrt(piece->area))
            piece->volume = 0;
    }
}

bool shells_find(const part_list *list, shell_list *found, veneer_error *error) {
    *found = (shell_list){.of_triangle = memory_try(list->triangle_count, sizeof(uint32_t), error)};
    if (!found->of_triangle || !number_shells(list, found, error))
        return false;
    found->items = memory_try(found->count, sizeof *found->items, error);
    shell_sums *sums = found->items ? memory_try(found->count, sizeof *sums, error) : NULL;
    if (!sums)
        return false;
    measure_shells(list, found, sums);
    free(sums);
    return true;
}

void shells_free(shell_list *list) {
    free(list->items);
    free(list->of_triangle);
    free(list->points);
    free(list->marks);
    *list = (shell_list){0};
}
