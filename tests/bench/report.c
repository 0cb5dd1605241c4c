#include "bench/report.h"

#include "base/median.h"

#include <stdio.h>

double report_times(const char *label, double *times, size_t count) {
    double middle = median(times, count);
    fprintf(stderr, "%-30s %7.1f ms (median of %zu, %.1f to %.1f)\n", label, middle, count,
            times[0], times[count - 1]);
    return middle;
}
