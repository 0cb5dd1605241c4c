#include "render/tasks.h"

#include "base/parallel.h"

bool blame_report(const scene_graph *graph, blame where, veneer_error *error, faults *errors) {
    if (where.model)
        error_prefix(error, "%s", where.model);
    if (where.in_scene)
        scene_locate(graph, where.place, error);
    return faults_add(errors, error);
}

typedef struct crew {
    veneer_renderer *renderer;
    task **order;
    size_t *done, total;
} crew;

static void run_one(void *shared, size_t index) {
    const crew *work = shared;
    task *each = work->order[index];
    veneer_error error;
    if (!each->run(each, &error)) {
        each->failure = memory_take(1, sizeof error);
        *each->failure = error;
    }
    renderer_note_progress(work->renderer, work->done, work->total);
}

static int dearest_first(const void *a, const void *b) {
    size_t first = (*(task *const *)a)->cost, second = (*(task *const *)b)->cost;
    return (first < second) - (first > second);
}

bool tasks_run(task_list *list, veneer_renderer *renderer, const scene_graph *graph,
               faults *errors) {
    size_t count = list->tasks.count;
    crew work = {renderer, memory_take(count, sizeof(task *)), &list->done_before,
                 list->done_before + count};
    for (size_t i = 0; i < count; i++)
        work.order[i] = &list->tasks.items[i];
    qsort(work.order, count, sizeof(task *), dearest_first);
    parallel_for(count, run_one, &work);
    free(work.order);

    bool carry_on = true;
    for (size_t i = 0; i < count; i++) {
        task *each = &list->tasks.items[i];
        if (each->failure && carry_on)
            carry_on = blame_report(graph, each->where, each->failure, errors);
        free(each->failure);
    }
    list->tasks.count = 0;
    return carry_on;
}
