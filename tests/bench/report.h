/* The details that a benchmark gives on stderr. */
#pragma once

#include <stddef.h>

/* Sorts times in milliseconds, prints their median and range, and returns the median. */
double report_times(const char *label, double *times, size_t count);
