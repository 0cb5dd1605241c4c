/* Which of the low-poly's triangles share an image. */
#pragma once

#include "atlas/atlas.h"
#include "bake/parts.h"

typedef struct texture_set {
    const model_material *material; /* NULL if all share the image */
    int udim;                       /* or 0 */
    const uint32_t *parts;          /* their numbers among the low-poly's, or NULL for all */
    size_t part_count;
} texture_set;

typedef struct set_desc {
    const part_list *lows;
    const char *material; /* the only one to take, or NULL */
    texture_desc texture; /* for its UV set */
    bool always_tiles;    /* numbers even a single tile, or a tile of mirrored copies */
} set_desc;

typedef struct set_list {
    ARRAY(texture_set) sets;
    uint32_t *parts; /* which the sets point into */
    size_t crossing; /* triangles that cross or lie beyond the tiles, where others fill several */
} set_list;

/* Each UDIM tile gets an image, and so does each material if the materials' UVs overlap. Free the
 * list even after a failure. */
bool sets_find(const set_desc *desc, set_list *found, veneer_error *error);
void sets_free(set_list *list);

typedef struct set_layout {
    atlas layout;
    uint32_t *parts; /* for each of the layout's parts, its number among the low-poly's */
} set_layout;

/* Free the layout even after a failure. */
bool set_lay_out(const set_desc *desc, const texture_set *set, int width, int height,
                 set_layout *laid, veneer_error *error);
void set_layout_free(set_layout *laid);
