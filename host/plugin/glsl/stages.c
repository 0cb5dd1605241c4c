#include "plugin/glsl/stages.h"

#include <string.h>

const char *const glsl_step_names[STEP_COUNT] = {"vertex", "surface", "shade"};

/* The items that a stage uses, and the names that they mention. */
typedef struct reach {
    bool *items;
    table names;
    ARRAY(token) unvisited; /* the names whose own items have yet to be added */
} reach;

static void mention(reach *used, token name) {
    if (table_find(&used->names, name.start, name.length))
        return;
    table_put(&used->names, name.start, name.length, 0);
    *ARRAY_PUSH(used->unvisited) = name;
}

static bool mentions(const reach *used, const char *name) {
    return table_find(&used->names, name, strlen(name));
}

static void add_item(const glsl_file *file, size_t index, reach *used) {
    const glsl_item *item = &file->items.items[index];
    used->items[index] = true;
    token before = {0};
    for (token at = item->first; at.kind && at.start < token_end(item->last);) {
        if (at.kind == TOKEN_WORD && !token_is(before, "."))
            mention(used, at);
        before = at;
        at = at.kind == TOKEN_DIRECTIVE ? token_in_directive(at) : token_after(at);
    }
}

/* An item that declares a name. Overloads and prototypes give a name several. */
typedef struct declaration {
    size_t item;
    size_t next; /* of the same name, or 0 */
} declaration;

/* Adds the items that declare the mentioned names, and those that they mention in turn. */
static void spread(const glsl_file *file, reach *used) {
    ARRAY(declaration) all = {0};
    table firsts = {0};
    for (size_t i = 0; i < file->items.count; i++) {
        const glsl_item *item = &file->items.items[i];
        for (token name = glsl_next_declared(item, item->first); name.kind;
             name = glsl_next_declared(item, name)) {
            size_t own = all.count;
            *ARRAY_PUSH(all) = (declaration){.item = i};
            size_t first = table_put(&firsts, name.start, name.length, own);
            if (first != own) {
                all.items[own].next = all.items[first].next;
                all.items[first].next = own;
            }
        }
    }
    while (used->unvisited.count) {
        token name = used->unvisited.items[--used->unvisited.count];
        const size_t *first = table_find(&firsts, name.start, name.length);
        for (const declaration *each = first ? &all.items[*first] : NULL; each;
             each = each->next ? &all.items[each->next] : NULL)
            if (!used->items[each->item])
                add_item(file, each->item, used);
    }
    table_free(&firsts);
    free(all.items);
}

static reach reach_of(const glsl_file *file, const glsl_steps *steps, size_t pass_count,
                      glsl_step first, glsl_step last) {
    reach used = {.items = memory_take(file->items.count, sizeof(bool))};
    for (size_t pass = 0; pass < pass_count; pass++)
        for (glsl_step step = first; step <= last; step++)
            if (steps[pass].function[step])
                mention(&used, token_at(steps[pass].function[step]));
    spread(file, &used);
    return used;
}

static void reach_free(reach *used) {
    free(used->items);
    free(used->unvisited.items);
    table_free(&used->names);
}

/* What no step uses is still compiled once, so that its errors show. */
static void add_unused(const glsl_file *file, const glsl_steps *steps, size_t pass_count,
                       reach *used) {
    reach any = reach_of(file, steps, pass_count, STEP_VERTEX, STEP_SHADE);
    for (size_t i = 0; i < file->items.count; i++) {
        const glsl_item *item = &file->items.items[i];
        size_t length = (size_t)(token_end(item->last) - item->first.start);
        if (!any.items[i] && item->first.kind != TOKEN_DIRECTIVE &&
            !memmem(item->first.start, length, "Vertex", strlen("Vertex")))
            add_item(file, i, used);
    }
    reach_free(&any);
    spread(file, used);
}

/* All of the host's library but this is about surfaces, which a vertex step does not have. */
static bool is_for_surfaces(token include) {
    return !memmem(include.start, include.length, "noise.glsl", strlen("noise.glsl"));
}

static bool is_kept(const glsl_item *item, bool is_used, bool is_vertex) {
    token second = item->first.kind == TOKEN_DIRECTIVE
                       ? token_after(token_in_directive(item->first))
                       : token_next_code(item->first);
    if (item->first.kind == TOKEN_DIRECTIVE && token_is(second, "<"))
        return !is_vertex || !is_for_surfaces(item->first);
    if (item->first.kind == TOKEN_DIRECTIVE)
        return !token_is(token_in_directive(item->first), "pragma") ||
               !token_is(second, "veneer") || token_is(token_after(second), "buffer");
    /* The host declares these. */
    if (token_is(item->first, "uniform") && token_is(second, "Texture"))
        return false;
    return is_used;
}

