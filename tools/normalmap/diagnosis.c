#include "normalmap/diagnosis.h"

#include "normalmap/charts.h"
#include "normalmap/faces.h"
#include "normalmap/green.h"
#include "normalmap/survey.h"

enum { SAMPLE_COUNT = 8192 };

chart_flips diagnosis_flips(const diagnosis *found) {
    return (chart_flips){(found->green == GREEN_DIRECTX ? FLIP_GREEN : FLIP_NONE) |
                             (found->red_flipped ? FLIP_RED : FLIP_NONE),
                         found->directx_charts};
}

map_reading diagnosis_reading(const diagnosis *found, const image *picture, const atlas *layout) {
    return (map_reading){picture, layout, found->kind, found->encoding,
                         found->axes.sure ? found->axes.axes : AXES_IDENTITY};
}

/* An object-space map follows the mesh's normals, even where they all face +Z. A tangent-space map
 * keeps to the pole, or to its opposite where rays met the backs of faces. */
static void settle_kind(const image *picture, const atlas *layout, diagnosis *found) {
    found->axes = axes_find(picture, layout, found->encoding);
    double as_object = 1 - found->axes.agreement, as_tangent = 1 - found->axes.tangent_agreement;
    if (found->axes.sure && as_object < 0.5 * as_tangent - 1e-3)
        found->kind = KIND_OBJECT;
    else if (!found->axes.sure && as_tangent < 0.25)
        found->kind = KIND_TANGENT;
}

static void set_green(diagnosis *found, double score) {
    found->green = green_verdict(score);
    found->confidence = green_confidence(score);
}

/* Curl and seams show only whether red and green agree; this says which of them is flipped. */
static void set_polarity(diagnosis *found, double score) {
    /* A map whose green is unknown or mixed is not accused of more. */
    found->red_known = score != 0 && found->green != GREEN_UNDETERMINED;
    if (!found->red_known || score > 0)
        return;
    found->red_flipped = true;
    found->green = found->green == GREEN_OPENGL ? GREEN_DIRECTX : GREEN_OPENGL;
    found->confidence = fmin(found->confidence, green_confidence(score));
}

/* A sharp surface baked for smooth normals is the inverse of a round one baked for hard normals.
 * The first is the likelier where the edges are steep. */
static bool wants_smooth(const crease_probes *creases, const face_probes *faces,
                         chart_flips flips) {
    crease_summary inverse = creases_summarize(creases, flips_inverted(flips));
    bool inverse_closes = inverse.open < 0.3;
    if (inverse_closes && inverse.degrees < 65)
        return false;
    if (faces_prefer_smooth(faces, flips))
        return true;
    return creases_summarize(creases, flips).open > 0.5 &&
           (creases_bends_cancel(creases, SMOOTHING_SOFT, flips) > 0 ||
            (!inverse_closes && faces_restored(faces, SMOOTHING_SOFT, flips) > 0));
}

/* Returns the evidence that the map as read, and not its inverse, was baked for the mesh. */
static double consult_creases(const face_probes *faces, diagnosis *found) {
    const crease_probes *creases = &found->creases;
    chart_flips flips = diagnosis_flips(found);
    double bends = creases_bends_cancel(creases, SMOOTHING_OWN, flips);
    double polarity =
        green_combine(green_combine(bends, faces_restored(faces, SMOOTHING_OWN, flips)),
                      creases_jumps_cancel(creases, flips));
    if (wants_smooth(creases, faces, flips))
        found->misfit = MISFIT_WANTS_SMOOTH;
    else if (creases_want_hard(creases, bends < 0 ? flips_inverted(flips) : flips) >
             (polarity > 0 ? 0.4 : 0.12))
        found->misfit = MISFIT_WANTS_HARD;
    return polarity;
}

static double least_disorder(const diagnosis *found) {
    double disorder =
        seams_disorder(&found->seams, (chart_flips){FLIP_NONE, found->directx_charts});
    for (map_flips all = 0; all < FLIP_COUNT; all++)
        disorder = fmin(disorder, seams_disorder(&found->seams, (chart_flips){all, NULL}));
    return disorder;
}

/* Painted detail does not close seams either, but it keeps to the islands. */
static bool is_on_wrong_mesh(const diagnosis *found) {
    return !found->directx_charts && !found->cover.is_material && found->cover.steps_inside > 0.2 &&
           least_disorder(found) > 0.6;
}

static void consult_mesh(const map_reading *map, const green_evidence *curl, diagnosis *found) {
    /* A tiling material owes nothing to this mesh's edges and faces. */
    face_probes faces = found->cover.is_material ? (face_probes){0} : faces_probe(map);
    if (!found->cover.is_material)
        found->creases = creases_probe(map);
    found->directx_charts = charts_mixed_green(map->layout, &curl->votes, &found->seams, &faces);
    double seams = seams_green_score(&found->seams);
    /* Without fine detail, a curl that the seams deny is that of the bake's corrections. But seams
     * that are far from closing either way know nothing of green. */
    bool seams_close = seams && least_disorder(found) < 0.5;
    bool layered =
        seams_close && (curl->detail_score * seams < 0 || curl->clear_regions[seams > 0] >= 8);
    double score =
        seams_close && curl->score * seams < 0 ? seams : green_combine(curl->score, seams);
    set_green(found, found->directx_charts ? 0
                     : seams_close         ? seams
                     : curl->score         ? curl->score
                                           : score);
    double polarity = consult_creases(&faces, found);
    free(faces.items);
    if (!found->misfit && !polarity && is_on_wrong_mesh(found))
        found->misfit = MISFIT_WRONG_MESH;
    if (found->misfit) {
        /* Then the mesh is no witness. */
        free(found->directx_charts);
        found->directx_charts = NULL;
        set_green(found, found->mix || !curl->detail_score ? 0 : curl->score);
        return;
    }
    found->mix = found->directx_charts ? MIX_CHARTS : layered ? MIX_LAYERS : found->mix;
    set_green(found, found->mix ? 0 : score);
    set_polarity(found, polarity);
}

