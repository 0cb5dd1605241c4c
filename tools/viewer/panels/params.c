#include "viewer/panels/params.h"

#include "base/file.h"
#include "cli/json_output.h"
#include "viewer/editor.h"
#include "viewer/panels/browser.h"
#include "viewer/panels/controls.h"
#include "viewer/textures.h"

#include <math.h>
#include <string.h>

/* If a plugin has more parameters than this, the rarer ones go into a closed section. */
enum { MOST_UNFOLDED = 20 };

static void assign_texture(viewer *view, const char *path) {
    textures_assign(view, view->files.user, view->files.param, path, false);
}

static void ask_for_texture(viewer *view, material_user user, uint32_t param, const char *near) {
    static const file_question question = {"Pick an image", image_has_extension, assign_texture,
                                           NULL, NULL};
    view->files.user = user;
    view->files.param = param;
    browser_open(view, &question, near);
}

static void show_texture(viewer *view, material_user user, uint32_t param,
                         const veneer_param_info *info) {
    preview small = info->is_set ? previews_get(view->thumbnails, info) : (preview){0};
    const char *name = info->is_set ? path_name(info->text) : "none";
    const char *within_model = info->embedded ? strstr(name, ": ") : NULL;
    if (ui_slot(small.texture, within_model ? within_model + 2 : name,
                info->is_set ? TONE_PLAIN : TONE_DIM))
        ask_for_texture(view, user, param, info->is_set ? info->text : view->edited->path);
    if (small.texture)
        ui_hint(arena_format(&view->scratch, "%s\n%d × %d", info->text, small.width, small.height),
                small.texture, (float)small.width / (float)small.height);
    else
        ui_hint("Click to pick an image, or drop one here", 0, 0);
}

/* The new value, or NULL. */
static cJSON *show_value(veneer_param_info info) {
    const veneer_param *declared = info.declared;
    uint32_t type = declared->type;
    int count = (int)plugin_type_components(type), chosen = (int)info.numbers[0];
    bool on = info.numbers[0] != 0, has_range = declared->minimum != 0 || declared->maximum != 0;
    char typed[1024];
    if (declared->count) {
        ui_text(TONE_DIM, "%s",
                declared->flags & VENEER_PARAM_MATRIX ? plugin_param_type_name(declared)
                                                      : info.value);
        return NULL;
    }
    switch (type) {
    case VENEER_BOOL:
        return ui_checkbox("", &on) ? cJSON_CreateBool(on) : NULL;
    case VENEER_CHOICE:
        return control_choice(declared->choices, &chosen) ? json_text(declared->choices[chosen])
                                                          : NULL;
    case VENEER_TEXT:
        text_format(typed, sizeof typed, "%s", info.text);
        return ui_text_field(typed, sizeof typed) ? json_text(typed) : NULL;
    case VENEER_COLOR:
    case VENEER_COLOR_ALPHA:
        if (!control_color(info.numbers, count))
            return NULL;
        for (int i = 0; has_range && i < count; i++)
            info.numbers[i] = fminf(fmaxf(info.numbers[i], declared->minimum), declared->maximum);
        return json_floats(info.numbers, (size_t)count);
    default:
        return control_numbers(info.numbers, count,
                               has_range ? declared->minimum : -VENEER_UNBOUNDED,
                               has_range ? declared->maximum : VENEER_UNBOUNDED, type == VENEER_INT)
                   ? json_floats(info.numbers, (size_t)count)
                   : NULL;
    }
}

/* A colour picker stops at white, so an emissive colour also gets a control for its brightness. */
static void show_strength(viewer *view, material_user user, veneer_param_info info) {
    float before = fmaxf(info.numbers[0], fmaxf(info.numbers[1], info.numbers[2])),
          strength = before;
    if (before == 0)
        return;
    ui_begin_row(TONE_DIM, "  strength", "Of its brightest channel", true);
    bool changed = control_numbers(&strength, 1, 0.001f, VENEER_UNBOUNDED, false);
    ui_end_row(NULL);
    for (int i = 0; i < 3; i++)
        info.numbers[i] = info.numbers[i] / before * strength;
    if (changed)
        editor_set_param(view, user, info.name, json_floats(info.numbers, 3));
}

static cJSON *item_json(const veneer_param *single, const float *numbers) {
    if (single->type == VENEER_BOOL)
        return cJSON_CreateBool(*numbers != 0);
    return single->type == VENEER_CHOICE
               ? json_text(single->choices[(size_t)*numbers])
               : json_floats(numbers, plugin_type_components(single->type));
}

