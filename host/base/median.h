/* The median of some timings. */
#pragma once

#include <stddef.h>

/* Sorts the numbers, of which there is at least one. */
double median(double *numbers, size_t count);
