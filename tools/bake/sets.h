/* Which of the low-poly's triangles share an image. */
#pragma once

#include "atlas/atlas.h"
#include "bake/parts.h"

typedef struct texture_set {
    const model_material *material; /* NULL if all share the image */
    int udim;                       /* or 0 */
} texture_set;

typedef struct set_desc {
    const part_list *lows;
    const char *material; /* the only one to take, or NULL */
    texture_desc texture; /* for its UV set */
    bool always_tiles;    /* even one tile, or one of mirrored copies, has its number */
} set_desc;

typedef struct set_list {
    ARRAY(texture_set) sets; /* free `items` when done */
    size_t crossing; /* triangles that cross or lie beyond the tiles, where others fill several */
} set_list;

/* Materials get an image each if their UVs overlap, and so does each UDIM tile. */
bool sets_find(const set_desc *desc, set_list *found, veneer_error *error);

typedef struct set_layout {
    atlas layout;
    uint32_t *parts; /* for each of the layout's parts, its number among the low-poly's */
} set_layout;

/* Free it either way. */
bool set_lay_out(const set_desc *desc, texture_set set, int width, int height, set_layout *laid,
                 veneer_error *error);
void set_layout_free(set_layout *laid);
