/* Reading JSON through cJSON, with errors that give the line, column and path. */
#pragma once

#include "base/json_locate.h"

#include <cjson/cJSON.h>

typedef enum json_dialect {
    JSON_STRICT, /* as programs write it; a BOM is let through */
    JSON_TYPED   /* also comments and trailing commas */
} json_dialect;

/* Copies `bytes` and `file`. Safe on any thread and in any locale. Refuses trailing junk and
 * numbers that are not finite. Repeated keys are kept, for the caller to judge. */
json_document *json_parse(const char *bytes, size_t size, const char *file, json_dialect dialect,
                          veneer_error *error);
void json_free(json_document *document);

/* Read numbers from `valuedouble`: `valueint` is not cJSON's. */
const cJSON *json_root(const json_document *document);
json_place json_place_of(const cJSON *value);
/* Frees the tree, which is most of the memory. Places stay usable. */
void json_drop_tree(json_document *document);

/* A tree is ten times the size of its text. In a document from this function a long array has no
 * `child`: a cursor parses its items one at a time, so the whole tree never exists at once.
 * Checking a scene of 100,000 nodes takes twice the time and 2.5 times the memory without this. */
json_document *json_parse_lazily(const char *bytes, size_t size, const char *file,
                                 json_dialect dialect, veneer_error *error);
size_t json_length(const json_document *document, const cJSON *array);

/* Walks any array of any document. */
typedef struct json_cursor {
    const cJSON *item; /* valid until the next call on the cursor */
    bool out_of_memory;
    const json_document *document;
    const cJSON *next;
    cJSON *parsed;
    uint32_t offset, items_left;
    json_place place;
} json_cursor;

json_cursor json_items(const json_document *document, const cJSON *array);
/* False at the end, and when out of memory. */
bool json_next(json_cursor *cursor);
/* Needed only by a walk that stops early. */
void json_cursor_free(json_cursor *cursor);
