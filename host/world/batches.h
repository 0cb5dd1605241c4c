/* The order in which objects are stored for drawing.
 *
 * Objects sit in slots, sorted by kind and then by position. The GPU holds their transforms in that
 * order, so whatever part of a batch is in view is a few ranges of slots. New objects are sorted
 * among themselves into a run at the end, and removed ones leave gaps. Runs are merged as in a
 * binary counter, so an edit costs in proportion to its own size and not the scene's. */
#pragma once

#include "world/cull.h"

/* What objects must share to be instances of one draw command. It sorts in that order. */
typedef struct batch_kind {
    uint32_t no_shadow : 1;
    uint32_t mirrored : 1;   /* by its node's transform */
    uint32_t inside_out : 1; /* by the pose of its skin, which reverses its triangles' winding */
    uint32_t primitive : 29;
} batch_kind;

/* Slots of one kind. It ends where the next begins. */
typedef struct batch {
    uint32_t first_slot;
    batch_kind kind;
} batch;

typedef struct slot {
    uint32_t object; /* VENEER_NONE in a gap */
    batch_kind kind;
} slot;

typedef struct slot_run {
    uint32_t first_slot, gap_count;
} slot_run;

/* Zero is empty. */
typedef struct batches {
    ARRAY(slot) slots;
    ARRAY(uint32_t) slot_of_object; /* VENEER_NONE for one that has none */
    ARRAY(batch) list;
    ARRAY(slot_run) runs;
    uint32_t sorted_count; /* of slots */
    cull_tree bounds;      /* for each slot */
    ARRAY(bool) unsent;    /* for each CULL_FAN slots: what the GPU has is old */
    bool any_unsent, order_unsent;
} batches;

void batches_free(batches *self);

static inline uint32_t batches_slot_of(const batches *self, uint32_t object) {
    return object < self->slot_of_object.count ? self->slot_of_object.items[object] : VENEER_NONE;
}

static inline uint32_t batch_kind_key(batch_kind kind) {
    return (uint32_t)kind.primitive << 3 | (uint32_t)kind.inside_out << 2 |
           (uint32_t)kind.mirrored << 1 | kind.no_shadow;
}

/* `flags` are the cull tree's. */
void batches_add(batches *self, uint32_t object, batch_kind kind, box bounds, unsigned flags);
/* Does nothing if it has no slot. */
void batches_remove(batches *self, uint32_t object);
/* Safe on several threads, for different slots. */
void batches_move(batches *self, uint32_t index, const box *bounds, unsigned flags);
/* After any of the three, and before the slots are read. */
void batches_settle(batches *self);
