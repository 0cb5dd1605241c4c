/* A subject in memory. */
#pragma once

#include "normalmap/commands/subject.h"

typedef struct opened_map {
    image picture;
    atlas storage;
    const atlas *layout; /* NULL without a mesh */
    image fresh;         /* empty without a high-poly */
    diagnosis found;
} opened_map;

/* Decodes and diagnoses it. Safe on any thread. Close it either way. */
bool subject_open(const subject *map, opened_map *opened, veneer_error *error);
void subject_close(opened_map *opened);
