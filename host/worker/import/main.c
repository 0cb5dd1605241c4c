/* veneer-import: runs the decoders that may crash, hang or hoard memory on a damaged file. */
#include "worker/import/import.h"

#include "model/wire.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

enum { LEAST_MEMORY = 1 << 30, MEMORY_PER_BYTE = 256 };

void send_bytes(const void *bytes, size_t size) {
    if (size && fwrite(bytes, 1, size, stdout) != size)
        refuse("there is no memory left for the imported model");
}

void send_block(const void *bytes, size_t size) {
    if (size > UINT32_MAX)
        refuse("a part of the model is over the limit of 4 GiB");
    uint32_t count = (uint32_t)size;
    send_bytes(&count, sizeof count);
    send_bytes(bytes, size);
}

void refuse(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    _exit(WIRE_REFUSED);
}

bool import_is(const import *job, const char *format) {
    return strcmp(job->format, format) == 0;
}

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

int main(int count, char **arguments) {
    struct stat input;
    if (count != 2 || fstat(STDIN_FILENO, &input) || !S_ISREG(input.st_mode))
        refuse("veneer-import is a part of Veneer, which runs it when it loads a model");
import job = {.format = arguments[1], .size =(size_t) input.st_size };
    job.bytes = mmap(NULL, job.size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
    if (job.bytes == MAP_FAILED)
        refuse("the file is empty");
    /* The parent keeps the time limit, so a hung worker must not outlive it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    lower_limit(RLIMIT_CORE, 0);
    /* AddressSanitizer reserves terabytes. */
#if !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
    lower_limit(RLIMIT_DATA, LEAST_MEMORY + MEMORY_PER_BYTE * job.size);
#endif
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    if (import_is(&job, "draco"))
        send_draco(&job);
    else
        send_scene(&job);
    /* Nothing is freed: taking a large scene apart would only keep the parent waiting. */
    _exit(fflush(stdout) ? 1 : 0);
}
