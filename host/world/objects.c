#include "world/objects.h"

#include "base/parallel.h"

#include <stdatomic.h>

/* Fewer are not worth a thread. */
enum { NODES_A_JOB = 2048 };
enum { PREFETCHED_NODES = 8 };

static void take_out_of_batch(veneer_scene *scene, uint32_t index) {
    if (batches_slot_of(&scene->batched, index) == VENEER_NONE)
        return;
    scene->primitives.items[scene->objects.items[index].primitive].shown_count--;
    batches_remove(&scene->batched, index);
    scene->versions.any++;
    scene->versions.casters++;
}

void objects_add(veneer_scene *scene, uint32_t node, const uint32_t *primitives, uint32_t count) {
    uint32_t last = VENEER_NONE;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)scene->objects.count;
        if (scene->unused_objects.count)
            index = scene->unused_objects.items[--scene->unused_objects.count];
        else
            ARRAY_PUSH(scene->objects);
        scene->objects.items[index] = (object){node, primitives[i], .next = VENEER_NONE};
        scene->primitives.items[primitives[i]].object_count++;
        *(i ? &scene->objects.items[last].next : &scene->nodes.items[node].first_object) = index;
        last = index;
    }
}

void objects_remove(veneer_scene *scene, uint32_t node) {
    uint32_t *first = &scene->nodes.items[node].first_object;
    for (; *first != VENEER_NONE; *first = scene->objects.items[*first].next) {
        object *each = &scene->objects.items[*first];
        take_out_of_batch(scene, *first);
        scene->primitives.items[each->primitive].object_count--;
        each->node = VENEER_NONE;
        *ARRAY_PUSH(scene->unused_objects) = *first;
    }
}

void object_set_primitive(veneer_scene *scene, uint32_t index, uint32_t shown) {
    object *each = &scene->objects.items[index];
    take_out_of_batch(scene, index);
    scene->primitives.items[each->primitive].object_count--;
    scene->primitives.items[each->primitive = shown].object_count++;
    hierarchy_touch(&scene->tree, each->node);
}

static float displacement_of(const veneer_scene *scene, const object *each) {
    return world_material(scene, each->primitive)->running.displacement;
}

const box *object_sweep(const veneer_scene *scene, uint32_t index) {
    uint32_t node = scene->objects.items[index].node;
    const player *playing = world_player(scene, node);
    const box *sweep = playing ? &playing->bounds[scene->nodes.items[node].model_node] : NULL;
    return sweep && !box_is_empty(sweep) ? sweep : NULL;
}

box object_bounds(const veneer_scene *scene, uint32_t index) {
    const object *each = &scene->objects.items[index];
    float displacement = displacement_of(scene, each);
    float margin = isinf(displacement) ? 0 : displacement;
    const affine *world_from_local = world_transform(scene, each->node);
    const box *sweep = object_sweep(scene, index);
    if (!sweep)
        return box_transform(&world_geometry(scene, each->primitive)->bounds, margin,
                             world_from_local);
    box swept =
        box_transform(sweep, 0, world_transform(scene, world_player(scene, each->node)->holder));
    for (int i = 0; margin > 0 && i < 3; i++) {
        float reach = margin * glm_vec3_norm((float *)world_from_local->rows[i]);
        swept.low[i] -= reach;
        swept.high[i] += reach;
    }
    return swept;
}

const box *object_own_box(const veneer_scene *scene, uint32_t index,
                          const affine **world_from_box) {
    const object *each = &scene->objects.items[index];
    const box *sweep =
        scene->primitives.items[each->primitive].deformed ? object_sweep(scene, index) : NULL;
    *world_from_box =
        world_transform(scene, sweep ? world_player(scene, each->node)->holder : each->node);
    return sweep ? sweep : &world_geometry(scene, each->primitive)->bounds;
}

static unsigned cull_flags_of(const veneer_scene *scene, const object *each) {
    const player *playing = world_player(scene, each->node);
    return isinf(displacement_of(scene, each)) || (playing && playing->edited) ? CULL_UNBOUNDED : 0;
}

/* Whether mirrored joints carry most of a skin. Some evenly spaced vertices are enough to tell. */
static bool skin_is_mirrored(const deformable *part, const affine *joints) {
    enum { SAMPLES = 64 };
    float balance = 0;
    for (uint32_t vertex = 0; vertex < part->bind.vertex_count;
         vertex += part->bind.vertex_count / SAMPLES + 1) {
        const influences *held = &part->by.skin[part->bind.rows[vertex]];
        for (uint32_t i = 0; i < influences_count(held); i++)
            balance += affine_determinant(&joints[held->list[i].joint]) < 0 ? held->list[i].weight
                                                                            : -held->list[i].weight;
    }
    return balance > 0;
}

