/* A scene's life: loading and unloading. */
#include "render/loader.h"

static void loader_free(loader *load) {
    maps_finish(&load->maps, load->scene->renderer);
    table *tables[] = {&load->choices_by_name, &load->plugins_by_name, &load->choices_by_object,
                       &load->pairings_by_use, &load->looks_by_values, &load->geometries_by_recipe};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(tables[i]);
    free(load->work.tasks.items);
    free(load->choices.items);
    free(load->plugins.items);
    free(load->pairings.items);
    arena_free(&load->memory);
}

veneer_scene *veneer_load(veneer_renderer *renderer, const veneer_scene_desc *desc,
                          veneer_error *error) {
    if (!desc->path && !desc->text) {
        fail(error, "veneer_load needs a path or a text");
        return NULL;
    }
    veneer_scene *scene = *ARRAY_PUSH(renderer->scenes) = memory_take(1, sizeof *scene);
    scene->renderer = renderer;
    scene->assets = assets_begin(&renderer->assets);
    scene->shadings = (shading_set){.files.renderer = renderer, .holder = &scene->assets};

    loader load = {.scene = scene,
                   .maps.client = &renderer->desc,
                   .desc = desc,
                   .errors = {error, desc->on_error, desc->user, 0}};
    bool loaded = load_graph(&load) && load_list_choices(&load) && load_models(&load) &&
                  load_nodes(&load) && load_start_looks(&load) && !load.errors.count &&
                  load_finish_view(&load);
    loader_free(&load);
    if (loaded)
        return scene;
    veneer_unload(scene);
    return NULL;
}

void veneer_unload(veneer_scene *scene) {
    if (!scene)
        return;
    veneer_renderer *renderer = scene->renderer;
    for (size_t i = 0; i < renderer->scenes.count; i++)
        if (renderer->scenes.items[i] == scene)
            renderer->scenes.items[i] = renderer->scenes.items[--renderer->scenes.count];
    for (size_t i = 0; i < scene->looks.count; i++)
        look_stop(scene->looks.items[i]);
    pool_destroy(&scene->buffers);
    batches_free(&scene->batched);
    shadings_free(&scene->shadings);
    lights_free(&scene->lights);
    hierarchy_free(&scene->tree);
    table_free(&scene->nodes_by_name);
    table_free(&scene->kept_values);
    free(scene->kept.items);
    free(scene->objects);
    free(scene->looks.items);
    free(scene->geometries.items);
    assets_release(&scene->assets);
    arena_free(&scene->memory);
    free(scene);
}
