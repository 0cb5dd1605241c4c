#include "viewer/trial.h"

#include "base/table.h"
#include "cli/json_output.h"
#include "input/settings_json.h"
#include "viewer/draft.h"

#include <string.h>

static bool tries_materials(const request *wanted) {
    for (size_t i = 0; i < wanted->swaps.count; i++)
        if (wanted->swaps.items[i].material && wanted->swaps.items[i].target.object != VENEER_NONE)
            return true;
    return wanted->material != NULL;
}

static void add_listed(text *list, const char *prefix, const char *name) {
    text item = {0};
    text_add(&item, ", %s%s,", prefix, name);
    text_add(list, "%s", list->size ? "" : ",");
    if (!strstr(text_string(list), text_string(&item)))
        text_add(list, "%s", text_string(&item) + 1);
    text_free(&item);
}

const char *trial_describe(viewer *view) {
    const request *wanted = &view->shown.source;
    const adjustments *asked = &wanted->asked;
    text list = {0}; /* ", a, b," */
    if (wanted->material)
        add_listed(&list, "", wanted->material);
    for (size_t i = 0; i < wanted->swaps.count; i++)
        if (wanted->swaps.items[i].material && wanted->swaps.items[i].target.object != VENEER_NONE)
            add_listed(&list, "", wanted->swaps.items[i].material);
    bool is_scene = view->edited->kind == INPUT_SCENE;
    if (asked->assignment_count && (is_scene || tries_materials(wanted)))
        add_listed(&list, "--", "set");
    const char *const others[] = {
        asked->hidden_count ? "hide" : NULL, asked->effect_count ? "effect" : NULL,
        asked->variant ? "variant" : NULL, asked->animation ? "animation" : NULL};
    for (size_t i = 0; is_scene && i < COUNT_OF(others); i++)
        if (others[i])
            add_listed(&list, "--", others[i]);
    setting_set settings = is_scene ? asked->changes & ~SETTING_BIT(up) : 0;
    for (size_t i = 0; i < scene_setting_count; i++)
        if (settings & setting_bit(&scene_settings[i]))
            add_listed(&list, "", scene_settings[i].key.name);
    const char *described =
        list.size ? arena_format(&view->scratch, "%.*s", (int)list.size - 3, list.bytes + 2) : NULL;
    text_free(&list);
    return described;
}

/* ---- Materials ---- */

static table index_swaps(const request *wanted) {
    table swapped = {0};
    for (size_t i = 0; i < wanted->swaps.count; i++)
        table_put(&swapped, &wanted->swaps.items[i].target.object, sizeof(uint32_t), 0);
    return swapped;
}

/* Ends the trial that is for all objects on those that have this material. It goes on for the rest.
 */
static void exempt_users_of(viewer *view, const cJSON *material) {
    veneer_scene *scene = view->shown.scene;
    request *wanted = &view->editing.wanted;
    table swapped = index_swaps(wanted);
    ARRAY(uint32_t) users = {0};
    bool goes_on = false;
    for (uint32_t object = veneer_describe_scene(scene).object_count; object-- > 0;) {
        if (table_find(&swapped, &object, sizeof object))
            continue;
        if (draft_find_material(view, object) == material)
            *ARRAY_PUSH(users) = object;
        else
            goes_on = true;
    }
    for (size_t i = 0; goes_on && i < users.count; i++)
        *ARRAY_PUSH(wanted->swaps) = (swap){mark_object(scene, users.items[i]), NULL};
    if (!goes_on) {
        free(wanted->material);
        wanted->material = NULL;
    }
    free(users.items);
    table_free(&swapped);
}

void trial_replace_material(viewer *view, uint32_t object, const char *name) {
    request *wanted = &view->editing.wanted;
    const swap *single = request_swap(wanted, object);
    draft_choose_material(view, object, name, single && single->material);
    if (single) {
        const object_mark target = single->target;
        request_set_material(wanted, &target, NULL);
    } else if (wanted->material) {
        exempt_users_of(view, draft_find_material(view, object));
    }
    view->editing.must_load = true;
}

