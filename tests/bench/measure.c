#include "measure.h"

#include "base/parallel.h"
#include "base/text.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

measured measure(const char *format, ...) {
    text line = {0};
    text_add(&line, "exec ");
    va_list arguments;
    va_start(arguments, format);
    text_vadd(&line, format, arguments);
    va_end(arguments);

    int output = memfd_create("output", MFD_CLOEXEC), status = 1;
    double start = clock_seconds();
    pid_t child = fork();
    if (child == 0) {
        dup2(output, STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", line.bytes, (char *)NULL);
        _exit(127);
    }
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    measured result = {.seconds = clock_seconds() - start,
                       .processor_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                       .peak_mebibytes = (double)usage.ru_maxrss / 1024};
    result.succeeded =
        pread(output, result.output, sizeof result.output - 1, 0) >= 0 && status == 0;
    close(output);
    text_free(&line);
    return result;
}
