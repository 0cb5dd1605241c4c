#include "input/adjustments.h"

#include "base/text.h"
#include "input/colors.h"
#include "scene/scene.h"

#include <math.h>
#include <string.h>

/* What `--background blurred` means. */
static const float USUAL_BLUR = 0.4f;

static bool read_color(const char *typed, float linear[3], veneer_error *error) {
    cJSON *color = typed_color(typed, COLOR_OF_SURFACE, error);
    if (!color)
        return false;
    int count = cJSON_GetArraySize(color);
    for (int i = 0; count && i < 3; i++)
        linear[i] = (float)cJSON_GetArrayItem(color, i % count)->valuedouble;
    bool read = count ? count == 1 || count == 3 : scene_hex_color(color->valuestring, linear);
    cJSON_Delete(color);
    return read ||
           fail(error, "expected #rrggbb, three numbers, or one number for a grey, found \"%s\"",
                typed);
}

static bool read_value(const arguments *given, const scene_setting *setting, setting_value *value,
                       veneer_error *error) {
    const char *typed = argument(given, setting->option);
    double number = 0;
    switch (setting->type) {
    case SETTING_PANORAMA:
        value->file = text_same_letters(typed, "none") ? NULL : typed;
        return true;
    case SETTING_COLOR:
        return read_color(typed, value->numbers, error) ||
               fail_within(error, "--%s", setting->option);
    case SETTING_SWITCH:
        number = typed != NULL;
        break;
    case SETTING_CHOICE:
        number = argument_choice(given, setting->option, 0);
        break;
    case SETTING_NUMBER:
        if (!argument_number(given, setting->option, &number, error))
            return false;
        break;
    }
    value->numbers[0] = (float)fmax(-FLT_MAX, fmin(number, FLT_MAX));
    return true;
}

static bool read_setting(const arguments *given, const scene_setting *setting, adjustments *asked,
                         veneer_error *error) {
    bool is_given = setting->option && argument(given, setting->option);
    bool is_off = setting->off_option && argument(given, setting->off_option);
    if (is_given && is_off)
        return fail(error, "--%s: cannot be used with --%s", setting->option, setting->off_option);
    if (!is_given && !is_off)
        return true;
    setting_value value = {0};
    if (!read_value(given, setting, &value, error))
        return false;
    if (!setting_check(setting, value, error))
        return fail_within(error, "--%s", setting->option);
    setting_put(&asked->settings, setting, value);
    asked->changes |= setting_bit(setting);
    return true;
}

/* The environment shows behind the scene with --blur, `--background environment` or `--background
 * blurred`. A colour for --background hides it. */
static bool read_backdrop(const arguments *given, bool names_environment, adjustments *asked,
                          veneer_error *error) {
    const char *background = argument(given, "background"), *blur = argument(given, "blur");
    if (!background && !blur)
        return true;
    veneer_settings *settings = &asked->settings;
    asked->changes |= SETTING_BIT(environment_background) | SETTING_BIT(environment_blur);
    settings->environment_background = !background || names_environment;
    if (!blur && text_same_letters(background, "blurred"))
        settings->environment_blur = USUAL_BLUR;
    if (blur && !settings->environment_background)
        return fail(error, "--blur: is for the environment, but --background is a colour");
    if (settings->environment_background && argument(given, "environment") &&
        !settings->environment)
        return fail(error, "--environment none: leaves no environment to show behind the scene");
    return true;
}

static bool read_settings(const arguments *given, adjustments *asked, veneer_error *error) {
    const char *background = argument(given, "background");
    bool names_environment = background && (text_same_letters(background, "environment") ||
                                            text_same_letters(background, "blurred"));
    for (size_t i = 0; i < scene_setting_count; i++) {
        const scene_setting *each = &scene_settings[i];
        bool is_no_color = names_environment && setting_bit(each) == SETTING_BIT(background);
        if (!is_no_color && !read_setting(given, each, asked, error))
            return false;
    }
    /* The ground is nothing but a shadow, so it goes too, unless --ground asks for it. */
    if (argument(given, "no-shadows"))
        asked->changes |= SETTING_BIT(ground);
    return read_backdrop(given, names_environment, asked, error);
}

bool adjustments_read(const arguments *given, arena *pool, adjustments *asked,
                      veneer_error *error) {
    *asked = (adjustments){
        .animation = argument(given, "animation"),
        .assignments = arena_take(pool, given->option_count, sizeof *asked->assignments),
        .variant = argument(given, "variant"),
        .hidden = arena_take(pool, given->option_count, sizeof *asked->hidden),
        .effects = arena_take(pool, given->option_count, sizeof *asked->effects),
    };
    for (size_t i = 0; i < given->option_count; i++) {
        if (strcmp(given->names[i], "hide") == 0)
            asked->hidden[asked->hidden_count++] = given->values[i];
        if (strcmp(given->names[i], "effect") == 0)
            asked->effects[asked->effect_count++] = given->values[i];
        if (strcmp(given->names[i], "set") == 0 &&
            !assignment_read(given->values[i], pool, &asked->assignments[asked->assignment_count++],
                             error))
            return false;
    }
    return read_settings(given, asked, error);
}

void adjustments_change_settings(const adjustments *asked, veneer_settings *settings) {
    if (asked->changes & SETTING_BIT(environment_background) &&
        asked->settings.environment_background && !settings->environment)
        setting_put(settings, setting_named(&scene_environment_object, "file"),
                    (setting_value){.file = SCENE_STUDIO});
    for (size_t i = 0; i < scene_setting_count; i++) {
        const scene_setting *each = &scene_settings[i];
        if (asked->changes & setting_bit(each))
            setting_put(settings, each, setting_get(&asked->settings, each));
    }
}

static bool hide(veneer_scene *scene, const char *name, veneer_error *error) {
    uint32_t node_count = veneer_describe_scene(scene).node_count;
    ARRAY(const char *) others = {0};
    bool found = false;
    for (uint32_t node = 0; node < node_count; node++) {
        const char *own = veneer_describe_node(scene, node).name;
        if (own && strcmp(own, name) == 0) {
            veneer_set_visible(scene, node, false);
            found = true;
        } else if (own) {
            *ARRAY_PUSH(others) = own;
        }
    }
    char hint[512];
    if (!found)
        fail(error, "--hide: no node is named \"%s\"; %s", name,
             text_suggest(hint, name, others.items, others.count));
    free(others.items);
    return found;
}

bool adjustments_hide_nodes(const adjustments *asked, veneer_scene *scene, veneer_error *error) {
    for (size_t i = 0; i < asked->hidden_count; i++)
        if (!hide(scene, asked->hidden[i], error) && !asked->is_lenient)
            return false;
    return true;
}
