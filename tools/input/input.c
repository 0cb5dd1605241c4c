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

typedef struct adjusted_load {
    const veneer_scene_desc *desc; /* the caller's */
    const adjustments *asked;
    /* For each assignment: it found its parameter while the materials were being made. */
    bool *applied;
    char *json; /* the last value that on_param gave */
} adjusted_load;

static void on_error(void *user, const char *message) {
    const adjusted_load *load = user;
    load->desc->on_error(load->desc->user, message);
}

static void on_settings(void *user, veneer_settings *settings) {
    const adjusted_load *load = user;
    adjustments_change_settings(load->asked, settings);
}

/* Setting parameters here means that a texture which --set replaces is never read. */
static const char *on_param(void *user, const char *material, const veneer_param *param,
                            const char **origin) {
    adjusted_load *load = user;
    cJSON_free(load->json);
    load->json = NULL;
    for (size_t i = 0; i < load->asked->assignment_count; i++) {
        const assignment *each = &load->asked->assignments[i];
        if (!assignment_sets(each, material, param->name))
            continue;
        /* A value that cannot be read is left for on_loaded, which can report it. */
        cJSON *value = assignment_value(each, param, &(veneer_error){0});
        load->applied[i] = value != NULL;
        cJSON_free(load->json);
        load->json = cJSON_PrintUnformatted(value);
        cJSON_Delete(value);
        *origin = each->origin;
    }
    return load->json;
}

/* Materials get numbered names such as "steel#2" only once all are made, so an assignment may have
 * had to wait until now. Those after it are then applied again, so that the last one still wins. */
static bool on_loaded(void *user, veneer_scene *scene, veneer_error *error) {
    const adjusted_load *load = user;
    for (size_t i = 0; i < load->asked->effect_count; i++)
        if (!veneer_add_effect(scene, load->asked->effects[i], error))
            return fail_within(error, "--effect");
    size_t i = 0;
    while (i < load->asked->assignment_count && load->applied[i])
        i++;
    for (; i < load->asked->assignment_count; i++)
        if (!assignment_apply(&load->asked->assignments[i], scene, error) &&
            !load->asked->is_lenient)
            return false;
    return adjustments_hide_nodes(load->asked, scene, error);
}

veneer_scene *input_load(veneer_renderer *renderer, const veneer_scene_desc *desc,
                         const adjustments *asked, veneer_error *error) {
    adjusted_load load = {desc, asked, memory_take(asked->assignment_count, sizeof(bool)), NULL};
    veneer_scene_desc adjusted = *desc;
    adjusted.user = &load;
    adjusted.on_error = desc->on_error ? on_error : NULL;
    adjusted.on_settings = on_settings;
    adjusted.on_param = asked->assignment_count ? on_param : NULL;
    adjusted.on_loaded = on_loaded;
    adjusted.animation = asked->animation;
    adjusted.variant = asked->variant;
    veneer_scene *scene = veneer_load(renderer, &adjusted, error);
    cJSON_free(load.json);
    free(load.applied);
    return scene;
}
