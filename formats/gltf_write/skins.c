#include "gltf_write/skins.h"

/* The joints from `first` up to `end`. */
typedef struct joint_range {
    uint32_t first, end;
    bool has_free_vertices; /* that no joint holds */
} joint_range;

static void include_part(const model_part *part, joint_range *range) {
    const deformable *deformed = part->deformed;
    if (!deformed || !deformed->by.skin) {
        range->has_free_vertices = true;
        return;
    }
    for (uint32_t vertex = 0; vertex < deformed->bind.vertex_count; vertex++) {
        const influences *held = &deformed->by.skin[deformed->bind.rows[vertex]];
        bool is_held = false;
        for (uint32_t i = 0, count = influences_count(held); i < count; i++) {
            uint32_t joint = held->list[i].joint;
            is_held |= held->list[i].weight > 0;
            range->first = joint < range->first ? joint : range->first;
            range->end = joint + 1 > range->end ? joint + 1 : range->end;
        }
        range->has_free_vertices |= !is_held;
    }
}

/* Whether one joint's node is the parent of another's. */
static bool is_parent_joint(const model *source, uint32_t parent, uint32_t child) {
    uint32_t node = source->joints.items[child].node;
    return node != VENEER_NONE && source->nodes[node].parent != VENEER_NONE &&
           source->nodes[node].parent == source->joints.items[parent].node;
}

static bool is_linked(const model *source, uint32_t joint, const joint_range *range) {
    bool linked = false;
    for (uint32_t other = range->first; other < range->end; other++) {
        if (source->joints.items[other].node == source->joints.items[joint].node)
            return false; /* so it belongs to another skin on the same skeleton */
        linked |= is_parent_joint(source, joint, other) || is_parent_joint(source, other, joint);
    }
    return linked;
}

/* Engines want the whole skeleton, with the roots and tips that hold no vertex. */
static void include_skeleton(const model *source, joint_range *range) {
    while (true) {
        if (range->first > 0 && is_linked(source, range->first - 1, range))
            range->first--;
        else if (range->end < source->joints.count && is_linked(source, range->end, range))
            range->end++;
        else
            return;
    }
}

static uint32_t root_of(const node_tree *tree, uint32_t node) {
    while (tree->nodes.items[node].parent != VENEER_NONE)
        node = tree->nodes.items[node].parent;
    return node;
}

/* glTF requires the joints of a skin to have a common root. */
static void join_roots(node_tree *tree, const uint32_t *joints, uint32_t count) {
    uint32_t joined = VENEER_NONE;
    for (uint32_t i = 1; i < count; i++) {
        uint32_t first = root_of(tree, joints[0]), other = root_of(tree, joints[i]);
        if (other == first)
            continue;
        if (joined == VENEER_NONE) {
            joined = node_tree_add(tree, "skeleton", VENEER_NONE, TRS_IDENTITY);
            tree->nodes.items[first].parent = joined;
        }
        tree->nodes.items[other].parent = joined;
    }
}

/* A skin may list a node only once, so a second use gets a child in the same place. */
static uint32_t joint_node(node_tree *tree, table *listed, uint32_t model_node_index) {
    if (model_node_index == VENEER_NONE)
        return node_tree_add(tree, NULL, VENEER_NONE, TRS_IDENTITY);
    uint32_t node = tree->placed[model_node_index].node;
    size_t count = listed->count;
    if (table_put(listed, &node, sizeof node, count) == count)
        return node;
    return node_tree_add(tree, NULL, node, TRS_IDENTITY);
}

static uint32_t write_skin(document *self, node_tree *tree, uint32_t owner, joint_range range) {
    uint32_t own_count = range.end - range.first, count = own_count + range.has_free_vertices;
    uint32_t *nodes = memory_take(count, sizeof *nodes);
    float(*matrices)[16] = memory_take(count, sizeof *matrices);
    const model_joint rest = {.node = owner, .node_from_bind = AFFINE_IDENTITY};
    table listed = {0};
    text json = {0};
    put_json(&json, "\"joints\":[");
    for (uint32_t i = 0; i < count; i++) {
        const model_joint *joint =
            i < own_count ? &self->source->joints.items[range.first + i] : &rest;
        nodes[i] = joint_node(tree, &listed, joint->node);
        affine_to_columns(&joint->node_from_bind, matrices[i]);
        put_json(&json, "%u", nodes[i]);
    }
    text_add(&json, "]");
    put_json(&json, "\"inverseBindMatrices\":%u",
             document_add_accessor(self, &(accessor_desc){matrices, count, .width = 16}));
    join_roots(tree, nodes, count);
    table_free(&listed);
    free(nodes);
    free(matrices);
    return document_share(self, LIST_SKINS, &json);
}

