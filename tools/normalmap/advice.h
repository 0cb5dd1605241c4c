/* From a diagnosis to problems in words, each with its fix. */
#pragma once

#include "normalmap/diagnosis.h"
#include "normalmap/fixes.h"

typedef enum map_expectation {
    EXPECT_OPENGL,
    EXPECT_DIRECTX,
    EXPECT_OBJECT,
    EXPECT_OPENGL_OR_OBJECT
} map_expectation;

typedef struct map_problem {
    const char *code;
    const char *message; /* which says the share too */
    const char *fix;     /* a command line, or else a sentence; NULL for a note */
    double share;        /* of the surface that it spoils, or of the map if there is no mesh */
} map_problem;

enum { MAX_PROBLEMS = 12 };

typedef struct advice {
    map_problem problems[MAX_PROBLEMS];
    size_t problem_count;
    map_problem notes[MAX_PROBLEMS]; /* faults that spoil too little to count as problems */
    size_t note_count;
    map_green green;     /* as it should be reported */
    recipe remedy;       /* for convert_map; it borrows from the diagnosis */
    const char *command; /* the remedy as a command line; NULL if it would repair no problem */
    /* The mean seam error as the map is drawn, and with the remedy's flips and basis. */
    double seam_degrees, fixed_seam_degrees;
} advice;

/* Strings come from `pool`. */
advice advise(arena *pool, const diagnosis *found, map_expectation expected,
              const map_origin *origin);
/* Whether no earlier problem has the same fix. */
bool advice_fix_is_new(const advice *given, size_t problem);
/* A phrase such as "tangent space, OpenGL green (confidence 99.5%)". */
const char *advice_summary(arena *pool, const diagnosis *found, const advice *given);
