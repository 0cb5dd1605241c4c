#include "reduce/commands/source.h"

#include "cli/model_option.h"
#include "cli/terminal.h"
#include "input/adjustments.h"

/* As loading a scene does, this turns the roots of the model. */
static bool turn_upright(const arguments *given, model *loaded, veneer_error *error) {
    arena pool = {0};
    adjustments asked;
    bool done = adjustments_read(given, &pool, &asked, error);
    affine turn = upright_from_model(done ? asked.settings.up : VENEER_UP_Y);
    for (model_node *node = loaded->nodes; node < loaded->nodes + loaded->node_count; node++)
        if (node->parent == VENEER_NONE)
            node->parent_from_local = affine_multiply(&turn, &node->parent_from_local);
    arena_free(&pool);
    return done;
}

bool source_open(const arguments *given, reduce_source *opened, veneer_error *error) {
    *opened = (reduce_source){0};
    const char *path = given->operands[0], *material = argument(given, "material");
    if (scene_source_is_needed(given, path, material)) {
        opened->scene = scene_source_open(given, path, material, error);
        if (!opened->scene)
            return false;
        opened->contents = scene_source_model(opened->scene);
        opened->shader = scene_source_shader(opened->scene);
        return true;
    }
    /* A scene would also prepare the mesh for drawing, which a large scan can do without. */
    opened->contents = opened->loaded = model_option_load(path, error);
    for (size_t i = 0; opened->loaded && i < opened->loaded->warning_count; i++)
        print_message("warning: %s", opened->loaded->warnings[i]);
    return opened->loaded && turn_upright(given, opened->loaded, error);
}

void source_close(reduce_source *open) {
    model_free(open->loaded);
    scene_source_close(open->scene);
}
