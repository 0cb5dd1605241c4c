/* A part is drawn from its bind pose only while its model plays a clip, so a choice is an edit. */
#include "world/clips.h"

#include "world/edit.h"
#include "world/objects.h"
#include "world/players.h"

#include <assert.h>

typedef struct clip_edit {
    edit change;
    ARRAY(player) chosen; /* `clip` may be VENEER_NONE */
    object_changes objects;
} clip_edit;

const model *clips_model_at(const veneer_scene *scene, uint32_t node) {
    const world_node *at = &scene->nodes.items[node];
    bool holds = at->model_node == VENEER_NONE && at->mesh != VENEER_NONE &&
                 scene->meshes.items[at->mesh].path;
    return holds ? world_model(scene, at->mesh) : NULL;
}

/* Worked out once for each clip. */
static const box *bounds_of(veneer_scene *scene, uint32_t holder, uint32_t clip,
                            veneer_error *error) {
    animation *playing = &scene->playing;
    const asset *held = scene->meshes.items[scene->nodes.items[holder].mesh].held;
    const model *loaded = files_model(held);
    const uint64_t key[] = {held->serial, clip};
    const size_t *known = table_find(&playing->known, key, sizeof key);
    if (known)
        return playing->bounds.items[*known];
    box *bounds = memory_try(loaded->node_count, sizeof *bounds, error);
    if (!bounds || !model_clip_bounds(loaded, &loaded->clips.items[clip], bounds, error)) {
        free(bounds);
        return NULL;
    }
    table_put(&playing->known, key, sizeof key, playing->bounds.count);
    return *ARRAY_PUSH(playing->bounds) = bounds;
}

static void plan_objects(clip_edit *work, uint32_t node, bool plays, source_location where) {
    const veneer_scene *scene = work->change.scene;
    for (uint32_t i = scene->nodes.items[node].first_object; i != VENEER_NONE;
         i = scene->objects.items[i].next) {
        primitive wanted = scene->primitives.items[scene->objects.items[i].primitive];
        bool deformed = plays && world_model(scene, wanted.mesh)->parts[wanted.part].deformed;
        if (deformed == wanted.deformed)
            continue;
        wanted.deformed = deformed;
        *ARRAY_PUSH(work->objects) =
            (object_change){i, edit_primitive_like(&work->change, &wanted, where)};
    }
}

/* Returns whether to carry on. */
static bool choose(clip_edit *work, uint32_t holder, uint32_t clip, double offset,
                   source_location where) {
    veneer_scene *scene = work->change.scene;
    player chosen = {holder, world_model(scene, scene->nodes.items[holder].mesh), clip,
                     .offset = offset};
    assert(chosen.loaded);
    veneer_error error;
    if (clip != VENEER_NONE && chosen.loaded->clips.items[clip].fault) {
        fail(&error, "%s", chosen.loaded->clips.items[clip].fault);
        where.model = NULL;
        return loader_report(&work->change.loader, where, &error);
    }
    chosen.bounds = clip == VENEER_NONE ? NULL : bounds_of(scene, holder, clip, &error);
    if (clip != VENEER_NONE && !chosen.bounds)
        return loader_report(&work->change.loader, where, &error);
    chosen.nodes = players_find_nodes(scene, holder);
    for (uint32_t i = 0; i < chosen.loaded->node_count; i++)
        if (chosen.nodes[i] != VENEER_NONE)
            plan_objects(work, chosen.nodes[i], clip != VENEER_NONE, where);
    *ARRAY_PUSH(work->chosen) = chosen;
    return true;
}

static bool finish(clip_edit *work) {
    veneer_scene *scene = work->change.scene;
    bool worked = edit_end(&work->change);
    for (size_t i = 0; worked && i < work->objects.count; i++)
        object_set_primitive(scene, work->objects.items[i].object,
                             work->objects.items[i].primitive);
    for (size_t i = 0; i < work->chosen.count; i++) {
        const player *chosen = &work->chosen.items[i];
        if (worked)
            players_stop(scene, chosen->holder);
        if (worked && chosen->clip != VENEER_NONE)
            players_add(scene, chosen);
        else
            free(chosen->nodes);
    }
    free(work->chosen.items);
    free(work->objects.items);
    return worked;
}

static const char *path_at(const veneer_scene *scene, uint32_t node) {
    return scene->meshes.items[scene->nodes.items[node].mesh].path;
}

