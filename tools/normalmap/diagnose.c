/* The order of a diagnosis: kind and encoding, orientation, green, and then the mesh. */
#include "normalmap/examination.h"
#include "normalmap/survey.h"

enum { SURVEY_SAMPLES = 4096, COVERAGE_SAMPLES = 400 * 400, FEW_COVERAGE_SAMPLES = 150 * 150 };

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
    if (!work->may_mirror)
        best = (orientation){.looks_foreign = true};
    work->looks_foreign = best.looks_foreign;
    found->flipped_vertically = best.mirroring & MIRRORED_VERTICALLY;
    found->flipped_horizontally = best.mirroring & MIRRORED_HORIZONTALLY;
    if (!best.mirroring)
        return true;
    const image *picture = work->map.picture;
    work->map.picture = &found->mirrored_back;
    found->mirrored_back = *picture;
    found->mirrored_back.pixels = NULL;
    if (!image_allocate(&found->mirrored_back, error))
        return false;
    memcpy(found->mirrored_back.pixels, picture->pixels, image_bytes(picture));
    return image_orient(&found->mirrored_back,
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
        diagnosis_set_green(found, curl->score);
    return true;
}

static bool examine(examination *work, const image *picture, const atlas *layout, diagnosis *found,
                    veneer_error *error) {
    survey colors = survey_on_mesh(picture, layout ? layout->inside : NULL);
    record_survey(colors, found);
    if (!is_normal_map(found->kind) || found->encoding.divided)
        return true;
    work->map = diagnosis_reading(found, picture, layout);
    if (layout) {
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
    if (layout) {
        found->seams = seams_probe(&work->map);
        found->cover = coverage_measure(&work->map, work->only_channels ? FEW_COVERAGE_SAMPLES
                                                                        : COVERAGE_SAMPLES);
    }
    if (layout && found->kind == KIND_TANGENT) {
        if ((!found->cover.is_tiling || work->reference) &&
            !other_normals_make(layout, &work->normals, error))
            return false;
        examine_mesh(work, found);
        if (work->reference)
            examine_reference(work, found);
    }
    found->spoiled = spoiled_measure(&work->map,
                                     (found->flipped_vertically ? MIRRORED_VERTICALLY : 0) |
                                         (found->flipped_horizontally ? MIRRORED_HORIZONTALLY : 0),
                                     found->directx_charts);
    if (found->mix)
        weigh_mix(&work->curl, found);
    if (layout)
        examine_bake(work, found);
    return true;
}

static bool diagnose_once(examination work, const image *picture, const atlas *layout,
                          diagnosis *found, veneer_error *error) {
    *found =
        (diagnosis){.width = picture->width, .height = picture->height, .has_mesh = layout != NULL};
    bool done = examine(&work, picture, layout, found, error);
    curl_free(&work.curl.votes);
    other_normals_free(&work.normals);
    return done;
}

static bool diagnose_either_way(examination work, const image *picture, const atlas *layout,
                                diagnosis *found, veneer_error *error) {
    /* UVs that repeat the map many times have no islands, and are no evidence. */
    layout = layout && !layout->tiled ? layout : NULL;
    work.may_mirror = true;
    if (!diagnose_once(work, picture, layout, found, error))
        return false;
    /* A map for other UVs can fit a little better by chance when it is mirrored, but it stays
     * wrong. */
    bool stays_wrong =
        found->mismatch == MISMATCH_WRONG_MESH || found->cover.blank_share > MIN_PROBLEM_SHARE;
    if (!found->mirrored_back.pixels || !stays_wrong)
        return true;
    diagnosis_free(found);
    work.may_mirror = false;
    return diagnose_once(work, picture, layout, found, error);
}

bool diagnose(const image *picture, const atlas *layout, const map_reference *reference,
              diagnosis *found, veneer_error *error) {
    return diagnose_either_way((examination){.reference = reference}, picture, layout, found,
                               error);
}

bool diagnose_channels(const image *picture, const atlas *layout, diagnosis *found,
                       veneer_error *error) {
    return diagnose_either_way((examination){.only_channels = true}, picture, layout, found, error);
}
