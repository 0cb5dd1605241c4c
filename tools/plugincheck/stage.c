#include "plugincheck/stage.h"

#include "base/file.h"

#include <string.h>

static void add_value(text *json, const veneer_param *param, const float *numbers) {
    uint32_t count = plugin_type_components(param->type);
    if (param->type == VENEER_TEXT)
        text_add_json(json, param->initial_text);
    else if (param->type == VENEER_CHOICE)
        text_add_json(json, param->choices[(size_t)numbers[0]]);
    else if (param->type == VENEER_BOOL)
        text_add(json, "%s", numbers[0] != 0 ? "true" : "false");
    else if (count == 1)
        text_add(json, "%.9g", numbers[0]);
    for (uint32_t i = 0; count > 1 && i < count; i++)
        text_add(json, "%s%.9g%s", i ? ", " : "[", numbers[i], i + 1 < count ? "" : "]");
}

static bool add_params(subject *tested, const stage_desc *desc, text *json, veneer_error *error) {
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    for (uint32_t i = 0; i < descriptor->param_count; i++) {
        const veneer_param *param = &descriptor->params[i];
        if (!desc->setting->values.is_set[i])
            continue;
        text_add(json, "\n      \"%s\": ", param->name);
        if (param->type == VENEER_TEXTURE) {
            const char *file =
                props_texture(&tested->memory, tested->folder, param, desc->colours, error);
            if (!file)
                return false;
            text_add_json(json, file);
        } else {
            add_value(json, param, desc->setting->values.numbers[i]);
        }
        text_add(json, ",");
    }
    return true;
}

static bool write_scene(subject *tested, const stage_desc *desc, const char *path,
                        veneer_error *error) {
    text json = {0};
    text_add(&json, "{\n  %s\n  \"materials\": {\"tested\": {\"plugin\": ",
             desc->members ? desc->members : "");
    text_add_json(&json, tested->opened->name);
    text_add(&json, ", %s\n    \"params\": {", desc->state ? desc->state : "");
    bool written = add_params(tested, desc, &json, error);
    text_add(&json, "}}},\n  \"nodes\": [{\"material\": \"tested\", \"children\": [\n%s]}]\n}\n",
             desc->nodes);
    written = written && file_write(path, json.bytes, json.size, error);
    text_free(&json);
    return written;
}

static bool open_session(subject *tested, veneer_error *error) {
    const char *names[] = {"plugins", "gpu"};
    const char *values[] = {tested->opened->path, argument(tested->given, "gpu")};
    arguments options = {
        .chosen = tested->given->chosen,
        .names = names,
        .values = values,
        .option_count = values[1] ? 2 : 1,
    };
    tested->drawing = session_open(&options, error);
    return tested->drawing;
}

const char *stage_file(subject *tested) {
    return arena_format(&tested->memory, "%s-%u.json", tested->check_name, tested->scene_count);
}

bool stage_load(subject *tested, const stage_desc *desc, veneer_error *error) {
    note_doing(tested, "while being drawn", desc->setting);
    tested->scene_count++;
    const char *path = arena_format(&tested->memory, "%s/%s", tested->folder, stage_file(tested));
    if (!write_scene(tested, desc, path, error) ||
        (!tested->drawing && !open_session(tested, error)))
        return false;
    veneer_scene *loaded = session_load(tested->drawing, &(veneer_scene_desc){.path = path}, error);
    if (!loaded)
        return false;
    /* Only now, so that the two scenes share their files and programs. */
    veneer_unload(tested->scene);
    tested->scene = loaded;
    return true;
}

bool stage_draw(const subject *tested, veneer_channel channel, snapshot *picture,
                veneer_error *error) {
    veneer_frame frame = {
        .width = STAGE_SIDE, .height = STAGE_SIDE, .samples = 1, .channel = channel, .time = 0.7};
    if (veneer_channel_bits(channel) == 8)
        return veneer_capture(tested->scene, &frame, picture->pixels, error);
    uint16_t(*deep)[4] = memory_take(STAGE_PIXELS, sizeof *deep);
    bool drawn = veneer_capture(tested->scene, &frame, deep, error);
    for (size_t i = 0; i < STAGE_PIXELS; i++)
        for (size_t c = 0; c < 4; c++)
            picture->pixels[i][c] = (uint8_t)(deep[i][c] >> 8);
    free(deep);
    return drawn;
}

bool stage_blame(subject *tested, const char *circumstances, const veneer_error *error) {
    if (error->cause != VENEER_BAD_INPUT || !tested->drawing ||
        session_lacks_context(tested->drawing))
        return false;
    /* A place in a scene that the user never wrote is no help: "FILE:3:9: materials.tested: ". */
    const char *cause = error->message;
    if (strncmp(cause, tested->folder, strlen(tested->folder)) == 0) {
        const char *place = strstr(cause, ": materials.tested");
        const char *after = place ? strstr(place + 2, ": ") : NULL;
        cause = after ? after + 2 : cause;
    }
    report_fault(tested, cause, "%s: %s", circumstances, cause);
    return true;
}
