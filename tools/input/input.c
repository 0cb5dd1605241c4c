#include "input/input.h"

#include "base/file.h"
#include "input/texture_set.h"
#include "model/model.h"

#include <string.h>

input_kind input_kind_of(const char *input) {
    if (path_is_folder(input))
        return INPUT_TEXTURE_SET;
    for (int shape = 0; shape < MESH_SHAPE_COUNT; shape++)
        if (strcmp(input, mesh_shape_names[shape]) == 0 && !file_stamp_of(input).inode)
            return INPUT_SHAPE;
    return model_has_extension(input) ? INPUT_MODEL : INPUT_SCENE;
}

bool input_make_scene(const char *input, arena *pool, made_scene *made, veneer_error *error) {
    if (input_kind_of(input) == INPUT_TEXTURE_SET)
        return texture_set_make_scene(input, pool, made, error);
    cJSON *scene = starter_scene(input, input);
    cJSON_AddStringToObject(starter_node(scene), "material", "pbr");
    *made = (made_scene){.path = input, .text = starter_finish(scene, pool)};
    return true;
}

/* The description's `user` is its author's. */
static _Thread_local const adjustments *loading_with;

static void on_settings(void *user, veneer_settings *settings) {
    (void)user;
    adjustments_change_settings(loading_with, settings);
}

veneer_scene *input_load(veneer_renderer *renderer, const veneer_scene_desc *desc,
                         const adjustments *asked, veneer_error *error) {
    veneer_scene_desc adjusted_desc = *desc;
    adjusted_desc.on_settings = on_settings;
    adjusted_desc.animation = asked->animation;
    adjusted_desc.variant = asked->variant;
    loading_with = asked;
    veneer_scene *scene = veneer_load(renderer, &adjusted_desc, error);
    if (!scene || adjustments_change_scene(asked, scene, error))
        return scene;
    veneer_unload(scene);
    return NULL;
}