/* A mesh's triangles are wound to suit its file's own pose. A clip may mirror that pose. */
static bool is_inside_out(const veneer_scene *scene, const object *each) {
    const primitive *shown = &scene->primitives.items[each->primitive];
    const player *playing = shown->deformed ? world_player(scene, each->node) : NULL;
    if (!playing)
        return false;
    const deformable *part = world_model(scene, shown->mesh)->parts[shown->part].deformed;
    bool may_be_mirrored =
        part->by.skin && playing->has_mirrored_joint && !scene->playing.layout_stale;
    return part->inside_out !=
           (may_be_mirrored && skin_is_mirrored(part, player_joints(&scene->playing, playing)));
}

static batch_kind kind_of(const veneer_scene *scene, const object *each) {
    return (batch_kind){.primitive = each->primitive,
                        .mirrored = affine_determinant(world_transform(scene, each->node)) < 0,
                        .inside_out = is_inside_out(scene, each),
                        .no_shadow = scene->nodes.items[each->node].no_shadow || each->is_shell};
}

/* Whether it has a slot just if it shows, and one among its own kind. */
static bool is_in_its_batch(const veneer_scene *scene, uint32_t index) {
    const object *each = &scene->objects.items[index];
    uint32_t at = batches_slot_of(&scene->batched, index);
    if (at == VENEER_NONE || !scene->tree.nodes.items[each->node].shown)
        return at == VENEER_NONE && !scene->tree.nodes.items[each->node].shown;
    return batch_kind_key(scene->batched.slots.items[at].kind) ==
           batch_kind_key(kind_of(scene, each));
}

typedef struct update {
    veneer_scene *scene;
    atomic_bool any_moved, any_misplaced;
} update;

/* Neighbouring nodes' slots lie far apart. GCC drops a call that only prefetches. */
__attribute__((always_inline)) static inline void prefetch_slot(const veneer_scene *scene,
                                                                uint32_t node) {
    uint32_t at = batches_slot_of(&scene->batched, scene->nodes.items[node].first_object);
    if (at == VENEER_NONE)
        return;
    __builtin_prefetch(&scene->batched.slots.items[at]);
    __builtin_prefetch(&scene->batched.bounds.levels[0].items[at], 1);
}

static void follow_nodes(void *shared, size_t job) {
    update *state = shared;
    veneer_scene *scene = state->scene;
    const number_list *changed = &scene->tree.changed;
    bool any_moved = false, any_misplaced = false;
    for (size_t n = job * NODES_A_JOB; n < changed->count && n < (job + 1) * NODES_A_JOB; n++) {
        if (n + PREFETCHED_NODES < changed->count)
            prefetch_slot(scene, changed->items[n + PREFETCHED_NODES]);
        hierarchy_finish(&scene->tree, changed->items[n]);
        for (uint32_t i = scene->nodes.items[changed->items[n]].first_object; i != VENEER_NONE;
             i = scene->objects.items[i].next) {
            uint32_t at = batches_slot_of(&scene->batched, i);
            any_misplaced |= !is_in_its_batch(scene, i);
            if (at == VENEER_NONE)
                continue;
            any_moved = true;
            box bounds = object_bounds(scene, i);
            batches_move(&scene->batched, at, &bounds,
                         cull_flags_of(scene, &scene->objects.items[i]));
        }
    }
    state->any_moved |= any_moved;
    state->any_misplaced |= any_misplaced;
}

static void put_in_batches(veneer_scene *scene, uint32_t node) {
    for (uint32_t i = scene->nodes.items[node].first_object; i != VENEER_NONE;
         i = scene->objects.items[i].next) {
        const object *each = &scene->objects.items[i];
        if (is_in_its_batch(scene, i))
            continue;
        take_out_of_batch(scene, i);
        if (!scene->tree.nodes.items[node].shown)
            continue;
        batches_add(&scene->batched, i, kind_of(scene, each), object_bounds(scene, i),
                    cull_flags_of(scene, each));
        scene->primitives.items[each->primitive].shown_count++;
    }
}

void objects_update(veneer_scene *scene) {
    hierarchy_gather(&scene->tree);
    number_list *changed = &scene->tree.changed;
    update state = {.scene = scene};
    parallel_for((changed->count + NODES_A_JOB - 1) / NODES_A_JOB, follow_nodes, &state);
    for (size_t n = 0; state.any_misplaced && n < changed->count; n++)
        put_in_batches(scene, changed->items[n]);
    batches_settle(&scene->batched);
    scene->versions.any += changed->count > 0;
    scene->versions.casters += state.any_moved || state.any_misplaced;
    changed->count = 0;
}
