/* Drawing an exported model as its scene is drawn, and measuring how the two differ. */
#pragma once

#include "export/surfaces.h"
#include "image/image.h"

/* Of the pixels that show one of the scene's materials. */
typedef struct material_difference {
    size_t pixel_count;
    double steps; /* the mean over those pixels, of 255 */
} material_difference;

typedef struct export_comparison {
    material_difference *materials; /* for each of the scene's */
    bool is_animated;               /* a material in view uses the time */
    image side_by_side;             /* the live picture, then the exported one */
} export_comparison;

/* `path` is the exported model, and `lit` says that light is baked into it. The context must be
 * current. Free the result either way. */
bool compare_export(veneer_renderer *renderer, const surface_list *live, const char *path, bool lit,
                    export_comparison *result, veneer_error *error);
void export_comparison_free(export_comparison *result);
