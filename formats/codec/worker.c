/* The large libraries run in worker programs. So they cost nothing until a file needs them, and
 * one that crashes or hangs on a damaged file takes only itself down. */
#include "base/features.h"
#include "base/file.h"
#include "base/process.h"
#include "codec/codecs.h"
#include "codec/wire.h"

#include <signal.h>

/* A worker limits its own processor time, by the number of pixels. */
enum { MOST_SECONDS = 600 };

/* `shape` holds the arguments for encoding, or is NULL to decode. */
static bool run(const char *format, span input, const int *shape, image_file *output,
                veneer_error *error) {
    if (!feature_require(format, error))
        return false;
    arena pool = {0};
    char *program = arena_format(&pool, "lib/veneer/veneer-%s", format);
    for (char *at = program; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    const char *arguments[WIRE_ENCODING_ARGUMENTS + 2] = {path_installed(&pool, program)};
    for (int i = 0; shape && i < WIRE_ENCODING_ARGUMENTS; i++)
        arguments[i + 1] = arena_format(&pool, "%d", shape[i]);
    process_result result;
    bool ran = process_run(&(process_desc){.arguments = arguments,
                                           .input = input.bytes,
                                           .input_size = input.size,
                                           .time_limit_seconds = MOST_SECONDS},
                           &result, error);
    if (ran && result.status == 0) {
        *output = (image_file){result.output, result.output_size};
        result.output = NULL;
    } else if (ran && (result.status == VENEER_BAD_INPUT || result.status == VENEER_SYSTEM_FAULT)) {
        error_set(error, (veneer_cause)result.status, "%s", result.messages);
    } else if (ran && (shape || result.status > 0)) {
        fail_system(error, "%s %s: %s", arguments[0], result.ending, result.messages);
    } else if (ran) {
        fail(error, "the %s seems to be damaged: its decoder %s", format,
             result.signal == SIGXCPU ? "went over its limit of processor time" : result.ending);
    }
    process_result_free(&result);
    arena_free(&pool);
    return output->bytes != NULL;
}

bool worker_decode(const char *format, span file, image_levels *decoded, veneer_error *error) {
    image_file reply = {0};
    if (!run(format, file, NULL, &reply, error))
        return false;
    wire_image told = {0};
    if (reply.size >= sizeof told)
        memcpy(&told, reply.bytes + reply.size - sizeof told, sizeof told);
    image *picture = decoded->levels;
    *picture = (image){told.width, told.height, told.channels, (image_type)told.type, reply.bytes};
    decoded->premultiplied = told.premultiplied;
    return vet_size(told.width, told.height, error) &&
           ((told.channels >= 1 && told.channels <= 4 && (uint32_t)told.type <= IMAGE_F32 &&
             image_bytes(picture) + sizeof told == reply.size) ||
            fail(error, "the %s seems to be damaged: its decoder's reply makes no sense",
                 format)) &&
           image_orient(picture, told.orientation, error);
}

bool worker_encode(const char *format, const image *picture, const image_encoding *encoding,
                   image_file *encoded, veneer_error *error) {
    const int shape[WIRE_ENCODING_ARGUMENTS] = {picture->width, picture->height, picture->channels,
                                                (int)picture->type, encoding->bits};
    span original = encoding->original, pixels = {picture->pixels, image_bytes(picture)};
    if (!original.size)
        return run(format, pixels, shape, encoded, error);
    size_t padded = (original.size + sizeof(float) - 1) / sizeof(float) * sizeof(float);
    uint8_t *both = memory_try(padded + pixels.size, 1, error);
    if (!both)
        return false;
    memcpy(both, original.bytes, original.size);
    memcpy(both + padded, pixels.bytes, pixels.size);
    bool done = run(format, (span){both, padded + pixels.size}, shape, encoded, error);
    free(both);
    return done;
}
