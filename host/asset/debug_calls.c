#include "asset/debug_calls.h"

#include "plugin/glsl/tokens.h"

#include <string.h>

/* The walk goes into directives, since a macro's body may hold a call. */
static token next_token(token last) {
    return last.kind == TOKEN_DIRECTIVE ? token_in_directive(last) : token_after(last);
}

static const char *expression_after(arena *pool, token opening) {
    text words = {0};
    int depth = 1;
    for (token last = opening, at = token_after(last); at.kind; last = at, at = token_after(at)) {
        depth += token_is(at, "(") - token_is(at, ")");
        if (depth == 0)
            break;
        bool spaced = words.size && at.start > token_end(last);
        text_add(&words, "%s%.*s", spaced ? " " : "", (int)at.length, at.start);
    }
    const char *expression = arena_string(pool, text_string(&words));
    text_free(&words);
    return expression;
}

static void find_line_offsets(shader_stage *stage) {
    const char *line = stage->code.bytes;
    for (size_t i = 0; i < stage->lines.count; i++, line = strchr(line, '\n') + 1)
        stage->lines.items[i].offset = (size_t)(line - stage->code.bytes);
}

/* A hash of the call's file and text, and not of its line, which edits elsewhere would change. */
static uint32_t number_of(const shader_stage *stage, const char *file, const char *expression) {
    uint32_t hash = 2166136261u; /* FNV-1a */
    const char *const parts[] = {file, expression};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        for (const char *at = parts[i]; *at; at++)
            hash = (hash ^ (unsigned char)*at) * 16777619u;
    uint32_t number = (hash >> 2) + 1; /* it must fit a GLSL int */
    for (size_t i = 0; i < stage->debug_calls.count; i++)
        number += stage->debug_calls.items[i].number == number;
    return number;
}

void debug_calls_number(shader_stage *stage) {
    const char *code = text_string(&stage->code), *copied = code;
    text numbered = {0};
    size_t line = 0;
    for (token last = {0}, at = token_at(code); at.kind; last = at, at = next_token(at)) {
        if (!token_is(at, "vn_debug") || token_is(last, "define") ||
            !token_is(token_after(at), "("))
            continue;
        token opening = token_after(at);
        while (line + 1 < stage->lines.count &&
               stage->lines.items[line + 1].offset <= (size_t)(at.start - code))
            line++;
        token_copy(&numbered, &copied, at, true);
        text_add(&numbered, "_call");
        token_copy(&numbered, &copied, opening, true);
        const source_line *origin = &stage->lines.items[line];
        const char *expression = expression_after(&stage->memory, opening);
        uint32_t number = number_of(stage, origin->label, expression);
        text_add(&numbered, "%u, ", number);
        *ARRAY_PUSH(stage->debug_calls) =
            (debug_call){origin->label, (uint32_t)origin->number, expression, number};
    }
    text_add_bytes(&numbered, copied, strlen(copied));
    text_free(&stage->code);
    stage->code = numbered;
    find_line_offsets(stage);
}
