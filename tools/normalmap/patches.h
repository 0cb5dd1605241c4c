/* Patches of a map whose green convention is beyond doubt, such as a bolt or a rounded corner.
 *
 * A straight edge proves nothing, since the border of a UV island or a cut-out can cast any vote. A
 * patch counts only if its features run in several directions and all vote the same way. */
#pragma once

#include "atlas/atlas.h"
#include "normalmap/curl.h"

/* The patches of one convention. Shares are of the model's surface, or of the picture if there is
 * no mesh. */
typedef struct patch_total {
    int count, tiles;
    int unanimous_count; /* of the patches whose votes are nearly perfect */
    double share;
    double detail_share; /* with the detail that adjoins the patches and votes as they do */
} patch_total;

typedef struct green_patches {
    patch_total opengl, directx;
} green_patches;

/* `layout` may be NULL. If `charts` is not NULL, only the charts that it marks are searched. */
green_patches patches_find(const curl_votes *votes, const atlas *layout, const bool *charts);
/* Whether there are more than noise and JPEG artefacts make in a sound map. */
bool patches_are_significant(patch_total total);
