/* A linear BVH (Lauterbach and others, "Fast BVH construction on GPUs", 2009): items are sorted
 * along a Morton curve, and each node is split where the highest bit of that code changes. It is
 * quick enough to build again in each frame of an animation. */
#include "mesh/bvh.h"

#include "base/memory.h"
#include "base/sort.h"

#include <math.h>

enum { GRID_BITS = 16, GRID_STEPS = (1 << GRID_BITS) - 1 };
enum { TRIANGLES_IN_LEAF = 2 };

typedef struct grid_box {
    uint16_t low[3], high[3];
} grid_box;

typedef struct builder {
    grid_box *boxes;          /* for each item */
    sort_item *order, *spare; /* each value is an item's number */
    uint32_t count, leaf_size;
    bvh *made;
} builder;

static bool is_usable(const box *bounds) {
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += bounds->high[i] - bounds->low[i];
    return sum >= 0 && sum < FLT_MAX;
}

/* Boxes grow by up to two steps on each side, so that no rounding lets a ray slip past one. */
static void snap_to_grid(builder *self, const box *boxes, uint32_t count) {
    box *whole = &self->made->bounds;
    *whole = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_usable(&boxes[i]))
            continue;
        box_include(whole, boxes[i].low, boxes[i].high);
        self->order[self->count++].value = i;
    }
    float step = self->count ? fmaxf(box_longest_side(whole), 1e-30f) / (GRID_STEPS - 4) : 1;
    float *grid = self->made->texels[self->made->count++].numbers, steps_per_unit = 1 / step;
    for (int axis = 0; axis < 3; axis++)
        grid[axis] = self->count ? whole->low[axis] - step : 0;
    grid[3] = step;
    for (uint32_t i = 0; i < self->count; i++) {
        uint32_t item = self->order[i].value;
        for (int axis = 0; axis < 3; axis++) {
            self->boxes[item].low[axis] =
                (uint16_t)((boxes[item].low[axis] - whole->low[axis]) * steps_per_unit);
            self->boxes[item].high[axis] =
                (uint16_t)((boxes[item].high[axis] - whole->low[axis]) * steps_per_unit + 3);
        }
    }
}

/* Of the box's centre, without its lowest `shift` bits. */
static uint32_t morton_code(const grid_box *bounds, int shift) {
    uint32_t cell[3];
    for (int axis = 0; axis < 3; axis++)
        cell[axis] = (uint32_t)(bounds->low[axis] + bounds->high[axis]) >> (shift + 1);
    return sort_key_of_cell(cell);
}

/* A wall among small things would stretch every box above it. So items that are much larger than is
 * usual for their count go into subtrees of their own, through the top bits of their keys. */
static void sort_by_size_and_place(const builder *self) {
    float usual_side = GRID_STEPS / sqrtf((float)self->count);
    for (sort_item *each = self->order; each < self->order + self->count; each++) {
        const grid_box *bounds = &self->boxes[each->value];
        int sides = 0;
        for (int axis = 0; axis < 3; axis++)
            sides += bounds->high[axis] - bounds->low[axis];
        uint32_t smallness = ((float)sides < 200 * usual_side) + ((float)sides < 25 * usual_side);
        each->key =
            smallness << 3 * SORT_CELL_BITS | morton_code(bounds, GRID_BITS - SORT_CELL_BITS);
    }
    sort_items(self->order, self->spare, self->count);
}

/* Where the highest bit that differs turns to 1. Equal keys are split in the middle. */
static uint32_t find_split(const sort_item *order, uint32_t first, uint32_t end) {
    uint32_t differing = order[first].key ^ order[end - 1].key;
    if (!differing)
        return first + (end - first) / 2;
    uint32_t bit = 1u << (31 - __builtin_clz(differing)), last_zero = first, first_one = end - 1;
    while (last_zero + 1 < first_one) {
        uint32_t middle = last_zero + (first_one - last_zero) / 2;
        *(order[middle].key & bit ? &first_one : &last_zero) = middle;
    }
    return first_one;
}

static void include(grid_box *whole, const grid_box *part) {
    for (int axis = 0; axis < 3; axis++) {
        whole->low[axis] = part->low[axis] < whole->low[axis] ? part->low[axis] : whole->low[axis];
        whole->high[axis] =
            part->high[axis] > whole->high[axis] ? part->high[axis] : whole->high[axis];
    }
}