/* A new item is a copy of the last one. Returns whether the list changed. */
static bool show_length_buttons(const veneer_param *declared, cJSON *items) {
    int count = cJSON_GetArraySize(items);
    ui_begin_row(TONE_DIM, "", NULL, true);
    bool adds = ui_button("Add item", count < (int)declared->count, 0);
    ui_same_line(0);
    bool removes = ui_button("Remove last", count > 1, 0);
    ui_end_row(NULL);
    if (adds)
        cJSON_AddItemToArray(items,
                             count ? cJSON_Duplicate(cJSON_GetArrayItem(items, count - 1), true)
                                   : item_json(declared, declared->initial_array));
    if (removes)
        cJSON_DeleteItemFromArray(items, count - 1);
    return adds || removes;
}

/* One row for each item of an array, or each column of a matrix. */
static void show_items(viewer *view, material_user user, uint32_t param, veneer_param_info info) {
    uint32_t count, width = plugin_type_components(info.declared->type);
    const float *numbers =
        veneer_describe_array(view->shown.scene, viewer_material_of(view, user), param, &count);
    const veneer_param *declared = info.declared;
    veneer_param single = *declared;
    single.count = 0;
    info.declared = &single;
    cJSON *items = cJSON_CreateArray();
    bool changed = false;
    ui_push_id(param);
    for (uint32_t i = 0; i < count; i++, numbers += width) {
        memcpy(info.numbers, numbers, width * sizeof *numbers);
        const char *label = single.flags & VENEER_PARAM_MATRIX ? "column" : "item";
        ui_begin_row(TONE_DIM, arena_format(&view->scratch, "  %s %u", label, i), NULL, true);
        cJSON *edited = show_value(info);
        ui_end_row(NULL);
        changed |= edited != NULL;
        cJSON_AddItemToArray(items, edited ? edited : item_json(&single, numbers));
    }
    if (!(single.flags & VENEER_PARAM_MATRIX))
        changed |= show_length_buttons(declared, items);
    ui_pop_id();
    if (changed)
        editor_set_param(view, user, info.name, items);
    else
        cJSON_Delete(items);
}

static void show_param(viewer *view, material_user user, uint32_t param) {
    veneer_param_info info =
        veneer_describe_param(view->shown.scene, viewer_material_of(view, user), param);
    const char *description = info.declared->description;
    bool is_texture = info.declared->type == VENEER_TEXTURE;
    ui_begin_row(info.is_set ? TONE_PLAIN : TONE_DIM, info.name,
                 arena_format(&view->scratch, "%s\n%s", info.name, description ? description : ""),
                 true);
    if (is_texture)
        show_texture(view, user, param, &info);
    cJSON *value = is_texture ? NULL : show_value(info);
    bool reset =
        ui_end_row(!info.is_set ? NULL : "Back to the model's value, or else the plugin's");
    if (is_texture && view->dropped && image_has_extension(view->dropped) &&
        ui_is_under_pointer()) {
        textures_assign(view, user, param, view->dropped, false);
        view->dropped = NULL;
    }
    if (value || reset)
        editor_set_param(view, user, info.name, value);
    if (info.declared->count)
        show_items(view, user, param, info);
    else if (info.declared->role == VENEER_ROLE_EMISSIVE)
        show_strength(view, user, info);
}

/* Sorts parameters by role, which puts each map beside its factor. A parameter with no role stays
 * after the one that it is declared after. */
void params_show(viewer *view, material_user user) {
    uint32_t material = viewer_material_of(view, user);
    const veneer_scene *scene = view->shown.scene;
    uint32_t count = veneer_describe_material(scene, material).param_count, last_role = 0;
    uint32_t *ranks = arena_take(&view->scratch, count, sizeof *ranks);
    for (uint32_t i = 0; count > MOST_UNFOLDED && i < count; i++) {
        uint32_t role = veneer_describe_param(scene, material, i).declared->role;
        ranks[i] = role || !i ? role : ranks[i - 1];
        last_role = ranks[i] > last_role ? ranks[i] : last_role;
    }
    for (uint32_t rank = 0; rank <= last_role && rank <= UINT8_MAX; rank++) {
        if (rank == VENEER_ROLE_EMISSIVE_MAP + 1 && !ui_section("More", false))
            return;
        for (uint32_t i = 0; i < count; i++)
            if (ranks[i] == rank)
                show_param(view, user, i);
    }
}
