/* From a diagnosis to problems in words, and the one command that mends them all. */
#pragma once

#include "normalmap/convert.h"
#include "normalmap/diagnosis.h"

typedef enum map_expectation {
    EXPECT_OPENGL,
    EXPECT_DIRECTX,
    EXPECT_OBJECT,
    EXPECT_OPENGL_OR_OBJECT
} map_expectation;

/* How a command line names a map. */
typedef struct map_origin {
    const char *file;     /* the map, or the model that holds it */
    const char *image;    /* which of that model's images, or NULL */
    const char *mesh;     /* or NULL */
    const char *material; /* whose parts of the mesh, or NULL */
} map_origin;

typedef struct map_problem {
    const char *code, *message;
} map_problem;

enum { MOST_PROBLEMS = 6 };

typedef struct advice {
    map_problem problems[MOST_PROBLEMS];
    size_t problem_count;
    recipe remedy;
    const char *command; /* NULL if there is no problem; it names an output that does not exist */
} advice;

/* Strings come from `pool`. */
advice advise(arena *pool, const diagnosis *found, map_expectation expected,
              const map_origin *origin);
/* A phrase such as "tangent space, OpenGL green (confidence 99.5%)". */
const char *advice_summary(arena *pool, const diagnosis *found);
