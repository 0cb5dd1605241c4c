#include "viewer/refinement.h"

#include "base/parallel.h"
#include "viewer/editor.h"
#include "viewer/picture.h"

#include <sys/resource.h>
#include <unistd.h>

static const double SLOW_STEP_SECONDS = 0.04;

/* A software renderer is never quick, since it compiles the first step's shaders for seconds. */
static bool steps_are_quick(const viewer *view) {
    const char *driver = veneer_gl_renderer(loader_renderer(view->scenes));
    return !view->has_slow_steps && !strstr(driver, "llvmpipe") && !strstr(driver, "softpipe");
}

/* The refiner holds a second copy of the scene. */
static bool has_memory_to_spare(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024 < sysconf(_SC_PHYS_PAGES) / 4 * sysconf(_SC_PAGESIZE);
}

static void start_refiner(viewer *view, const veneer_frame *frame) {
    char *json = editor_shown_text(view);
    if (!json)
        return;
    word_list words = {0};
    words_add(&words, "view");
    words_add(&words, "--no-map-warnings");
    loader_add_options(view->scenes, true, &words);
    if (view->shown.source.camera)
        words_add(&words, "--camera=%s", view->shown.source.camera);
    refiner_start(&view->refining, &(refiner_desc){&words, view->edited->path, json, frame,
                                                   view->options.quality == VENEER_QUALITY_BEST});
    words_free(&words);
    free(json);
}

bool refinement_continue(viewer *view, veneer_error *error) {
    veneer_frame frame = picture_frame(view, &view->shown);
    frame.quality = VENEER_QUALITY_BEST;
    frame.progressive = true;
    view->refinements_left = 0;
    if (!steps_are_quick(view)) {
        bool would_differ = view->scene_is_outdated || view->fault.size ||
                            (frame.has_selection && view->shown.is_renumbered);
        if (!would_differ && has_memory_to_spare())
            start_refiner(view, &frame);
        return true;
    }
    double start = clock_seconds();
    if (!veneer_draw(view->shown.scene, &frame, view->picture.framebuffer, error))
        return false;
    /* Steps must not pile up in the driver, where the next frame would wait behind them. */
    veneer_finish(loader_renderer(view->scenes));
    /* The first step may compile shaders, so it says nothing about the others. */
    view->has_slow_steps = view->has_refined && clock_seconds() - start > SLOW_STEP_SECONDS;
    view->has_refined = view->needs_presenting = true;
    view->refinements_left = veneer_describe_scene(view->shown.scene).refinements_left;
    return true;
}
