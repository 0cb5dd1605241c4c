/* Tuning malloc to a plan, since page faults can take a quarter of a short command. */
#pragma once

#include "pictures/plan.h"

/* Before any other thread starts. */
void heap_prepare(const render_plan *plan);
