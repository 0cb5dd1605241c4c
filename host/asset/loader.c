#include "asset/loader.h"

#include "base/parallel.h"

#include <time.h>

/* File times advance in ticks of up to this. */
enum { TICK_NS = 10000000 };

asset_loader loader_begin(asset_store *store, faults errors) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (asset_loader){.store = store,
                          .errors = errors,
                          .serial = ++store->cache.serials,
                          .since_ns = (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec};
}

void loader_free(asset_loader *loader) {
    free(loader->tasks.items);
    table_free(&loader->decodes);
    arena_free(&loader->memory);
}

bool loader_first_request(const asset_loader *loader, asset *wanted) {
    bool first = wanted->last_request != loader->serial;
    wanted->last_request = loader->serial;
    return first;
}

file_key loader_file_key(const asset_loader *loader, const char *path) {
    file_key key = {.stamp = file_stamp_of(path)};
    /* A file written within the last tick can change again and keep its stamp, and a missing one
     * has none, so what is read from either is not kept for another load. */
    if (!key.stamp.inode || key.stamp.changed_ns + TICK_NS > loader->since_ns)
        key.only_for_loader = loader->serial;
    for (const char *letter = path; !key.stamp.inode && *letter; letter++)
        key.stamp.size = key.stamp.size * 1000003u + (uint8_t)*letter;
    return key;
}

bool loader_report(asset_loader *loader, source_location where, veneer_error *error) {
    if (where.model)
        error_prefix(error, "%s", where.model);
    if (where.in_scene && loader->graph)
        scene_locate(loader->graph, where.place, error);
    return faults_add(&loader->errors, error);
}

typedef struct task_run {
    asset_loader *loader;
    task **order;
    size_t total;
} task_run;

static bool run_unless_made(const task *each, veneer_error *error) {
    if (!each->target)
        return each->run(each, error);
    pthread_mutex_lock(&each->target->making);
    bool made = each->target->data || each->run(each, error);
    pthread_mutex_unlock(&each->target->making);
    return made;
}

static void run_one(void *shared, size_t index) {
    const task_run *run = shared;
    task *each = run->order[index];
    veneer_error error;
    if (!run_unless_made(each, &error)) {
        each->failure = memory_take(1, sizeof error);
        *each->failure = error;
    }
    client_note_progress(&run->loader->store->caller, &run->loader->tasks_done, run->total);
}

static int dearest_first(const void *a, const void *b) {
    size_t first = (*(task *const *)a)->cost, second = (*(task *const *)b)->cost;
    return (first < second) - (first > second);
}

bool loader_run(asset_loader *loader) {
    size_t count = loader->tasks.count;
    task_run run = {loader, memory_take(count, sizeof(task *)), loader->tasks_done + count};
    size_t bytes = 0;
    for (size_t i = 0; i < count; i++) {
        run.order[i] = &loader->tasks.items[i];
        bytes += run.order[i]->cost;
    }
    qsort(run.order, count, sizeof(task *), dearest_first);
    const veneer_overlap *overlap = count ? loader->overlap : NULL;
    if (overlap)
        overlap->on_decoding(overlap->user, bytes);
    parallel_for(count, run_one, &run);
    if (overlap)
        overlap->on_decoded(overlap->user);
    free(run.order);

    bool carry_on = true;
    for (size_t i = 0; i < count; i++) {
        task *each = &loader->tasks.items[i];
        if (each->failure && carry_on)
            carry_on = loader_report(loader, each->where, each->failure);
        free(each->failure);
    }
    loader->tasks.count = 0;
    table_free(&loader->decodes);
    return carry_on;
}
