#include "world/name_index.h"

/* A model's node is filed with the NUL of its name, so each kind of node has a ring of its own. */
static size_t key_size(const char *name, bool in_model) {
    return strlen(name) + in_model;
}

void name_index_add(name_index *names, const char *name, bool in_model, uint32_t node) {
    while (names->links.count <= node)
        ARRAY_PUSH(names->links);
    name_links *links = names->links.items;
    size_t first = table_put(&names->first_by_name, name, key_size(name, in_model), node);
    if (first == VENEER_NONE) {
        first = *table_find(&names->first_by_name, name, key_size(name, in_model)) = node;
        names->unused_names--;
    }
    uint32_t last = first == node ? node : links[first].previous;
    links[node] = (name_links){last, (uint32_t)first};
    links[last].next = links[first].previous = node;
}

void name_index_remove(name_index *names, const char *name, bool in_model, uint32_t node) {
    name_links *links = names->links.items, own = links[node];
    links[own.previous].next = own.next;
    links[own.next].previous = own.previous;
    size_t *first = table_find(&names->first_by_name, name, key_size(name, in_model));
    if (*first == node)
        *first = own.next == node ? VENEER_NONE : own.next;
    names->unused_names += own.next == node;
}

uint32_t name_index_find(const name_index *names, const char *name) {
    for (int in_model = 0; in_model < 2; in_model++) {
        const size_t *first = table_find(&names->first_by_name, name, key_size(name, in_model));
        if (first && *first != VENEER_NONE)
            return (uint32_t)*first;
    }
    return VENEER_NONE;
}

bool name_index_is_wasteful(const name_index *names) {
    return names->unused_names > names->links.count;
}

void name_index_free(name_index *names) {
    table_free(&names->first_by_name);
    free(names->links.items);
    *names = (name_index){0};
}
