/* Private to the JSON reader. cJSON records no positions and cannot say why it refuses a text, so a
 * scanner goes over the text first, and again over a short stretch to locate a value. A value's
 * place is its number in the order of the text. */
#pragma once

#include "base/json_place.h"
#include "base/limits.h"
#include "base/memory.h"

/* Each nested node takes a list and an object. */
enum { JSON_MOST_DEPTH = 2 * LIMIT_NESTING + 16 };
/* cJSON cuts longer numbers short. */
enum { JSON_LONGEST_NUMBER = 63 };

/* An array or an object that is open. */
typedef struct json_level {
    uint32_t start; /* the offset of its bracket */
    uint32_t key;   /* that of the current member's key; zero in an array */
    uint32_t count; /* of its items so far */
    json_place place;
} json_level;

/* An array or an object that holds many values. */
typedef struct json_span {
    json_place place, place_after;
    uint32_t start, end; /* offsets of its opening bracket and of what follows the closing one */
    uint32_t count;      /* of its own items */
} json_span;
typedef ARRAY(json_span) json_spans;

typedef struct json_position {
    uint32_t offset, line, column;
} json_position;

/* A state of the scanner, from which it can go on. */
typedef struct json_mark {
    json_position position; /* of the value's key, if it has one */
    uint32_t offset;        /* of the value */
    json_place place;
    uint32_t depth;
    const json_level *levels;
} json_mark;

struct json_document {
    const char *file;
    char *text; /* with comments and trailing commas blanked, and a NUL after it */
    size_t size;
    struct cJSON *root;
    json_spans spans;       /* by place; empty unless parsed lazily */
    ARRAY(json_mark) marks; /* by place */
    arena memory;
};

/* What the scanner expected, or found instead, where it stopped. */
typedef enum json_fault {
    JSON_FINE,
    JSON_WANTS_VALUE,
    JSON_WANTS_KEY,
    JSON_WANTS_COLON,
    JSON_WANTS_COMMA,
    JSON_WANTS_END,
    JSON_OPEN_STRING,
    JSON_TRAILING_COMMA,
    JSON_BAD_ESCAPE,
    JSON_BAD_CODE_POINT,
    JSON_NOT_UTF8,
    JSON_BAD_NUMBER,
    JSON_LONG_NUMBER,
    JSON_HUGE_NUMBER,
    JSON_TOO_DEEP
} json_fault;

typedef struct json_scanner {
    char *text, *at, *end;
    bool typed;        /* blanks comments and trailing commas */
    json_spans *spans; /* gathers them, unless NULL */
    json_place place;  /* of the value at `at` */
    json_fault fault;
    uint32_t depth;
    json_level levels[JSON_MOST_DEPTH];
} json_scanner;

/* Each moves to the start of a value: the first, and the next. False at the end or at a fault. */
bool json_scan_begin(json_scanner *scanner);
bool json_scan_next(json_scanner *scanner);

/* Says what the scanner stopped at, and where. */
void json_explain(const json_scanner *scanner, const char *file, veneer_error *error);

#define JSON_START ((json_position){0, 1, 1})
/* Counts lines and characters onward from a known position. */
json_position json_advance(const char *source, json_position from, size_t offset);
/* Records the scanner's state, so that json_locate need not start from the top. */
void json_add_mark(json_document *document, const json_scanner *scanner);
