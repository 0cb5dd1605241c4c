/* Within model/: the lines of OBJ and MTL files, however they were saved. */
#pragma once

#include "base/error.h"

/* Words are cut out of the text in place. */
typedef struct statements {
    const char *path;
    veneer_error *error;
    char *text;
    char *next_line, *rest; /* `rest` is of the current line */
    size_t line, lines_read;
} statements;

/* The bytes end with a NUL. */
bool check_not_utf16(const char *bytes, const char *path, veneer_error *error);

/* Copies the bytes. Free `text` when done. */
bool statements_begin(statements *file, const char *bytes, size_t size, const char *path,
                      veneer_error *error);
/* The keyword of the next statement, or NULL at the end. */
const char *statements_next(statements *file);
/* The next word, or NULL at the end of the line or at a comment. */
char *statements_word(statements *file);
/* The rest of the line. Since names such as "Material #2" are common, only "# " ends it. */
char *statements_name(statements *file);
/* Is false; puts the path and line before the message. */
PRINTF_LIKE(2) bool statements_fail(const statements *file, const char *format, ...);

/* Whether it is a decimal number. A decimal comma is turned into a point. */
bool word_is_number(char *word);
