#include "viewer/catch_up.h"

#include "document/fold.h"
#include "document/placement.h"

#include <string.h>

enum { LEAST_NODES = 2000 };

static const char *const transform_keys[] = {"translation", "rotation", "scale", "matrix", NULL};

typedef struct follower {
    viewer *view;
    stage *shown;
    const char *before, *after; /* the two texts */
    uint32_t place;             /* of the next node, in the new text */
    veneer_error error;         /* never shown, since the reload that follows reports it better */
} follower;

bool catch_up_is_needed(const viewer *view) {
    return view->shown.places.count >= LEAST_NODES;
}

/* `old` is of the earlier text, and `now` of the later one. Either may be NULL. */
static bool is_same(const follower *self, const cJSON *old, const cJSON *now) {
    if (!old || !now || (old->type & 0xff) != (now->type & 0xff))
        return old == now;
    if (fold_is_folded(old))
        return old->valueint == now->valueint &&
               memcmp(self->before + (size_t)old->valuedouble,
                      self->after + (size_t)now->valuedouble, (size_t)old->valueint) == 0;
    if (!cJSON_IsObject(old) && !cJSON_IsArray(old))
        return cJSON_Compare(old, now, true);
    for (old = old->child, now = now->child; old && now; old = old->next, now = now->next)
        if ((old->string && strcmp(old->string, now->string) != 0) || !is_same(self, old, now))
            return false;
    return old == now;
}

static bool differs(const follower *self, const cJSON *old, const cJSON *now, const char *key) {
    return !is_same(self, json_get(old, key), json_get(now, key));
}

static bool is_listed(const char *key, const char *const *keys) {
    while (keys && *keys && !text_same_letters(*keys, key))
        keys++;
    return keys && *keys;
}

/* Whether two objects are the same in every member that neither list of keys has. */
static bool differs_only_in(const follower *self, const cJSON *old, const cJSON *now,
                            const char *const *keys, const char *const *more_keys) {
    const cJSON *const sides[] = {old, now};
    for (size_t side = 0; side < COUNT_OF(sides); side++)
        for (const cJSON *each = sides[side] ? sides[side]->child : NULL; each; each = each->next)
            if (!is_listed(each->string, keys) && !is_listed(each->string, more_keys) &&
                differs(self, old, now, each->string))
                return false;
    return true;
}

/* ---- Materials and effects ---- */

static bool has_models(const stage *shown) {
    for (uint32_t node = 0; node < shown->places.count; node++)
        if (veneer_describe_node(shown->scene, node).in_model)
            return true;
    return false;
}

static bool follow_params(follower *self, const char *material, const cJSON *old,
                          const cJSON *now) {
    veneer_scene *scene = self->shown->scene;
    bool done = true;
    for (const cJSON *each = now ? now->child : NULL; done && each; each = each->next) {
        char *json = differs(self, old, now, each->string) ? cJSON_PrintUnformatted(each) : NULL;
        done = !json || veneer_set_param_json(scene, material, each->string, json, &self->error);
        cJSON_free(json);
    }
    /* Null gives the plugin's default, but a parameter that is left out takes a model's value. */
    for (const cJSON *each = old ? old->child : NULL; done && each; each = each->next)
        done = json_get(now, each->string) ||
               (!has_models(self->shown) &&
                veneer_set_param_json(scene, material, each->string, "null", &self->error));
    return done;
}

static bool follow_entries(follower *self, const cJSON *old, const cJSON *now) {
    const cJSON *earlier = old ? old->child : NULL, *later = now ? now->child : NULL;
    for (; earlier && later; earlier = earlier->next, later = later->next)
        if (strcmp(earlier->string, later->string) != 0 ||
            !differs_only_in(self, earlier, later, (const char *const[]){"params", NULL}, NULL) ||
            !follow_params(self, later->string, json_get(earlier, "params"),
                           json_get(later, "params")))
            return false;
    return earlier == later;
}

/* The library takes materials by name, so one that is written in place becomes an entry of the
 * scene on screen. Returns NULL if that fails. */
