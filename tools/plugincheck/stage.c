#include "plugincheck/stage.h"

#include "base/file.h"
#include "cli/json_output.h"
#include "sdk/catalog.h"

#include <string.h>

static cJSON *value_json(subject *tested, const stage_desc *desc, uint32_t index,
                         veneer_error *error) {
    const veneer_param *param = &tested->opened->descriptor.params[index];
    if (param->type != VENEER_TEXTURE) {
        cJSON *item = catalog_item(param, desc->setting->values.numbers[index]);
        cJSON *list = param->count ? cJSON_CreateArray() : NULL;
        return cJSON_AddItemToArray(list, item) ? list : item;
    }
    const char *file = props_texture(&tested->memory, tested->folder, param, desc->colours, error);
    const char *const faces[] = {file, file, file, file, file, file, NULL};
    return !file ? NULL : param->sampler > VENEER_SAMPLER_2D ? json_texts(faces) : json_text(file);
}

/* NULL if a texture cannot be written. Free it with cJSON_free. */
static char *print_params(subject *tested, const stage_desc *desc, veneer_error *error) {
    const veneer_plugin *descriptor = &tested->opened->descriptor;
    cJSON *params = cJSON_CreateObject();
    bool made = true;
    for (uint32_t i = 0; made && i < descriptor->param_count; i++)
        made = !desc->setting->values.is_set[i] ||
               cJSON_AddItemToObject(params, descriptor->params[i].name,
                                     value_json(tested, desc, i, error));
    char *printed = made ? cJSON_PrintUnformatted(params) : NULL;
    cJSON_Delete(params);
    return printed;
}

/* The checks' own parts of the scene are its text as people type it. */
static bool write_scene(subject *tested, const stage_desc *desc, const char *path,
                        veneer_error *error) {
    char *params = print_params(tested, desc, error);
    if (!params)
        return false;
    cJSON *name = json_text(tested->opened->name);
    char *quoted = cJSON_PrintUnformatted(name);
    const char *scene = arena_format(
        &tested->memory,
        "{\n  %s\n  \"materials\": {\"tested\": {\"plugin\": %s, %s\n    \"params\": %s}},\n"
        "  \"effects\": [%s],\n  \"nodes\": [{\"material\": \"%s\", \"children\": [\n%s]}]\n}\n",
        desc->members ? desc->members : "", quoted, desc->state ? desc->state : "", params,
        tested->opened->is_effect ? "\"tested\"" : "", tested->opened->is_effect ? "pbr" : "tested",
        desc->nodes);
    cJSON_free(quoted);
    cJSON_Delete(name);
    cJSON_free(params);
    return file_write(path, scene, strlen(scene), error);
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

veneer_frame stage_frame(veneer_channel channel) {
    return (veneer_frame){
        .width = STAGE_SIDE, .height = STAGE_SIDE, .samples = 1, .channel = channel, .time = 0.7};
}

bool stage_draw(const subject *tested, veneer_channel channel, snapshot *picture,
                veneer_error *error) {
    const veneer_frame frame = stage_frame(channel);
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

bool stage_report_failure(subject *tested, const char *circumstances, const veneer_error *error) {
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
