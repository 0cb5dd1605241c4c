/* JSON as people lay it out: what is short stays on one line. */
#pragma once

#include "base/text.h"

#include <cjson/cJSON.h>

typedef struct json_style {
    const char *margin; /* of the line on which the value begins */
    const char *step;   /* of indentation; NULL keeps everything on one line */
    const char *newline;
} json_style;

void json_lay_out(text *out, const cJSON *value, json_style style);
