#include "world/batches.h"

#include "base/sort.h"

#include <string.h>

void batches_free(batches *self) {
    free(self->slots.items);
    free(self->slot_of_object.items);
    free(self->list.items);
    free(self->runs.items);
    free(self->unsent.items);
    cull_free(&self->bounds);
}

/* Reading first keeps threads from fighting over the cache line. */
static void raise_flag(bool *flag) {
    if (!__atomic_load_n(flag, __ATOMIC_RELAXED))
        __atomic_store_n(flag, true, __ATOMIC_RELAXED);
}

void batches_move(batches *self, uint32_t index, const box *bounds, unsigned flags) {
    cull_set(&self->bounds, index, bounds, flags);
    raise_flag(&self->unsent.items[index / CULL_FAN]);
    raise_flag(&self->any_unsent);
}

void batches_add(batches *self, uint32_t object, batch_kind kind, box bounds, unsigned flags) {
    uint32_t index = (uint32_t)self->slots.count;
    *ARRAY_PUSH(self->slots) = (slot){object, kind};
    while (self->slot_of_object.count <= object)
        *ARRAY_PUSH(self->slot_of_object) = VENEER_NONE;
    self->slot_of_object.items[object] = index;
    if (self->unsent.count <= index / CULL_FAN)
        ARRAY_PUSH(self->unsent);
    cull_resize(&self->bounds, self->slots.count);
    batches_move(self, index, &bounds, flags);
}

void batches_remove(batches *self, uint32_t object) {
    uint32_t index = batches_slot_of(self, object);
    if (index == VENEER_NONE)
        return;
    self->slot_of_object.items[object] = self->slots.items[index].object = VENEER_NONE;
    cull_set(&self->bounds, index, &BOX_EMPTY, CULL_ABSENT);
    size_t run = self->runs.count;
    while (run && self->runs.items[run - 1].first_slot > index)
        run--;
    if (index < self->sorted_count)
        self->runs.items[run - 1].gap_count++;
}

/* Along a Morton curve, so that neighbours in the list are neighbours in space. */
static void key_by_position(const cull_box *boxes, sort_item *keys, uint32_t count) {
    box all = BOX_EMPTY;
    float centre[3], extent = FLT_MIN;
    for (uint32_t i = 0; i < count; i++) {
        box_centre(&boxes[keys[i].value].bounds, centre);
        box_include(&all, centre, centre);
    }
    for (int axis = 0; axis < 3; axis++)
        extent = fmaxf(extent, all.high[axis] - all.low[axis]);
    for (uint32_t i = 0; i < count; i++) {
        box_centre(&boxes[keys[i].value].bounds, centre);
        uint32_t cell[3];
        for (int axis = 0; axis < 3; axis++) {
            float part = (centre[axis] - all.low[axis]) / extent;
            cell[axis] = part > 0 && part <= 1 ? (uint32_t)(part * ((1 << SORT_CELL_BITS) - 1)) : 0;
        }
        keys[i].key |= sort_key_of_cell(cell);
    }
}

static void *copy_of(const void *items, size_t count, size_t size) {
    return memcpy(memory_take(count, size), items, count * size);
}

/* Makes one run of the slots from `first` on, without their gaps. */
static void sort_from(batches *self, uint32_t first) {
    uint32_t old_count = (uint32_t)self->slots.count - first, count = 0;
    slot *slots = copy_of(self->slots.items + first, old_count, sizeof *slots);
    cull_box *boxes = copy_of(self->bounds.levels[0].items + first, old_count, sizeof *boxes);
    sort_item *keys = memory_take(2 * (size_t)old_count, sizeof *keys);
    for (uint32_t i = 0; i < old_count; i++)
        if (slots[i].object != VENEER_NONE)
            keys[count++].value = i;
    /* The sort is stable, so the less significant key goes first. */
    key_by_position(boxes, keys, count);
    sort_items(keys, keys + count, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i].key = batch_kind_key(slots[keys[i].value].kind);
    sort_items(keys, keys + count, count);

    while (self->list.count && self->list.items[self->list.count - 1].first_slot >= first)
        self->list.count--;
    self->slots.count = self->sorted_count = first + count;
    cull_resize(&self->bounds, self->slots.count);
    for (uint32_t i = 0; i < count; i++) {
        const slot *moved = &slots[keys[i].value];
        self->slots.items[first + i] = *moved;
        self->slot_of_object.items[moved->object] = first + i;
        batches_move(self, first + i, &boxes[keys[i].value].bounds, boxes[keys[i].value].flags);
        if (!i || keys[i].key != keys[i - 1].key)
            *ARRAY_PUSH(self->list) = (batch){first + i, moved->kind};
    }
    ARRAY_PUSH(self->list)->first_slot = self->sorted_count; /* ends the last */
    self->list.count--;
    if (count)
        *ARRAY_PUSH(self->runs) = (slot_run){first, 0};
    self->order_unsent = true;
    free(keys);
    free(boxes);
    free(slots);
}

void batches_settle(batches *self) {
    uint32_t end = (uint32_t)self->slots.count, first = self->sorted_count, run_end = first;
    /* A run is sorted again if a quarter of it is gaps, or if what must be sorted behind it is half
     * its size. */
    for (size_t i = self->runs.count; i-- > 0;) {
        slot_run run = self->runs.items[i];
        uint32_t size = run_end - run.first_slot;
        if (run.gap_count > size / 4 || (first == run_end && 2 * (end - first) >= size)) {
            first = run.first_slot;
            self->runs.count = i;
        }
        run_end = run.first_slot;
    }
    if (first < end)
        sort_from(self, first);
    cull_refit(&self->bounds);
}
