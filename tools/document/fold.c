#include "document/fold.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "document/tokens.h"
#include "input/json_edit.h"

#include <string.h>

/* A smaller text is parsed whole in a millisecond or two. */
enum { LEAST_FOLDED_BYTES = 64 << 10 };

typedef struct stretch {
    size_t offset, length;
} stretch;

/* Makes a short text, in which each node to be folded is just a zero. */
typedef struct folder {
    const char *source;
    const char *copied; /* the short text has all that comes before this */
    text shortened;
    ARRAY(stretch) nodes;
    bool is_unusual; /* the text is not shaped as a scene is, so it must be parsed whole */
} folder;

static cJSON *parse_tree(const char *bytes, size_t size, const char *path, veneer_error *error) {
    json_document *parsed = json_parse(bytes, size, path, JSON_TYPED, error);
    if (!parsed)
        return NULL;
    /* Taking over the children is much faster than copying them. */
    cJSON *root = (cJSON *)json_root(parsed), *tree = cJSON_Duplicate(root, false);
    tree->child = root->child;
    root->child = NULL;
    json_free(parsed);
    return tree;
}

static const char *fold_list(folder *self, const char *at, int depth);

/* Returns the object's end. `has_list` is set if the object has the key `list_key`. */
static const char *fold_members(folder *self, const char *at, const char *list_key, int depth,
                                bool *has_list) {
    size_t key_length = strlen(list_key);
    for (at = token_next(at + 1); *at == '"' && !self->is_unusual; at = token_after_item(at)) {
        const char *key = at + 1, *key_end = token_value_end(at), *colon = token_next(key_end);
        size_t length = (size_t)(key_end - key);
        self->is_unusual |= *colon != ':' || memchr(key, '\\', length);
        at = token_next(colon + (*colon == ':'));
        bool is_list = length == key_length + 1 && strncasecmp(key, list_key, key_length) == 0;
        *has_list |= is_list;
        at = is_list && *at == '[' ? fold_list(self, at, depth + 1) : token_value_end(at);
    }
    self->is_unusual |= *at != '}';
    return at + (*at == '}');
}

static const char *fold_list(folder *self, const char *at, int depth) {
    self->is_unusual |= depth > CJSON_NESTING_LIMIT;
    for (at = token_next(at + 1); *at == '{' && !self->is_unusual; at = token_after_item(at)) {
        const char *start = at;
        bool has_children = false;
        at = fold_members(self, at, "children", depth, &has_children);
        if (has_children)
            continue;
        text_add_bytes(&self->shortened, self->copied, (size_t)(start - self->copied));
        text_add_bytes(&self->shortened, "0", 1);
        self->copied = at;
        *ARRAY_PUSH(self->nodes) = (stretch){(size_t)(start - self->source), (size_t)(at - start)};
    }
    self->is_unusual |= *at != ']';
    return at + (*at == ']');
}

/* Turns the zeros of the short text into folded nodes. Returns the stretches that remain. */
static const stretch *mark_folded(const cJSON *list, const stretch *next) {
    for (cJSON *node = cJSON_IsArray(list) ? list->child : NULL; node; node = node->next) {
        if (!cJSON_IsNumber(node)) {
            next = mark_folded(json_get(node, "children"), next);
            continue;
        }
        node->type = cJSON_Raw;
        node->valuedouble = (double)next->offset;
        node->valueint = (int)next->length;
        next++;
    }
    return next;
}

static cJSON *parse_folded(const char *source, const char *path) {
    folder self = {.source = source, .copied = source};
    const char *start = token_next(source);
    if (*start == '{')
        fold_members(&self, start, "nodes", 0, &(bool){false});
    text_add_bytes(&self.shortened, self.copied, strlen(self.copied));
    cJSON *root =
        self.nodes.count && !self.is_unusual
            ? parse_tree(self.shortened.bytes, self.shortened.size, path, &(veneer_error){0})
            : NULL;
    if (root)
        mark_folded(json_get(root, "nodes"), self.nodes.items);
    text_free(&self.shortened);
    free(self.nodes.items);
    return root;
}

cJSON *fold_parse(const char *source, const char *path, bool may_fold, veneer_error *error) {
    size_t size = strlen(source);
    cJSON *root = may_fold && size >= LEAST_FOLDED_BYTES ? parse_folded(source, path) : NULL;
    return root ? root : parse_tree(source, size, path, error);
}

cJSON *fold_open(cJSON *value, const char *source) {
    if (!fold_is_folded(value))
        return value;
    cJSON *parsed = parse_tree(source + (size_t)value->valuedouble, (size_t)value->valueint, "",
                               &(veneer_error){0});
    value->type = cJSON_Object;
    if (parsed) {
        value->child = parsed->child;
        parsed->child = NULL;
    }
    cJSON_Delete(parsed);
    return value;
}

cJSON *fold_open_all(cJSON *value, const char *source) {
    for (cJSON *child = value->child; child; child = child->next)
        fold_open_all(child, source);
    return fold_open(value, source);
}
