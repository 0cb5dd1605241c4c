#include "render/context.h"

#include "gpu/device.h"

bool context_enter(veneer_renderer *renderer, gpu_saved *saved, veneer_error *error) {
    if (!renderer->started && !gpu_start(renderer->store.caller.desc.get_gl_function, error))
        return false;
    gpu_enter(saved);
    if (!renderer->started) {
        renderer->started = true;
        renderer->gl_name = arena_string(&renderer->memory, gpu_renderer_name());
        renderer->no_vertices = gpu_layout_create(NULL, 0, NULL);
    }
    assets_collect(&renderer->store.cache, true);
    return true;
}

bool context_leave(const gpu_saved *saved, bool done, const char *what, veneer_error *error) {
    veneer_error later; /* after a failure, GL's errors must still be cleared */
    done = gpu_check(what, done ? error : &later) && done;
    gpu_leave(saved);
    return done;
}
