/* Loading a batch's inputs on other threads, ahead of their turn, as far as memory allows. */
#pragma once

#include "base/text.h"
#include "cli/session.h"
#include "pictures/plan.h"

typedef struct loads_desc {
    const render_plan *plan;
    session *open;
    size_t first_input;
    bool one_by_one; /* load nothing ahead */
    bool names_only; /* only list the files, through session_list_files */
} loads_desc;

typedef struct loaded_input {
    veneer_scene **scenes; /* plan_scene_count of them, not yet prepared */
    text warnings;         /* as session_hold_warnings gives them */
    bool failed;
    veneer_error error;
} loaded_input;

typedef struct loads loads;

/* From now on, the caller uses the renderer only between loads_lock and loads_unlock. */
loads *loads_begin(const loads_desc *desc);
void loads_lock(loads *all);
void loads_unlock(loads *all);

/* Waits for the next input. The previous input stays loaded until loads_drop_previous, so that the
 * two can share assets, unless both do not fit in memory. */
loaded_input *loads_next(loads *all);
void loads_drop_previous(loads *all);
void loads_end(loads *all);
