/* veneer_list_shaders: an object's GLSL, as the driver gets it. */
#include "render/context.h"
#include "render/frame.h"
#include "render/material_use.h"

#include <string.h>

/* Comments were blanked when the text was assembled, which leaves many empty lines. Those are left
 * out, and a comment says where each run of lines came from. */
static void add_listing(text *listing, const shader_stage *stage) {
    const char *label = "";
    bool after_gap = false;
    for (size_t i = 0; i < stage->lines.count; i++) {
        const source_line *origin = &stage->lines.items[i];
        const char *line = stage->code.bytes + origin->offset;
        size_t length = strcspn(line, "\n");
        while (length && line[length - 1] == ' ')
            length--;
        bool is_continued = text_has_suffix(text_string(listing), "\\\n");
        if (!length && !is_continued) {
            after_gap = true;
            continue;
        }
        if (i > 0 && !is_continued && strcmp(label, origin->label) != 0)
            text_add(listing, "\n// %.*s:%d\n", (int)strcspn(origin->label, "\r\n"), origin->label,
                     origin->number);
        else if (after_gap)
            text_add(listing, "\n");
        text_add(listing, "%.*s\n", (int)length, line);
        label = origin->label;
        after_gap = false;
    }
}

static bool list_stage(const frame *current, const draw *call, gpu_stage kind,
                       veneer_shader_callback *on_shader, void *user, veneer_error *error) {
    shader_stage stage;
    bool assembled = material_assemble(current, call, kind, &stage, error);
    text listing = {0};
    if (assembled && stage.lines.count) {
        add_listing(&listing, &stage);
        on_shader(user, call->pass->index, program_stage_name(kind), listing.bytes);
    }
    text_free(&listing);
    source_free(&stage);
    return assembled;
}

static bool list_shaders(veneer_scene *scene, const veneer_frame *wanted, uint32_t index,
                         veneer_shader_callback *on_shader, void *user, veneer_error *error) {
    frame current;
    if (!frame_begin(&current, scene, wanted, error))
        return false;
    if (batches_slot_of(&scene->batched, index) == VENEER_NONE)
        return fail(error,
                    "cannot list the shaders of object %u: it is hidden, or is not in the scene",
                    index);
    const material_passes *passes =
        &world_material(scene, scene->objects.items[index].primitive)->passes;
    for (const material_pass *pass = passes->items; pass < passes->items + passes->count; pass++) {
        const draw call = material_describe_draw(&current, index, pass);
        bool is_drawn =
            current.channel->draws_all_passes ? !pass->solid_only : pass == passes->surface;
        for (gpu_stage kind = 0; is_drawn && kind < GPU_STAGE_COUNT; kind++)
            if (!list_stage(&current, &call, kind, on_shader, user, error))
                return false;
    }
    return true;
}

bool veneer_list_shaders(veneer_scene *scene, const veneer_frame *wanted, uint32_t index,
                         veneer_shader_callback *on_shader, void *user, veneer_error *error) {
    gpu_saved saved;
    return context_enter(scene->renderer->shared, &saved, error) &&
           context_leave(&saved, list_shaders(scene, wanted, index, on_shader, user, error),
                         scene->graph->path, error);
}
