#include "document/merge.h"

#include "base/memory.h"
#include "base/text.h"
#include "document/align.h"
#include "document/patch.h"

#define member cJSON_GetObjectItemCaseSensitive

static cJSON *merge_objects(const cJSON *base, const cJSON *ours, const cJSON *theirs,
                            merge_rule *rule) {
    cJSON *merged = cJSON_CreateObject();
    for (const cJSON *each = theirs->child; each; each = each->next)
        cJSON_AddItemToObject(
            merged, each->string,
            json_merge(member(base, each->string), member(ours, each->string), each, rule));
    for (const cJSON *each = ours ? ours->child : NULL; each; each = each->next)
        if (!member(theirs, each->string))
            cJSON_AddItemToObject(merged, each->string,
                                  json_merge(member(base, each->string), each, NULL, rule));
    return merged;
}

static bool was_added(const alignment *side, const cJSON *item) {
    for (int i = 0; i < side->new_count; i++)
        if (side->old_from_new[i] < 0 && json_same(side->new_items[i], item))
            return true;
    return false;
}

/* Adds the run of items that we inserted at this index of our list. */
static void add_our_insertions(cJSON *merged, const alignment *our, const alignment *their,
                               int index) {
    for (; index < our->new_count && our->old_from_new[index] < 0; index++)
        if (!was_added(their, our->new_items[index]))
            cJSON_AddItemToArray(merged, cJSON_Duplicate(our->new_items[index], true));
}

/* The index in our list of the first of the items that we inserted just before this index. */
static int start_of_insertions(const alignment *our, int index) {
    while (index > 0 && our->old_from_new[index - 1] < 0)
        index--;
    return index;
}

/* The result is in their order. An item of ours goes before the item that it came before in our
 * list or, if that is gone, at the end. */
static cJSON *merge_lists(const cJSON *base, const cJSON *ours, const cJSON *theirs,
                          merge_rule *rule) {
    alignment our = align_lists(base, ours), their = align_lists(base, theirs);
    cJSON *merged = cJSON_CreateArray();
    for (int i = 0; i < their.new_count; i++) {
        int in_base = their.old_from_new[i], in_ours = in_base < 0 ? -1 : our.new_from_old[in_base];
        if (in_ours >= 0)
            add_our_insertions(merged, &our, &their, start_of_insertions(&our, in_ours));
        cJSON_AddItemToArray(merged, json_merge(in_base < 0 ? NULL : their.old_items[in_base],
                                                in_ours < 0 ? NULL : our.new_items[in_ours],
                                                their.new_items[i], rule));
    }
    for (int in_base = 0; in_base < their.old_count; in_base++) {
        int in_ours = our.new_from_old[in_base];
        if (their.new_from_old[in_base] >= 0 || in_ours < 0)
            continue;
        rule->had_conflict |= !json_same(our.old_items[in_base], our.new_items[in_ours]);
        add_our_insertions(merged, &our, &their, start_of_insertions(&our, in_ours));
    }
    add_our_insertions(merged, &our, &their, start_of_insertions(&our, our.new_count));
    alignment_free(&our);
    alignment_free(&their);
    return merged;
}

/* Whether the value is a collection of independent things, where an absent one counts as empty.
 * Other lists, such as a position, are single values. */
static bool is_collection(const cJSON *value) {
    static const char *const keys[] = {"nodes",  "children", "lights",    "hide",
                                       "params", "parts",    "materials", "effects"};
    for (size_t i = 0; value->string && i < COUNT_OF(keys); i++)
        if (text_same_letters(value->string, keys[i]))
            return true;
    return false;
}

static bool has_type_of(const cJSON *value, const cJSON *model) {
    return (value->type & 0xff) == (model->type & 0xff);
}

cJSON *json_merge(const cJSON *base, const cJSON *ours, const cJSON *theirs, merge_rule *rule) {
    if (json_same(base, ours) || json_same(ours, theirs))
        return cJSON_Duplicate(theirs, true);
    if (json_same(base, theirs))
        return cJSON_Duplicate(ours, true);
    if (theirs && (ours ? has_type_of(ours, theirs) : is_collection(theirs))) {
        base = base && has_type_of(base, theirs) ? base : NULL;
        if (cJSON_IsObject(theirs))
            return merge_objects(base, ours, theirs, rule);
        if (cJSON_IsArray(theirs) && is_collection(theirs))
            return merge_lists(base, ours, theirs, rule);
    }
    rule->had_conflict = true;
    return cJSON_Duplicate(rule->ours_win ? ours : theirs, true);
}
