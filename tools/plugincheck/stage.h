/* Writing a scene around the plugin under test, loading it and drawing it. */
#pragma once

#include "plugincheck/check.h"
#include "plugincheck/props.h"

enum { STAGE_SIDE = 128, STAGE_PIXELS = STAGE_SIDE * STAGE_SIDE };

typedef struct stage_desc {
    const variant *setting;
    paint colours;
    const char *state;   /* more members of the material, each followed by a comma, or NULL */
    const char *members; /* more members of the scene, likewise */
    const char *nodes;   /* the contents of a `children` list, which inherits the material */
} stage_desc;

/* Makes it `tested->scene`. */
bool stage_load(subject *tested, const stage_desc *desc, veneer_error *error);
/* The name of the file that it was last loaded from. */
const char *stage_file(subject *tested);

typedef struct snapshot {
    uint8_t pixels[STAGE_PIXELS][4]; /* top row first; 16 bits are cut to 8 */
} snapshot;

/* The frame that stage_draw draws. */
veneer_frame stage_frame(veneer_channel channel);
bool stage_draw(const subject *tested, veneer_channel channel, snapshot *picture,
                veneer_error *error);

/* Reports a failed load or frame as the plugin's fault, and returns true. If the cause lies with
 * the machine instead, it reports nothing and returns false. */
bool stage_report_failure(subject *tested, const char *circumstances, const veneer_error *error);
