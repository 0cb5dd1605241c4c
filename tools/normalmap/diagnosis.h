/* Everything that can be told about a map from its pixels, its mesh and its high-poly. */
#pragma once

#include "normalmap/axes.h"
#include "normalmap/coverage.h"
#include "normalmap/lost_detail.h"
#include "normalmap/mesh_fit.h"
#include "normalmap/seams.h"
#include "normalmap/spoiled.h"

/* A fault that is confined to a smaller share of the surface than this is only worth a note. */
#define MIN_PROBLEM_SHARE 0.03

/* Which parts of the map disagree about green. */
typedef enum green_mix {
    MIX_NONE,
    MIX_CHARTS,  /* whole charts (UV islands), and it is known which */
    MIX_REGIONS, /* places in the picture, such as bolts and the panel around them */
    MIX_LAYERS   /* the fine detail and the forms under it */
} green_mix;

/* The ways of not fitting the mesh that no change to the map's pixels can repair. */
typedef enum map_mismatch {
    MISMATCH_NONE,
    MISMATCH_BAKED_HARD,   /* baked for hard edges where the mesh is smooth */
    MISMATCH_BAKED_SMOOTH, /* baked for smooth normals where the mesh has hard edges */
    MISMATCH_TRIANGULATION,
    MISMATCH_WRONG_MESH,
    MISMATCH_SEAMS,    /* the seams do not close, and nothing above says why */
    MISMATCH_HIGH_POLY /* it differs from the reference bake, and nothing above says why */
} map_mismatch;

/* A share is of the model's surface, or of the picture if there is no mesh. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): grouped by topic, and there are few. */
typedef struct diagnosis {
    int width, height;
    bool has_mesh; /* one whose UVs do not repeat the map many times */
    /* The picture is mirrored against its mesh's UVs. If so, all the other findings describe the
     * picture once it has been mirrored back. */
    bool flipped_vertically, flipped_horizontally;
    image mirrored_back; /* that picture, or one with no pixels */
    map_kind kind;
    map_encoding encoding;
    bool is_signed; /* the file's floats ran from -1 to 1; whoever loads it sets this */
    double length;  /* of the median vector */

    /* The pixels show only whether red and green agree. Unless `red_known`, red is taken to point
     * right, as it does in both conventions. */
    map_green green;
    double confidence; /* in `green`; zero if that is undetermined */
    bool red_known, red_flipped;
    green_mix mix;        /* if there is one, `green` is undetermined */
    map_green main_green; /* `green`, or that of a mix in which the other green is negligible */
    double opengl_share, directx_share; /* of a mix */
    spoiled_shares spoiled;

    /* These are zero without a mesh. */
    bool *directx_charts; /* for MIX_CHARTS */
    bool green_is_torn;   /* parts too small to judge seem to have the other green; see tears.h */
    axes_fit axes;
    seam_probes seams;
    mesh_fit fit;
    map_basis basis; /* BASIS_FILE unless another fits clearly better */
    map_coverage cover;
    map_mismatch mismatch;
    double mismatch_share;
    double missed_share; /* where the bake's rays missed; zero if that is negligible */

    /* These are zero without a high-poly. */
    bool green_from_reference;
    reference_fit reference;
    lost_detail lost;
} diagnosis;

/* `layout` may be NULL, and so may `reference`. The layout must outlive the diagnosis. Free the
 * diagnosis either way. */
bool diagnose(const image *picture, const atlas *layout, const map_reference *reference,
              diagnosis *found, veneer_error *error);
/* The same in less time, for a caller that will not report the padding or missed rays. Those are
 * judged from fewer texels. */
bool diagnose_channels(const image *picture, const atlas *layout, diagnosis *found,
                       veneer_error *error);
void diagnosis_free(diagnosis *found);

/* Sets `green`, `main_green` and `confidence` from a score as in green.h. */
void diagnosis_set_green(diagnosis *found, double score);
/* Whether the map is a bake for its mesh, and yet the mesh does not show which way red points. A
 * flipped red then explains the evidence as well as a flipped green does. */
bool diagnosis_doubts_red(const diagnosis *found);
/* The flips with which the map reads as it was meant. */
chart_flips diagnosis_flips(const diagnosis *found);
/* `picture` and `layout` are those that were diagnosed. */
map_reading diagnosis_reading(const diagnosis *found, const image *picture, const atlas *layout);
