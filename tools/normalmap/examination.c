#include "normalmap/examination.h"

#include "normalmap/charts.h"
#include "normalmap/tears.h"
#include "normalmap/triangulation.h"

/* Shares of the surface from which missed rays are reported. A black hole shows at any size, but
 * most good bakes meet a few back faces, where one part is sunk into another. */
static const double MIN_BLANK_SHARE = 0.001, MIN_FLAT_SHARE = 0.005, MIN_BACKWARD_SHARE = 0.015;

/* Two bakers disagree this much about a few quads, and about details that they skew. */
static const double MIN_RESPLIT_SHARE = 0.05, MIN_LEANING_SHARE = 0.02;

/* Curl and seams show only whether red and green agree. This says which of the two is flipped. */
static void set_polarity(diagnosis *found, double score) {
    found->red_known = score != 0 && found->green != GREEN_UNDETERMINED;
    if (!found->red_known || score > 0)
        return;
    found->red_flipped = true;
    found->main_green = found->green = found->green == GREEN_OPENGL ? GREEN_DIRECTX : GREEN_OPENGL;
    found->confidence = fmin(found->confidence, green_confidence(score));
}

static void set_mismatch(diagnosis *found, map_mismatch mismatch, double share) {
    found->mismatch = mismatch;
    found->mismatch_share = fmin(share, 1);
}

static bool has_serious_mismatch(const diagnosis *found) {
    return found->mismatch && found->mismatch_share >= MIN_PROBLEM_SHARE;
}

/* Of the seams, under the flips that close them best. */
static double least_disorder(const diagnosis *found) {
    double disorder =
        seams_disorder(&found->seams, (chart_flips){FLIP_NONE, found->directx_charts});
    for (map_flips all = 0; all < FLIP_COUNT; all++)
        disorder = fmin(disorder, seams_disorder(&found->seams, (chart_flips){all, NULL}));
    return disorder;
}

static bool is_on_wrong_mesh(const examination *work, const diagnosis *found, double polarity) {
    if (found->cover.is_tiling)
        return false;
    if (work->looks_foreign && found->cover.blank_share > MIN_PROBLEM_SHARE)
        return true;
    /* Painted detail does not close seams either, but it stays within the islands. JPEG's blocks
     * make steps too, so a picture whose relief lines up with the islands needs more disorder. */
    return !polarity && !found->mismatch && !found->directx_charts &&
           found->cover.steps_inside > 0.2 &&
           least_disorder(found) > (work->looks_foreign ? 0.6 : 0.7);
}

/* Flipping whole charts is a fix only if no patch inside them then has the wrong green. */
static bool charts_are_uniform(const examination *work, bool *directx_charts) {
    const atlas *layout = work->map.layout;
    bool uniform = true;
    for (int pass = 0; pass < 2; pass++) {
        green_patches inside = patches_find(&work->curl.votes, layout, directx_charts);
        uniform &= !patches_are_significant(pass == 0 ? inside.opengl : inside.directx);
        /* The second pass searches the other charts, and then restores the marks. */
        for (uint32_t i = 0; i < layout->chart_count; i++)
            directx_charts[i] = !directx_charts[i];
    }
    return uniform;
}

static void forget_charts(diagnosis *found) {
    free(found->directx_charts);
    found->directx_charts = NULL;
}

void examine_mesh(const examination *work, diagnosis *found) {
    const green_evidence *curl = &work->curl;
    /* A tiling material owes nothing to this mesh's edges and faces. */
    if (!found->cover.is_tiling)
        found->fit = mesh_fit_probe(&work->map, &work->normals);
    found->directx_charts =
        charts_mixed_green(work->map.layout, &curl->votes, &found->seams, &found->fit.faces);
    if (found->directx_charts && !charts_are_uniform(work, found->directx_charts)) {
        forget_charts(found);
        found->mix = MIX_REGIONS;
    }
    /* Seams that close overrule the curl, which may be that of the bake's corrections to the mesh's
     * normals. Seams that are far from closing either way say nothing about green. */
    double seams = seams_green_score(&found->seams);
    bool seams_close = seams && least_disorder(found) < 0.5;
    bool layered =
        seams_close && (curl->detail_score * seams < 0 || curl->clear_regions[seams > 0] >= 8);
    double score =
        seams_close && curl->score * seams < 0 ? seams : green_combine(curl->score, seams);
    diagnosis_set_green(found, found->directx_charts ? 0
                               : seams_close         ? seams
                               : curl->score         ? curl->score
                                                     : score);

    fit_verdict verdict = mesh_fit_judge(&found->fit, diagnosis_flips(found));
    if (verdict.baked_for != NORMALS_OWN)
        set_mismatch(found,
                     verdict.baked_for == NORMALS_SMOOTH ? MISMATCH_BAKED_SMOOTH
                                                         : MISMATCH_BAKED_HARD,
                     verdict.spoiled_share);
    if (is_on_wrong_mesh(work, found, verdict.polarity))
        set_mismatch(found, MISMATCH_WRONG_MESH, 1);
    if (has_serious_mismatch(found)) {
        /* Then the mesh says nothing about the map's channels. */
        forget_charts(found);
        diagnosis_set_green(found, found->mix || !curl->detail_score ? 0 : curl->score);
        return;
    }
    if (found->directx_charts)
        found->mix = MIX_CHARTS;
    else if (layered && !found->mix)
        found->mix = MIX_LAYERS;
    diagnosis_set_green(found, found->mix ? 0 : score);
    set_polarity(found, found->mismatch ? fmax(verdict.polarity, 0) : verdict.polarity);
    found->red_known |= found->green && mesh_fit_confirms(&found->fit, diagnosis_flips(found));
    found->green_is_torn = found->green && !found->cover.is_tiling && tears_in_green(&work->map);
}

