/* UDIM sets: one image for each unit square of UV space, told apart by a number in its name. */
#pragma once

#include "base/memory.h"

/* Tile 1001 + u + 10 v covers u to u + 1 and v to v + 1, with V pointing up. */
enum { UDIM_FIRST = 1001, UDIM_COLUMNS = 10, UDIM_ROWS = 10, UDIM_COUNT = 100 };

typedef struct udim_tile {
    int number;
    const char *path;
} udim_tile;

typedef struct udim_set {
    const char *pattern; /* with <UDIM> for the number; NULL if the path stands for no set */
    udim_tile *tiles;    /* those on disk, in order; a pattern may have none */
    size_t count;
} udim_set;

/* Finds the set that a path stands for. The path is a pattern such as "rock.<UDIM>.png", or one
 * tile such as "rock.1002.png". A numbered file is not a tile if it has no siblings, or if a
 * sibling has a number outside 1001 to 1100, as photographs and video frames do. */
udim_set udim_find(arena *pool, const char *path);
/* The pattern with a number in place of <UDIM>, or NULL if the path is no pattern. */
const char *udim_path(arena *pool, const char *pattern, int number);
/* The number of the tile that holds a point, or 0 if none does. */
int udim_number_at(float u, float v);
