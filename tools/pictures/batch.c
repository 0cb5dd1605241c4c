/* The main thread draws. Other threads load the next inputs and encode the finished pictures. */
#include "pictures/batch.h"

#include "base/file.h"
#include "cli/signals.h"
#include "cli/terminal.h"
#include "pictures/delivery.h"
#include "pictures/loads.h"

typedef struct batch {
    render_plan *plan;
    session *open;
    int bar;
    /* Each input is finished before the next begins, so that a crash can be blamed on one. */
    bool one_by_one;
    loads *inputs;
    delivery *out;
    text warnings; /* not yet passed to the delivery */
} batch;

static size_t frames_per_input(const render_plan *plan) {
    return (size_t)plan->last_frame - (size_t)plan->first_frame + 1;
}

/* Also records where to start again if a plugin damages the heap. */
static void on_progress(void *user, const batch_progress *now, const batch_progress *written) {
    const batch *all = user;
    char place[96];
    text_format(place, sizeof place, "%zu %d %zu %d %d", written->input, written->frames,
                written->failed_inputs, written->status, all->one_by_one);
    signals_set_restart(written->input < all->plan->input_count ? place : "");
    progress_update(all->bar, now->input * frames_per_input(all->plan) + (size_t)now->frames,
                    plan_picture_count(all->plan));
}

/* After a restart, reads where to go on. Returns whether the fault is known to be that of the next
 * input. */
static bool resume(batch *all, batch_progress *start, veneer_error *fault) {
    char *rest = (char *)signals_restarted(fault);
    all->one_by_one = rest || all->plan->input_count == 1;
    if (!rest)
        return false;
    start->input = strtoul(rest, &rest, 10);
    start->frames = (int)strtol(rest, &rest, 10);
    start->failed_inputs = strtoul(rest, &rest, 10);
    start->status = (int)strtol(rest, &rest, 10);
    return strtol(rest, NULL, 10) != 0;
}

static bool would_replace_a_file(const render_plan *plan) {
    bool found = false;
    for (size_t input = 0; !found && input < plan->input_count; input++) {
        arena pool = {0};
        for (int step = plan->first_frame; !found && step <= plan->last_frame; step++) {
            picture_files files = outputs_of(plan, input, step, &pool);
            found = (files.output && file_stamp_of(files.output).size) ||
                    (files.difference && file_stamp_of(files.difference).size);
        }
        arena_free(&pool);
    }
    return found;
}

/* A picture may have the name of a texture that some input uses. An input that fails to load here
 * fails again in its turn, and is reported then. */
static void protect_all_inputs(const batch *all) {
    loads *names = loads_begin(&(loads_desc){all->plan, all->open, .names_only = true});
    for (size_t input = 0; input < all->plan->input_count; input++)
        loads_next(names);
    loads_end(names);
}

static bool prepare(batch *all, size_t input, loaded_input *loaded, veneer_error *error) {
    text_add_bytes(&all->warnings, text_string(&loaded->warnings), loaded->warnings.size);
    if (loaded->failed) {
        *error = loaded->error;
        return false;
    }
    /* A single input has its files planned only now, since its clip may set their number. */
    if (all->plan->follows_clip &&
        !plan_follow_clip(all->plan, veneer_describe_scene(loaded->scenes[0]).duration, error))
        return false;
    if (all->plan->input_count == 1 && !outputs_reserve(all->plan, 0, error))
        return false;
    if (!session_await_context(all->open, error))
        return false;
    bool prepared = true;
    int bar = progress_begin(path_name(all->plan->inputs[input]));
    loads_lock(all->inputs);
    for (size_t i = 0; prepared && i < plan_scene_count(all->plan); i++)
        prepared = veneer_prepare(loaded->scenes[i], error);
    loads_unlock(all->inputs);
    progress_end(bar);
    return prepared;
}

static bool draw_frames(batch *all, size_t input, veneer_scene *const *scenes, int skipped,
                        veneer_error *error) {
    const render_plan *plan = all->plan;
    turntable turn = {.step = plan->first_frame + skipped, .step_count = plan->turntable};
    bool sound = true;
    for (; sound && turn.step <= plan->last_frame && !delivery_has_stopped(all->out); turn.step++) {
        shot taken = {0};
        loads_lock(all->inputs);
        sound = shot_take(plan, input, scenes, &turn, &taken, error);
        loads_unlock(all->inputs);
        if (sound)
            delivery_send(all->out, &all->warnings, &taken);
        shot_free(&taken);
    }
    return sound;
}

static void draw_inputs(batch *all, size_t input, int skipped_frames) {
    all->inputs =
        loads_begin(&(loads_desc){all->plan, all->open, input, .one_by_one = all->one_by_one});
    session_hold_warnings(&all->warnings);
    for (; input < all->plan->input_count && !session_lacks_context(all->open); input++) {
        if (all->one_by_one)
            delivery_wait(all->out);
        if (delivery_has_stopped(all->out))
            break;
        loaded_input *loaded = loads_next(all->inputs);
        veneer_error error;
        bool prepared = prepare(all, input, loaded, &error);
        loads_drop_previous(all->inputs);
        bool drawn = prepared && draw_frames(all, input, loaded->scenes, skipped_frames, &error);
        delivery_close_input(all->out, &all->warnings, drawn ? NULL : &error);
        skipped_frames = 0;
    }
    session_hold_warnings(NULL);
    delivery_wait(all->out);
    signals_set_restart("");
    loads_end(all->inputs);
}

int batch_run(render_plan *plan, session *open) {
    batch all = {.plan = plan, .open = open};
    batch_progress start = {0};
    veneer_error fault;
    bool blames_next = resume(&all, &start, &fault);
    if (plan->input_count > 1 && would_replace_a_file(plan))
        protect_all_inputs(&all);
    veneer_error error;
    if (plan->input_count > 1 && !outputs_reserve(plan, start.input, &error))
        return delivery_refuse(plan, &error);
    all.bar = plan_picture_count(plan) > 1 || plan->follows_clip ? progress_begin("rendering") : -1;
    on_progress(&all, &start, &start);
    all.out = delivery_begin(&(delivery_desc){plan, open, start, on_progress, &all,
                                              .commits_each_input = all.one_by_one});
    if (blames_next && start.input < plan->input_count)
        delivery_close_input(all.out, &all.warnings, &fault);
    draw_inputs(&all, start.input + blames_next, blames_next ? 0 : start.frames);
    batch_progress end = delivery_end(all.out);
    if (all.bar >= 0)
        progress_end(all.bar);
    if (end.abandoned && plan->input_count > 1)
        print_message("stopped, and wrote none of the pictures that were waiting");
    else if (end.input < plan->input_count)
        print_message("stopped with %zu of %zu inputs not tried", plan->input_count - end.input,
                      plan->input_count);
    else if (end.failed_inputs && plan->input_count > 1)
        print_message("%zu of %zu inputs failed", end.failed_inputs, plan->input_count);
    return end.status;
}
