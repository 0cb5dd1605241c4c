#include "input/assignment.h"

#include "base/limits.h"
#include "base/table.h"
#include "base/text.h"
#include "image/image.h"
#include "input/colors.h"
#include "input/typed.h"

#include <string.h>
#include <unistd.h>

/* An array parameter has items of up to four numbers. */
enum { MOST_NUMBERS = 4 * LIMIT_ARRAY_ITEMS };

bool assignment_read(const char *typed, arena *pool, assignment *asked, veneer_error *error) {
    char *value = arena_string(pool, typed), *name = strsep(&value, "=");
    char *dot = strrchr(name, '.'), *param = dot ? dot + 1 : name;
    if (dot)
        *dot = '\0';
    /* With a space before the "=", those after it are not part of the value either. */
    if (value && text_has_suffix(param, " ")) {
        param[strcspn(param, " ")] = '\0';
        value += strspn(value, " ");
    }
    *asked = (assignment){arena_format(pool, "--set %s", typed), dot ? name : NULL, param, value};
    return (value && text_is_identifier(param)) ||
           fail(error, "--set: expected [MATERIAL.]PARAM=VALUE such as roughness=0.3, found \"%s\"",
                typed);
}

bool assignment_sets(const assignment *asked, const char *material, const char *param) {
    size_t length = asked->material ? strlen(asked->material) : 0;
    /* "steel" also means "steel#1" and "steel#2". */
    bool is_named = !asked->material || (strncmp(material, asked->material, length) == 0 &&
                                         (!material[length] || material[length] == '#'));
    return is_named && text_same_letters(param, asked->param);
}

/* A scene looks for files in its own folder, but a command line names them from the current one. */
static void make_paths_absolute(cJSON *texture) {
    cJSON *file = cJSON_IsObject(texture) ? cJSON_GetObjectItem(texture, "file") : texture;
    const char *path = cJSON_GetStringValue(file);
    char *here = path && *path && *path != '/' ? getcwd(NULL, 0) : NULL;
    if (here) {
        arena pool = {0};
        cJSON_SetValuestring(file, arena_format(&pool, "%s/%s", here, path));
        arena_free(&pool);
        free(here);
    }
    for (cJSON *item = cJSON_IsArray(texture) ? texture->child : NULL; item; item = item->next)
        make_paths_absolute(item);
}

static cJSON *read_texture(const char *typed) {
    cJSON *value = cJSON_ParseWithOpts(typed, NULL, true);
    if (!value || cJSON_IsNumber(value) || cJSON_IsBool(value)) {
        cJSON_Delete(value);
        value = cJSON_CreateString(typed);
    }
    make_paths_absolute(value);
    return value;
}

static color_use use_of(const veneer_param *param) {
    if (param->role == VENEER_ROLE_EMISSIVE)
        return COLOR_OF_LIGHT;
    return param->role || param->maximum == 1 ? COLOR_OF_SURFACE : COLOR_OF_ANYTHING;
}

/* JSON as it is, numbers without their brackets, or else a string without its quotes. */
static cJSON *read_plain_value(const char *typed) {
    cJSON *value = cJSON_ParseWithOpts(typed, NULL, true);
    if (value)
        return value;
    double numbers[MOST_NUMBERS];
    size_t count = typed_numbers(typed, numbers, COUNT_OF(numbers));
    return count == 0   ? cJSON_CreateString(typed)
           : count == 1 ? cJSON_CreateNumber(numbers[0])
                        : cJSON_CreateDoubleArray(numbers, (int)count);
}

static cJSON *read_color(const char *typed, const veneer_param *declared, veneer_error *error) {
    if (strcmp(typed, "null") == 0 || *typed == '"')
        return read_plain_value(typed);
    cJSON *color = typed_color(typed, use_of(declared), error);
    if (cJSON_GetArraySize(color) != 1)
        return color;
    cJSON *grey = cJSON_DetachItemFromArray(color, 0);
    cJSON_Delete(color);
    return grey;
}

cJSON *assignment_value(const assignment *asked, const veneer_param *declared,
                        veneer_error *error) {
    static const char *const truths[] = {"false", "true", NULL};
    const char *typed = asked->value;
    if (!declared)
        return image_has_extension(typed) ? read_texture(typed) : read_plain_value(typed);
    int choice = -1;
    switch (declared->count ? VENEER_FLOAT : declared->type) {
    case VENEER_TEXT:
        return cJSON_CreateString(typed);
    case VENEER_TEXTURE:
        return read_texture(typed);
    case VENEER_COLOR:
    case VENEER_COLOR_ALPHA:
        return read_color(typed, declared, error);
    case VENEER_BOOL:
        choice = typed_choice(typed, truths);
        return choice < 0 ? read_plain_value(typed) : cJSON_CreateBool(choice);
    case VENEER_CHOICE:
        choice = typed_choice(typed, declared->choices);
        return choice < 0 ? read_plain_value(typed) : cJSON_CreateString(declared->choices[choice]);
    default:
        return read_plain_value(typed);
    }
}

static bool set(const assignment *asked, veneer_scene *scene, const char *material,
                const veneer_param *declared, veneer_error *error) {
    cJSON *value = assignment_value(asked, declared, error);
    if (!value)
        return false;
    /* The edit frees the material's own copy of its name. */
    char *json = cJSON_PrintUnformatted(value), *name = memory_string(material);
    bool worked = veneer_set_param_json(scene, name, asked->param, json, error);
    free(name);
    cJSON_free(json);
    cJSON_Delete(value);
    return worked;
}

const veneer_param *assignment_target(const assignment *asked, const veneer_scene *scene,
                                      uint32_t material) {
    veneer_material_info owner = veneer_describe_material(scene, material);
    for (uint32_t i = 0; i < owner.param_count; i++) {
        veneer_param_info info = veneer_describe_param(scene, material, i);
        if (assignment_sets(asked, owner.name, info.name))
            return info.declared;
    }
    return NULL;
}

static bool refuse_param(const char *name, veneer_scene *scene, veneer_error *error) {
    ARRAY(const char *) names = {0};
    table seen = {0};
    for (uint32_t m = veneer_describe_scene(scene).material_count; m-- > 0;) {
        for (uint32_t i = 0; i < veneer_describe_material(scene, m).param_count; i++) {
            const char *each = veneer_describe_param(scene, m, i).name;
            if (table_put(&seen, each, strlen(each), names.count) == names.count)
                *ARRAY_PUSH(names) = each;
        }
    }
    char hint[512];
    text_suggest(hint, name, names.items, names.count);
    free(names.items);
    table_free(&seen);
    return fail(error, "no material has the parameter \"%s\"; %s", name, hint);
}

bool assignment_apply(const assignment *asked, veneer_scene *scene, veneer_error *error) {
    uint32_t count = veneer_describe_scene(scene).material_count;
    bool found = false, worked = true;
    for (uint32_t i = 0; worked && i < count; i++) {
        const char *name = veneer_describe_material(scene, i).name;
        const veneer_param *declared = assignment_target(asked, scene, i);
        found |= declared != NULL;
        worked = !declared || set(asked, scene, name, declared, error);
    }
    /* The scene may know a material that no object has, and otherwise says what is wrong. */
    if (!found)
        worked = asked->material ? set(asked, scene, asked->material, NULL, error)
                                 : refuse_param(asked->param, scene, error);
    return worked || fail_within(error, "%s", asked->origin);
}
