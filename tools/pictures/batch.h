/* Carrying out a plan: each input, and each of its frames. */
#pragma once

#include "cli/session.h"
#include "pictures/plan.h"

/* Prints what goes wrong and carries on where it can. Returns the worst exit status. */
int batch_run(render_plan *plan, session *open);
