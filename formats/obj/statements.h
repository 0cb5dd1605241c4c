/* The lines of OBJ and MTL files, however they were saved. */
#pragma once

#include "base/error.h"

/* Words are cut out of the text in place. */
typedef struct statements {
    const char *bytes;
    char *text;             /* their copy */
    char *next_line, *rest; /* `rest` is of the current line */
} statements;

/* The bytes end with a NUL. */
bool statements_check_text(const char *bytes, size_t size, const char *path, veneer_error *error);
/* The break or NUL that ends the statement that begins at `start`, past any joined lines. */
const char *statement_end(const char *start);

/* Copies the bytes. Free `text` when done. */
bool statements_begin(statements *file, const char *bytes, size_t size, veneer_error *error);
/* The keyword of the next statement, or NULL at the end. */
const char *statements_next(statements *file);
/* The next word, or NULL at the end of the line or at a comment. */
char *statements_word(statements *file);
/* The rest of the line. Since names such as "Material #2" are common, only "# " ends it. */
char *statements_name(statements *file);
/* The current place in `bytes`. */
const char *statements_place(const statements *file);
