/* How an atlas's facets join. */
#pragma once

#include "normalmap/atlas.h"

/* Fills each facet's `island`, and the list of seams. */
void islands_find(atlas *layout);