static bool choose_stated(clip_edit *work, uint32_t node, const scene_extras *stated) {
    const veneer_scene *scene = work->change.scene;
    const world_mesh *shown = &scene->meshes.items[scene->nodes.items[node].mesh];
    const model *loaded = files_model(shown->held);
    unsigned long long number = strtoull(stated->animation, NULL, 10);
    uint32_t clip = !stated->animation_is_number   ? model_find_clip(loaded, stated->animation)
                    : number < loaded->clips.count ? (uint32_t)number
                                                   : VENEER_NONE;
    source_location where = {true, stated->animation_place, shown->name};
    if (clip != VENEER_NONE)
        return choose(work, node, clip, 0, where);
    veneer_error error;
    model_lacks_clip(loaded, stated->animation, &error);
    return loader_report(&work->change.loader, where, &error);
}

/* The clip that `desc` picks for a model, or VENEER_NONE. */
static uint32_t clip_of_desc(const veneer_scene *scene, const veneer_scene_desc *desc,
                             const model *loaded) {
    if (!loaded || !loaded->clips.count)
        return VENEER_NONE;
    if (desc->animation)
        return model_find_clip(loaded, desc->animation);
    return desc->autoplay && scene->graph->bare_model && !loaded->clips.items->fault ? 0
                                                                                     : VENEER_NONE;
}

/* Names the clips of the first model that has any. */
static void refuse_desc(clip_edit *work, const char *wanted) {
    const veneer_scene *scene = work->change.scene;
    const model *named = &(model){0};
    const char *path = scene->graph->path;
    for (uint32_t node = 0; node < scene->nodes.count && !named->clips.count; node++) {
        const model *loaded = clips_model_at(scene, node);
        if (loaded && loaded->clips.count) {
            named = loaded;
            path = path_at(scene, node);
        }
    }
    veneer_error error;
    model_lacks_clip(named, wanted, &error);
    loader_report(&work->change.loader, (source_location){.model = path}, &error);
}

bool clips_start(veneer_scene *scene, const veneer_scene_desc *desc, faults errors) {
    clip_edit work = {.change = edit_begin(scene, errors)};
    work.change.loader.graph = scene->graph;
    bool carry_on = true, found = false;
    for (uint32_t node = 0; carry_on && node < scene->nodes.count; node++) {
        const world_node *at = &scene->nodes.items[node];
        const scene_extras *stated = scene->graph->nodes[at->scene_node].extras;
        uint32_t clip = clip_of_desc(scene, desc, clips_model_at(scene, node));
        found |= clip != VENEER_NONE;
        if (clip != VENEER_NONE)
            carry_on =
                choose(&work, node, clip, 0, (source_location){.model = path_at(scene, node)});
        else if (stated && stated->animation && at->model_node == VENEER_NONE)
            carry_on = choose_stated(&work, node, stated);
    }
    if (carry_on && desc->animation && !found)
        refuse_desc(&work, desc->animation);
    bool worked = finish(&work);
    players_pose(scene, 0);
    return worked;
}

bool veneer_set_animation(veneer_scene *scene, uint32_t node, uint32_t clip, double offset,
                          veneer_error *error) {
    if (!world_check(scene, error))
        return false;
    const model *loaded = world_has_node(scene, node) ? clips_model_at(scene, node) : NULL;
    if (!loaded)
        return fail(error, "%s: node %u holds no model file", scene->graph->path, node);
    if (clip != VENEER_NONE && clip >= loaded->clips.count) {
        char number[16];
        text_format(number, sizeof number, "%u", clip);
        model_lacks_clip(loaded, number, error);
        return fail_within(error, "%s", path_at(scene, node));
    }
    clip_edit work = {.change = edit_begin(scene, (faults){.first = error})};
    choose(&work, node, clip, offset, (source_location){.model = path_at(scene, node)});
    bool worked = finish(&work);
    scene->framing_stale |= worked && !scene->last_frame.number;
    return worked;
}

veneer_clip_info veneer_describe_clip(const veneer_scene *scene, uint32_t node, uint32_t clip) {
    const model *loaded = world_has_node(scene, node) ? clips_model_at(scene, node) : NULL;
    if (!loaded || clip >= loaded->clips.count)
        return (veneer_clip_info){.name = ""};
    return (veneer_clip_info){.name = loaded->clips.items[clip].name,
                              .duration = loaded->clips.items[clip].duration};
}

void veneer_pose(veneer_scene *scene, double time) {
    if (scene)
        players_pose(scene, time);
}
