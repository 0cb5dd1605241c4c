#include "normalmap/diagnosis.h"

#include "normalmap/green.h"
#include "normalmap/survey.h"

enum { SAMPLE_COUNT = 8192 };

/* An object-space map of a surface that faces +Z has a tangent map's colours, but it follows the
 * mesh's normals where a tangent map stays at the pole. */
static void consult_mesh(const image *picture, const atlas *layout, diagnosis *found) {
    found->axes = axes_find(picture, layout, found->encoding);
    double as_object = 1 - found->axes.agreement, as_tangent = 1 - found->axes.tangent_agreement;
    if (found->axes.sure && as_object < 0.5 * as_tangent - 1e-3)
        found->kind = KIND_OBJECT;
    found->seams = seams_probe(picture, layout, found->kind, found->encoding);
}

bool diagnose(const image *picture, const atlas *layout, diagnosis *found, veneer_error *error) {
    const uint8_t *inside = layout ? layout->inside : NULL;
    survey colors = survey_take(picture, inside, SAMPLE_COUNT);
    *found = (diagnosis){.kind = colors.kind, .encoding = colors.encoding, .length = colors.length};
    if (found->kind == KIND_GREY || found->kind == KIND_COLOR)
        return true;
    if (inside)
        consult_mesh(picture, layout, found);
    double score = 0;
    if (found->kind == KIND_TANGENT && !green_measure(picture, inside, &score, error))
        return false;
    score = green_combine(score, found->seams.green_score);
    found->green = green_verdict(score);
    found->confidence = green_confidence(score);
    seams_compare_bases(&found->seams, found->green == GREEN_DIRECTX);
    return true;
}

void diagnosis_free(diagnosis *found) {
    free(found->seams.probes.items);
    *found = (diagnosis){0};
}
