/* The settings that apply to a scene's whole picture, such as `exposure`, as one table.
 *
 * The scene parser, `veneer schema`, the command line, the viewer's Lighting panel and the code
 * that saves a scene all read this table. To add a setting, give veneer_settings a member, add a
 * row in settings.c, and use the member in the renderer. */
#pragma once

#include "base/affine.h"
#include "scene/format.h"

#include <stdint.h>
#include <veneer/veneer.h>

/* The name of the built-in environment in veneer_settings. */
#define SCENE_STUDIO "studio"

/* The type of a setting's member in veneer_settings. */
typedef enum setting_type {
    SETTING_SWITCH,   /* bool */
    SETTING_NUMBER,   /* float */
    SETTING_COLOR,    /* float[3], linear */
    SETTING_CHOICE,   /* an enumeration that indexes `key.choices` */
    SETTING_PANORAMA, /* const char *: a path, SCENE_STUDIO or NULL */
} setting_type;

typedef struct scene_setting {
    scene_key key;       /* its name, help text and allowed values in a scene file */
    bool in_environment; /* the key is inside the "environment" object, not at the top level */
    setting_type type;
    size_t offset; /* of its member in veneer_settings */
    /* The default in a scene file, and for an input that is not a scene, such as a bare model. A
     * colour's default is a grey, and a panorama's is 1 for the studio or 0 for none. */
    float in_scene, in_starter;

    /* On the command line. A setting may have no option. */
    const char *option, *placeholder;
    const char *off_option; /* turns a switch off */

    /* In the viewer. A slider of zeros covers the key's range. */
    const char *label;
    float slider[2];
} scene_setting;

extern const scene_setting scene_settings[];
extern const size_t scene_setting_count;

/* A set of settings: bit i stands for scene_settings[i]. */
typedef uint64_t setting_set;
/* The set that holds only the setting stored in this member of veneer_settings. */
#define SETTING_BIT(member) setting_bit(setting_at_offset(offsetof(veneer_settings, member)))
setting_set setting_bit(const scene_setting *setting);
const scene_setting *setting_at_offset(size_t offset);

/* The setting that this key of a scene's object names, in any letter case, or NULL. */
const scene_setting *setting_named(const scene_object *object, const char *name);
/* The object that a setting is a key of. */
const scene_object *setting_object(const scene_setting *setting);
/* All keys of an object: its own, and then its settings. NULL once `index` is past the last. */
const scene_key *scene_object_key(const scene_object *object, size_t index);

/* A setting's value, whatever its type. A switch is 0 or 1, and a choice is its index. */
typedef struct setting_value {
    float numbers[3];
    const char *file; /* of a panorama */
} setting_value;

setting_value setting_get(const veneer_settings *settings, const scene_setting *setting);
/* Setting the panorama also moves the ambient light, if that is still at its default. */
void setting_put(veneer_settings *settings, const scene_setting *setting, setting_value value);
/* Fails if the value is outside the setting's range. The message does not name the setting. */
bool setting_check(const scene_setting *setting, setting_value value, veneer_error *error);

/* The defaults of a scene file or, with `for_starter`, of an input that is not a scene. */
veneer_settings settings_default(bool for_starter);
/* The settings whose values differ from what a scene file gives when it names only the panorama. */
setting_set settings_not_default(const veneer_settings *settings);

/* The rotation that takes an up axis to +Y. A Z-up model faces -Y, and so ends up facing +Z. */
affine upright_from_model(veneer_up_axis up);
