#include "viewer/drops.h"

#include "base/file.h"
#include "viewer/actions.h"
#include "viewer/editor.h"
#include "viewer/materials.h"
#include "viewer/notices.h"
#include "viewer/textures.h"

/* Puts the image into each slot of the current material that its name suggests. Returns whether
 * there was such a slot. */
static bool drop_map(viewer *view, const char *path, const map_meaning *meaning) {
    veneer_scene *scene = view->shown.scene;
    uint32_t object = viewer_current_object(view);
    if (object == VENEER_NONE)
        return false;
    uint32_t material = veneer_describe_object(scene, object).material;
    veneer_material_info owner = veneer_describe_material(scene, material);
    text taken = {0};
    for (uint32_t param = 0; param < owner.param_count; param++) {
        veneer_param_info info = veneer_describe_param(scene, material, param);
        if (textures_fit(meaning, info.declared)) {
            textures_assign(view, param, path, false);
            text_add(&taken, "%s%s", taken.size ? ", " : "", info.name);
        }
    }
    bool found = taken.size > 0;
    if (found)
        notify(view, TONE_PLAIN, "%s: %s of %s", path_name(path), text_string(&taken), owner.name);
    text_free(&taken);
    return found;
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

void drop_file(viewer *view, const char *path) {
    if (plugin_has_extension(path))
        materials_drop_plugin(view, path);
    else if (image_has_extension(path))
        drop_image(view, path);
    else
        action_queue(view, ACTION_OPEN, path);
}
