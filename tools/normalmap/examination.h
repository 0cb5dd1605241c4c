/* The steps of a diagnosis that need the mesh, in the order in which diagnose.c takes them. */
#pragma once

#include "normalmap/diagnosis.h"
#include "normalmap/green.h"

/* What the steps of a diagnosis share. */
typedef struct examination {
    map_reading map;
    const map_reference *reference;
    bool only_channels; /* see diagnose_channels */
    bool may_mirror;    /* the picture may be tried upside down and mirrored */
    bool looks_foreign; /* as in orientation.h */
    green_evidence curl;
    other_normals normals;
} examination;

/* Settles green, red and the hard edges of a tangent-space map, with the mesh as evidence. */
void examine_mesh(const examination *work, diagnosis *found);
/* Settles them again with the reference bake, which overrules the mesh. */
void examine_reference(const examination *work, diagnosis *found);
/* Looks for faults of the bake itself, in a map of either space. */
void examine_bake(const examination *work, diagnosis *found);
