/* The edits of veneer.h that concern materials. */
#include "base/limits.h"
#include "world/edit.h"
#include "world/sources.h"

#include <string.h>

bool veneer_add_material(veneer_scene *scene, const char *name, const char *plugin_name,
                         veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    if (!*name || sources_find_key(scene, name) != VENEER_NONE)
        return fail(error, "%s: expected a new name for a material, found \"%s\"",
                    scene->graph->path, name);
    edit change = edit_begin(scene, (faults){.first = error});
    const scene_material given = {.name = arena_string(&scene->memory, name),
                                  .plugin = arena_string(&scene->memory, plugin_name)};
    if (edit_want_source(&change, edit_add_source(&change, &given, true)))
        edit_read_files(&change);
    if (!edit_end(&change))
        return fail_within(error, "%s: %s", scene->graph->path, name);
    *ARRAY_PUSH(scene->material_keys) = given.name;
    return true;
}

/* Checked apart from the rest, whose errors would name a place in the scene's file. */
static bool check_value(edit *change, const plugin *owner, const scene_value *given) {
    veneer_error error;
    uint32_t index = material_find_param(owner, given->name, &error);
    material_value checked;
    return (index != VENEER_NONE &&
            material_check_value(change->scene->graph, &change->loader.memory,
                                 &owner->descriptor.params[index], given, &checked, &error)) ||
           edit_refuse(change, &error);
}

/* Changes an entry of `materials`, and all that was made from it. */
static bool set_on_source(veneer_scene *scene, uint32_t index, const scene_value *given,
                          veneer_error *error) {
    edit change = edit_begin(scene, (faults){.first = error});
    material_source *source = &scene->sources.items[index];
    arena memory = {0};
    const scene_material changed = scene_material_copy(&memory, &source->given, given);
    if (edit_want_source(&change, index) && edit_read_files(&change))
        check_value(&change, source->opened->data, given);
    for (uint32_t i = 0; i < scene->materials.count && !edit_failed(&change); i++) {
        const material_recipe *old = &scene->materials.items[i]->recipe;
        if (old->source != index && old->replaced_source != index)
            continue;
        material_recipe recipe = *old;
        *(old->source == index ? &recipe.given : &recipe.replaced) = changed;
        edit_remake_material(&change, i, &recipe);
    }
    bool worked = edit_end(&change);
    arena_free(worked ? &source->memory : &memory);
    if (worked) {
        source->given = changed;
        source->memory = memory;
    }
    return worked;
}

static bool goes_by(const material_instance *each, const char *name) {
    return strcmp(each->name, name) == 0 ||
           (each->numbered_name && strcmp(each->numbered_name, name) == 0);
}

static bool set_on_instances(veneer_scene *scene, const char *name, const scene_value *given,
                             veneer_error *error) {
    edit change = edit_begin(scene, (faults){.first = error});
    for (uint32_t i = 0; i < scene->materials.count && !edit_failed(&change); i++) {
        const material_instance *each = scene->materials.items[i];
        if (!goes_by(each, name) || !check_value(&change, each->recipe.owner, given))
            continue;
        material_recipe recipe = each->recipe;
        recipe.given = scene_material_copy(&change.loader.memory, &recipe.given, given);
        edit_remake_material(&change, i, &recipe);
    }
    return edit_end(&change);
}

static bool check_name(const veneer_scene *scene, const char *name, veneer_error *error) {
    for (size_t i = 0; i < scene->materials.count; i++)
        if (goes_by(scene->materials.items[i], name))
            return true;
    const char **names = memory_take(scene->materials.count, sizeof *names);
    for (uint32_t i = 0; i < scene->materials.count; i++)
        names[i] = sources_material_name(scene, i);
    char hint[512];
    text_suggest(hint, name, names, scene->materials.count);
    free(names);
    return fail(error, "%s: no object has the material \"%s\"; %s", scene->graph->path, name, hint);
}

static bool set_value(veneer_scene *scene, const char *material, const scene_value *given,
                      veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    uint32_t source = sources_find_key(scene, material);
    if (source == VENEER_NONE && !check_name(scene, material, error))
        return false;
    return (source == VENEER_NONE ? set_on_instances(scene, material, given, error)
                                  : set_on_source(scene, source, given, error)) ||
           fail_within(error, "%s: %s.%s", scene->graph->path, material, given->name);
}

bool veneer_set_param(veneer_scene *scene, const char *material, const char *param,
                      const float *numbers, size_t count, veneer_error *error) {
    scene_value given = {.name = param, .kind = VALUE_NUMBERS, .count = count};
    for (size_t i = 0; i < count && i < COUNT_OF(given.numbers); i++)
        given.numbers[i] = numbers[i];
    bool is_long =
        count > COUNT_OF(given.numbers) && count <= COUNT_OF(given.numbers) * LIMIT_ARRAY_ITEMS;
    scene_value *items = is_long ? memory_take(count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < count; i++)
        items[i] = (scene_value){.kind = VALUE_NUMBERS, .count = 1, .numbers = {numbers[i]}};
    given.items = items;
    bool worked = set_value(scene, material, &given, error);
    free(items);
    return worked;
}

bool veneer_set_param_text(veneer_scene *scene, const char *material, const char *param,
                           const char *string, veneer_error *error) {
    const scene_value given = {.name = param, .kind = VALUE_TEXT, .text = string};
    return set_value(scene, material, &given, error);
}

bool veneer_set_param_json(veneer_scene *scene, const char *material, const char *param,
                           const char *json, veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    arena pool = {0};
    scene_value given;
    bool worked = scene_parse_value(scene->graph, &pool, json, &given, error) ||
                  fail_within(error, "%s: %s.%s", scene->graph->path, material, param);
    given.name = param;
    worked = worked && set_value(scene, material, &given, error);
    arena_free(&pool);
    return worked;
}
