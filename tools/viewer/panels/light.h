/* The controls for all the keys of one light. */
#pragma once

#include "viewer/viewer.h"

/* `index` is as for veneer_describe_light. */
void light_show(viewer *view, uint32_t index);
