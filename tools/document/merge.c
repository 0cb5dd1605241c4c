#include "document/merge.h"

#include "document/patch.h"

#include <stddef.h>

#define member cJSON_GetObjectItemCaseSensitive

static cJSON *merge_objects(const cJSON *base, const cJSON *ours, const cJSON *theirs,
                            merge_rule *rule) {
    cJSON *merged = cJSON_CreateObject();
    for (const cJSON *each = theirs->child; each; each = each->next)
        cJSON_AddItemToObject(
            merged, each->string,
            json_merge(member(base, each->string), member(ours, each->string), each, rule));
    for (const cJSON *each = ours->child; each; each = each->next)
        if (!member(theirs, each->string))
            cJSON_AddItemToObject(merged, each->string,
                                  json_merge(member(base, each->string), each, NULL, rule));
    return merged;
}

/* The one item that is equal to `item`, in a member or, with no key, in all. */
static int find_only(const cJSON *list, const cJSON *item, const char *key) {
    const cJSON *wanted = key ? member(item, key) : item;
    int found = -1, count = 0, index = 0;
    for (const cJSON *each = list->child; wanted && each; each = each->next, index++) {
        if (json_same(key ? member(each, key) : each, wanted)) {
            found = index;
            count++;
        }
    }
    return count == 1 ? found : -1;
}

/* Where an item of `base` is in `theirs`, or -1. */
static int follow(const cJSON *base, const cJSON *item, int index, const cJSON *theirs) {
    static const char *const marks[] = {NULL, "name", "mesh"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        int found = find_only(base, item, marks[i]) < 0 ? -1 : find_only(theirs, item, marks[i]);
        if (found >= 0)
            return found;
    }
    const cJSON *there = cJSON_GetArrayItem(theirs, index);
    bool is_another = find_only(base, there, NULL) >= 0 || find_only(base, there, "name") >= 0;
    bool stayed = cJSON_GetArraySize(base) == cJSON_GetArraySize(theirs) &&
                  (json_same(there, item) || !is_another);
    return stayed ? index : -1;
}

/* NULL if a changed item cannot be followed. */
static cJSON *merge_lists(const cJSON *base, const cJSON *ours, const cJSON *theirs,
                          merge_rule *rule) {
    if (cJSON_GetArraySize(ours) < cJSON_GetArraySize(base) || !cJSON_IsObject(ours->child))
        return NULL;
    cJSON *merged = cJSON_Duplicate(theirs, true);
    const cJSON *changed = ours->child;
    int index = 0;
    for (const cJSON *item = base->child; item;
         item = item->next, changed = changed->next, index++) {
        if (json_same(item, changed))
            continue;
        int there = follow(base, item, index, theirs);
        if (there < 0 && rule->ours_win) {
            cJSON_Delete(merged);
            return NULL;
        }
        rule->had_to_pick |= there < 0;
        if (there >= 0)
            cJSON_ReplaceItemInArray(
                merged, there, json_merge(item, changed, cJSON_GetArrayItem(theirs, there), rule));
    }
    for (; changed; changed = changed->next)
        cJSON_AddItemToArray(merged, cJSON_Duplicate(changed, true));
    return merged;
}

cJSON *json_merge(const cJSON *base, const cJSON *ours, const cJSON *theirs, merge_rule *rule) {
    if (json_same(base, ours) || json_same(ours, theirs))
        return cJSON_Duplicate(theirs, true);
    if (json_same(base, theirs))
        return cJSON_Duplicate(ours, true);
    bool both_have_it = ours && theirs;
    if (both_have_it && cJSON_IsObject(ours) && cJSON_IsObject(theirs))
        return merge_objects(base, ours, theirs, rule);
    cJSON *merged =
        both_have_it && base && cJSON_IsArray(base) && cJSON_IsArray(ours) && cJSON_IsArray(theirs)
            ? merge_lists(base, ours, theirs, rule)
            : NULL;
    rule->had_to_pick |= !merged;
    return merged ? merged : cJSON_Duplicate(rule->ours_win ? ours : theirs, true);
}
