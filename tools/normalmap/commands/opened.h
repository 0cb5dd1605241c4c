/* A map that has been loaded, laid on its mesh and diagnosed. */
#pragma once

#include "normalmap/commands/subject.h"

typedef struct opened_map {
    image picture;
    atlas storage;           /* what `layout` points to */
    const atlas *layout;     /* NULL without a mesh */
    map_reference reference; /* has no pixels without a high-poly */
    diagnosis found;
} opened_map;

/* Floats from -1 to 1 become floats from 0 to 1. Safe on any thread. Close the map either way. */
bool subject_open(const subject *map, opened_map *opened, veneer_error *error);
void subject_close(opened_map *opened);