/* Adds the subtree of a range of the order, and widens `parent` by its box. */
static void add_node(const builder *self, uint32_t first, uint32_t end, bool has_fine_keys,
                     grid_box *parent) {
    bvh *made = self->made;
    sort_item *order = self->order;
    size_t node = made->count++;
    grid_box bounds = self->boxes[order[first].value];
    if (end - first <= self->leaf_size) {
        for (uint32_t i = first; i < end; i++) {
            include(&bounds, &self->boxes[order[i].value]);
            made->texels[made->count++].words[3] = ~(int32_t)order[i].value;
        }
    } else {
        /* Items that crowd into one cell of the curve are sorted again, by the bits below it. */
        if (!has_fine_keys && order[first].key == order[end - 1].key) {
            for (uint32_t i = first; i < end; i++)
                order[i].key = morton_code(&self->boxes[order[i].value], 0);
            sort_items(order + first, self->spare, end - first);
            has_fine_keys = true;
        }
        uint32_t split = find_split(order, first, end);
        add_node(self, first, split, has_fine_keys, &bounds);
        add_node(self, split, end, has_fine_keys, &bounds);
    }
    for (int axis = 0; axis < 3; axis++)
        made->texels[node].words[axis] =
            (int32_t)((uint32_t)bounds.high[axis] << GRID_BITS | bounds.low[axis]);
    made->texels[node].words[3] = (int32_t)(made->count - node);
    include(parent, &bounds);
}

/* Leaves room for `extra` texels after the end. */
static bool build(const box *boxes, uint32_t count, uint32_t leaf_size, size_t extra, bvh *made,
                  veneer_error *error) {
    /* There are fewer than two boxes for each item. Pages that are never written cost nothing. */
    *made = (bvh){.texels = memory_try(3 * (size_t)count + 2 + extra, sizeof(bvh_texel), error)};
    builder self = {.boxes = memory_try(count, sizeof(grid_box), error),
                    .order = memory_try(2 * (size_t)count, sizeof(sort_item), error),
                    .leaf_size = leaf_size,
                    .made = made};
    bool has_memory = made->texels && self.boxes && self.order;
    if (has_memory) {
        self.spare = self.order + count;
        snap_to_grid(&self, boxes, count);
        sort_by_size_and_place(&self);
        if (self.count)
            add_node(&self, 0, self.count, false, &(grid_box){0});
        made->count++; /* the end, which is zero already */
    } else {
        free(made->texels);
        *made = (bvh){0};
    }
    free(self.boxes);
    free(self.order);
    return has_memory;
}

bool bvh_of_boxes(const box *boxes, uint32_t count, bvh *made, veneer_error *error) {
    return build(boxes, count, 1, 0, made, error);
}

void bvh_pack_color(const float color[3], uint8_t packed[4]) {
    for (int i = 0; i < 3; i++)
        packed[i] = (uint8_t)(sqrtf(fminf(fmaxf(color[i], 0), 1)) * 255 + 0.5f);
    packed[3] = 255;
}

static uint32_t vertex_of(const uint32_t *indices, size_t triangle, size_t corner) {
    return indices ? indices[3 * triangle + corner] : (uint32_t)(3 * triangle + corner);
}

bool bvh_of_triangles(const bvh_vertex *vertices, uint32_t vertex_count, const uint32_t *indices,
                      uint32_t triangle_count, bvh *made, veneer_error *error) {
    box *boxes = memory_try(triangle_count, sizeof *boxes, error);
    for (size_t i = 0; boxes && i < triangle_count; i++) {
        boxes[i] = BOX_EMPTY;
        for (size_t corner = 0; corner < 3; corner++) {
            const float *position = vertices[vertex_of(indices, i, corner)].position;
            box_include(&boxes[i], position, position);
        }
    }
    bool built =
        boxes && build(boxes, triangle_count, TRIANGLES_IN_LEAF, vertex_count, made, error);
    free(boxes);
    if (!built)
        return false;
    for (bvh_texel *each = made->texels + 1; each->words[3]; each++)
        for (size_t corner = 0; each->words[3] < 0 && corner < 3; corner++)
            each->words[corner] = (int32_t)vertex_of(indices, (uint32_t)~each->words[3], corner);
    _Static_assert(sizeof(bvh_vertex) == sizeof(bvh_texel), "a vertex is one texel");
    made->first_vertex = made->count;
    memcpy(made->texels + made->count, vertices, vertex_count * sizeof *vertices);
    made->count += vertex_count;
    return true;
}
