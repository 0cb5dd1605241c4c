#include "render/scene.h"

#include <string.h>

/* In slot order. What cannot be culled lies together, so that the cull tree needs one range. */
typedef enum slot_class { OPAQUE, OPAQUE_UNBOUNDED, BLENDED_UNBOUNDED, BLENDED } slot_class;

static slot_class class_of(const look *self) {
    bool unbounded = isinf(self->material.displacement);
    if (self->state.alpha_mode == VENEER_ALPHA_BLEND)
        return unbounded ? BLENDED_UNBOUNDED : BLENDED;
    return unbounded ? OPAQUE_UNBOUNDED : OPAQUE;
}

box batches_object_bounds(const veneer_scene *scene, uint32_t index) {
    const object *each = &scene->objects[index];
    float displacement = scene->looks.items[each->look]->material.displacement;
    return box_transform(&scene_geometry_at(scene, each->geometry)->bounds,
                         isinf(displacement) ? 0 : displacement,
                         &scene->tree.world_from_local[each->node]);
}

static bool is_mirrored(const veneer_scene *scene, uint32_t index) {
    return affine_determinant(&scene->tree.world_from_local[scene->objects[index].node]) < 0;
}

/* Spreads 10 bits over every third. */
static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 16) & 0x030000ffu;
    bits = (bits | bits << 8) & 0x0300f00fu;
    bits = (bits | bits << 4) & 0x030c30c3u;
    return (bits | bits << 2) & 0x09249249u;
}

/* Along a Morton curve, so that neighbours in the list are neighbours in space. */
static void key_by_position(const veneer_scene *scene, sort_item *keys) {
    box all = BOX_EMPTY;
    float centre[3], extent = FLT_MIN;
    for (uint32_t i = 0; i < scene->object_count; i++) {
        box bounds = batches_object_bounds(scene, i);
        box_centre(&bounds, centre);
        box_include(&all, centre, centre);
    }
    for (int axis = 0; axis < 3; axis++)
        extent = fmaxf(extent, all.high[axis] - all.low[axis]);
    for (uint32_t i = 0; i < scene->object_count; i++) {
        box bounds = batches_object_bounds(scene, i);
        box_centre(&bounds, centre);
        keys[i] = (sort_item){.value = i};
        for (int axis = 0; axis < 3; axis++) {
            float part = (centre[axis] - all.low[axis]) / extent;
            keys[i].key |= spread_bits(part > 0 && part <= 1 ? (uint32_t)(part * 1023) : 0) << axis;
        }
    }
}

/* The sort is stable, so the least significant key goes first. */
static void sort_objects(veneer_scene *scene) {
    batches *self = &scene->batched;
    sort_item *keys = self->keys;
    uint32_t count = scene->object_count;
    key_by_position(scene, keys);
    sort_items(keys, self->spare, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i].key = scene->objects[keys[i].value].geometry;
    sort_items(keys, self->spare, count);
    for (uint32_t i = 0; i < count; i++) {
        const object *each = &scene->objects[keys[i].value];
        bool extras = scene_geometry_at(scene, each->geometry)->extras != NULL;
        keys[i].key = each->look << 2 | (uint32_t)extras << 1 | self->mirrored[keys[i].value];
    }
    sort_items(keys, self->spare, count);
    for (uint32_t i = 0; i < count; i++) {
        const look *used = scene->looks.items[keys[i].key >> 2];
        keys[i].key = (uint32_t)class_of(used) << 30 | used->shared->number;
    }
    sort_items(keys, self->spare, count);
}

static void arrange(veneer_scene *scene) {
    batches *self = &scene->batched;
    uint32_t count = scene->object_count, class_ends[BLENDED + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        self->mirrored[i] = is_mirrored(scene, i);
    sort_objects(scene);
    self->list.count = 0;
    const batch *last = NULL;
    for (uint32_t slot = 0; slot < count; slot++) {
        uint32_t index = self->keys[slot].value;
        const object *each = &scene->objects[index];
        self->object_in_slot[slot] = index;
        self->slot_of_object[index] = slot;
        cull_set(&self->bounds, slot, batches_object_bounds(scene, index));
        for (uint32_t rank = self->keys[slot].key >> 30; rank <= BLENDED; rank++)
            class_ends[rank] = slot + 1;
        if (last && last->look == each->look && last->geometry == each->geometry &&
            last->mirrored == self->mirrored[index])
            continue;
        batch *added = ARRAY_PUSH(self->list);
        *added = (batch){slot, each->look, each->geometry, self->mirrored[index],
                         scene_geometry_at(scene, each->geometry)->extras != NULL};
        last = added;
    }
    ARRAY_PUSH(self->list)->first_slot = count; /* ends the last */
    self->list.count--;
    bool any_unbounded = class_ends[OPAQUE] < class_ends[BLENDED_UNBOUNDED];
    self->bounds.first_kept = class_ends[OPAQUE];
    self->bounds.kept_end = any_unbounded ? class_ends[BLENDED_UNBOUNDED] : 0;
    self->first_blended = class_ends[OPAQUE_UNBOUNDED];
    memset(self->unsent, true, self->bounds.counts[1]);
    self->any_unsent = self->order_unsent = true;
    self->out_of_order = false;
}

bool batches_create(veneer_scene *scene, veneer_error *error) {
    batches *self = &scene->batched;
    uint32_t count = scene->object_count;
    self->object_in_slot = memory_try(count, sizeof(uint32_t), error);
    self->slot_of_object = memory_try(count, sizeof(uint32_t), error);
    self->mirrored = memory_try(count, sizeof(bool), error);
    self->unsent = memory_try(count / CULL_FAN + 1, sizeof(bool), error);
    self->keys = memory_try(count, sizeof(sort_item), error);
    self->spare = memory_try(count, sizeof(sort_item), error);
    self->commands = memory_try(count, sizeof(gpu_command), error);
    self->draws = memory_try(count, sizeof(draw), error);
    if (!self->object_in_slot || !self->slot_of_object || !self->mirrored || !self->unsent ||
        !self->keys || !self->spare || !self->commands || !self->draws ||
        !cull_create(&self->bounds, count, error))
        return false;
    self->out_of_order = true;
    batches_update(scene);
    return true;
}

void batches_free(batches *self) {
    free(self->object_in_slot);
    free(self->slot_of_object);
    free(self->mirrored);
    free(self->unsent);
    free(self->keys);
    free(self->spare);
    free(self->commands);
    free(self->draws);
    free(self->list.items);
    cull_free(&self->bounds);
}

static void follow_node(void *user, const hierarchy_node *node) {
    veneer_scene *scene = user;
    batches *self = &scene->batched;
    for (uint32_t i = node->first_object; i < node->first_object + node->object_count; i++) {
        uint32_t slot = self->slot_of_object[i];
        cull_set(&self->bounds, slot, batches_object_bounds(scene, i));
        self->unsent[slot / CULL_FAN] = self->any_unsent = true;
        self->out_of_order |= self->mirrored[i] != is_mirrored(scene, i);
    }
}

void batches_update(veneer_scene *scene) {
    hierarchy_update(&scene->tree, follow_node, scene);
    if (scene->batched.out_of_order)
        arrange(scene);
    cull_refit(&scene->batched.bounds);
}
