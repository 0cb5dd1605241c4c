#include "input/adjustments.h"

#include "base/text.h"
#include "scene/scene.h"

#include <math.h>
#include <string.h>

const char *const tonemap_names[] = {"none", "neutral", "aces", "agx", NULL};

static const float USUAL_BLUR = 0.4f, AMBIENT_WITHOUT_ENVIRONMENT = 0.03f;

static bool read_number(const arguments *given, const char *name, double least, double most,
                        float *result, veneer_error *error) {
    double number = *result;
    if (!argument_number(given, name, &number, error))
        return false;
    *result = (float)number;
    return (number >= least && number <= most) ||
           fail(error, "--%s: expected %g to %g, found %g", name, least, most, number);
}

static bool read_color(const char *typed, float linear[3]) {
    char hex[16];
    /* A shell takes an unquoted # for a comment, so people leave it out. */
    text_format(hex, sizeof hex, "#%s", typed + (*typed == '#'));
    bool white = text_same_letters(typed, "white");
    if (white || text_same_letters(typed, "black"))
        return scene_hex_color(white ? "#ffffff" : "#000000", linear);
    if (scene_hex_color(hex, linear))
        return true;
    int count = 0;
    char *end;
    for (const char *at = typed + (*typed == '[');; at = end + 1) {
        linear[count] = strtof(at, &end);
        if (end == at || !isfinite(linear[count]) || linear[count] < 0)
            return false;
        if (++count == 3 || *end != ',')
            break;
    }
    if (count == 1)
        linear[2] = linear[1] = linear[0];
    return count != 2 && strcmp(end, *typed == '[' ? "]" : "") == 0;
}

static bool read_background(const arguments *given, adjustments *asked, veneer_error *error) {
    veneer_settings *settings = &asked->settings;
    const char *typed = argument(given, "background"), *blur = argument(given, "blur");
    if (!typed && !blur)
        return true;
    bool blurred = typed && text_same_letters(typed, "blurred");
    settings->environment_background = !typed || blurred || text_same_letters(typed, "environment");
    settings->environment_blur = blurred ? USUAL_BLUR : 0;
    asked->changes |= ADJUSTS_BACKGROUND | ADJUSTS_BLUR;
    if (settings->environment_background)
        return (settings->environment || !(asked->changes & ADJUSTS_ENVIRONMENT) ||
                fail(error, "--environment none: leaves none to show behind the scene")) &&
               read_number(given, "blur", 0, 1, &settings->environment_blur, error);
    if (blur)
        return fail(error, "--blur: is for the environment, but --background is a colour");
    return read_color(typed, settings->background) ||
           fail(error,
                "--background: expected #rrggbb, three linear numbers such as 0.1,0.2,0.4, one for "
                "a grey, \"environment\" or \"blurred\", found \"%s\"",
                typed);
}

static bool read_settings(const arguments *given, adjustments *asked, veneer_error *error) {
    static const struct {
        const char *name;
        unsigned changes;
    } flags[] = {
        {"environment", ADJUSTS_ENVIRONMENT},
        {"environment-rotation", ADJUSTS_ROTATION},
        {"environment-intensity", ADJUSTS_INTENSITY},
        {"exposure", ADJUSTS_EXPOSURE},
        {"tonemap", ADJUSTS_TONEMAP},
        {"shadows", ADJUSTS_SHADOWS},
        {"no-shadows", ADJUSTS_SHADOWS | ADJUSTS_GROUND},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        asked->changes |= argument(given, flags[i].name) ? flags[i].changes : 0;
    veneer_settings *settings = &asked->settings;
    const char *environment = argument(given, "environment"), *curve = argument(given, "tonemap");
    if (environment && !text_same_letters(environment, "none"))
        settings->environment =
            text_same_letters(environment, SCENE_STUDIO) ? SCENE_STUDIO : environment;
    while (curve && strcmp(curve, tonemap_names[settings->tonemap]) != 0)
        settings->tonemap++;
    settings->shadows = argument(given, "shadows") != NULL;
    if (settings->shadows && argument(given, "no-shadows"))
        return fail(error, "--shadows: cannot be used with --no-shadows");
    return read_number(given, "exposure", -64, 64, &settings->exposure, error) &&
           read_number(given, "environment-rotation", -1e6, 1e6,
                       &settings->environment_rotation_degrees, error) &&
           read_number(given, "environment-intensity", 0, 1e6, &settings->environment_intensity,
                       error) &&
           read_background(given, asked, error);
}

bool adjustments_read(const arguments *given, arena *pool, adjustments *asked,
                      veneer_error *error) {
    *asked = (adjustments){
        .animation = argument(given, "animation"),
        .assignments = arena_take(pool, given->option_count, sizeof *asked->assignments),
        .variant = argument(given, "variant"),
        .hidden = arena_take(pool, given->option_count, sizeof *asked->hidden),
    };
    for (size_t i = 0; i < given->option_count; i++) {
        if (strcmp(given->names[i], "hide") == 0)
            asked->hidden[asked->hidden_count++] = given->values[i];
        if (strcmp(given->names[i], "set") == 0 &&
            !assignment_read(given->values[i], pool, &asked->assignments[asked->assignment_count++],
                             error))
            return false;
    }
    return read_settings(given, asked, error);
}

/* An ambient light that is only the scene's default follows, as it would with the scene's key. */
static void change_environment(veneer_settings *settings, const char *environment) {
    float *ambient = settings->ambient;
    float usual = settings->environment ? 0 : AMBIENT_WITHOUT_ENVIRONMENT;
    if (ambient[0] == usual && ambient[1] == usual && ambient[2] == usual)
        ambient[0] = ambient[1] = ambient[2] = environment ? 0 : AMBIENT_WITHOUT_ENVIRONMENT;
    settings->environment = environment;
    settings->environment_background &= environment != NULL;
}

void adjustments_change_settings(const adjustments *asked, veneer_settings *settings) {
    const veneer_settings *wanted = &asked->settings;
    unsigned changes = asked->changes;
    if (changes & ADJUSTS_ENVIRONMENT)
        change_environment(settings, wanted->environment);
    if (changes & ADJUSTS_ROTATION)
        settings->environment_rotation_degrees = wanted->environment_rotation_degrees;
    if (changes & ADJUSTS_INTENSITY)
        settings->environment_intensity = wanted->environment_intensity;
    if (changes & ADJUSTS_BACKGROUND) {
        settings->environment_background = wanted->environment_background;
        if (!wanted->environment_background)
            memcpy(settings->background, wanted->background, sizeof settings->background);
        else if (!settings->environment)
            change_environment(settings, SCENE_STUDIO);
    }
    if (changes & ADJUSTS_BLUR)
        settings->environment_blur = wanted->environment_blur;
    if (changes & ADJUSTS_EXPOSURE)
        settings->exposure = wanted->exposure;
    if (changes & ADJUSTS_TONEMAP)
        settings->tonemap = wanted->tonemap;
    if (changes & ADJUSTS_SHADOWS)
        settings->shadows = wanted->shadows;
    if (changes & ADJUSTS_GROUND)
        settings->ground = wanted->ground;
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

bool adjustments_change_scene(const adjustments *asked, veneer_scene *scene, veneer_error *error) {
    for (size_t i = 0; i < asked->hidden_count; i++)
        if (!hide(scene, asked->hidden[i], error))
            return false;
    for (size_t i = 0; i < asked->assignment_count; i++)
        if (!assignment_apply(&asked->assignments[i], scene, error))
            return false;
    return true;
}