static void keep_all_tried_materials(viewer *view) {
    request *wanted = &view->editing.wanted;
    view->editing.must_load |= tries_materials(wanted);
    /* Single objects come first, so that each takes over the values of its original material. */
    table swapped = index_swaps(wanted);
    for (size_t i = 0; i < wanted->swaps.count; i++) {
        const swap *each = &wanted->swaps.items[i];
        uint32_t object = each->target.object;
        if (object == VENEER_NONE)
            continue;
        if (each->material)
            draft_choose_material(view, object, each->material, true);
        else if (wanted->material &&
                 strcmp(wanted->material,
                        veneer_describe_material(
                            view->shown.scene,
                            veneer_describe_object(view->shown.scene, object).material)
                            .plugin) != 0)
            draft_material(view, object, true); /* so that it does not change with the others */
    }
    uint32_t count = veneer_describe_scene(view->shown.scene).object_count;
    for (uint32_t object = 0; wanted->material && object < count; object++)
        if (!table_find(&swapped, &object, sizeof object))
            draft_choose_material(view, object, wanted->material, false);
    table_free(&swapped);
    request_set_material(wanted, &(object_mark){.object = VENEER_NONE}, NULL);
}

/* ---- Options ---- */

static void make_paths_relative(cJSON *texture, const char *scene_path) {
    cJSON *file = cJSON_IsObject(texture) ? json_get(texture, "file") : texture;
    if (cJSON_IsString(file)) {
        cJSON *relative = json_path(scene_path, file->valuestring);
        cJSON_SetValuestring(file, relative->valuestring);
        cJSON_Delete(relative);
    }
    for (cJSON *item = cJSON_IsArray(texture) ? texture->child : NULL; item; item = item->next)
        make_paths_relative(item, scene_path);
}

/* Returns whether the assignment applies to this object's material. */
static bool keep_assignment(viewer *view, const assignment *asked, uint32_t object) {
    veneer_scene *scene = view->shown.scene;
    const veneer_param *declared =
        assignment_target(asked, scene, veneer_describe_object(scene, object).material);
    cJSON *value = declared ? assignment_value(asked, declared, &(veneer_error){0}) : NULL;
    if (!value)
        return false;
    if (declared->type == VENEER_TEXTURE)
        make_paths_relative(value, view->edited->path);
    json_put(json_open(draft_material(view, object, false), "params", NULL), declared->name, value);
    view->editing.must_load = true;
    return true;
}

static void keep_all_assignments(viewer *view) {
    adjustments *asked = &view->editing.wanted.asked;
    uint32_t count = veneer_describe_scene(view->shown.scene).object_count;
    for (size_t i = 0; i < asked->assignment_count; i++)
        for (uint32_t object = 0; object < count; object++)
            keep_assignment(view, &asked->assignments[i], object);
    asked->assignment_count = 0;
}

/* An assignment would hide later edits to its parameter, so it ends for all materials. */
void trial_keep_material(viewer *view, uint32_t object) {
    const char *tried = request_material(&view->editing.wanted, object);
    if (tried)
        trial_replace_material(view, object, tried);
    adjustments *asked = &view->editing.wanted.asked;
    if (!asked->assignment_count)
        return;
    assignment *remaining = arena_take(&view->memory, asked->assignment_count, sizeof *remaining);
    size_t count = 0;
    for (size_t i = 0; i < asked->assignment_count; i++)
        if (!keep_assignment(view, &asked->assignments[i], object))
            remaining[count++] = asked->assignments[i];
    asked->assignments = remaining;
    asked->assignment_count = count;
}

void trial_end_hiding(viewer *view, const char *name) {
    adjustments *asked = &view->editing.wanted.asked;
    const char **remaining = arena_take(&view->memory, asked->hidden_count, sizeof *remaining);
    size_t count = 0;
    for (size_t i = 0; i < asked->hidden_count; i++)
        if (!name || strcmp(asked->hidden[i], name) != 0)
            remaining[count++] = asked->hidden[i];
    asked->hidden = remaining;
    asked->hidden_count = count;
}

static void keep_hidden_nodes(viewer *view) {
    veneer_scene *scene = view->shown.scene;
    adjustments *asked = &view->editing.wanted.asked;
    uint32_t count = veneer_describe_scene(scene).node_count;
    for (uint32_t node = 0; asked->hidden_count && node < count; node++)
        if (!veneer_describe_node(scene, node).visible)
            draft_set_visible(view, node, false);
    asked->hidden_count = 0;
}

static bool says(const cJSON *stated, const char *name) {
    return cJSON_IsString(stated) && text_same_letters(stated->valuestring, name);
}

