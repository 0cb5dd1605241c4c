#include "normalmap/diagnosis.h"

#include "normalmap/green.h"

bool diagnosis_doubts_red(const diagnosis *found) {
    return found->has_mesh && !found->cover.is_tiling && !found->red_known;
}

chart_flips diagnosis_flips(const diagnosis *found) {
    return (chart_flips){
        (found->main_green == GREEN_DIRECTX && !found->directx_charts ? FLIP_GREEN : FLIP_NONE) |
            (found->red_flipped ? FLIP_RED : FLIP_NONE),
        found->directx_charts};
}

map_reading diagnosis_reading(const diagnosis *found, const image *picture, const atlas *layout) {
    return (map_reading){found->mirrored_back.pixels ? &found->mirrored_back : picture,
                         found->has_mesh ? layout : NULL, found->kind, found->encoding,
                         found->axes.sure ? found->axes.axes : AXES_IDENTITY};
}

void diagnosis_set_green(diagnosis *found, double score) {
    found->main_green = found->green = green_verdict(score);
    found->confidence = green_confidence(score);
}

void diagnosis_free(diagnosis *found) {
    image_free(&found->mirrored_back);
    free(found->directx_charts);
    free(found->seams.items);
    free(found->lost.cells);
    mesh_fit_free(&found->fit);
    *found = (diagnosis){0};
}
