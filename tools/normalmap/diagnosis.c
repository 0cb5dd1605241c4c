#include "normalmap/diagnosis.h"

#include "normalmap/charts.h"
#include "normalmap/green.h"
#include "normalmap/survey.h"
#include "normalmap/triangulation.h"

enum { SURVEY_SAMPLES = 8192 };

/* Shares of the surface from which missed rays are reported. A black hole shows at any size, but
 * most good bakes meet a few back faces, where one part is sunk into another. */
static const double MIN_BLANK_SHARE = 0.001, MIN_FLAT_SHARE = 0.005, MIN_BACKWARD_SHARE = 0.015;

/* Two bakers disagree this much about a few quads, and about details that they skew. */
static const double MIN_RESPLIT_SHARE = 0.05, MIN_LEANING_SHARE = 0.1;

/* What the steps of a diagnosis share. */
typedef struct examination {
    map_reading map;
    const map_reference *reference;
    bool looks_foreign;
    green_evidence curl;
    other_normals normals;
} examination;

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

static bool is_normal_map(map_kind kind) {
    return kind == KIND_TANGENT || kind == KIND_OBJECT;
}

/* An object-space map follows the mesh's normals, even where they all face +Z. A tangent-space map
 * stays near +Z, or near -Z where rays met back faces. */
static void settle_kind(const map_reading *map, diagnosis *found) {
    found->axes = axes_find(map->picture, map->layout, found->encoding);
    double as_object = 1 - found->axes.agreement, as_tangent = 1 - found->axes.tangent_agreement;
    if (found->axes.sure && as_object < 0.5 * as_tangent - 1e-3)
        found->kind = KIND_OBJECT;
    else if (!found->axes.sure && as_tangent < 0.25)
        found->kind = KIND_TANGENT;
}

static void set_green(diagnosis *found, double score) {
    found->main_green = found->green = green_verdict(score);
    found->confidence = green_confidence(score);
}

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
    /* Painted detail does not close seams either, but it stays within the islands. */
    return !polarity && !found->mismatch && !found->directx_charts &&
           found->cover.steps_inside > 0.2 && least_disorder(found) > 0.6;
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

/* Settles green, red and the hard edges, with the mesh as a second source of evidence. */
static void consult_mesh(const examination *work, diagnosis *found) {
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
    set_green(found, found->directx_charts ? 0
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
        set_green(found, found->mix || !curl->detail_score ? 0 : curl->score);
        return;
    }
    if (found->directx_charts)
        found->mix = MIX_CHARTS;
    else if (layered && !found->mix)
        found->mix = MIX_LAYERS;
    set_green(found, found->mix ? 0 : score);
    set_polarity(found, found->mismatch ? fmax(verdict.polarity, 0) : verdict.polarity);
}

/* A reference bake overrules what the mesh alone suggests. */
static void consult_reference(const examination *work, diagnosis *found) {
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
    set_green(found, errors.flips & FLIP_GREEN ? -errors.score : errors.score);
    found->green_from_reference = found->red_known = true;
    found->red_flipped = errors.flips & FLIP_RED;
}

/* Says how much of the map has each green. */
static void weigh_mix(const green_evidence *curl, diagnosis *found) {
    double all = found->spoiled.flips[FLIP_GREEN];
    if (found->mix == MIX_CHARTS) {
        found->directx_share = found->spoiled.directx_charts;
        found->opengl_share = all - found->directx_share;
    } else if (found->mix == MIX_LAYERS || !curl->patches_disagree) {
        /* The two cannot be told apart, so either green spoils all that is not flat. */
        found->opengl_share = found->directx_share = all;
    } else {
        found->opengl_share = curl->patches.opengl.detail_share;
        found->directx_share = curl->patches.directx.detail_share;
        /* Detail that belongs to no clear patch is taken to follow the majority. */
        bool is_directx =
            curl->score ? curl->score < 0 : found->directx_share > found->opengl_share;
        double *larger = is_directx ? &found->directx_share : &found->opengl_share;
        *larger = fmax(*larger, all - (is_directx ? found->opengl_share : found->directx_share));
    }
    if (fmin(found->opengl_share, found->directx_share) < MIN_PROBLEM_SHARE &&
        found->opengl_share != found->directx_share)
        found->main_green =
            found->opengl_share > found->directx_share ? GREEN_OPENGL : GREEN_DIRECTX;
}

