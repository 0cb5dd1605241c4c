/* GLSL text as words and marks, with its comments and directives kept whole. */
#pragma once

#include "base/error.h"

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
token token_at(const char *text);
token token_after(token last);
/* The same, passing over comments and directives. */
token token_next_code(token last);
/* The first token inside a directive, such as "define". */
token token_in_directive(token directive);

const char *token_end(token each);
bool token_is(token each, const char *spelling);
bool token_same(token a, token b);
/* Whether no line ends between the two. */
bool token_on_line_of(token later, token earlier);
