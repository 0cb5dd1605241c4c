/* Telling when more sets of samples would no longer change a picture visibly. */
#pragma once

#include "render/renderer.h"

/* Call this after each set that is added to the view's refinement. It sets `is_settled` there. */
bool settling_check(const frame *current, veneer_error *error);
