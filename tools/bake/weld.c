#include "bake/weld.h"

static uint64_t hash_position(const float position[3]) {
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        float number = position[axis] + 0.0f; /* -0 becomes 0 */
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        hash = (hash ^ bits) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 32;
    }
    return hash;
}

/* A hash table of its own, since base/table.h would copy each of millions of keys. A slot holds
 * 1 + a vertex. Slots that hold vertices before `first`, which are of other nodes, count as free.
 */
static void weld_range(const part_list *list, uint32_t first, uint32_t end, uint32_t *slots,
                       uint32_t *firsts) {
    size_t slot_count = 2 * (size_t)(end - first);
    for (uint32_t vertex = first; vertex < end; vertex++) {
        const float *position = list->positions[vertex];
        size_t slot = hash_position(position) % slot_count;
        while (slots[slot] > first &&
               !vector_is_zero(vector_between(list->positions[slots[slot] - 1], position)))
            slot = slot + 1 < slot_count ? slot + 1 : 0;
        if (slots[slot] <= first)
            slots[slot] = vertex + 1;
        firsts[vertex] = slots[slot] - 1;
    }
}

uint32_t *weld_vertices(const part_list *list, veneer_error *error) {
    uint32_t *slots = memory_try(list->vertex_count, 2 * sizeof *slots, error);
    uint32_t *firsts = slots ? memory_try(list->vertex_count, sizeof *firsts, error) : NULL;
    const placed_part *parts = list->parts.items;
    for (size_t start = 0, end = 0; firsts && start < list->parts.count; start = end) {
        while (end < list->parts.count && parts[end].node == parts[start].node)
            end++;
        weld_range(list, parts[start].first_vertex,
                   end < list->parts.count ? parts[end].first_vertex : list->vertex_count, slots,
                   firsts);
    }
    free(slots);
    return firsts;
}
