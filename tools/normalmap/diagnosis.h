/* All that can be told of a map from its pixels and, if there are any, its mesh and a fresh bake.
 */
#pragma once

#include "normalmap/axes.h"
#include "normalmap/coverage.h"
#include "normalmap/creases.h"
#include "normalmap/reference.h"
#include "normalmap/seams.h"

/* Parts of the map disagree about green. */
typedef enum green_mix {
    MIX_NONE,
    MIX_CHARTS,  /* the mesh's charts do, and it is known which */
    MIX_REGIONS, /* regions of the picture do */
    MIX_LAYERS   /* fine detail does with the forms under it */
} green_mix;

/* How a map fails to fit its mesh, in ways that no change of its pixels can mend. */
typedef enum map_misfit {
    MISFIT_NONE,
    MISFIT_WANTS_HARD,   /* baked for hard edges that the mesh has smooth */
    MISFIT_WANTS_SMOOTH, /* the reverse */
    MISFIT_TRIANGULATION,
    MISFIT_WRONG_MESH,
    MISFIT_SEAMS,    /* they do not close, and nothing above says why */
    MISFIT_HIGH_POLY /* it differs from the fresh bake, and nothing above says why */
} map_misfit;

typedef struct diagnosis {
    int width, height;
    /* The picture is mirrored against its mesh's UVs. If so, all the other findings describe the
     * picture once it has been mirrored back. */
    bool flipped_vertically, flipped_horizontally;
    map_kind kind;
    map_encoding encoding;
    double length; /* of the median vector */
    /* The pixels show only whether red and green agree. Unless `red_known`, red is taken to point
     * right, as it does in both conventions. */
    map_green green;
    double confidence; /* in `green`; zero if that is undetermined */
    bool red_known, red_flipped;
    green_mix mix; /* green is then undetermined */
    /* The rest is zero without a mesh. */
    bool *directx_charts; /* for MIX_CHARTS */
    axes_fit axes;
    seam_probes seams;
    crease_probes creases;
    map_basis basis; /* BASIS_FILE unless another fits clearly better */
    coverage cover;
    map_misfit misfit;
    bool unpadded;
    double missed; /* the share of the islands where rays missed, or zero if it is negligible */
    /* This is zero without a fresh bake. */
    reference_fit fresh;
} diagnosis;

/* `layout` may be NULL, and so may `fresh`. The layout must outlive the diagnosis, which is to be
 * freed either way. */
bool diagnose(const image *picture, const atlas *layout, map_reference fresh, diagnosis *found,
              veneer_error *error);
void diagnosis_free(diagnosis *found);

/* How the map was found to be meant. */
chart_flips diagnosis_flips(const diagnosis *found);
map_reading diagnosis_reading(const diagnosis *found, const image *picture, const atlas *layout);