static const char *name_material(follower *self, const cJSON *material) {
    if (cJSON_IsString(material))
        return material->valuestring;
    veneer_scene *scene = self->shown->scene;
    const char *plugin_name = cJSON_GetStringValue(json_get(material, "plugin"));
    if (!plugin_name || !differs_only_in(self, NULL, material,
                                         (const char *const[]){"plugin", "params", NULL}, NULL))
        return NULL;
    const char *name = arena_format(&self->view->scratch, "%s (edit %u)", plugin_name,
                                    veneer_describe_scene(scene).material_name_count + 1 -
                                        self->shown->entry_count);
    return veneer_add_material(scene, name, plugin_name, &self->error) &&
                   follow_params(self, name, NULL, json_get(material, "params"))
               ? name
               : NULL;
}

static bool follow_effects(follower *self, const cJSON *now) {
    veneer_clear_effects(self->shown->scene);
    for (const cJSON *each = now ? now->child : NULL; each; each = each->next) {
        const char *name = name_material(self, each);
        if (!name || !veneer_add_effect(self->shown->scene, name, &self->error))
            return false;
    }
    return true;
}

/* ---- Nodes ---- */

static void shift_places(stage *shown, uint32_t first, int step) {
    shown->is_renumbered = true;
    for (uint32_t *place = shown->places.items; place < shown->places.items + shown->places.count;
         place++)
        *place += *place != VENEER_NONE && *place >= first ? (uint32_t)step : 0;
}

static void place_node(const follower *self, uint32_t node, const cJSON *json) {
    const placement placed = placement_read(json);
    const affine matrix = placement_matrix(&placed);
    stage_place_node(self->shown, node, &matrix);
}

static void remove_node(follower *self, const cJSON *old) {
    stage *shown = self->shown;
    uint32_t node = stage_node_at(shown, self->place), count = scene_json_place_count(old);
    if (stage_is_within(shown, shown->selected_node, node) ||
        stage_is_within(shown, veneer_describe_object(shown->scene, shown->selected.object).node,
                        node))
        stage_select_object(shown, VENEER_NONE);
    veneer_remove_node(shown->scene, node);
    shift_places(shown, self->place + count, -(int)count);
}

static bool add_node(follower *self, cJSON *now, uint32_t parent) {
    static const char *const keys[] = {"name", "mesh", "material", "visible", "children", NULL};
    stage *shown = self->shown;
    const cJSON *material = json_get(fold_open(now, self->after), "material");
    const veneer_node_desc desc = {.name = cJSON_GetStringValue(json_get(now, "name")),
                                   .mesh = cJSON_GetStringValue(json_get(now, "mesh")),
                                   .material = material ? name_material(self, material) : NULL,
                                   .hidden = cJSON_IsFalse(json_get(now, "visible"))};
    if (!differs_only_in(self, NULL, now, keys, transform_keys) || (material && !desc.material))
        return false;
    uint32_t node = veneer_add_node(shown->scene, parent, &desc, &self->error);
    if (node == VENEER_NONE)
        return false;
    shift_places(shown, self->place, 1);
    while (shown->places.count <= node)
        *ARRAY_PUSH(shown->places) = VENEER_NONE;
    shown->places.items[node] = self->place++;
    place_node(self, node, now);
    const cJSON *children = json_get(now, "children");
    for (cJSON *child = children ? children->child : NULL; child; child = child->next)
        if (!add_node(self, child, node))
            return false;
    return true;
}

static bool follow_material(follower *self, uint32_t node, const cJSON *now) {
    veneer_scene *scene = self->shown->scene;
    const cJSON *material = json_get(now, "material");
    const char *name = material ? name_material(self, material) : NULL;
    /* With no name, the library would not hand down a parent's material. */
    return !json_get(now, "parts") && !json_get(now, "children") &&
           (material ? name != NULL : veneer_describe_node(scene, node).parent == VENEER_NONE) &&
           veneer_set_material(scene, node, name, &self->error);
}

static bool follow_list(follower *self, const cJSON *old, const cJSON *now, uint32_t parent);

static bool follow_node(follower *self, cJSON *old, cJSON *now) {
    static const char *const keys[] = {"material", "visible", "children", NULL};
    fold_open(old, self->before);
    fold_open(now, self->after);
    uint32_t node = stage_node_at(self->shown, self->place++);
    if (!differs_only_in(self, old, now, keys, transform_keys) ||
        (differs(self, old, now, "material") && !follow_material(self, node, now)))
        return false;
    if (!differs_only_in(self, old, now, keys, NULL))
        place_node(self, node, now);
    if (differs(self, old, now, "visible"))
        veneer_set_visible(self->shown->scene, node, !cJSON_IsFalse(json_get(now, "visible")));
    return follow_list(self, json_get(old, "children"), json_get(now, "children"), node);
}

