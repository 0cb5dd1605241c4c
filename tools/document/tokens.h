/* Stepping through a JSON text that may have comments. Each function stops at the text's end. */
#pragma once

/* Skips spaces, comments and a BOM. */
const char *token_next(const char *at);
/* The end of the value or key that starts here. */
const char *token_value_end(const char *at);
/* From the end of an item or a member, to the start of the next one or to the closing bracket. */
const char *token_after_item(const char *at);
