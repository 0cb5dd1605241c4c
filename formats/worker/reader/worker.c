#include "worker/reader/worker.h"

#include "reader/wire.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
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

static void limit_memory(size_t mebibytes) {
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

int worker_main(int count, char **arguments, void (*reply)(char *bytes, size_t size)) {
    struct stat input;
    if (count != 2 || fstat(STDIN_FILENO, &input) || !S_ISREG(input.st_mode))
        refuse("this program is a part of Veneer, which runs it when it loads a model");
    size_t size = (size_t)input.st_size;
    char *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, STDIN_FILENO, 0);
    if (bytes == MAP_FAILED)
        refuse("the file is empty");
    /* The parent keeps the time limit, so a hung worker must not outlive it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    limit_memory(strtoul(arguments[1], NULL, 10));
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    reply(bytes, size);
    /* Nothing is freed: taking a large scene apart would only keep the parent waiting. */
    _exit(fflush(stdout) ? 1 : 0);
}
