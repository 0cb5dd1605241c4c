/* Values as people type them on a command line. Every command reads its values through these, so
 * that a spelling which works in one command works in all. None of them reports an error: the
 * caller knows the option's name, and what to suggest. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* The index of the name that `typed` means, or -1. `names` ends with NULL.
 *
 * Letter case, dashes, underscores and spaces do not count, so "Material ID" is "material_id". If
 * no name matches, the usual synonyms are tried, such as "ao" for "occlusion" and "dx" for
 * "directx". */
int typed_choice(const char *typed, const char *const *names);

/* A size in pixels: "1920x1080", "1920 x 1080" or "1080p". One number, such as "512", gives a
 * square. A "k" multiplies by 1024, so "2k" is 2048 by 2048 and "4kx2k" is 4096 by 2048. Both
 * results are whole numbers of at least 1, with no upper limit. */
bool typed_size(const char *typed, double *width, double *height);

/* A whole number: "3000", "3,000", "3k" or "1.5M". Here "k" multiplies by 1000. */
bool typed_count(const char *typed, double *count);

/* Finite numbers with commas or spaces between them, and optionally brackets around them: "1,0,0",
 * "1 0 0", "[1, 0, 0]" or "vec3(1, 0, 0)". Returns how many there are, or 0 if the text is anything
 * else or has more than `capacity`. */
size_t typed_numbers(const char *typed, double *numbers, size_t capacity);
