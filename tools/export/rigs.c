#include "export/rigs.h"

uint32_t rigs_place_node(merged_rigs *rigs, const node_contents *node, uint32_t holder,
                         uint32_t flat_parent, uint32_t flat_node) {
    const model *source = node->source;
    if (!source->deformations.count && !source->clips.count)
        return 0;
    size_t index = table_put(&rigs->by_holder, &holder, sizeof holder, rigs->placed.count);
    if (index == rigs->placed.count) {
        *ARRAY_PUSH(rigs->placed) = (placed_rig){
            source, flat_parent, arena_take(rigs->pool, source->node_count, sizeof(uint32_t)),
            rigs->joint_count, rigs->weight_count};
        rigs->joint_count += (uint32_t)source->joints.count;
        rigs->weight_count += (uint32_t)source->weights.count;
    }
    table_put(&rigs->by_flat_node, &flat_node, sizeof flat_node, index);
    const placed_rig *rig = &rigs->placed.items[index];
    rig->nodes[node->model_node] = flat_node;
    return rig->first_weight + source->nodes[node->model_node].first_weight;
}

deformable *rigs_place_part(merged_rigs *rigs, uint32_t flat_node, const deformable *given) {
    size_t index = *table_find(&rigs->by_flat_node, &flat_node, sizeof flat_node);
    uint32_t first_joint = rigs->placed.items[index].first_joint;
    deformable *copy = arena_take(rigs->pool, 1, sizeof *copy);
    *copy = *given;
    if (!given->by.skin || !first_joint)
        return copy;
    copy->by.skin = arena_take(rigs->pool, given->by.row_count, sizeof(influences));
    for (uint32_t row = 0; row < given->by.row_count; row++) {
        copy->by.skin[row] = given->by.skin[row];
        for (int i = 0; i < MOST_INFLUENCES; i++)
            copy->by.skin[row].list[i].joint += first_joint;
    }
    return copy;
}

typedef struct merged_clip {
    const char *name;
    ARRAY(node_tracks) nodes;
    ARRAY(weight_track) weights;
    const placed_rig *last_rig;
} merged_clip;

static void add_tracks(merged_clip *merged, const model_clip *clip, const placed_rig *rig) {
    merged->name = clip->name;
    merged->last_rig = rig;
    for (uint32_t i = 0; i < clip->node_count; i++) {
        node_tracks *tracks = ARRAY_PUSH(merged->nodes);
        *tracks = clip->nodes[i];
        tracks->node = rig->nodes[tracks->node];
    }
    for (uint32_t i = 0; i < clip->weight_count; i++)
        *ARRAY_PUSH(merged->weights) = (weight_track){
            rig->first_weight + clip->weights[i].first_weight, clip->weights[i].keys};
}

/* Moves an array into the pool. */
static void *keep(arena *pool, void *items, size_t size) {
    void *kept = size ? memcpy(arena_take(pool, size, 1), items, size) : NULL;
    free(items);
    return kept;
}

static void merge_clips(const merged_rigs *rigs, model *flat) {
    ARRAY(merged_clip) clips = {0};
    for (const placed_rig *rig = rigs->placed.items; rig < rigs->placed.items + rigs->placed.count;
         rig++) {
        for (size_t i = 0; i < rig->source->clips.count; i++) {
            const model_clip *clip = &rig->source->clips.items[i];
            /* Two clips of one model stay apart, even if they have one name. */
            size_t at = 0;
            while (at < clips.count && (clips.items[at].last_rig == rig ||
                                        strcmp(clips.items[at].name, clip->name) != 0))
                at++;
            add_tracks(at < clips.count ? &clips.items[at] : ARRAY_PUSH(clips), clip, rig);
        }
    }
    for (size_t i = 0; i < clips.count; i++) {
        const merged_clip *each = &clips.items[i];
        *ARRAY_PUSH(flat->clips) = (model_clip){
            .name = each->name,
            .nodes = keep(rigs->pool, each->nodes.items, each->nodes.count * sizeof(node_tracks)),
            .weights =
                keep(rigs->pool, each->weights.items, each->weights.count * sizeof(weight_track)),
            .node_count = (uint32_t)each->nodes.count,
            .weight_count = (uint32_t)each->weights.count};
    }
    free(clips.items);
}

void rigs_finish(merged_rigs *rigs, model *flat) {
    for (size_t index = 0; index < rigs->placed.count; index++) {
        const placed_rig *rig = &rigs->placed.items[index];
        const model *source = rig->source;
        for (size_t i = 0; i < source->joints.count; i++) {
            model_joint *joint = ARRAY_PUSH(flat->joints);
            *joint = source->joints.items[i];
            joint->node = joint->node == VENEER_NONE ? rig->holder : rig->nodes[joint->node];
        }
        for (size_t i = 0; i < source->weights.count; i++) {
            *ARRAY_PUSH(flat->weights) = source->weights.items[i];
            *ARRAY_PUSH(flat->weight_names) = source->weight_names.items[i];
        }
    }
    if (rigs->placed.count)
        merge_clips(rigs, flat);
    free(rigs->placed.items);
    table_free(&rigs->by_holder);
    table_free(&rigs->by_flat_node);
}
