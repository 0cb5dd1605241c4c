/* GLSL text as words and marks, with its comments and directives kept whole. */
#pragma once

#include "base/error.h"
#include "base/text.h"

typedef enum token_kind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_MARK, /* one character */
    TOKEN_COMMENT,
    TOKEN_DIRECTIVE /* from # to the end of its line */
} token_kind;

typedef struct token {
    const char *start;
    size_t length;
    token_kind kind;
} token;

/* The first token at or after a place in a text. */
token token_at(const char *code);
token token_after(token last);
/* The same, passing over comments and directives. */
token token_next_code(token last);
/* The first token of a text that is neither. */
token token_first_code(const char *code);
/* The first token inside a directive, such as "define". */
token token_in_directive(token directive);

const char *token_end(token each);
bool token_is(token each, const char *spelling);
bool token_same(token a, token b);
/* Whether no line ends between the two. */
bool token_on_line_of(token later, token earlier);
/* Copies the text from `*copied` to the token's end, and moves `*copied` there. Of a token that is
 * not kept, only the line breaks are copied, so that every line keeps its number. */
void token_copy(text *out, const char **copied, token each, bool is_kept);
