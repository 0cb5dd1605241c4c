#include "document/align.h"

#include "base/table.h"
#include "document/patch.h"
#include "input/json_edit.h"

#include <stdint.h>

/* Comparing every leftover item with every other takes time in proportion to the pairs. */
enum { MOST_COMPARED_PAIRS = 250000 };
/* Two objects that share less than this fraction of their values are different things. */
static const double LEAST_SIMILARITY = 0.5;
/* In a table of keys: more than one item has this key. */
#define SEVERAL SIZE_MAX

static void join(alignment *self, int old_index, int new_index) {
    self->new_from_old[old_index] = new_index;
    self->old_from_new[new_index] = old_index;
}

static void join_equal_ends(alignment *self) {
    int first = 0, old_last = self->old_count - 1, new_last = self->new_count - 1;
    for (; first <= old_last && first <= new_last &&
           json_same(self->old_items[first], self->new_items[first]);
         first++)
        join(self, first, first);
    for (; first <= old_last && first <= new_last &&
           json_same(self->old_items[old_last], self->new_items[new_last]);
         old_last--, new_last--)
        join(self, old_last, new_last);
}

/* An item's whole text or, with `by_name`, its name. NULL if it has none. */
static char *key_of(const cJSON *item, bool by_name) {
    return cJSON_PrintUnformatted(by_name ? json_get(item, "name") : item);
}

static table index_leftovers(const cJSON **items, const int *partners, int count, bool by_name) {
    table indices = {0};
    for (int i = 0; i < count; i++) {
        char *key = partners[i] < 0 ? key_of(items[i], by_name) : NULL;
        if (key && table_put(&indices, key, strlen(key), (size_t)i) != (size_t)i)
            *table_find(&indices, key, strlen(key)) = SEVERAL;
        cJSON_free(key);
    }
    return indices;
}

/* Joins the items whose key occurs exactly once in each list. */
static void join_unique(alignment *self, bool by_name) {
    table olds = index_leftovers(self->old_items, self->new_from_old, self->old_count, by_name);
    table news = index_leftovers(self->new_items, self->old_from_new, self->new_count, by_name);
    for (int i = 0; i < self->old_count; i++) {
        char *key = self->new_from_old[i] < 0 ? key_of(self->old_items[i], by_name) : NULL;
        const size_t *there = key ? table_find(&news, key, strlen(key)) : NULL;
        if (there && *there != SEVERAL && *table_find(&olds, key, strlen(key)) != SEVERAL)
            join(self, i, (int)*there);
        cJSON_free(key);
    }
    table_free(&olds);
    table_free(&news);
}

/* From 0 for values that share nothing to 1 for equal ones. */
static double similarity(const cJSON *a, const cJSON *b) {
    if (!a || !b || !a->child || !b->child || cJSON_IsObject(a) != cJSON_IsObject(b))
        return json_same(a, b);
    double shared = 0;
    const cJSON *in_order = b->child;
    for (const cJSON *each = a->child; each; each = each->next) {
        shared += similarity(each, cJSON_IsObject(a) ? json_get(b, each->string) : in_order);
        in_order = in_order ? in_order->next : NULL;
    }
    return 2 * shared / (cJSON_GetArraySize(a) + cJSON_GetArraySize(b));
}

/* Nodes with the same mesh, and lights of the same type, may be one thing however else they differ.
 * Not so if they have different names. */
static bool is_same_kind(const cJSON *a, const cJSON *b) {
    const char *key = json_get(a, "mesh") ? "mesh" : "type";
    bool is_renamed = json_get(a, "name") && json_get(b, "name") &&
                      !json_same(json_get(a, "name"), json_get(b, "name"));
    return !is_renamed && json_get(a, key) && json_same(json_get(a, key), json_get(b, key));
}

typedef struct candidate {
    double similarity;
    int old_index, new_index;
    int distance; /* from where the item would be if it had only been edited */
} candidate;

static int best_first(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->similarity != b->similarity)
        return a->similarity > b->similarity ? -1 : 1;
    if (a->distance != b->distance)
        return a->distance - b->distance;
    return a->old_index != b->old_index ? a->old_index - b->old_index : a->new_index - b->new_index;
}

static void join_similar(alignment *self) {
    ARRAY(int) leftovers = {0};
    for (int i = 0; i < self->new_count; i++)
        if (self->old_from_new[i] < 0)
            *ARRAY_PUSH(leftovers) = i;
    size_t old_leftover_count = leftovers.count + (size_t)self->old_count - (size_t)self->new_count;
    bool compares_all = old_leftover_count * leftovers.count <= MOST_COMPARED_PAIRS;

    ARRAY(candidate) pairs = {0};
    for (int old_index = 0, expected = 0; old_index < self->old_count; old_index++, expected++) {
        if (self->new_from_old[old_index] >= 0) {
            expected = self->new_from_old[old_index];
            continue;
        }
        size_t count = compares_all ? leftovers.count : expected < self->new_count;
        for (size_t i = 0; i < count; i++) {
            int new_index = compares_all ? leftovers.items[i] : expected;
            const cJSON *a = self->old_items[old_index], *b = self->new_items[new_index];
            candidate pair = {similarity(a, b), old_index, new_index, abs(new_index - expected)};
            if (pair.similarity >= LEAST_SIMILARITY || is_same_kind(a, b))
                *ARRAY_PUSH(pairs) = pair;
        }
    }
    if (pairs.count)
        qsort(pairs.items, pairs.count, sizeof *pairs.items, best_first);
    for (size_t i = 0; i < pairs.count; i++) {
        const candidate *pair = &pairs.items[i];
        if (self->new_from_old[pair->old_index] < 0 && self->old_from_new[pair->new_index] < 0)
            join(self, pair->old_index, pair->new_index);
    }
    free(pairs.items);
    free(leftovers.items);
}

static int list_items(const cJSON *list, const cJSON ***items, int **partners) {
    int count = cJSON_GetArraySize(list);
    *items = memory_take((size_t)count, sizeof(cJSON *));
    *partners = memory_take((size_t)count, sizeof **partners);
    for (int i = 0; i < count; i++) {
        (*items)[i] = i ? (*items)[i - 1]->next : list->child;
        (*partners)[i] = -1;
    }
    return count;
}

alignment align_lists(const cJSON *old_list, const cJSON *new_list) {
    alignment self;
    self.old_count = list_items(old_list, &self.old_items, &self.new_from_old);
    self.new_count = list_items(new_list, &self.new_items, &self.old_from_new);
    join_equal_ends(&self);
    join_unique(&self, false);
    join_unique(&self, true);
    join_similar(&self);
    return self;
}

void alignment_free(alignment *aligned) {
    free((void *)aligned->old_items);
    free((void *)aligned->new_items);
    free(aligned->new_from_old);
    free(aligned->old_from_new);
}
