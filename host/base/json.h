/* Reading JSON through cJSON, with errors that give the line, column and path. */
#pragma once

#include "base/error.h"

#include <cjson/cJSON.h>

typedef enum json_dialect {
    JSON_STRICT, /* as programs write it; a BOM is let through */
    JSON_TYPED   /* also comments and trailing commas */
} json_dialect;

typedef struct json_document json_document;

/* Names one value of a document for messages, also after its tree is dropped. */
typedef uint32_t json_place;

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

/* Puts "room.json:14:9: nodes[2].matrial: " before the message; a member's position is its key's.
 * It may scan the text, so it is for errors only. */
void json_locate(const json_document *document, json_place place, veneer_error *error);
#define json_fail(document, value, error, ...)                                                     \
    (fail(error, __VA_ARGS__), json_locate(document, json_place_of(value), error), error_false())
