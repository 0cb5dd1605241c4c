/* One `newmtl` as it was written, and the roles that it gives. */
#pragma once

#include "model/builder.h"

/* Colours come first. */
enum {
    KD,
    KS,
    KE,
    KA,
    TF,
    PS,
    NS,
    NI,
    DISSOLVE,
    TR,
    ILLUM,
    PR,
    PM,
    PC,
    PCR,
    ANISO,
    ANISOR,
    VALUE_COUNT
};
enum {
    MAP_KD,
    MAP_KE,
    MAP_KA,
    MAP_KS,
    MAP_PS,
    MAP_D,
    MAP_TR,
    MAP_PR,
    MAP_PM,
    MAP_NS,
    REFL,
    NORM,
    BUMP,
    DISP,
    OTHER_MAP,
    MAP_COUNT
};

typedef struct mtl_map {
    texture_desc texture; /* its file is NULL if there is none */
    float scale[3], offset[3], strength;
    bool has_strength;
} mtl_map;

typedef struct mtl_entry {
    model_material *target; /* NULL if no face uses it */
    bool by_blender;
    bool maps_replace_colors; /* in the program that wrote it; the format has them multiply */
    bool has[VALUE_COUNT];
    float values[VALUE_COUNT][3];
    mtl_map maps[MAP_COUNT];
} mtl_entry;

/* Fills the target, and warns of what has no role. */
void mtl_state_material(builder *build, const mtl_entry *given);
