/* The edits of veneer.h that concern effects. */
#include "base/limits.h"
#include "world/edit.h"

bool veneer_add_effect(veneer_scene *scene, const char *name, veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    if (scene->effects.count == LIMIT_EFFECTS)
        return fail(error, "%s: \"%s\" is over the limit of %d effects", scene->graph->path, name,
                    LIMIT_EFFECTS);
    edit change = edit_begin(scene, (faults){.first = error});
    uint32_t source = edit_source_named(&change, name), material = VENEER_NONE;
    if (edit_want_source(&change, source) && edit_read_files(&change))
        material = edit_effect(&change, source);
    if (!edit_end(&change))
        return false;
    *ARRAY_PUSH(scene->effects) = material;
    return true;
}

void veneer_clear_effects(veneer_scene *scene) {
    if (!scene)
        return;
    scene->effects.count = 0;
    scene->versions.any++;
}

uint32_t veneer_describe_effect(const veneer_scene *scene, uint32_t place) {
    return scene && place < scene->effects.count ? scene->effects.items[place] : VENEER_NONE;
}
