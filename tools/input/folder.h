/* The images and the model in a folder, gathered into texture sets. */
#pragma once

#include "input/map_names.h"

typedef struct map_set {
    const char *name;
    const named_map *slots[SLOT_COUNT]; /* each may be NULL */
    size_t map_count;                   /* of its files, used or not */
} map_set;

/* Files are named from the folder. */
typedef struct folder_contents {
    const char *folder; /* ending with a slash */
    const char *model;  /* or NULL */
    named_map *maps;    /* every image, in order of name */
    map_set *sets;      /* at least one; the largest first */
    size_t map_count, set_count;
} folder_contents;

/* Also looks in a folder within it that is named for textures. The result is in `pool`. */
bool folder_read(const char *path, arena *pool, folder_contents *found, veneer_error *error);
