/* Within bake/: the points of the high-poly that the survey measures. Every shell has some, so that
 * no screw is too small to be noticed. */
#pragma once

#include "bake/shells.h"

typedef struct shell_sample {
    const placed_part *part;
    uint32_t triangle, shell;
    vector position, normal;
    double area; /* that it stands for */
    /* The survey finds the rest. */
    nearest_point low; /* with no part if the low-poly is out of range */
    bool is_nearest;   /* no other shell is nearer to that low-poly point */
} shell_sample;

typedef struct shell_samples {
    const shell_list *shells;
    shell_sample *items;
    size_t count;
    size_t *firsts; /* for each shell, and after the last, where its samples begin */
} shell_samples;

/* Free the samples even after a failure. */
bool shell_samples_take(const part_list *highs, const shell_list *shells, shell_samples *work,
                        veneer_error *error);
void shell_samples_free(shell_samples *samples);