node_skin *write_skins(document *self, node_tree *tree) {
    const model *source = self->source;
    node_skin *skins = memory_take(source->node_count, sizeof *skins);
    for (uint32_t i = 0; i < source->node_count; i++) {
        const model_node *node = &source->nodes[i];
        joint_range range = {.first = UINT32_MAX};
        for (uint32_t k = 0; k < node->part_count; k++)
            include_part(&source->parts[node->first_part + k], &range);
        skins[i].index = VENEER_NONE;
        if (range.first >= range.end)
            continue;
        include_skeleton(source, &range);
        if (range.end - range.first >= UINT16_MAX && !self->failed)
            self->failed = !fail(self->error, "%s: a skin has %u joints, but glTF allows only %d",
                                 self->path, range.end - range.first, UINT16_MAX);
        skins[i] =
            (node_skin){write_skin(self, tree, i, range), range.first, range.end - range.first};
    }
    return skins;
}

/* glTF wants each joint once, with weights that are positive and add up to 1. Returns the count. */
static uint32_t clean_influences(const influences *given, const node_skin *skin,
                                 influences *cleaned) {
    uint32_t count = 0;
    double total = 0;
    *cleaned = (influences){0};
    for (uint32_t i = 0, given_count = given ? influences_count(given) : 0; i < given_count; i++) {
        const influence each = {given->list[i].joint - skin->first_joint, given->list[i].weight};
        if (each.weight < 0)
            continue;
        uint32_t at = 0;
        while (at < count && cleaned->list[at].joint != each.joint)
            at++;
        count += at == count;
        cleaned->list[at] = (influence){each.joint, cleaned->list[at].weight + each.weight};
        total += each.weight;
    }
    if (!count) {
        cleaned->list[0] = (influence){skin->rest_joint, 1};
        return 1;
    }
    /* The strongest come first, since many engines read only four. */
    for (uint32_t i = 0; i < count; i++) {
        influence each = {cleaned->list[i].joint, (float)(cleaned->list[i].weight / total)};
        uint32_t at = i;
        for (; at > 0 && cleaned->list[at - 1].weight < each.weight; at--)
            cleaned->list[at] = cleaned->list[at - 1];
        cleaned->list[at] = each;
    }
    return count;
}

void put_influences(document *self, text *attributes, const mesh *triangles, const deformation *by,
                    const node_skin *skin) {
    enum { SET_SIZE = 4 };
    size_t count = triangles->vertex_count;
    uint16_t(*joints)[SET_SIZE] = document_allocate(self, count, sizeof *joints);
    float(*weights)[SET_SIZE] = document_allocate(self, count, sizeof *weights);
    for (uint32_t set = 0, most = 1; weights && set * SET_SIZE < most; set++) {
        for (size_t vertex = 0; vertex < count; vertex++) {
            influences cleaned;
            uint32_t used = clean_influences(
                by && by->skin ? &by->skin[triangles->rows[vertex]] : NULL, skin, &cleaned);
            most = used > most ? used : most;
            for (uint32_t i = 0; i < SET_SIZE; i++) {
                joints[vertex][i] = (uint16_t)cleaned.list[set * SET_SIZE + i].joint;
                weights[vertex][i] = cleaned.list[set * SET_SIZE + i].weight;
            }
        }
        accessor_desc desc = {joints, count, SET_SIZE, COMPONENT_U16, .target = TARGET_VERTICES};
        put_json(attributes, "\"JOINTS_%u\":%u", set, document_add_accessor(self, &desc));
        desc = (accessor_desc){weights, count, SET_SIZE, .target = TARGET_VERTICES};
        put_json(attributes, "\"WEIGHTS_%u\":%u", set, document_add_accessor(self, &desc));
    }
    free(joints);
    free(weights);
}