/* The variants and clips that options chose, and the clip that a bare model plays by itself. */
static void keep_variants_and_clips(viewer *view) {
    veneer_scene *scene = view->shown.scene;
    for (uint32_t node = veneer_describe_scene(scene).node_count; node-- > 0;) {
        veneer_node_info info = veneer_describe_node(scene, node);
        veneer_source_info source = veneer_describe_node_source(scene, node);
        if (info.in_model || info.removed || (!source.variant_count && !info.clip_count))
            continue;
        cJSON *json = draft_node(view, node);
        if (source.variant != VENEER_NONE &&
            !says(json_get(json, "variant"), source.variants[source.variant]))
            json_put(json, "variant", json_text(source.variants[source.variant]));
        const cJSON *clip = json_get(json, "animation");
        if (info.clip != VENEER_NONE && cJSON_GetNumberValue(clip) != info.clip &&
            !says(clip, veneer_describe_clip(scene, node, info.clip).name))
            json_put(json, "animation", draft_clip_name(scene, node, info.clip));
    }
    view->editing.wanted.asked.variant = view->editing.wanted.asked.animation = NULL;
}

static void keep_effect_assignment(viewer *view, const assignment *asked, uint32_t material) {
    veneer_material_info info = veneer_describe_material(view->shown.scene, material);
    const veneer_param *declared =
        info.is_effect ? assignment_target(asked, view->shown.scene, material) : NULL;
    cJSON *root = view->editing.draft->root, *effects = json_get(root, "effects");
    for (int i = 0; declared && i < cJSON_GetArraySize(effects); i++) {
        cJSON *entry = cJSON_GetArrayItem(effects, i);
        if (!says(entry, info.name) && !says(entry, info.plugin) &&
            !says(json_get(entry, "plugin"), info.plugin))
            continue;
        cJSON *value = assignment_value(asked, declared, &(veneer_error){0});
        if (value && declared->type == VENEER_TEXTURE)
            make_paths_relative(value, view->edited->path);
        json_put(json_open(draft_open_effect(root, entry), "params", NULL), declared->name, value);
    }
}

/* The effects of --effect, and what --set gives to any effect. */
static void keep_effects(viewer *view) {
    adjustments *asked = &view->editing.wanted.asked;
    cJSON *root = view->editing.draft->root;
    if (asked->effect_count && !json_get(root, "effects"))
        json_put(root, "effects", cJSON_CreateArray());
    for (size_t i = 0; i < asked->effect_count; i++)
        cJSON_AddItemToArray(json_get(root, "effects"), json_text(asked->effects[i]));
    asked->effect_count = 0;
    uint32_t count = veneer_describe_scene(view->shown.scene).material_count;
    for (size_t i = 0; i < asked->assignment_count; i++)
        for (uint32_t material = 0; material < count; material++)
            keep_effect_assignment(view, &asked->assignments[i], material);
}

void trial_keep_effects(viewer *view) {
    keep_effects(view);
    adjustments *asked = &view->editing.wanted.asked;
    assignment *remaining = arena_take(&view->memory, asked->assignment_count, sizeof *remaining);
    size_t count = 0;
    for (size_t i = 0; i < asked->assignment_count; i++) {
        bool is_kept = false;
        for (uint32_t place = 0, material;
             (material = veneer_describe_effect(view->shown.scene, place)) != VENEER_NONE; place++)
            is_kept |=
                assignment_target(&asked->assignments[i], view->shown.scene, material) != NULL;
        if (!is_kept)
            remaining[count++] = asked->assignments[i];
    }
    asked->assignments = remaining;
    asked->assignment_count = count;
}

static void keep_settings(viewer *view, setting_set which) {
    adjustments *asked = &view->editing.wanted.asked;
    veneer_settings now = veneer_get_settings(view->shown.scene);
    settings_json_write(view->editing.draft->root, view->edited->path, &now,
                        asked->changes & which);
    asked->changes &= ~which;
}

static void keep_options(viewer *view) {
    keep_effects(view);
    /* With a material on trial, --set may name a parameter that only that material has. */
    if (!tries_materials(&view->editing.wanted))
        keep_all_assignments(view);
    keep_hidden_nodes(view);
    keep_variants_and_clips(view);
    keep_settings(view, ~(setting_set)0);
}

void trial_keep_harmless(viewer *view) {
    if (view->edited->kind == INPUT_SCENE)
        keep_settings(view, SETTING_BIT(up));
    else
        keep_options(view);
}

void trial_keep_all(viewer *view) {
    keep_all_tried_materials(view);
    keep_options(view);
}