/* The host calls a step by its usual name. */
static void add_word(text *out, token word, const glsl_steps *steps, bool is_vertex) {
    const char *prefix = "";
    if (token_is(word, "varying")) {
        text_add(out, "%s", is_vertex ? "out" : "in");
        return;
    }
    for (glsl_step step = 0; step < STEP_COUNT && token_is(token_next_code(word), "("); step++) {
        if (steps->function[step] && token_is(word, steps->function[step])) {
            text_add(out, "%s", glsl_step_names[step]);
            return;
        }
        prefix = token_is(word, glsl_step_names[step]) ? "vn_own_" : prefix;
    }
    text_add(out, "%s%.*s", prefix, (int)word.length, word.start);
}

/* The host sets every parameter, so a uniform's initialiser is left out. It may be shorter than its
 * array, which GLSL forbids, and it would keep an unused uniform active. Only an array with no
 * stated size needs its initialiser. */
static bool drops_initialisers(const glsl_item *item) {
    if (!token_is(item->first, "uniform"))
        return false;
    for (token at = item->first; at.kind && at.start < item->last.start && !token_is(at, "=");
         at = token_next_code(at))
        if (token_is(at, "[") && token_is(token_next_code(at), "]"))
            return false;
    return true;
}

/* Follows a declaration's tokens, and tells whether each is part of an initialiser. */
typedef struct initialiser_tracker {
    int depth;
    bool is_inside;
} initialiser_tracker;

static bool is_in_initialiser(initialiser_tracker *state, token at) {
    char mark = (char)(at.kind == TOKEN_MARK ? *at.start : ' ');
    if (state->depth == 0 && strchr("=,;", mark))
        state->is_inside = mark == '=';
    state->depth += (strchr("([{", mark) != NULL) - (strchr(")]}", mark) != NULL);
    return state->is_inside;
}

/* `needed` is what the stage's steps use, and `used` may add what no step does. */
static const char *stage_source(const glsl_file *file, const reach *needed, const reach *used,
                                const glsl_steps *steps, bool is_vertex) {
    text out = {0};
    const char *copied = file->code.bytes;
    for (size_t i = 0; i < file->items.count; i++) {
        const glsl_item *item = &file->items.items[i];
        bool kept = is_kept(item, used->items[i], is_vertex);
        bool is_stripped = drops_initialisers(item);
        initialiser_tracker tracker = {0};
        for (token at = item->first; at.kind && at.start <= item->last.start;
             at = token_after(at)) {
            bool dropped = !kept || (is_stripped && is_in_initialiser(&tracker, at));
            /* An #if inside what is left out may end outside it. */
            dropped &= at.kind != TOKEN_DIRECTIVE || at.start == item->first.start;
            /* The host neither feeds nor refuses an attribute that no step reads. */
            dropped |= !needed->items[i] && token_is(at, "attribute");
            bool is_rewritten = !dropped && at.kind == TOKEN_WORD;
            token_copy(&out, &copied, at, !dropped && !is_rewritten);
            if (is_rewritten)
                add_word(&out, at, steps, is_vertex);
        }
        if (steps->kept_pragmas[i])
            text_add(&out, "%s", steps->kept_pragmas[i]);
    }
    const char *source = arena_string(file->memory, text_string(&out));
    text_free(&out);
    return source;
}

void glsl_cut_stages(const glsl_file *file, const glsl_steps *steps, veneer_pass *passes,
                     size_t pass_count) {
    for (size_t i = 0; i < pass_count; i++) {
        reach used = reach_of(file, &steps[i], 1, STEP_VERTEX, STEP_VERTEX);
        passes[i].vertex = steps[i].function[STEP_VERTEX]
                               ? stage_source(file, &used, &used, &steps[i], true)
                               : NULL;
        reach_free(&used);
        used = reach_of(file, &steps[i], 1, STEP_SURFACE, STEP_SHADE);
        if (i == 0)
            add_unused(file, steps, pass_count, &used);
        reach needed = reach_of(file, &steps[i], 1, STEP_SURFACE, STEP_SHADE);
        passes[i].fragment = stage_source(file, &needed, &used, &steps[i], false);
        reach_free(&needed);
        passes[i].reads |=
            (mentions(&used, "vn_scene_color") ? VENEER_READS_COLOR : 0) |
            (mentions(&used, "vn_scene_depth") || mentions(&used, "vn_scene_normal") ||
                     mentions(&used, "vn_scene_position")
                 ? VENEER_READS_DEPTH
                 : 0);
        reach_free(&used);
    }
}
