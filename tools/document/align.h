/* Finding where the items of a JSON list are after someone has edited the list. */
#pragma once

#include <cjson/cJSON.h>

typedef struct alignment {
    const cJSON **old_items, **new_items;
    int old_count, new_count;
    /* For each old item, its index in the new list, or -1 if it was removed. And the reverse. */
    int *new_from_old, *old_from_new;
} alignment;

/* Items are matched if they are equal, else if they have the same "name", else if they are mostly
 * alike. A NULL list is an empty one. */
alignment align_lists(const cJSON *old_list, const cJSON *new_list);
void alignment_free(alignment *aligned);
