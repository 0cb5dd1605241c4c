/* One picture of a plan: drawn, compared and put into words, but not yet written or printed. */
#pragma once

#include "base/text.h"
#include "cli/output.h"
#include "pictures/outputs.h"
#include "pictures/picture.h"

#include <cjson/cJSON.h>

typedef struct shot_file {
    const char *path; /* NULL if there is none */
    image picture;
    image_content content;
    image_file encoded; /* only for a stream, which must get its pictures in order */
} shot_file;

/* Zero is empty. */
typedef struct shot {
    shot_file files[2]; /* in the order to write them: the difference, and the picture */
    text report;
    cJSON *json;
    bool differs;
    arena memory;
} shot;

/* `scenes` are the input's: one, or one for each material of a sheet. Free the shot either way. */
bool shot_take(const render_plan *plan, size_t input, veneer_scene *const *scenes, turntable *turn,
               shot *taken, veneer_error *error);
void shot_free(shot *taken);
