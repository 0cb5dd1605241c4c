#include "bake/parts.h"

#include "base/parallel.h"
#include "base/table.h"

#include <ctype.h>
#include <string.h>

enum { MOST_VERTICES = INT32_MAX };

typedef enum poly_side { SIDE_NEITHER, SIDE_LOW, SIDE_HIGH } poly_side;

/* What a node's name says. A node whose name says nothing has its parent's label. */
typedef struct node_label {
    poly_side side;
    const char *stem;
    size_t stem_length;
} node_label;

/* Reads names such as "lid_low", "Lid_High.001" and "lid_high_bolts", but not "lid_lower". */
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
                              .number = j,
                              .mirrored = affine_determinant(&worlds[i]) < 0,
                              .world_from_local = worlds[i]};
    }
    free(worlds);
}

/* Moves the parts whose mesh an earlier part has too to the end of the list. */
static void put_copies_last(part_list *list) {
    table seen = {0};
    ARRAY(placed_part) copies = {0};
    list->original_count = 0;
    for (size_t i = 0; i < list->parts.count; i++) {
        placed_part part = list->parts.items[i];
        uintptr_t address = (uintptr_t)part.triangles;
        if (table_put(&seen, &address, sizeof address, i) == i)
            list->parts.items[list->original_count++] = part;
        else
            *ARRAY_PUSH(copies) = part;
    }
    for (size_t i = 0; i < copies.count; i++)
        list->parts.items[list->original_count + i] = copies.items[i];
    free(copies.items);
    table_free(&seen);
}

/* Drops the parts that are named for the other model, unless that would leave none. */
static void drop_side(part_list *list, const node_label *labels, poly_side side) {
    size_t kept = 0;
    for (size_t i = 0; i < list->parts.count; i++)
        if (labels[list->parts.items[i].node].side != side)
            list->parts.items[kept++] = list->parts.items[i];
    list->parts.count = kept ? kept : list->parts.count;
}

static void transform_vertices(void *shared, size_t first, size_t end) {
    const placed_part *part = shared;
    const float(*rows)[4] = part->world_from_local.rows;
    vector x = vector_load(rows[0]), y = vector_load(rows[1]), z = vector_load(rows[2]);
    /* Normals turn by the matrix of cofactors, whose rows these are. */
    const vector cofactors[3] = {vector_cross(y, z), vector_cross(z, x), vector_cross(x, y)};
    for (size_t i = first; i < end; i++) {
        affine_apply(&part->world_from_local, part->triangles->positions[i], 1, part->positions[i]);
        vector normal =
            vector_scale(vector_load(part->triangles->normals[i]), part->mirrored ? -1 : 1);
        vector turned = {vector_dot(cofactors[0], normal), vector_dot(cofactors[1], normal),
                         vector_dot(cofactors[2], normal)};
        vector_store(vector_unit(turned), part->normals[i]);
    }
}

static void transform_part(void *shared, size_t index) {
    placed_part *part = (placed_part *)shared + index;
    mesh_for_ranges(part->triangles->vertex_count, transform_vertices, part);
}

static void measure_bounds(part_list *list) {
    float least[3] = {INFINITY, INFINITY, INFINITY}, most[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < list->vertex_count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            float at = list->positions[i][axis];
            least[axis] = at < least[axis] ? at : least[axis];
            most[axis] = at > most[axis] ? at : most[axis];
        }
    }
    list->bounds[0] = vector_load(least);
    list->bounds[1] = vector_load(most);
    list->diagonal = list->vertex_count ? vector_length(vector_between(least, most)) : 0;
}

static bool coincide(const placed_part *a, const placed_part *b) {
    const mesh *first = a->triangles, *second = b->triangles;
    return a->mirrored == b->mirrored &&
           memcmp((const char *)a->positions, (const char *)b->positions,
                  first->vertex_count * sizeof *a->positions) == 0 &&
           memcmp(first->indices, second->indices, first->index_count * sizeof *first->indices) ==
               0;
}

