#include "viewer/work/work.h"

#include "cli/workspace.h"
#include "viewer/split.h"
#include "viewer/work/baking.h"
#include "viewer/work/reducing.h"
#include "viewer/work/task.h"

workbench *work_create(void) {
    return memory_take(1, sizeof(workbench));
}

void work_destroy(workbench *work) {
    errand_free(work->current.running);
    text_free(&work->current.log);
    baking_free(&work->baking);
    reducing_reset(&work->reducing);
    workspace_remove();
    free(work);
}

bool work_is_running(const viewer *view) {
    return view->work->current.running != NULL;
}

/* A command that is running still writes its files, but they do not go into the new scene. */
static void follow_document(viewer *view) {
    workbench *work = view->work;
    work->document_number = view->document_number;
    work->current.on_success = NULL;
    text_free(&work->current.log);
    split_set_high_poly(view, NULL, NULL);
    baking_reset(view);
    reducing_reset(&work->reducing);
    *work->exporting.output = '\0';
}

void work_update(viewer *view) {
    if (view->work->document_number != view->document_number)
        follow_document(view);
    task_collect(view);
    baking_update(view);
}
