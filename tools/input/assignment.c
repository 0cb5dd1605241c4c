#include "input/assignment.h"

#include "base/table.h"
#include "base/text.h"
#include "image/image.h"

#include <string.h>
#include <unistd.h>

bool assignment_read(const char *typed, arena *pool, assignment *asked, veneer_error *error) {
    char *value = arena_string(pool, typed), *name = strsep(&value, "=");
    char *dot = strrchr(name, '.');
    *asked = (assignment){typed, dot ? name : NULL, dot ? dot + 1 : name, value};
    if (dot)
        *dot = '\0';
    return (value && text_is_identifier(asked->param)) ||
           fail(error, "--set: expected [MATERIAL.]PARAM=VALUE such as roughness=0.3, found \"%s\"",
                typed);
}

static bool concerns(const assignment *asked, const char *material) {
    size_t length = asked->material ? strlen(asked->material) : 0;
    return !asked->material || (strncmp(material, asked->material, length) == 0 &&
                                (!material[length] || material[length] == '#'));
}

/* The scene would look for it in its own folder. */
static const char *from_here(arena *pool, const char *path) {
    char *here = *path && *path != '/' ? getcwd(NULL, 0) : NULL;
    const char *whole = here ? arena_format(pool, "%s/%s", here, path) : path;
    free(here);
    return whole;
}

/* The value in a scene's syntax, where the shell's spares people its quotes and brackets. */
static cJSON *make_value(arena *pool, const char *typed, const veneer_param *declared) {
    uint32_t type = declared                     ? declared->type
                    : image_has_extension(typed) ? VENEER_TEXTURE
                                                 : VENEER_FLOAT;
    if (type == VENEER_TEXT)
        return cJSON_CreateString(typed);
    cJSON *value = cJSON_ParseWithOpts(typed, NULL, true);
    if (type == VENEER_TEXTURE && cJSON_IsObject(value)) {
        const char *file = cJSON_GetStringValue(cJSON_GetObjectItem(value, "file"));
        if (file)
            cJSON_ReplaceItemInObject(value, "file", cJSON_CreateString(from_here(pool, file)));
    } else if (type == VENEER_TEXTURE && !cJSON_IsNull(value)) {
        const char *file = from_here(pool, cJSON_IsString(value) ? value->valuestring : typed);
        cJSON *named = cJSON_CreateString(file);
        cJSON_Delete(value);
        return named;
    }
    if (value)
        return value;
    cJSON *numbers = cJSON_CreateArray();
    char *end;
    for (const char *at = typed;; at = end + 1) {
        cJSON_AddItemToArray(numbers, cJSON_CreateNumber(strtod(at, &end)));
        if (end != at && !*end)
            return numbers;
        if (end == at || *end != ',')
            break;
    }
    cJSON_Delete(numbers);
    return cJSON_CreateString(typed);
}

cJSON *assignment_value(const assignment *asked, const veneer_param *declared) {
    arena pool = {0};
    cJSON *value = make_value(&pool, asked->value, declared);
    arena_free(&pool);
    /* ".5" is no JSON, and has come as a list of one. */
    if (!cJSON_IsArray(value) || cJSON_GetArraySize(value) != 1 || *asked->value == '[')
        return value;
    cJSON *number = cJSON_DetachItemFromArray(value, 0);
    cJSON_Delete(value);
    return number;
}

static bool set(const assignment *asked, veneer_scene *scene, const char *material,
                const veneer_param *declared, veneer_error *error) {
    cJSON *value = assignment_value(asked, declared);
    char *json = cJSON_PrintUnformatted(value), *name = memory_string(material);
    bool worked = cJSON_IsString(value)
                      ? veneer_set_param_text(scene, name, asked->param, value->valuestring, error)
                      : veneer_set_param_json(scene, name, asked->param, json, error);
    free(name);
    cJSON_free(json);
    cJSON_Delete(value);
    return worked;
}

const veneer_param *assignment_target(const assignment *asked, const veneer_scene *scene,
                                      uint32_t material) {
    veneer_material_info owner = veneer_describe_material(scene, material);
    for (uint32_t i = 0; concerns(asked, owner.name) && i < owner.param_count; i++) {
        veneer_param_info info = veneer_describe_param(scene, material, i);
        if (text_same_letters(info.name, asked->param))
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
    return worked || fail_within(error, "--set %s", asked->typed);
}
