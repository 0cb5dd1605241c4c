#include "model/worker.h"

#include "base/file.h"
#include "base/process.h"
#include "model/wire.h"

#include <math.h>
#include <string.h>

static const double least_seconds = 5, seconds_per_mebibyte = 1;

uint8_t *worker_run(const char *format, const void *input, size_t size, size_t *reply_size,
                    veneer_error *error) {
    arena scratch = {0};
    const char *arguments[] = {path_installed(&scratch, "lib/veneer/veneer-import"), format, NULL};
    process_desc desc = {
        .arguments = arguments,
        .input = input,
        .input_size = size,
        .time_limit_seconds =
            least_seconds + floor(seconds_per_mebibyte * (double)size / (1 << 20)),
    };
    process_result result;
    uint8_t *output = NULL;
    bool ran = process_run(&desc, &result, error);
    if (ran && result.status == 0) {
        output = (uint8_t *)result.output;
        *reply_size = result.output_size;
        result.output = NULL;
    } else if (ran && result.status == WIRE_REFUSED) {
        fail(error, "%.*s", (int)strcspn(result.messages, "\n"), result.messages);
    } else if (ran) {
        fail(error, "the file seems to be damaged: its importer %s", result.ending);
    }
    process_result_free(&result);
    arena_free(&scratch);
    return output;
}

const uint8_t *reply_take(reply *from, size_t count, size_t size) {
    from->broken |= !from->bytes || (size && count > from->size / size);
    if (from->broken)
        return NULL;
    const uint8_t *first = from->bytes;
    from->bytes += count * size;
    from->size -= count * size;
    return first;
}

bool reply_read(reply *from, void *item, size_t size) {
    const uint8_t *bytes = reply_take(from, 1, size);
    if (bytes)
        memcpy(item, bytes, size);
    else
        memset(item, 0, size);
    return bytes != NULL;
}

reply reply_block(reply *from) {
    uint32_t size;
    reply_read(from, &size, sizeof size);
    const uint8_t *bytes = reply_take(from, size, 1);
    return (reply){bytes, bytes ? size : 0, !bytes};
}
