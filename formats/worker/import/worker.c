#include "worker/import/worker.h"

#include "reader/wire.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

static size_t memory_limit_mebibytes;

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

static void lower_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

void limit_memory(size_t mebibytes) {
    memory_limit_mebibytes = mebibytes;
    lower_limit(RLIMIT_CORE, 0);
    /* AddressSanitizer reserves terabytes. */
#if !defined(__SANITIZE_ADDRESS__) && !__has_feature(address_sanitizer)
    lower_limit(RLIMIT_DATA, mebibytes << 20);
#endif
}

void refuse_for_memory(void) {
    fprintf(stderr,
            "its importer ran out of memory; the limit for a file of this size is %zu MiB\n",
            memory_limit_mebibytes);
    _exit(WIRE_REFUSED);
}
