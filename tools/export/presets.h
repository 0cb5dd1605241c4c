/* Maps as files in a folder, named and packed as an engine expects them. */
#pragma once

#include "base/table.h"
#include "base/text.h"
#include "export/sheets.h"

/* Each ends with NULL. */
extern const char *const preset_names[], *const map_format_names[];

/* Fill in the fields up to `stems`, and leave the rest zero. */
typedef struct map_folder {
    const char *path;
    int preset;         /* an index into preset_names */
    const char *format; /* one of map_format_names */

    table stems; /* of the files so far, in lower case */
    arena memory;
} map_folder;

/* Plans and stages the maps that are not constant, and adds a line for each file or number to
 * `report`. `tile` is a UDIM number, or zero. */
bool map_folder_stage(map_folder *folder, const char *name, int tile, const baked_sheet *baked,
                      text *report, veneer_error *error);
void map_folder_free(map_folder *folder);