/* Where the lists' lengths differ, the first nodes that do not match count as added or removed. */
static bool follow_list(follower *self, const cJSON *old, const cJSON *now, uint32_t parent) {
    int surplus = cJSON_GetArraySize(old) - cJSON_GetArraySize(now);
    cJSON *earlier = old ? old->child : NULL, *later = now ? now->child : NULL;
    for (bool done = true; earlier || later;) {
        bool matches = earlier && later && is_same(self, earlier, later);
        bool removes = earlier && !matches && surplus > 0, adds = later && !matches && surplus < 0;
        if (matches)
            self->place += scene_json_place_count(later);
        else if (removes)
            remove_node(self, earlier);
        else
            done = adds ? add_node(self, later, parent)
                        : earlier && later && follow_node(self, earlier, later);
        if (!done)
            return false;
        surplus += adds - removes;
        earlier = earlier && !adds ? earlier->next : earlier;
        later = later && !removes ? later->next : later;
    }
    return true;
}

/* ---- Lights and settings ---- */

static bool copy_lights(follower *self, veneer_scene *from) {
    veneer_scene *scene = self->shown->scene;
    const veneer_scene_info info = veneer_describe_scene(scene);
    ARRAY(veneer_light) lights = {0};
    for (uint32_t i = 0; i < veneer_describe_scene(from).light_count; i++) {
        veneer_light *light = ARRAY_PUSH(lights);
        *light = veneer_describe_light(from, i);
        for (int axis = 0; axis < 3; axis++)
            light->position[axis] -= info.origin[axis];
    }
    for (uint32_t i = 0; i < info.light_count; i++)
        if (veneer_describe_light(scene, i).on_node)
            *ARRAY_PUSH(lights) = veneer_describe_light(scene, i);
    bool done = veneer_set_lights(scene, lights.items, lights.count, &self->error);
    free(lights.items);
    return done;
}

/* These are read by loading the scene without its nodes. */
static bool follow_lighting(follower *self, const cJSON *now, const char *const *other_keys) {
    cJSON *empty = cJSON_CreateObject();
    cJSON_AddArrayToObject(empty, "nodes");
    for (const cJSON *each = now->child; each; each = each->next)
        if (!is_listed(each->string, other_keys) && !text_same_letters(each->string, "camera"))
            cJSON_AddItemToObject(empty, each->string, cJSON_Duplicate(each, true));
    char *json = cJSON_PrintUnformatted(empty);
    const veneer_scene_desc desc = {.path = self->view->edited->path, .text = json};
    veneer_scene *loaded = veneer_load(loader_renderer(self->view->scenes), &desc, &self->error);
    const veneer_settings settings = veneer_get_settings(loaded);
    bool done = loaded && veneer_set_settings(self->shown->scene, &settings, &self->error) &&
                (!json_get(now, "lights") || copy_lights(self, loaded));
    veneer_unload(loaded);
    cJSON_free(json);
    cJSON_Delete(empty);
    return done;
}

static bool follow_scene(follower *self, const cJSON *old, const cJSON *now) {
    static const char *const keys[] = {"nodes", "materials", "effects", NULL};
    /* Only a load works out the default lights, and these two keys change them. */
    if (differs(self, old, now, "camera") || differs(self, old, now, "up") ||
        (json_get(old, "lights") && !json_get(now, "lights")))
        return false;
    return follow_entries(self, json_get(old, "materials"), json_get(now, "materials")) &&
           follow_list(self, json_get(old, "nodes"), json_get(now, "nodes"), VENEER_NONE) &&
           (!differs(self, old, now, "effects") ||
            follow_effects(self, json_get(now, "effects"))) &&
           (differs_only_in(self, old, now, keys, NULL) || follow_lighting(self, now, keys));
}

bool catch_up(viewer *view, const char *before) {
    if (view->edited->kind != INPUT_SCENE)
        return false;
    follower self = {.view = view,
                     .shown = &view->shown,
                     .before = before,
                     .after = document_text(view->edited)};
    cJSON *old = fold_parse(before, "", true, &self.error);
    const scene_json *now = document_draft(view->edited, &self.error);
    bool done = old && now && follow_scene(&self, old, now->root);
    cJSON_Delete(old);
    return done;
}
