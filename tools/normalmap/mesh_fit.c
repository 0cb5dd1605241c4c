#include "normalmap/mesh_fit.h"

#include "normalmap/green.h"

/* Inverting a map that was baked for hard edges makes it look like a bake of a faceted high-poly
 * for smooth normals. With this weight, facets are the likelier only where the edges are steep. */
static const double JUMP_WEIGHT = 0.6;
/* What a candidate must leave of an error, at most, to be accepted on that evidence alone. */
static const double CLEARLY_BETTER = 0.75;

mesh_fit mesh_fit_probe(const map_reading *map, const other_normals *normals) {
    return (mesh_fit){faces_probe(map, normals), edges_probe(map, normals)};
}

void mesh_fit_free(mesh_fit *fit) {
    free(fit->faces.items);
    free(fit->edges.items);
    *fit = (mesh_fit){0};
}

double mesh_fit_error(const mesh_fit *fit, normal_set set, chart_flips flips) {
    return faces_error_degrees(&fit->faces, set, flips) +
           JUMP_WEIGHT * edges_jump_degrees(&fit->edges, set, flips);
}

/* Whether the faces and the hard edges look as they would after a bake for smooth normals. */
static bool suggests_smooth(const mesh_fit *fit, chart_flips flips) {
    hard_edge_summary inverse = edges_summarize_hard(&fit->edges, flips_inverted(flips));
    bool inverse_closes = inverse.open_share < 0.3;
    if (inverse_closes && inverse.degrees < 65)
        return false;
    if (faces_prefer_smooth(&fit->faces, flips))
        return true;
    return edges_summarize_hard(&fit->edges, flips).open_share > 0.5 &&
           (edges_bends_score(&fit->edges, NORMALS_SMOOTH, flips) > 0 ||
            (!inverse_closes && faces_restored_score(&fit->faces, NORMALS_SMOOTH, flips) > 0));
}

/* Whether a set of normals improves the faces or the edges, whichever the mesh's own could not have
 * got wrong by nature. A flat map on a faceted mesh always has open edges, and a flat map on a
 * smooth mesh always leans away from the faces. */
static bool explains_fault(const mesh_fit *fit, normal_set set, chart_flips flips) {
    if (set == NORMALS_SMOOTH)
        return faces_error_degrees(&fit->faces, set, flips) <
               CLEARLY_BETTER * faces_error_degrees(&fit->faces, NORMALS_OWN, flips);
    return edges_jump_degrees(&fit->edges, set, flips) <
               CLEARLY_BETTER * edges_jump_degrees(&fit->edges, NORMALS_OWN, flips) ||
           (faces_error_degrees(&fit->faces, set, flips) <
                0.5 * faces_error_degrees(&fit->faces, NORMALS_OWN, flips) &&
            edges_jump_degrees(&fit->edges, set, flips) <
                edges_jump_degrees(&fit->edges, NORMALS_OWN, flips));
}

bool mesh_fit_confirms(const mesh_fit *fit, chart_flips flips) {
    const double least_score = 2.5;
    double sum = edges_bends_hint(&fit->edges, flips) + faces_restored_hint(&fit->faces, flips);
    return sum * M_SQRT1_2 > least_score;
}

fit_verdict mesh_fit_judge(const mesh_fit *fit, chart_flips flips) {
    double bends = edges_bends_score(&fit->edges, NORMALS_OWN, flips);
    double faces = faces_restored_score(&fit->faces, NORMALS_OWN, flips);
    fit_verdict verdict = {.polarity = green_combine(green_combine(bends, faces),
                                                     edges_jumps_score(&fit->edges, flips))};

    /* The candidates: invert the map, or give the mesh other normals. */
    double as_is = mesh_fit_error(fit, NORMALS_OWN, flips);
    double inverted = mesh_fit_error(fit, NORMALS_OWN, flips_inverted(flips));
    double own = fmin(as_is, inverted), other = INFINITY;
    normal_set best = NORMALS_OWN;
    for (normal_set set = NORMALS_SMOOTH; set < NORMAL_SET_COUNT; set++) {
        double error = mesh_fit_error(fit, set, flips);
        best = error < other ? set : best;
        other = fmin(other, error);
    }
    /* The inverted map is not offered while other normals explain the same evidence better. */
    bool beats_inverting = verdict.polarity < 0 && other < 0.95 * own;
    if (beats_inverting || (other < CLEARLY_BETTER * own && explains_fault(fit, best, flips))) {
        verdict.baked_for = best;
        verdict.spoiled_share = faces_changed_share(&fit->faces, best);
        return verdict;
    }
    if (inverted < CLEARLY_BETTER * fmin(as_is, other) && verdict.polarity < 0)
        return verdict;

    /* No set fits the whole mesh, but some of its edges may still differ from the bake's. */
    double were_hard = edges_were_hard(&fit->edges, bends < 0 ? flips_inverted(flips) : flips);
    if (suggests_smooth(fit, flips)) {
        verdict.baked_for = NORMALS_SMOOTH;
        verdict.spoiled_share = edges_summarize_hard(&fit->edges, flips).open_area;
    } else if (were_hard > (verdict.polarity > 0 ? 0.4 : 0.12)) {
        verdict.baked_for = NORMALS_FLAT;
        verdict.spoiled_share = edges_were_hard_area(&fit->edges, flips);
    }
    /* An inversion that makes the fit worse is no fix, whatever the votes say. */
    if (verdict.polarity < 0 && inverted > 1.1 * as_is)
        verdict.polarity = 0;
    return verdict;
}
