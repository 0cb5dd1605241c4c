/* The image formats whose structure Veneer reads itself. */
#include "image/image.h"
#include "image/span.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    span file = {bytes, size};
    if (!span_says(file, 0, "DDS ") && !span_says(file, 0, "\xabKTX 20") &&
        !span_says(file, 0, "8BPS") && !span_says(file, 0, "\x89PNG"))
        return -1;
    image_levels decoded;
    veneer_error error;
    if (!image_decode_levels(bytes, size, "fuzz", &decoded, &error))
        return 0;
    for (const image *level = decoded.levels; level < decoded.levels + decoded.count; level++) {
        float last[4];
        image_get(level, level->width - 1, level->height - 1, last);
        assert(isfinite(last[0]) && level->channels == decoded.levels[0].channels);
    }
    image_levels_free(&decoded);
    return 0;
}
