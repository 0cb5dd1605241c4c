/* A comparison in words and as JSON. */
#pragma once

#include "base/text.h"
#include "pictures/compare.h"

#include <cjson/cJSON.h>

/* The lines after the verdict. */
void report_add_text(text *out, veneer_scene *scene, const comparison *result);
/* Adds members to a JSON object. */
void report_add_json(cJSON *line, veneer_scene *scene, const comparison *result);
