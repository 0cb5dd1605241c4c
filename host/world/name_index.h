/* Nodes by name, for veneer_find_node. Adding, removing and finding a node take constant time. */
#pragma once

#include "base/table.h"

/* The nodes that share a name form a ring, in the order that they were added. */
typedef struct name_links {
    uint32_t previous, next;
} name_links;

/* Zero is empty. */
typedef struct name_index {
    table first_by_name;     /* VENEER_NONE once every node of that name is removed */
    ARRAY(name_links) links; /* for each node */
    size_t unused_names;
} name_index;

/* `in_model` tells a model's nodes from the scene's own. */
void name_index_add(name_index *names, const char *name, bool in_model, uint32_t node);
void name_index_remove(name_index *names, const char *name, bool in_model, uint32_t node);
/* The scene's first node of that name, or else a model's first, or VENEER_NONE. */
uint32_t name_index_find(const name_index *names, const char *name);
/* Whether it holds so many names of removed nodes that it is worth making again. */
bool name_index_is_wasteful(const name_index *names);
/* Leaves it empty. */
void name_index_free(name_index *names);
