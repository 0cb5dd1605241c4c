/* The table of image decoders. The host itself decodes only what stb_image reads.
 * formats/tables/images.c defines the table, or host/standalone/tables.c does when formats/ is
 * absent. */
#pragma once

#include "image/image.h"
#include "image/span.h"

typedef struct image_decoder {
    const char *name;
    size_t signature_offset;
    const char *signature;
    /* Errors do not yet name the file, and the caller frees the result either way. NULL for a
     * format that is recognised only so that it can be refused by name. */
    bool (*decode)(span file, image_levels *decoded, veneer_error *error);
} image_decoder;

/* Ends with a zeroed row. TGA has no signature, and is tried when no row matches. */
extern const image_decoder image_decoders[];
/* The formats that can be decoded, as a list for messages. */
extern const char image_formats_supported[];
