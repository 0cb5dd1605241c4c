#include "scene/settings.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

#include <assert.h>

#define STORED_IN(member, as) .type = (as), .offset = offsetof(veneer_settings, member)

/* The ambient light of a scene that has no environment, so that shadows are not quite black. */
#define DEFAULT_AMBIENT 0.03f

/* In the order of the viewer's panel. The panorama comes before the ambient light, whose default
 * depends on it. */
const scene_setting scene_settings[] = {
    {{"file", "The panorama that lights the scene: an equirectangular image, or \"studio\".",
      .forms = FORM_TEXT},
     .in_environment = true,
     STORED_IN(environment, SETTING_PANORAMA),
     .in_starter = 1,
     .option = "environment",
     .placeholder = "FILE|none",
     .label = "Panorama"},
    {{"rotation", "Turns the environment about +Y, in degrees.", .forms = FORM_NUMBER},
     .in_environment = true,
     STORED_IN(environment_rotation_degrees, SETTING_NUMBER),
     .option = "environment-rotation",
     .placeholder = "DEGREES",
     .label = "Rotation",
     .slider = {-180, 180}},
    {{"intensity", "Multiplies the environment's light.", .forms = FORM_NUMBER, KEY_NOT_NEGATIVE},
     .in_environment = true,
     STORED_IN(environment_intensity, SETTING_NUMBER),
     .in_scene = 1,
     .in_starter = 1,
     .option = "environment-intensity",
     .placeholder = "FACTOR",
     .label = "Intensity"},
    {{"background", "Shows the environment behind the scene.", .forms = FORM_BOOL},
     .in_environment = true,
     STORED_IN(environment_background, SETTING_SWITCH),
     .label = "Backdrop"},
    {{"blur", "Blurs the environment where it shows behind the scene, from 0 to 1.",
      .forms = FORM_NUMBER, KEY_BETWEEN(0, 1)},
     .in_environment = true,
     STORED_IN(environment_blur, SETTING_NUMBER),
     .option = "blur",
     .placeholder = "AMOUNT",
     .label = "Blur"},
    {{"background", "The colour behind the scene.", KEY_COLOR},
     STORED_IN(background, SETTING_COLOR),
     .in_starter = 0.08f, /* neither a black model nor a white one is lost against this grey */
     .option = "background",
     .placeholder = "COLOR|environment|blurred",
     .label = "Background"},
    {{"ambient", "Light from all sides: 0.03 by default, or 0 with an environment.", KEY_COLOR},
     STORED_IN(ambient, SETTING_COLOR),
     .in_scene = DEFAULT_AMBIENT,
     .option = "ambient",
     .placeholder = "COLOR",
     .label = "Ambient"},
    {{"exposure", "Brightens or darkens the picture before tone mapping, in stops.",
      .forms = FORM_NUMBER, KEY_BETWEEN(-64, 64)},
     STORED_IN(exposure, SETTING_NUMBER),
     .option = "exposure",
     .placeholder = "STOPS",
     .label = "Exposure",
     .slider = {-8, 8}},
    {{"tonemap", "The tone mapping curve (\"neutral\" is Khronos PBR Neutral).",
      .forms = FORM_CHOICE, KEY_CHOICES("none", "neutral", "aces", "agx")},
     STORED_IN(tonemap, SETTING_CHOICE),
     .in_starter = VENEER_TONEMAP_NEUTRAL,
     .option = "tonemap",
     .placeholder = "NAME",
     .label = "Tone map"},
    {{"shadows", "Draws shadows and ambient occlusion.", .forms = FORM_BOOL},
     STORED_IN(shadows, SETTING_SWITCH),
     .in_starter = true,
     .option = "shadows",
     .off_option = "no-shadows",
     .label = "Shadows"},
    {{"ground", "Adds an invisible floor under the scene that catches its shadow.",
      .forms = FORM_BOOL},
     STORED_IN(ground, SETTING_SWITCH),
     .in_starter = true,
     .option = "ground",
     .off_option = "no-ground",
     .label = "Ground"},
    {{"up", "The axis that points up in the models, which are turned to stand upright.",
      .forms = FORM_CHOICE, KEY_CHOICES("y", "z", "x", "-y", "-z", "-x")},
     STORED_IN(up, SETTING_CHOICE),
     .option = "up",
     .placeholder = "AXIS",
     .label = "Up axis"},
    {{"model_light_exposure", "Brightens or dims the lights inside model files, in stops.",
      .forms = FORM_NUMBER, KEY_BETWEEN(-64, 64)},
     STORED_IN(model_light_exposure, SETTING_NUMBER),
     .label = "Model lights",
     .slider = {-24, 8}},
};
const size_t scene_setting_count = COUNT_OF(scene_settings);
static_assert(COUNT_OF(scene_settings) <= 8 * sizeof(setting_set), "each setting needs a bit");

setting_set setting_bit(const scene_setting *setting) {
    return (setting_set)1 << (setting - scene_settings);
}

