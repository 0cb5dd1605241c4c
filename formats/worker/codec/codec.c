#include "worker/codec/codec.h"

#include "codec/codecs.h"
#include "codec/wire.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LEAST_SECONDS = 5, PIXELS_PER_SECOND = 500000 };

static const char *name;
static span input;
static bool encoding, pixels_are_mapped;
static veneer_error error;

__attribute__((noreturn)) static void give_up(void) {
    dprintf(STDERR_FILENO, "%s", error.message);
    /* Veneer reads all the output, which may be gigabytes of pixels that were never filled. */
    _exit(pixels_are_mapped && ftruncate(STDOUT_FILENO, 0) ? VENEER_SYSTEM_FAULT
                                                           : (int)error.cause);
}

void codec_refuse(const char *reason) {
    if (encoding)
        fail_system(&error, "cannot encode the %s: %s", name, reason);
    else
        fail(&error, "the %s is damaged, or of a variant that is not supported (%s)", name, reason);
    give_up();
}

void codec_would_lose(const char *what) {
    would_lose(what, &error);
    give_up();
}

void codec_cut_off(void) {
    cut_off(input, name, &error);
    give_up();
}

__attribute__((noreturn)) static void lack_memory(void) {
    fail_system(&error, "out of memory for the %s's pixels", name);
    give_up();
}

void codec_send(const void *bytes, size_t size) {
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout))
        lack_memory();
}

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    getrlimit(resource, &limit);
    limit.rlim_cur = value < limit.rlim_max ? value : limit.rlim_max;
    setrlimit(resource, &limit);
}

/* The pixels are decoded straight into standard output. */
image codec_allocate(long long width, long long height, int channels, image_type type) {
    if (!vet_size(width, height, &error))
        give_up();
    lower_limit(RLIMIT_CPU, (rlim_t)(LEAST_SECONDS + width * height / PIXELS_PER_SECOND));
    image picture = {(int)width, (int)height, channels, type, NULL};
    size_t size = image_bytes(&picture);
    picture.pixels = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, STDOUT_FILENO, 0);
    if (picture.pixels == MAP_FAILED || ftruncate(STDOUT_FILENO, (off_t)size) ||
        lseek(STDOUT_FILENO, 0, SEEK_END) < 0)
        lack_memory();
    pixels_are_mapped = true;
    return picture;
}

static void run_encoder(const codec *format, char **arguments) {
    int shape[WIRE_ENCODING_ARGUMENTS];
    for (int i = 0; i < WIRE_ENCODING_ARGUMENTS; i++)
        shape[i] = (int)strtol(arguments[i], NULL, 10);
    image picture = {shape[0], shape[1], shape[2], (image_type)shape[3], NULL};
    size_t original_size = input.size - image_bytes(&picture);
    picture.pixels = (void *)(input.bytes + original_size);
    format->encode(&picture, &(codec_request){shape[4], input.bytes, original_size});
}

static void run_decoder(const codec *format) {
    lower_limit(RLIMIT_CPU, LEAST_SECONDS);
    image picture = {0};
    codec_notes notes = format->decode(input.bytes, input.size, &picture);
    wire_image told = {picture.width,         picture.height,      picture.channels,
                       (int32_t)picture.type, notes.premultiplied, notes.orientation};
    codec_send(&told, sizeof told);
}

int codec_run(const codec *format, int count, char **arguments) {
    name = format->name;
    struct stat status;
    if ((count != 1 && (count != 1 + WIRE_ENCODING_ARGUMENTS || !format->encode)) ||
        fstat(STDIN_FILENO, &status) || !S_ISREG(status.st_mode)) {
        fail(&error, "this is a part of Veneer, which runs it for each %s image\n", name);
        give_up();
    }
    input.size = (size_t)status.st_size;
    void *bytes = mmap(NULL, input.size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
    if (bytes == MAP_FAILED)
        lack_memory();
    input.bytes = bytes;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    lower_limit(RLIMIT_CORE, 0);
    encoding = count > 1;
    if (encoding)
        run_encoder(format, arguments + 1);
    else
        run_decoder(format);
    _exit(0);
}
