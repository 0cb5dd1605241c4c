/* The table of model readers. The host has no reader of its own: formats/tables/models.c defines
 * the table, or host/standalone/tables.c does when formats/ is absent. */
#pragma once

#include "model/builder.h"

typedef struct model_format {
    const char *extension, *name;
    /* NULL for a format that is recognised only so that it can be refused by name. */
    bool (*read)(builder *build, const char *bytes, size_t size);
} model_format;

/* Ends with a zeroed row. */
extern const model_format model_formats[];
/* The formats that can be read, as a list for messages. */
extern const char model_formats_supported[];
