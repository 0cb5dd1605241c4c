/* Only one thread at a time may use the renderer. A load releases it while images are being
 * decoded. */
#include "pictures/loads.h"

#include "base/parallel.h"

#include <pthread.h>

enum { BYTES_PER_PROCESSOR = 96 << 20, LEAST_SHARES = 4, MOST_AHEAD = 16 };

typedef struct slot {
    loads *all;
    size_t input, bytes;
    loaded_input result;
    pthread_t thread;
    bool has_thread, wants_room, done;
} slot;

struct loads {
    loads_desc desc;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t tickets, serving; /* a ticket lock, so threads get the renderer in order */
    size_t ahead, budget, bytes;
    /* The inputs from `oldest` to before `started` have slots. `next` is the next to be taken. */
    size_t oldest, next, started;
    slot slots[MOST_AHEAD + 2];
};

static slot *slot_of(loads *all, size_t input) {
    return &all->slots[input % COUNT_OF(all->slots)];
}

static void announce(loads *all) {
    pthread_cond_broadcast(&all->changed);
    pthread_mutex_unlock(&all->lock);
}

void loads_lock(loads *all) {
    pthread_mutex_lock(&all->lock);
    for (size_t ticket = all->tickets++; all->serving != ticket;)
        pthread_cond_wait(&all->changed, &all->lock);
    pthread_mutex_unlock(&all->lock);
}

void loads_unlock(loads *all) {
    pthread_mutex_lock(&all->lock);
    all->serving++;
    announce(all);
}

/* The oldest input never waits for memory. So a later input may take at most half of the budget, in
 * case the oldest has not asked yet. */
static bool fits(const slot *one, size_t bytes) {
    const loads *all = one->all;
    return one->input == all->oldest ||
           (all->bytes + bytes <= all->budget && bytes <= all->budget / 2);
}

static void on_decoding(void *user, size_t bytes) {
    slot *one = user;
    loads *all = one->all;
    loads_unlock(all);
    pthread_mutex_lock(&all->lock);
    one->wants_room = one->has_thread && !fits(one, bytes);
    pthread_cond_broadcast(&all->changed);
    while (one->wants_room && !fits(one, bytes))
        pthread_cond_wait(&all->changed, &all->lock);
    one->wants_room = false;
    one->bytes += bytes;
    all->bytes += bytes;
    pthread_mutex_unlock(&all->lock);
}

static void on_decoded(void *user) {
    loads_lock(((slot *)user)->all);
}

static void *load(void *user) {
    slot *one = user;
    loads *all = one->all;
    const render_plan *plan = all->desc.plan;
    loaded_input *result = &one->result;
    text *outer = session_hold_warnings(&result->warnings);
    loads_lock(all);
    for (size_t i = 0; !result->failed && i < plan_scene_count(plan); i++) {
        veneer_scene_desc desc = plan_scene(plan, one->input, i);
        desc.overlap = &(veneer_overlap){one, on_decoding, on_decoded};
        if (all->desc.names_only) {
            session_list_files(all->desc.open, &desc);
            break;
        }
        result->scenes[i] = session_read(all->desc.open, &desc, &result->error);
        result->failed = !result->scenes[i];
    }
    loads_unlock(all);
    session_hold_warnings(outer);
    pthread_mutex_lock(&all->lock);
    one->done = true;
    announce(all);
    return NULL;
}

/* An input that gets no thread of its own is loaded when loads_next asks for it. */
static void start(loads *all, bool on_a_thread) {
    slot *one = slot_of(all, all->started);
    *one = (slot){all, all->started++, .has_thread = on_a_thread};
    one->result.scenes = memory_take(plan_scene_count(all->desc.plan), sizeof(veneer_scene *));
    if (on_a_thread && pthread_create(&one->thread, NULL, load, one))
        one->has_thread = false;
}

loads *loads_begin(const loads_desc *desc) {
    loads *all = memory_take(1, sizeof *all);
    size_t width = parallel_width() < MOST_AHEAD ? parallel_width() : MOST_AHEAD;
    *all = (loads){*desc,
                   PTHREAD_MUTEX_INITIALIZER,
                   PTHREAD_COND_INITIALIZER,
                   .ahead = desc->one_by_one || desc->plan->input_count == 1 ? 0 : width,
                   .budget = (width > LEAST_SHARES ? width : LEAST_SHARES) * BYTES_PER_PROCESSOR,
                   .oldest = desc->first_input,
                   .next = desc->first_input,
                   .started = desc->first_input};
    return all;
}

static void unload(loads *all, slot *one) {
    if (one->has_thread)
        pthread_join(one->thread, NULL);
    one->has_thread = false;
    loads_lock(all);
    for (size_t i = 0; i < plan_scene_count(all->desc.plan); i++) {
        veneer_unload(one->result.scenes[i]);
        one->result.scenes[i] = NULL;
    }
    loads_unlock(all);
    text_free(&one->result.warnings);
    one->result.failed = false;
}

static void drop_before(loads *all, size_t input, bool for_room) {
    while (all->oldest < input) {
        slot *one = slot_of(all, all->oldest);
        unload(all, one);
        free((void *)one->result.scenes);
        if (for_room) {
            loads_lock(all);
            veneer_finish(session_renderer(all->desc.open));
            loads_unlock(all);
        }
        pthread_mutex_lock(&all->lock);
        all->bytes -= one->bytes;
        all->oldest++;
        announce(all);
    }
}

void loads_drop_previous(loads *all) {
    drop_before(all, all->next - 1, false);
}

loaded_input *loads_next(loads *all) {
    size_t input = all->next++;
    drop_before(all, input ? input - 1 : 0, false);
    while (all->started <= input + all->ahead && all->started < all->desc.plan->input_count)
        start(all, all->ahead > 0);
    slot *one = slot_of(all, input);
    if (!one->has_thread)
        load(one);
    pthread_mutex_lock(&all->lock);
    while (!one->done) {
        if (one->wants_room && all->oldest < input) {
            pthread_mutex_unlock(&all->lock);
            drop_before(all, input, true);
            pthread_mutex_lock(&all->lock);
        } else {
            pthread_cond_wait(&all->changed, &all->lock);
        }
    }
    pthread_mutex_unlock(&all->lock);
    return &one->result;
}

void loads_end(loads *all) {
    drop_before(all, all->started, false);
    free(all);
}
