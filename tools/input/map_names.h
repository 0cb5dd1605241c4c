/* Telling what a texture holds from its file's name, as libraries and painting programs give it. */
#pragma once

#include "base/memory.h"

typedef enum map_slot {
    SLOT_COLOR,
    SLOT_NORMAL,
    SLOT_ROUGHNESS,
    SLOT_METALLIC,
    SLOT_OCCLUSION,
    SLOT_HEIGHT,
    SLOT_EMISSIVE,
    SLOT_OPACITY,
    SLOT_COUNT
} map_slot;

typedef struct map_meaning {
    const char *endings; /* in lower case, with a space before and after each */
    /* For each slot that it fills: '*' for the image as it is, else the channel's letter. */
    char fills[SLOT_COUNT];
    int rank;      /* of two files for a slot, the higher is used */
    bool is_gloss; /* it stores 1 - roughness */
    enum { NAMED_NEITHER, NAMED_OPENGL, NAMED_DIRECTX } green;
} map_meaning;

typedef struct named_map {
    const char *file;           /* the caller's */
    const map_meaning *meaning; /* or NULL */
    const char *set;            /* the rest of its name, as map_name_fold gives it */
    const char *suffix;         /* what follows the map's kind, such as "lod0"; usually "" */
} named_map;

/* Fills in the meanings and sets. The names are read together, because only its neighbours tell
 * that rusty_metal_rough.png is the roughness of "rusty_metal" and not a packed map of "rusty". */
void map_names_read(arena *pool, named_map *maps, size_t count);
/* In lower case, with no punctuation. */
char *map_name_fold(arena *pool, const char *name);
