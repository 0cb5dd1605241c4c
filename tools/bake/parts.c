#include "bake/parts.h"

#include "base/table.h"

#include <ctype.h>
#include <string.h>

typedef enum poly_side { SIDE_NEITHER, SIDE_LOW, SIDE_HIGH } poly_side;

/* What the name of a node, or of the nearest one above it that tells, says. */
typedef struct node_label {
    poly_side side;
    const char *stem;
    size_t stem_length;
} node_label;

/* As in "lid_low", "Lid_High.001" and "lid_high_bolts", but not "lid_lower". */
static node_label read_name(const char *name, node_label inherited) {
    static const char *const words[] = {[SIDE_LOW] = "_low", [SIDE_HIGH] = "_high"};
    for (const char *at = name ? name + strlen(name) : NULL; at != name; at--) {
        for (poly_side side = SIDE_LOW; side <= SIDE_HIGH; side++) {
            size_t length = strlen(words[side]);
            if (strncasecmp(at, words[side], length) == 0 && !isalpha((unsigned char)at[length]))
                return (node_label){side, name, (size_t)(at - name)};
        }
    }
    return inherited;
}

static node_label *read_names(const model *loaded) {
    node_label *labels = memory_take(loaded->node_count, sizeof *labels);
    for (uint32_t i = 0; i < loaded->node_count; i++) {
        uint32_t parent = loaded->nodes[i].parent;
        labels[i] = read_name(loaded->nodes[i].name,
                              parent == VENEER_NONE ? (node_label){0} : labels[parent]);
    }
    return labels;
}

vector part_position(const placed_part *part, uint32_t vertex) {
    float moved[3];
    affine_apply(&part->world_from_local, part->triangles->positions[vertex], 1, moved);
    return vector_load(moved);
}

static void place_all(const model *loaded, const model *low, part_list *list) {
    affine *worlds = memory_take(loaded->node_count, sizeof *worlds);
    for (uint32_t i = 0; i < loaded->node_count; i++) {
        const model_node *node = &loaded->nodes[i];
        worlds[i] = node->parent == VENEER_NONE
                        ? node->parent_from_local
                        : affine_multiply(&worlds[node->parent], &node->parent_from_local);
        for (int axis = 0; low->recentred && node->parent == VENEER_NONE && axis < 3; axis++)
            worlds[i].rows[axis][3] -= low->nodes[0].parent_from_local.rows[axis][3];
        for (uint32_t j = node->first_part; j < node->first_part + node->part_count; j++)
            *ARRAY_PUSH(list->parts) =
                (placed_part){.triangles = &loaded->parts[j].triangles,
                              .material = &loaded->materials[loaded->parts[j].material],
                              .name = node->name ? node->name : "",
                              .node = i,
                              .world_from_local = worlds[i]};
    }
    free(worlds);
}

static void drop_repeats(part_list *list) {
    table seen = {0};
    size_t kept = 0;
    for (size_t i = 0; i < list->parts.count; i++) {
        uintptr_t address = (uintptr_t)list->parts.items[i].triangles;
        if (table_put(&seen, &address, sizeof address, i) == i)
            list->parts.items[kept++] = list->parts.items[i];
    }
    list->parts.count = kept;
    table_free(&seen);
}

/* Unless that would leave nothing. */
static void drop_side(part_list *list, const node_label *labels, poly_side side) {
    size_t kept = 0;
    for (size_t i = 0; i < list->parts.count; i++)
        if (labels[list->parts.items[i].node].side != side)
            list->parts.items[kept++] = list->parts.items[i];
    list->parts.count = kept ? kept : list->parts.count;
}

static void measure(part_list *list) {
    float least[3] = {INFINITY, INFINITY, INFINITY}, most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < list->parts.count; i++) {
        const placed_part *part = &list->parts.items[i];
        for (uint32_t vertex = 0; vertex < part->triangles->vertex_count; vertex++) {
            float at[3];
            vector_store(part_position(part, vertex), at);
            for (int axis = 0; axis < 3; axis++) {
                least[axis] = at[axis] < least[axis] ? at[axis] : least[axis];
                most[axis] = at[axis] > most[axis] ? at[axis] : most[axis];
            }
        }
    }
    vector across = vector_between(least, most);
    list->diagonal = list->parts.count ? sqrt(vector_dot(across, across)) : 0;
}

/* Gives each part the number of its stem, and notes which sides have that stem. */
static void group(part_list *list, const node_label *labels, poly_side side, table *stems,
                  uint8_t *sides) {
    for (size_t i = 0; i < list->parts.count; i++) {
        placed_part *part = &list->parts.items[i];
        const node_label *label = &labels[part->node];
        if (label->side != side)
            continue;
        char *stem = memory_take(label->stem_length, 1);
        for (size_t j = 0; j < label->stem_length; j++)
            stem[j] = (char)tolower((unsigned char)label->stem[j]);
        part->group = (uint32_t)table_put(stems, stem, label->stem_length, stems->count + 1);
        sides[part->group] |= side;
        free(stem);
    }
}

void parts_pair(const model *low, const model *high, part_list *lows, part_list *highs) {
    node_label *low_labels = read_names(low), *high_labels = read_names(high);
    place_all(low, low, lows);
    place_all(high, low, highs);
    drop_side(lows, low_labels, SIDE_HIGH);
    drop_side(highs, high_labels, SIDE_LOW);
    drop_repeats(lows);
    table stems = {0};
    uint8_t *sides = memory_take(lows->parts.count + highs->parts.count + 1, 1);
    group(lows, low_labels, SIDE_LOW, &stems, sides);
    group(highs, high_labels, SIDE_HIGH, &stems, sides);
    part_list *both[] = {lows, highs};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        placed_part *parts = both[i]->parts.items;
        for (size_t j = 0; j < both[i]->parts.count; j++)
            if (sides[parts[j].group] != (SIDE_LOW | SIDE_HIGH))
                parts[j].group = GROUP_ANY;
        measure(both[i]);
    }
    free(sides);
    table_free(&stems);
    free(low_labels);
    free(high_labels);
}

void parts_place(const model *loaded, const model *low, part_list *list) {
    place_all(loaded, low, list);
    drop_repeats(list);
    measure(list);
}

vector part_normal_to_world(const placed_part *part, vector normal) {
    const float(*rows)[4] = part->world_from_local.rows;
    vector x = vector_load(rows[0]), y = vector_load(rows[1]), z = vector_load(rows[2]);
    vector first = vector_cross(y, z);
    vector turned = {vector_dot(first, normal), vector_dot(vector_cross(z, x), normal),
                     vector_dot(vector_cross(x, y), normal)};
    return vector_unit(vector_scale(turned, vector_dot(first, x) < 0 ? -1 : 1));
}

vector part_normal_to_local(const placed_part *part, vector normal) {
    const float(*rows)[4] = part->world_from_local.rows;
    vector sum = vector_scale(vector_load(rows[0]), normal.x);
    sum = vector_add(sum, vector_load(rows[1]), normal.y);
    return vector_unit(vector_add(sum, vector_load(rows[2]), normal.z));
}
