/* The checks of `veneer plugin check`. Each runs in a process of its own. */
#pragma once

#include "base/table.h"
#include "base/text.h"
#include "cli/session.h"
#include "material/rehearsal.h"

/* One setting of all the plugin's parameters. */
typedef struct variant {
    char label[256];  /* such as "with all textures set, shininess 0" */
    rehearsal values; /* and which of them the callbacks read and set in one run */
    bool basic;       /* the defaults, with the textures or without */
    bool by_choice;   /* all textures set, and one choice or bool changed */
    bool drawn;       /* else it is only compiled */
} variant;

/* The plugin under test, and what the checks share. */
typedef struct subject {
    plugin *opened;
    const char *folder; /* for scenes, models and textures */
    const arguments *given;
    ARRAY(variant) variants; /* those that `create` accepts */
    session *drawing;        /* opened by the first scene */
    veneer_scene *scene;     /* the last one loaded */
    unsigned scene_count;
    const char *check_name;
    table reported;
    bool found_fault;
    bool warned; /* of something that does not make the plugin fail */
    arena memory;
} subject;

/* Reports a fault, once however often the same `key` comes. */
PRINTF_LIKE(3) void report_fault(subject *tested, const char *key, const char *format, ...);
/* Writes a note of what is about to run, such as "in `bind`". The report of a crash or a hang
 * quotes the last note. */
void note_doing(const subject *tested, const char *doing, const variant *setting);

/* Each reports the faults that it finds, and fails only where it could not do its job. */
bool check_lifecycle(subject *tested, veneer_error *error);
bool check_parameters(subject *tested, veneer_error *error);
bool check_shaders(subject *tested, veneer_error *error);
bool check_finite(subject *tested, veneer_error *error);
bool check_energy(subject *tested, veneer_error *error);
bool check_mirrored_uvs(subject *tested, veneer_error *error);
bool check_mirrored_nodes(subject *tested, veneer_error *error);

/* Fills `variants`, the basic ones first. */
void variants_make(subject *tested);
/* The basic variant with the most textures set. */
const variant *variant_textured(const subject *tested);
