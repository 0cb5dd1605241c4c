/* Changing a loaded scene. */
#include "render/scene.h"

#include <assert.h>
#include <string.h>

uint32_t veneer_find_node(veneer_scene *scene, const char *name) {
    /* The scene's own nodes go in first, so they win over a model's. */
    for (int of_models = 0; !scene->nodes_named && of_models < 2; of_models++) {
        for (uint32_t i = 0; i < scene->tree.count; i++) {
            const char *each = scene_node_name(scene, i);
            if (each && (scene->tree.nodes[i].model_node != VENEER_NONE) == of_models)
                table_put(&scene->nodes_by_name, each, strlen(each), i);
        }
    }
    scene->nodes_named = true;
    const size_t *found = table_find(&scene->nodes_by_name, name, strlen(name));
    return found ? (uint32_t)*found : VENEER_NONE;
}

void veneer_get_transform(const veneer_scene *scene, uint32_t node, float parent_from_local[16]) {
    assert(node < scene->tree.count);
    affine_to_columns(&scene->tree.parent_from_local[node], parent_from_local);
}

void veneer_set_transform(veneer_scene *scene, uint32_t node, const float parent_from_local[16]) {
    affine transform = affine_from_columns(parent_from_local);
    hierarchy_move(&scene->tree, node, &transform);
    scene->was_moved = true;
}

/* A copy that lasts as long as the scene, made once however often the text is set. */
static const char *keep_text(veneer_scene *scene, const char *given) {
    size_t index = table_put(&scene->kept_values, given, strlen(given), scene->kept.count);
    if (index == scene->kept.count)
        *ARRAY_PUSH(scene->kept) = arena_string(&scene->memory, given);
    return scene->kept.items[index];
}

static asset *load_map(veneer_scene *scene, const texture_desc *texture, uint32_t content,
                       veneer_error *error) {
    map_requests requests = {.client = &scene->renderer->desc};
    task_list work = {0};
    faults errors = {.first = error};
    renderer_note_file(scene->renderer, texture->file);
    scene->assets.since_ns = assets_begin(scene->assets.cache).since_ns;
    asset *held =
        maps_request(&requests, &scene->assets, &work, texture, content, (blame){0}, (map_site){0});
    tasks_run(&work, scene->renderer, scene->graph, &errors);
    maps_finish(&requests, scene->renderer);
    free(work.tasks.items);
    return held->data ? held : NULL;
}

/* Gives the look a checked value, or leaves it as it was. */
static bool restart_with(veneer_scene *scene, look *self, uint32_t param, material_value value,
                         asset *its_map, veneer_error *error) {
    material_value old_value = self->material.values[param];
    asset *old_map = self->maps[param];
    float displacement = self->material.displacement;
    look_stop(self);
    self->material.values[param] = value;
    self->maps[param] = its_map;
    bool started = look_check_uvs(self, self->uv_set_count, error) &&
                   look_start(self, &scene->shadings, error);
    if (!started) {
        self->material.values[param] = old_value;
        self->maps[param] = old_map;
        veneer_error again;
        look_start(self, &scene->shadings, &again);
    }
    scene->batched.out_of_order |= self->material.displacement != displacement;
    return started;
}

static bool set_on_look(veneer_scene *scene, look *self, const scene_value *given,
                        veneer_error *error) {
    uint32_t index = material_find_param(self->material.owner, given->name, error);
    if (index == VENEER_NONE)
        return false;
    const veneer_param *param = &self->material.owner->descriptor.params[index];
    arena scratch = {0};
    material_value value;
    bool checked = material_check_value(scene->graph, &scratch, param, given, &value, error);
    asset *its_map = NULL;
    if (checked && param->type == VENEER_TEXTURE) {
        value.texture.file = keep_text(scene, value.texture.file);
        its_map = load_map(scene, &value.texture, param->content, error);
        checked = its_map != NULL;
    }
    arena_free(&scratch);
    return checked && restart_with(scene, self, index, value, its_map, error);
}

static bool set_value(veneer_scene *scene, const char *material, const scene_value *given,
                      veneer_error *error) {
    bool found = false;
    for (size_t i = 0; i < scene->looks.count; i++) {
        if (strcmp(scene->looks.items[i]->name, material) != 0)
            continue;
        found = true;
        if (!set_on_look(scene, scene->looks.items[i], given, error))
            return fail_within(error, "%s: %s.%s", scene->graph->path, material, given->name);
    }
    if (found)
        return true;
    const char **names = memory_take(scene->looks.count, sizeof *names);
    for (size_t i = 0; i < scene->looks.count; i++)
        names[i] = scene->looks.items[i]->name;
    char hint[512];
    text_suggest(hint, material, names, scene->looks.count);
    free(names);
    return fail(error, "%s: no object has the material \"%s\"; %s", scene->graph->path, material,
                hint);
}

bool veneer_set_param(veneer_scene *scene, const char *material, const char *param,
                      const float *numbers, size_t count, veneer_error *error) {
    scene_value given = {.name = param, .kind = VALUE_NUMBERS, .count = count};
    for (size_t i = 0; i < count && i < COUNT_OF(given.numbers); i++)
        given.numbers[i] = numbers[i];
    return set_value(scene, material, &given, error);
}

bool veneer_set_param_text(veneer_scene *scene, const char *material, const char *param,
                           const char *string, veneer_error *error) {
    const scene_value given = {.name = param, .kind = VALUE_TEXT, .text = keep_text(scene, string)};
    return set_value(scene, material, &given, error);
}
