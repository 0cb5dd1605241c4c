/* veneer plugin source */
#include "cli/session.h"
#include "cli/terminal.h"
#include "sdk/catalog.h"

#include <limits.h>

typedef struct listing {
    const char *stage; /* to print, or NULL for all */
    int pass;          /* to print, or -1 for all */
    text printed, others;
} listing;

static void add_shader(void *user, uint32_t pass, const char *stage, const char *glsl) {
    listing *self = user;
    if ((self->pass >= 0 && pass != (uint32_t)self->pass) ||
        (self->stage && !text_same_letters(self->stage, stage)))
        text_add(&self->others, "%s--pass %u --stage %s", self->others.size ? ", " : "", pass,
                 stage);
    else
        text_add(&self->printed, "%s// ==== The %s shader of pass %u ====\n%s",
                 self->printed.size ? "\n" : "", stage, pass, glsl);
}

static uint32_t first_shown_object(veneer_scene *scene) {
    uint32_t count = veneer_describe_scene(scene).object_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t node = veneer_describe_object(scene, i).node;
        if (node != VENEER_NONE && veneer_describe_node(scene, node).visible)
            return i;
    }
    return 0;
}

/* A name that is no plugin's may be a material of the input. Loading will report any error. */
static bool names_an_effect(const arguments *given) {
    arena pool = {0};
    veneer_error ignored;
    plugin_folders folders;
    const char *path = catalog_folders(&pool, given, &folders, &ignored)
                           ? plugin_find(&pool, &folders, given->operands[0], &ignored)
                           : NULL;
    plugin *opened = path ? plugin_open(path, &ignored) : NULL;
    bool is_effect = opened && opened->is_effect;
    plugin_close(opened);
    arena_free(&pool);
    return is_effect;
}

/* The scene is not prepared, since the source is wanted most when it does not compile. */
static bool list(session *open, const arguments *given, listing *self, veneer_error *error) {
    const char *name = given->operands[0];
    bool is_effect = names_an_effect(given);
    const veneer_scene_desc desc = {.path =
                                        given->operand_count > 1 ? given->operands[1] : "sphere",
                                    .material = is_effect ? NULL : name};
    veneer_scene *scene = session_read(open, &desc, error);
    if (scene && is_effect)
        veneer_clear_effects(scene);
    if (!scene || (is_effect && !veneer_add_effect(scene, name, error)) ||
        !session_await_context(open, error) ||
        !veneer_list_shaders(scene, &(veneer_frame){.width = 1, .height = 1},
                             is_effect ? VENEER_NONE : first_shown_object(scene), add_shader, self,
                             error))
        return false;
    return self->printed.size || fail(error, "%s: has no such shader; it has %s", name,
                                      self->others.size ? self->others.bytes : "none");
}

static int run(const arguments *given) {
    veneer_error error;
    listing self = {.stage = argument(given, "stage"), .pass = -1};
    if (!argument_integer(given, "pass", 0, INT_MAX, &self.pass, &error))
        return print_error(&error);
    session *open = session_open(given, &error);
    bool listed = open && list(open, given, &self, &error);
    session_close(open);
    if (listed)
        print_result("%s", self.printed.bytes);
    text_free(&self.printed);
    text_free(&self.others);
    return listed ? EXIT_DONE : print_error(&error);
}

const command plugin_source_command = {
    .name = "plugin source",
    .operands = "NAME [INPUT]",
    .least_operands = 1,
    .most_operands = 2,
    .summary = "Print a plugin's GLSL as it is compiled",
    .details = "Each shader is printed whole, with Veneer's macros and prelude, the plugin's steps "
               "and all includes. The text depends on the material's parameters and on the scene's "
               "lights. It is printed as it would be for the first object of INPUT, or else for a "
               "sphere. NAME may also be one of INPUT's materials.",
    .options =
        (const option[]){
            {"stage", 0, "NAME", .help = "only this stage, such as vertex or fragment"},
            {"pass", 0, "N", .help = "only this pass, counted from 0"},
            OPTIONS_ADJUSTMENTS,
            OPTION_PLUGINS,
            OPTION_SHADERS,
            OPTION_GPU,
            {0},
        },
    .examples = "veneer plugin source toon\n"
                "veneer plugin source velvet room.json --plugins velvet --stage fragment",
    .run = run,
};
