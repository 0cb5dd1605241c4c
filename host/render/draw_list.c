/* From what is in view to the frame's draws: the second half of batches.h. */
#include "render/scene.h"

const batch *batches_find(const batches *self, uint32_t slot) {
    size_t low = 0, high = self->list.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(self->list.items[middle].first_slot <= slot ? &low : &high) = middle;
    }
    return &self->list.items[low];
}

gpu_command batches_command(const veneer_scene *scene, const batch *kind, uint32_t first_slot,
                            uint32_t count) {
    const scene_geometry *placed = &scene->geometries.items[kind->geometry];
    uint32_t bundled = count < placed->copies ? count : placed->copies;
    return (gpu_command){scene_geometry_at(scene, kind->geometry)->index_count * bundled,
                         count / bundled, placed->first_index, placed->first_vertex, first_slot};
}

static void add_command(veneer_scene *scene, const batch *kind, uint32_t first, uint32_t end) {
    batches *self = &scene->batched;
    const batch *last = self->draw_count ? self->draws[self->draw_count - 1].kind : NULL;
    if (!last || last->look != kind->look || last->mirrored != kind->mirrored ||
        last->extras != kind->extras)
        self->draws[self->draw_count++] = (draw){kind, self->command_count, 0};
    uint32_t rest = end - (end - first) % scene->geometries.items[kind->geometry].copies;
    uint32_t count_before = self->command_count;
    if (first < rest)
        self->commands[self->command_count++] = batches_command(scene, kind, first, rest - first);
    if (rest < end)
        self->commands[self->command_count++] = batches_command(scene, kind, rest, end - rest);
    self->draws[self->draw_count - 1].command_count += self->command_count - count_before;
}

typedef struct listing {
    veneer_scene *scene;
    const projection *seen;
    const batch *kind; /* no later range lies before it */
    uint32_t blended_count;
} listing;

static void add_range(void *user, uint32_t first, uint32_t end) {
    listing *state = user;
    batches *self = &state->scene->batched;
    self->objects_in_view += end - first;
    while (first < end && first < self->first_blended) {
        while (state->kind[1].first_slot <= first)
            state->kind++;
        uint32_t stop = end < state->kind[1].first_slot ? end : state->kind[1].first_slot;
        add_command(state->scene, state->kind, first, stop);
        first = stop;
    }
    for (; first < end; first++) {
        float centre[3], nearness = 0;
        box_centre(&self->bounds.levels[0][first], centre);
        for (int i = 0; i < 3; i++)
            nearness += centre[i] * state->seen->axes[2][i];
        self->keys[state->blended_count++] = (sort_item){sort_key_of(nearness), first};
    }
}

void batches_list_draws(veneer_scene *scene, const projection *seen) {
    batches *self = &scene->batched;
    self->command_count = self->draw_count = self->objects_in_view = 0;
    listing state = {.scene = scene, .seen = seen, .kind = self->list.items};
    cull_visit(&self->bounds, seen->planes, add_range, &state);
    self->opaque_draw_count = self->draw_count;
    sort_items(self->keys, self->spare, state.blended_count);
    for (uint32_t i = 0; i < state.blended_count; i++) {
        uint32_t slot = self->keys[i].value;
        add_command(scene, batches_find(self, slot), slot, slot + 1);
    }
}
