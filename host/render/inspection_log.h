/* The log that shaders/host/outputs/inspection.glsl writes of one pixel, and reading it. */
#pragma once

#include "render/renderer.h"

typedef enum entry_kind {
    ENTRY_FRAGMENT,     /* a fragment's last: its object in `index`, pass in `count`, and depth */
    ENTRY_FIELD_BEFORE, /* a field of the Surface, before the surface step */
    ENTRY_FIELD_AFTER,
    ENTRY_COLOR,
    ENTRY_AMBIENT,
    ENTRY_LIGHT_DIRECTION, /* `index` is the light's place in the frame's list */
    ENTRY_LIGHT_COLOR,     /* with its visibility in w */
    ENTRY_DEBUG,           /* `index` is the call's number, and `count` that of its components */
    ENTRY_DEBUG_OMITTED    /* `count` values were over the limit */
} entry_kind;

typedef struct log_entry {
    uint32_t fragment, kind, index, count;
    float value[4];
} log_entry;

typedef struct log_header {
    uint32_t fragment_count, entry_count, capacity, unused;
} log_header;

/* Each fragment's entries are in the order that it made them, but fragments are interleaved. */
typedef struct inspection_log {
    log_entry *entries;
    size_t entry_count;
    uint32_t seen; /* the number of the fragment that is on top, or zero */
} inspection_log;

/* Fills `found`, with lists and strings from `memory`. */
bool inspection_log_read(const frame *current, const inspection_log *log, arena *memory,
                         veneer_inspection *found, veneer_error *error);
