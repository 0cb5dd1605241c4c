/* Giving every surface the material and the mesh that it is exported with. */
#pragma once

#include "cli/session.h"
#include "export/presets.h"

typedef struct export_options {
    int size[2]; /* of baked maps, or zeros to choose it */
    bool lit;
    map_folder *folder; /* or NULL for glTF */
    session *open;      /* whose context is awaited only if something is baked */
} export_options;

/* What became of one of the scene's materials. */
typedef struct material_outcome {
    bool was_baked; /* for want of a match in glTF, so it should be compared with the live one */
    text report;    /* lines, each indented and ending with a newline */
} material_outcome;

/* Fills the list's `materials`, and `written` and `material` in its surfaces. With a folder, it
 * also stages the maps. `outcomes` has one zeroed entry for each of the scene's materials. */
bool export_materials(surface_list *list, const export_options *options, material_outcome *outcomes,
                      veneer_error *error);
