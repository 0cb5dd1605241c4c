#include "viewer/drops.h"

#include "base/file.h"
#include "model/model.h"
#include "viewer/actions.h"
#include "viewer/arrange/adding.h"
#include "viewer/editor.h"
#include "viewer/materials.h"
#include "viewer/notices.h"
#include "viewer/textures.h"

/* Returns whether the current material has a slot that the image's name suggests. */
static bool drop_map(viewer *view, const char *path, const map_meaning *meaning) {
    material_user user = viewer_current_user(view);
    const char *slots = textures_assign_by_meaning(view, user, path, meaning, false);
    if (slots)
        notify(view, TONE_PLAIN, "%s: %s of %s", path_name(path), slots,
               veneer_describe_material(view->shown.scene, viewer_material_of(view, user)).name);
    return slots != NULL;
}

static void drop_image(viewer *view, const char *path) {
    const map_meaning *meaning = textures_meaning(view, path);
    if (text_has_suffix(path, ".hdr") || (!meaning && text_has_suffix(path, ".exr")))
        editor_set_environment(view, path);
    else if (!drop_map(view, path, meaning))
        notify(view, TONE_WARNING,
               "Cannot tell from its name where %s goes. Drop it on a texture slot.",
               path_name(path));
}

static void ask_about_model(viewer *view, const char *path) {
    *ARRAY_PUSH(view->dropped_models) = memory_string(path);
    view->drop_point = view->pointer;
}

void drops_forget_models(viewer *view) {
    while (view->dropped_models.count)
        free(view->dropped_models.items[--view->dropped_models.count]);
}

void drops_add_models(viewer *view, const char *unused) {
    (void)unused;
    for (size_t i = 0; i < view->dropped_models.count; i++)
        adding_model_at(view, view->dropped_models.items[i], view->drop_point);
    drops_forget_models(view);
}

void drop_file(viewer *view, const char *path) {
    if (plugin_has_extension(path))
        materials_drop_plugin(view, path);
    else if (image_has_extension(path))
        drop_image(view, path);
    else if (!model_has_extension(path) || !viewer_shows_panels(view))
        action_queue(view, ACTION_OPEN, path);
    else if (view->pointer.x < (float)view->picture_left)
        action_call(view, adding_model, path);
    else
        ask_about_model(view, path);
}
