#include "reader/worker.h"

#include "base/features.h"
#include "base/file.h"
#include "base/process.h"
#include "reader/wire.h"

#include <math.h>
#include <signal.h>
#include <string.h>

enum { MIN_SECONDS = 5, MIN_MEBIBYTES = 1024, MEMORY_PER_BYTE = 256 };
/* For the limits, this many bytes of decoded data count as one byte of input. */
enum { EXPANSION = 8 };
/* The exit status of a program whose shared libraries are missing. */
enum { LOADER_FAILED = 127 };

static void explain(const process_result *result, veneer_error *error) {
    if (result->status == WIRE_REFUSED)
        error_set(error, VENEER_BAD_INPUT, "%.*s", (int)strcspn(result->messages, "\n"),
                  result->messages);
    else if (result->timed_out)
        error_set(error, VENEER_BAD_INPUT, "its importer %s, the limit for a file of this size",
                  result->ending);
    else if (result->status == LOADER_FAILED)
        error_set(error, VENEER_SYSTEM_FAULT, "its importer cannot start: %.*s",
                  (int)strcspn(result->messages, "\n"), result->messages);
    else if (result->signal == SIGKILL)
        error_set(error, VENEER_SYSTEM_FAULT,
                  "its importer was killed, as happens when memory runs out");
    else
        error_set(error, VENEER_BAD_INPUT, "the file seems to be damaged: its importer %s",
                  result->ending);
}

uint8_t *worker_run(const char *name, const void *input, size_t size, size_t decoded_size,
                    size_t *reply_size, veneer_error *error) {
    if (!feature_require(name, error))
        return NULL;
    arena scratch = {0};
    double mebibytes = ((double)size + (double)decoded_size / EXPANSION) / (1 << 20);
    const char *arguments[] = {
        path_installed(&scratch, arena_format(&scratch, "lib/veneer/veneer-%s", name)),
        arena_format(&scratch, "%.0f", MIN_MEBIBYTES + MEMORY_PER_BYTE * mebibytes), NULL};
    process_desc desc = {.arguments = arguments,
                         .input = input,
                         .input_size = size,
                         .time_limit_seconds = MIN_SECONDS + floor(mebibytes)};
    process_result result;
    uint8_t *output = NULL;
    bool ran = process_run(&desc, &result, error);
    if (ran && result.status == 0) {
        output = (uint8_t *)result.output;
        *reply_size = result.output_size;
        result.output = NULL;
    } else if (ran) {
        explain(&result, error);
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
