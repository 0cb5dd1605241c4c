/* Every variant of the shaders compiles, and its uniforms take what they are given. */
#include "plugincheck/stage.h"

static bool try_stage(subject *tested, const stage_desc *desc, const char *circumstance,
                      veneer_channel channel_count, veneer_error *error) {
    static snapshot unseen;
    stage_desc whole = *desc;
    whole.colours = (paint){UNFLIPPED, UNFLIPPED, false};
    whole.nodes = "{\"mesh\": \"plane\"}";
    bool passed = stage_load(tested, &whole, error);
    for (veneer_channel channel = 0; passed && channel < channel_count; channel++)
        passed = stage_draw(tested, channel, &unseen, error);
    return passed ||
           stage_report_failure(
               tested, arena_format(&tested->memory, "%s%s", desc->setting->label, circumstance),
               error);
}

bool check_shaders(subject *tested, veneer_error *error) {
    static const struct {
        const char *circumstance, *state, *members;
    } others[] = {
        {", opaque", .state = "\"alpha_mode\": \"opaque\", \"double_sided\": false,"},
        {", cut out", .state = "\"alpha_mode\": \"mask\", \"double_sided\": true,"},
        {", blended", .state = "\"alpha_mode\": \"blend\","},
        {", with no lights", .members = "\"lights\": [],"},
        {", under a spot light",
         .members = "\"lights\": [{\"type\": \"spot\", \"position\": [0, 0, 2], \"direction\": [0, "
                    "0, -1], \"range\": 9}],"},
    };
    for (size_t i = 0; i < tested->variants.count; i++)
        if (!try_stage(tested, &(stage_desc){.setting = &tested->variants.items[i]}, "", 0, error))
            return false;
    const variant *textured = variant_textured(tested);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        stage_desc desc = {textured, .state = others[i].state, .members = others[i].members};
        if (!try_stage(tested, &desc, others[i].circumstance, 0, error))
            return false;
    }
    /* The other debug channels use no more of the plugin than the normal's does. */
    return try_stage(tested, &(stage_desc){.setting = textured}, "", VENEER_CHANNEL_NORMAL + 1,
                     error);
}