const scene_setting *setting_at_offset(size_t offset) {
    size_t row = 0;
    while (row + 1 < scene_setting_count && scene_settings[row].offset != offset)
        row++;
    assert(scene_settings[row].offset == offset);
    return &scene_settings[row];
}

const scene_object *setting_object(const scene_setting *setting) {
    return setting->in_environment ? &scene_environment_object : &scene_root_object;
}

const scene_setting *setting_named(const scene_object *object, const char *name) {
    for (size_t i = 0; i < scene_setting_count; i++)
        if (setting_object(&scene_settings[i]) == object &&
            text_same_letters(scene_settings[i].key.name, name))
            return &scene_settings[i];
    return NULL;
}

const scene_key *scene_object_key(const scene_object *object, size_t index) {
    if (index < object->key_count)
        return &object->keys[index];
    size_t position = object->key_count;
    for (size_t i = 0; i < scene_setting_count; i++)
        if (setting_object(&scene_settings[i]) == object && position++ == index)
            return &scene_settings[i].key;
    return NULL;
}

static size_t number_count(const scene_setting *setting) {
    return setting->type == SETTING_COLOR ? 3 : 1;
}

setting_value setting_get(const veneer_settings *settings, const scene_setting *setting) {
    const void *member = (const char *)settings + setting->offset;
    setting_value value = {0};
    if (setting->type == SETTING_PANORAMA)
        value.file = *(const char *const *)member;
    else if (setting->type == SETTING_SWITCH)
        value.numbers[0] = *(const bool *)member;
    else if (setting->type == SETTING_CHOICE)
        value.numbers[0] = (float)*(const unsigned *)member;
    else
        memcpy(value.numbers, member, number_count(setting) * sizeof(float));
    return value;
}

static void put_panorama(veneer_settings *settings, const char *file) {
    float *ambient = settings->ambient;
    float old_default = settings->environment ? 0 : DEFAULT_AMBIENT;
    if (ambient[0] == old_default && ambient[1] == old_default && ambient[2] == old_default)
        ambient[0] = ambient[1] = ambient[2] = file ? 0 : DEFAULT_AMBIENT;
    settings->environment = file && text_same_letters(file, SCENE_STUDIO) ? SCENE_STUDIO : file;
    settings->environment_background &= file != NULL;
}

void setting_put(veneer_settings *settings, const scene_setting *setting, setting_value value) {
    void *member = (char *)settings + setting->offset;
    if (setting->type == SETTING_PANORAMA)
        put_panorama(settings, value.file);
    else if (setting->type == SETTING_SWITCH)
        *(bool *)member = value.numbers[0] != 0;
    else if (setting->type == SETTING_CHOICE)
        *(unsigned *)member = (unsigned)value.numbers[0];
    else
        memcpy(member, value.numbers, number_count(setting) * sizeof(float));
}

bool setting_check(const scene_setting *setting, setting_value value, veneer_error *error) {
    scene_range range = setting->key.range;
    if (setting->type == SETTING_CHOICE) {
        while (setting->key.choices[(size_t)range.most + 1])
            range.most++;
    } else if (range.most == 0) {
        range = (scene_range){.least = -FLT_MAX, .most = FLT_MAX};
    }
    for (size_t i = 0; i < number_count(setting); i++)
        if (!(value.numbers[i] >= range.least && value.numbers[i] <= range.most))
            return fail(error, "expected %g to %g, found %g", range.least, range.most,
                        value.numbers[i]);
    return true;
}

veneer_settings settings_default(bool for_starter) {
    veneer_settings settings = {0};
    for (size_t i = 0; i < scene_setting_count; i++) {
        float number = for_starter ? scene_settings[i].in_starter : scene_settings[i].in_scene;
        setting_put(&settings, &scene_settings[i],
                    (setting_value){{number, number, number}, number != 0 ? SCENE_STUDIO : NULL});
    }
    return settings;
}

setting_set settings_not_default(const veneer_settings *settings) {
    veneer_settings defaults = settings_default(false);
    put_panorama(&defaults, settings->environment);
    setting_set different = 0;
    for (size_t i = 0; i < scene_setting_count; i++) {
        setting_value now = setting_get(settings, &scene_settings[i]);
        setting_value usual = setting_get(&defaults, &scene_settings[i]);
        for (size_t c = 0; c < COUNT_OF(now.numbers); c++)
            if (now.file || now.numbers[c] != usual.numbers[c])
                different |= setting_bit(&scene_settings[i]);
    }
    return different;
}

affine upright_from_model(veneer_up_axis up) {
    static const affine turns[] = {
        [VENEER_UP_Y] = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        [VENEER_UP_Z] = {{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
        [VENEER_UP_X] = {{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}},
        [VENEER_UP_MINUS_Y] = {{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
        [VENEER_UP_MINUS_Z] = {{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
        [VENEER_UP_MINUS_X] = {{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}},
    };
    return turns[up];
}
