/* Pairing shells of the high-poly with shells of the low-poly by their shapes, as the names _low
 * and _high pair parts. Where two low-poly shells pass through each other, each then keeps to its
 * own high-poly shell right up to the junction. */
#pragma once

#include "bake/shell_samples.h"

/* Sets each high-poly shell's `partner`, from the samples that the survey has measured. */
bool partners_find(const shell_samples *samples, const shell_list *lows, shell_list *highs,
                   veneer_error *error);