/* Each fault is looked for only if none before it could have caused the same evidence. */
static void find_bake_faults(const examination *work, diagnosis *found) {
    chart_flips flips = diagnosis_flips(found);
    const map_coverage *cover = &found->cover;
    if (work->reference)
        found->reference = reference_examine(&work->map, work->reference, flips);
    if (found->mismatch == MISMATCH_WRONG_MESH)
        return;
    bool is_comparable = !has_serious_mismatch(found);
    if (work->reference && is_comparable)
        found->lost = lost_detail_find(&work->map, work->reference, flips);
    double flat = fmax(cover->hole_share, found->lost.count ? 0 : found->reference.flat_share);
    flat = is_comparable ? flat : 0;
    if (cover->blank_share > MIN_BLANK_SHARE || cover->backward_share > MIN_BACKWARD_SHARE ||
        flat > MIN_FLAT_SHARE)
        found->missed_share = fmin(cover->blank_share + cover->backward_share + flat, 1);
    if (!is_comparable || found->missed_share || (found->mix && found->mix != MIX_CHARTS))
        return;
    double resplit = work->reference && found->kind == KIND_TANGENT
                         ? triangulation_mismatch_share(&work->map, work->reference, flips)
                         : 0;
    if (resplit > MIN_RESPLIT_SHARE) {
        set_mismatch(found, MISMATCH_TRIANGULATION, resplit);
        return;
    }
    if (found->kind == KIND_TANGENT)
        found->basis = seams_best_basis(&found->seams, flips);
    if (found->basis != BASIS_FILE) {
        found->spoiled.basis = spoiled_by_basis(&work->map, found->basis);
        return;
    }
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

/* A map that is mirrored, or that belongs to another mesh, may show the islands only background. */
static survey survey_on_mesh(const image *picture, const uint8_t *inside) {
    survey colors = survey_take(picture, inside, SURVEY_SAMPLES);
    if (!inside || is_normal_map(colors.kind))
        return colors;
    survey whole = survey_take(picture, NULL, SURVEY_SAMPLES);
    return is_normal_map(whole.kind) && whole.beyond_doubt ? whole : colors;
}

static void record_survey(survey colors, diagnosis *found) {
    found->kind = colors.kind;
    found->encoding = colors.encoding;
    found->length = colors.length;
}

/* Mirrors a copy of the picture if it fits the mesh better so. */
static bool settle_orientation(examination *work, diagnosis *found, veneer_error *error) {
    orientation best = orientation_find(&work->map);
    work->looks_foreign = best.looks_foreign;
    found->flipped_vertically = best.mirroring & MIRRORED_VERTICALLY;
    found->flipped_horizontally = best.mirroring & MIRRORED_HORIZONTALLY;
    if (!best.mirroring)
        return true;
    const image *picture = work->map.picture;
    work->map.picture = &found->mirrored_back;
    return image_convert(picture, picture->type, &found->mirrored_back, error) &&
           image_orient(&found->mirrored_back,
                        (found->flipped_vertically ? IMAGE_FLIP_Y : 0) |
                            (found->flipped_horizontally ? IMAGE_FLIP_X : 0),
                        error);
}

/* Returns false only when out of memory. */
static bool examine_green(examination *work, survey colors, diagnosis *found, veneer_error *error) {
    green_evidence *curl = &work->curl;
    if (!green_measure(work->map.picture, found->encoding, work->map.layout, curl, error))
        return false;
    /* The borders of a few flatly tilted patches look like creases, and vote by chance. */
    if (colors.posterized && curl->sparse)
        *curl = (green_evidence){.votes = curl->votes};
    /* Grey with alpha is a height map, unless the two channels are the slopes of a relief. */
    if (found->encoding.swizzled && !colors.beyond_doubt && !curl->score)
        record_survey((survey){.kind = KIND_GREY}, found);
    else if (curl->layers_disagree || curl->regions_disagree || curl->patches_disagree)
        found->mix = curl->layers_disagree ? MIX_LAYERS : MIX_REGIONS;
    else
        set_green(found, curl->score);
    return true;
}

static bool examine(examination *work, const image *picture, const atlas *layout, diagnosis *found,
                    veneer_error *error) {
    survey colors = survey_on_mesh(picture, found->has_mesh ? layout->inside : NULL);
    record_survey(colors, found);
    if (!is_normal_map(found->kind) || found->encoding.divided)
        return true;
    work->map = diagnosis_reading(found, picture, layout);
    if (found->has_mesh) {
        if (!settle_orientation(work, found, error))
            return false;
        if (found->mirrored_back.pixels)
            record_survey(colors = survey_on_mesh(&found->mirrored_back, layout->inside), found);
        if (is_normal_map(found->kind))
            settle_kind(&work->map, found);
        work->map = diagnosis_reading(found, picture, layout);
    }
    if (found->kind == KIND_TANGENT && !examine_green(work, colors, found, error))
        return false;
    if (!is_normal_map(found->kind))
        return true;
    if (found->has_mesh) {
        found->seams = seams_probe(&work->map);
        found->cover = coverage_measure(&work->map);
    }
    if (found->has_mesh && found->kind == KIND_TANGENT) {
        if ((!found->cover.is_tiling || work->reference) &&
            !other_normals_make(layout, &work->normals, error))
            return false;
        consult_mesh(work, found);
        if (work->reference)
            consult_reference(work, found);
    }
    found->spoiled = spoiled_measure(&work->map,
                                     (found->flipped_vertically ? MIRRORED_VERTICALLY : 0) |
                                         (found->flipped_horizontally ? MIRRORED_HORIZONTALLY : 0),
                                     found->directx_charts);
    if (found->mix)
        weigh_mix(&work->curl, found);
    if (found->has_mesh)
        find_bake_faults(work, found);
    return true;
}

bool diagnose(const image *picture, const atlas *layout, const map_reference *reference,
              diagnosis *found, veneer_error *error) {
    *found = (diagnosis){
        .width = picture->width, .height = picture->height, .has_mesh = layout && !layout->tiled};
    examination work = {.reference = reference};
    bool done = examine(&work, picture, layout, found, error);
    curl_free(&work.curl.votes);
    other_normals_free(&work.normals);
    return done;
}

void diagnosis_free(diagnosis *found) {
    image_free(&found->mirrored_back);
    free(found->directx_charts);
    free(found->seams.items);
    free(found->lost.cells);
    mesh_fit_free(&found->fit);
    *found = (diagnosis){0};
}