void examine_reference(const examination *work, diagnosis *found) {
    reference_errors errors =
        reference_compare(&work->map, work->reference, &work->normals, found->directx_charts);
    double own = errors.degrees[NORMALS_OWN];
    double enough = found->mismatch == MISMATCH_WRONG_MESH ? 0.25 : 0.6;
    if (own > 1 && errors.degrees[errors.best_other] < enough * own)
        set_mismatch(found,
                     errors.best_other == NORMALS_SMOOTH ? MISMATCH_BAKED_SMOOTH
                                                         : MISMATCH_BAKED_HARD,
                     errors.changed_share);
    else if (own < 0.25 * errors.unmapped_degrees)
        set_mismatch(found, MISMATCH_NONE, 0);
    if (has_serious_mismatch(found) || found->mix || !errors.score)
        return;
    diagnosis_set_green(found, errors.flips & FLIP_GREEN ? -errors.score : errors.score);
    found->green_from_reference = found->red_known = true;
    found->red_flipped = errors.flips & FLIP_RED;
}

/* Returns whether the map was baked for another tangent basis. A change of basis that is plain to
 * see is offered only if it removes much of the seams' error, and not just a lucky part of it. */
static bool find_basis(const examination *work, diagnosis *found) {
    const double most_error_left = 0.65;
    chart_flips flips = diagnosis_flips(found);
    map_basis best = seams_best_basis(&found->seams, flips);
    if (best == BASIS_FILE)
        return false;
    double share = spoiled_by_basis(&work->map, best);
    if (share >= MIN_PROBLEM_SHARE &&
        seams_error(&found->seams, best, flips).mean >
            most_error_left * seams_error(&found->seams, BASIS_FILE, flips).mean)
        return false;
    found->basis = best;
    found->spoiled.basis = share;
    return true;
}

/* Each fault is looked for only if none before it could have caused the same evidence. */
void examine_bake(const examination *work, diagnosis *found) {
    chart_flips flips = diagnosis_flips(found);
    const map_coverage *cover = &found->cover;
    if (work->reference)
        found->reference = reference_examine(&work->map, work->reference, flips);
    if (found->mismatch == MISMATCH_WRONG_MESH)
        return;
    bool is_comparable = !has_serious_mismatch(found);
    if (work->reference && is_comparable)
        found->lost = lost_detail_find(&work->map, work->reference, flips);
    double flat = fmax(cover->hole_share, found->lost.count ? 0 : found->reference.missed_share);
    flat = is_comparable ? flat : 0;
    if (cover->blank_share > MIN_BLANK_SHARE || cover->backward_share > MIN_BACKWARD_SHARE ||
        flat > MIN_FLAT_SHARE)
        found->missed_share = fmin(cover->blank_share + fmax(cover->backward_share, flat), 1);
    if (!is_comparable || found->missed_share || (found->mix && found->mix != MIX_CHARTS))
        return;
    double resplit = work->reference && found->kind == KIND_TANGENT
                         ? triangulation_mismatch_share(&work->map, work->reference, flips)
                         : 0;
    if (resplit > MIN_RESPLIT_SHARE) {
        set_mismatch(found, MISMATCH_TRIANGULATION, resplit);
        return;
    }
    if (found->kind == KIND_TANGENT && find_basis(work, found))
        return;
    seam_error seams = seams_error(&found->seams, BASIS_FILE, flips);
    if (found->reference.leaning_share > MIN_LEANING_SHARE && !found->lost.count)
        set_mismatch(found, MISMATCH_HIGH_POLY, found->reference.leaning_share);
    if (!cover->is_tiling && seams.count >= 32 && seams.open_share > 0.25 &&
        (!found->mismatch || seams.open_area >= MIN_PROBLEM_SHARE)) {
        bool is_foreign = work->looks_foreign && least_disorder(found) > 0.6 &&
                          seams.open_area >= MIN_PROBLEM_SHARE && !found->mix;
        set_mismatch(found, is_foreign ? MISMATCH_WRONG_MESH : MISMATCH_SEAMS,
                     is_foreign ? 1 : seams.open_area);
    }
}
