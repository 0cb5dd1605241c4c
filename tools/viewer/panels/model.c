/* The controls for a model's material variant and animation clip. */
#include "cli/json_output.h"
#include "viewer/draft.h"
#include "viewer/editor.h"
#include "viewer/panels/controls.h"
#include "viewer/panels/parts.h"

/* Sets a key of the node that names the model, and takes ownership of the value. */
static void set_key(viewer *view, uint32_t node, const char *key, cJSON *value) {
    if (!editor_begin(view)) {
        cJSON_Delete(value);
        return;
    }
    json_put(draft_node(view, node), key, value);
    /* The option for this key would overrule the user's choice. */
    adjustments *asked = &view->editing.wanted.asked;
    *(strcmp(key, "variant") == 0 ? &asked->variant : &asked->animation) = NULL;
    editor_end(view, false);
}

/* `names[0]` is free for the choice "none", which is VENEER_NONE. */
static bool pick(const char *label, const char **names, uint32_t *chosen) {
    names[0] = "none";
    int place = (int)(*chosen + 1);
    ui_begin_row(TONE_PLAIN, label, NULL, true);
    bool changed = control_choice(names, &place);
    ui_end_row(NULL);
    *chosen = (uint32_t)place - 1;
    return changed;
}

void model_panel(viewer *view) {
    veneer_scene *scene = view->shown.scene;
    uint32_t object = stage_current_object(&view->shown);
    if (object == VENEER_NONE)
        return;
    uint32_t node = stage_holder(&view->shown, veneer_describe_object(scene, object).node);
    veneer_node_info holder = veneer_describe_node(scene, node);
    veneer_source_info source = veneer_describe_node_source(scene, node);

    const char **names = arena_take(&view->scratch, source.variant_count + 2, sizeof *names);
    for (uint32_t i = 0; i < source.variant_count; i++)
        names[i + 1] = source.variants[i];
    if (source.variant_count && pick("Variant", names, &source.variant))
        set_key(view, node, "variant",
                source.variant == VENEER_NONE ? NULL : json_text(names[source.variant + 1]));

    names = arena_take(&view->scratch, holder.clip_count + 2, sizeof *names);
    for (uint32_t i = 0; i < holder.clip_count; i++) {
        veneer_clip_info clip = veneer_describe_clip(scene, node, i);
        names[i + 1] = *clip.name ? clip.name : arena_format(&view->scratch, "clip %u", i);
    }
    if (holder.clip_count && pick("Clip", names, &holder.clip)) {
        set_key(view, node, "animation",
                holder.clip == VENEER_NONE ? NULL : draft_clip_name(scene, node, holder.clip));
        view->options.time = 0;
    }
}