/* Every ray would have to test each of a pile of duplicates. */
static void find_duplicates(part_list *list) {
    table seen = {0};
    for (size_t i = 0; i < list->parts.count; i++) {
        placed_part *part = &list->parts.items[i];
        struct {
            uint32_t group, vertex_count, index_count;
            float first_position[3];
        } key = {part->group, part->triangles->vertex_count, part->triangles->index_count, {0}};
        memcpy(key.first_position, part->positions[0], sizeof key.first_position);
        size_t first = table_put(&seen, &key, sizeof key, i);
        part->is_duplicate = first != i && coincide(part, &list->parts.items[first]);
    }
    table_free(&seen);
}

/* Numbers the vertices and triangles across all parts, and moves the vertices into the world. */
static bool place_vertices(part_list *list, veneer_error *error) {
    uint64_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < list->parts.count; i++) {
        placed_part *part = &list->parts.items[i];
        part->first_vertex = (uint32_t)vertices;
        part->first_triangle = (uint32_t)triangles;
        vertices += part->triangles->vertex_count;
        triangles += part_triangle_count(part);
    }
    if (vertices > MOST_VERTICES || 3 * triangles > MOST_VERTICES)
        return fail(error, "with all of its instances, the model has too many triangles to bake");
    list->vertex_count = (uint32_t)vertices;
    list->triangle_count = (uint32_t)triangles;
    /* Embree reads 16 bytes at the last vertex, so there is one to spare. */
    list->positions = memory_try(vertices + 1, sizeof *list->positions, error);
    list->normals = memory_try(vertices, sizeof *list->normals, error);
    if (!list->positions || !list->normals)
        return false;
    for (size_t i = 0; i < list->parts.count; i++) {
        placed_part *part = &list->parts.items[i];
        part->positions = list->positions + part->first_vertex;
        part->normals = list->normals + part->first_vertex;
    }
    parallel_for(list->parts.count, transform_part, list->parts.items);
    measure_bounds(list);
    find_duplicates(list);
    return true;
}

/* Numbers each part's group by the stem of its name, and notes which sides have that stem. */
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

static void give_ids(const model *loaded, part_list *list) {
    placed_part *parts = list->parts.items;
    bool several_materials = false;
    for (size_t i = 0; i < list->parts.count; i++)
        several_materials |= parts[i].material != parts[0].material;
    for (size_t i = 0; i < list->parts.count; i++)
        parts[i].id =
            several_materials ? (uint32_t)(parts[i].material - loaded->materials) : parts[i].node;
}

bool parts_pair(const model *low, const model *high, part_list *lows, part_list *highs,
                veneer_error *error) {
    node_label *low_labels = read_names(low), *high_labels = read_names(high);
    place_all(low, low, lows);
    place_all(high, low, highs);
    drop_side(lows, low_labels, SIDE_HIGH);
    drop_side(highs, high_labels, SIDE_LOW);
    put_copies_last(lows);
    highs->original_count = highs->parts.count;
    give_ids(high, highs);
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
    }
    free(sides);
    table_free(&stems);
    free(low_labels);
    free(high_labels);
    return place_vertices(lows, error) && place_vertices(highs, error);
}

bool parts_place(const model *loaded, const model *low, part_list *list, veneer_error *error) {
    place_all(loaded, low, list);
    put_copies_last(list);
    list->parts.count = list->original_count;
    return place_vertices(list, error);
}

void parts_free(part_list *list) {
    free(list->parts.items);
    free(list->positions);
    free(list->normals);
    *list = (part_list){0};
}

vector part_tangent_to_world(const placed_part *part, const float tangent[3]) {
    float turned[3];
    affine_apply(&part->world_from_local, tangent, 0, turned);
    return vector_unit(vector_load(turned));
}

vector part_normal_to_local(const placed_part *part, vector normal) {
    const float(*rows)[4] = part->world_from_local.rows;
    vector sum = vector_scale(vector_load(rows[0]), normal.x);
    sum = vector_add(sum, vector_load(rows[1]), normal.y);
    return vector_unit(vector_add(sum, vector_load(rows[2]), normal.z));
}