/* A fresh bake outranks what the mesh alone suggests. */
static void consult_reference(const map_reading *map, map_reference fresh, diagnosis *found) {
    reference_errors errors = reference_compare(map, fresh, found->directx_charts);
    double own = errors.degrees[SMOOTHING_OWN], soft = errors.degrees[SMOOTHING_SOFT],
           hard = errors.degrees[SMOOTHING_HARD];
    if (own > 1 && fmin(soft, hard) < (found->misfit == MISFIT_WRONG_MESH ? 0.25 : 0.6) * own)
        found->misfit = soft < hard ? MISFIT_WANTS_SMOOTH : MISFIT_WANTS_HARD;
    else if (own < 0.25 * errors.unmapped)
        found->misfit = MISFIT_NONE;
    if (found->misfit || found->mix || !errors.score)
        return;
    set_green(found, errors.flips & FLIP_GREEN ? -errors.score : errors.score);
    found->red_known = true;
    found->red_flipped = errors.flips & FLIP_RED;
}

static void find_other_faults(const map_reading *map, map_reference fresh, diagnosis *found) {
    chart_flips flips = diagnosis_flips(found);
    const coverage *cover = &found->cover;
    if (fresh)
        found->fresh = reference_examine(map, fresh, flips);
    seam_error seams = seams_error(&found->seams, BASIS_FILE, flips);
    if (found->misfit == MISFIT_WRONG_MESH)
        return;
    found->unpadded = cover->unpadded > 0.6;
    double flat = found->misfit ? 0 : fmax(cover->holes, found->fresh.flat);
    /* Most bakes meet a few backs of faces, where one part is sunk into another. */
    if (cover->blank > 0.001 || cover->backward > 0.015 || flat > 0.005)
        found->missed = cover->blank + cover->backward + flat;
    if (found->misfit || found->missed || (found->mix && found->mix != MIX_CHARTS))
        return;
    if (found->fresh.recut > 0.05)
        found->misfit = MISFIT_TRIANGULATION;
    else if (found->kind == KIND_TANGENT)
        found->basis = seams_best_basis(&found->seams, flips);
    if (found->misfit || found->basis != BASIS_FILE)
        return;
    if (!cover->is_material && seams.count >= 32 && seams.unexplained > 0.25)
        found->misfit = MISFIT_SEAMS;
    else if (found->fresh.astray > 0.1)
        found->misfit = MISFIT_HIGH_POLY;
}

bool diagnose(const image *picture, const atlas *layout, map_reference fresh, diagnosis *found,
              veneer_error *error) {
    const uint8_t *inside = layout ? layout->inside : NULL;
    survey colors = survey_take(picture, inside, SAMPLE_COUNT);
    *found = (diagnosis){.width = picture->width,
                         .height = picture->height,
                         .kind = colors.kind,
                         .encoding = colors.encoding,
                         .length = colors.length};
    if (found->kind == KIND_GREY || found->kind == KIND_COLOR || found->encoding.divided)
        return true;
    if (inside)
        settle_kind(picture, layout, found);
    green_evidence curl = {0};
    map_reading map = diagnosis_reading(found, picture, layout);
    bool measured = found->kind != KIND_TANGENT ||
                    green_measure(picture, found->encoding, inside, &curl, error);
    /* The borders of a few flatly tilted patches look like creases, and vote by chance. */
    if (colors.posterized && curl.sparse)
        curl = (green_evidence){.votes = curl.votes};
    if (found->encoding.swizzled && !colors.beyond_doubt && !curl.score) {
        /* Grey with alpha is a height map, unless the two are the slopes of one. */
        *found = (diagnosis){.width = picture->width, .height = picture->height, .kind = KIND_GREY};
        inside = NULL;
    }
    found->mix = curl.layers_disagree ? MIX_LAYERS : curl.regions_disagree ? MIX_REGIONS : MIX_NONE;
    set_green(found, found->mix ? 0 : curl.score);
    if (measured && inside) {
        found->seams = seams_probe(&map);
        found->cover = coverage_measure(&map);
        if (found->kind == KIND_TANGENT)
            consult_mesh(&map, &curl, found);
        if (found->kind == KIND_TANGENT && fresh)
            consult_reference(&map, fresh, found);
        find_other_faults(&map, fresh, found);
    }
    curl_free(&curl.votes);
    return measured;
}

void diagnosis_free(diagnosis *found) {
    free(found->directx_charts);
    free(found->seams.items);
    free(found->creases.items);
    *found = (diagnosis){0};
}
