#include "document/patch.h"

#include "base/memory.h"
#include "document/fold.h"
#include "document/tokens.h"
#include "input/json_layout.h"

#include <string.h>

#define SPACES " \t\r\n"

typedef struct splice {
    const char *start, *end, *insertion;
    size_t order;
} splice;

typedef struct patcher {
    const char *source, *step, *newline;
    ARRAY(splice) splices;
    arena memory;
} patcher;

/* A member or an item. */
typedef struct extent {
    const char *start, *end;
    const char *comma; /* or NULL */
} extent;

bool json_same(const cJSON *a, const cJSON *b) {
    if (a && b && (fold_is_folded(a) || fold_is_folded(b)))
        return !cJSON_IsNumber(a) && !cJSON_IsNumber(b) && a->valuedouble == b->valuedouble;
    if (!a || !b || (a->type & 0xff) != (b->type & 0xff))
        return a == b;
    if (cJSON_IsNumber(a))
        return a->valuedouble == b->valuedouble;
    if (cJSON_IsString(a))
        return strcmp(a->valuestring, b->valuestring) == 0;
    bool has_keys = cJSON_IsObject(a);
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next)
        if ((has_keys && strcmp(a->string, b->string) != 0) || !json_same(a, b))
            return false;
    return a == b;
}

static const char *spaces_before(const patcher *self, const char *at) {
    while (at > self->source && strchr(SPACES, at[-1]))
        at--;
    return at;
}

static bool has_newline(const char *start, const char *end) {
    return memchr(start, '\n', (size_t)(end - start)) != NULL;
}

static const char *margin_at(patcher *self, const char *at) {
    const char *newline = memrchr(self->source, '\n', (size_t)(at - self->source));
    const char *line = newline ? newline + 1 : self->source;
    return arena_format(&self->memory, "%.*s", (int)strspn(line, " \t"), line);
}

static void add_splice(patcher *self, const char *start, const char *end, const char *insertion) {
    splice made = {start, end, arena_string(&self->memory, insertion), self->splices.count};
    *ARRAY_PUSH(self->splices) = made;
}

static void lay_out(const patcher *self, text *out, const cJSON *value, const char *margin) {
    cJSON *whole = fold_open_all(cJSON_Duplicate(value, true), self->source);
    json_lay_out(out, whole, (json_style){margin, self->step, self->newline});
    cJSON_Delete(whole);
}

/* Removes an item, and its line if it had one to itself. A comment beside it stays. */
static void remove_item(patcher *self, extent item) {
    const char *before = spaces_before(self, item.start);
    const char *after = item.end + (*item.end == ',');
    bool ends_line = strchr("\r\n", after[strspn(after, " \t")]) != NULL;
    add_splice(self, ends_line || !has_newline(before, item.start) ? before : item.start, item.end,
               "");
    if (item.comma)
        add_splice(self, item.comma, item.comma + 1, "");
}

/* Puts `added` and those after it before the closing bracket. */
static void append_items(patcher *self, const cJSON *added, bool has_keys, extent last,
                         const char *closer) {
    const char *place = spaces_before(self, closer);
    bool own_lines = has_newline(place, closer);
    const char *margin = margin_at(self, last.start ? last.start : closer);
    if (own_lines && (!last.start || strlen(margin) <= strlen(margin_at(self, closer))))
        margin = arena_format(&self->memory, "%s%s", margin_at(self, closer), self->step);
    text lines = {0};
    for (; added; added = added->next) {
        text_add(&lines, "%s%s", own_lines ? self->newline : " ", own_lines ? margin : "");
        if (has_keys) {
            text_add_json(&lines, added->string);
            text_add(&lines, ": ");
        }
        lay_out(self, &lines, added, margin);
        text_add(&lines, "%s", added->next || last.comma ? "," : "");
    }
    add_splice(self, place, place, text_string(&lines));
    text_free(&lines);
}

static const char *patch_value(patcher *self, const char *at, const cJSON *old,
                               const cJSON *wanted);

/* Returns the closing bracket. */
static const char *patch_items(patcher *self, const char *at, const cJSON *old,
                               const cJSON *wanted) {
    bool has_keys = cJSON_IsObject(old);
    int surplus = cJSON_GetArraySize(old) - cJSON_GetArraySize(wanted);
    const cJSON *next = wanted->child;
    extent item = {0}, last_kept = {0};
    at = token_next(at + 1);
    for (const cJSON *each = old->child; each; each = each->next) {
        bool kept = next && (has_keys ? strcmp(each->string, next->string) == 0
                                      : surplus <= 0 || json_same(each, next));
        const char *value = has_keys ? token_next(token_next(token_value_end(at)) + 1) : at;
        item = (extent){at, kept ? patch_value(self, value, each, next) : token_value_end(value),
                        NULL};
        at = token_next(item.end);
        if (*at == ',') {
            item.comma = at;
            at = token_next(at + 1);
        }
        if (kept) {
            last_kept = item;
            next = next->next;
        } else {
            remove_item(self, item);
            surplus--;
        }
    }
    if (next && last_kept.start && !last_kept.comma)
        add_splice(self, last_kept.end, last_kept.end, ",");
    if (next)
        append_items(self, next, has_keys, item, at);
    else if (last_kept.comma && !item.comma)
        add_splice(self, last_kept.comma, last_kept.comma + 1, "");
    return at;
}

static const char *patch_folded(patcher *self, const char *at, const cJSON *old,
                                const cJSON *wanted) {
    if (fold_is_folded(old) && fold_is_folded(wanted) && json_same(old, wanted))
        return at + old->valueint;
    cJSON *before = fold_open(cJSON_Duplicate(old, true), self->source);
    cJSON *after = fold_open(cJSON_Duplicate(wanted, true), self->source);
    const char *end = patch_value(self, at, before, after);
    cJSON_Delete(before);
    cJSON_Delete(after);
    return end;
}

/* Returns the value's end. */
static const char *patch_value(patcher *self, const char *at, const cJSON *old,
                               const cJSON *wanted) {
    if (fold_is_folded(old) || fold_is_folded(wanted))
        return patch_folded(self, at, old, wanted);
    bool nests = *at == '{' || *at == '[';
    bool is_blank = nests && strchr("}]", at[1 + strspn(at + 1, SPACES)]);
    if (nests && !is_blank && (old->type & 0xff) == (wanted->type & 0xff))
        return patch_items(self, at, old, wanted) + 1;
    const char *end = token_value_end(at);
    if (!json_same(old, wanted)) {
        text value = {0};
        lay_out(self, &value, wanted, margin_at(self, at));
        add_splice(self, at, end, text_string(&value));
        text_free(&value);
    }
    return end;
}

static int by_place(const void *first, const void *second) {
    const splice *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

void patch_text(const char *source, const cJSON *old, const cJSON *wanted, text *out) {
    patcher self = {.source = source, .newline = strstr(source, "\r\n") ? "\r\n" : "\n"};
    const char *root = token_next(source);
    self.step = margin_at(&self, token_next(root + (*root == '{')));
    self.step = *self.step ? self.step : "  ";
    patch_value(&self, root, old, wanted);
    if (self.splices.count)
        qsort(self.splices.items, self.splices.count, sizeof(splice), by_place);
    const char *at = source;
    for (size_t i = 0; i < self.splices.count; i++) {
        const splice *each = &self.splices.items[i];
        text_add_bytes(out, at, (size_t)(each->start - at));
        text_add(out, "%s", each->insertion);
        at = each->end;
    }
    text_add_bytes(out, at, strlen(at));
    free(self.splices.items);
    arena_free(&self.memory);
}
