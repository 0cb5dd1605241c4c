/* Draws a Veneer scene with this program's own camera, around geometry of its own. */
#include "pane.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <veneer/veneer.h>

#include <math.h>
#include <stdio.h>

static bool draw_frame(GLFWwindow *window, veneer_scene *scene, uint32_t box, veneer_error *error) {
    float c = cosf((float)glfwGetTime()), s = sinf((float)glfwGetTime());
    const float turn[16] = {c, 0, -s, 0, 0, 1, 0, 0, s, 0, c, 0, 0, 0, 0, 1};
    veneer_set_transform(scene, box, turn);

    const float tint[3] = {0.9f, 0.3f + 0.2f * s, 0.05f};
    if (!veneer_set_param(scene, "paint", "color", tint, 3, error))
        return false;

    veneer_frame frame = {.time = glfwGetTime(), .composite = true, .share_depth = true};
    glfwGetFramebufferSize(window, &frame.width, &frame.height);
    if (frame.width == 0 || frame.height == 0)
        return true; /* minimised */
    /* From 7 away and a little above, with planes at 1 and 101. */
    float across = 2.4f * (float)frame.height / (float)frame.width;
    const float view[16] = {1, 0, 0, 0, 0, 0.96f, 0.28f, 0, 0, -0.28f, 0.96f, 0, 0, 0, -7, 1};
    const float lens[16] = {[0] = across, [5] = 2.4f, [10] = -1.02f, [11] = -1, [14] = -2.02f};
    frame.view_from_world = view;
    frame.clip_from_view = lens;
    pane_draw(frame.width, frame.height, view, lens);
    return veneer_draw(scene, &frame, 0, error);
}

static bool show(GLFWwindow *window, veneer_renderer *renderer, const char *path,
                 veneer_error *error) {
    veneer_scene *scene = veneer_load(renderer, &(veneer_scene_desc){.path = path}, error);
    if (!scene)
        return false;
    uint32_t box = veneer_find_node(scene, "box");
    if (box == VENEER_NONE) {
        snprintf(error->message, sizeof error->message, "%s: no node is named \"box\"", path);
        return false;
    }
    const float beside[16] = {0.5f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, 0.5f, 0, 1.8f, 0, 0, 1};
    const veneer_node_desc moon = {
        .mesh = "sphere", .material = "toon", .parent_from_local = beside};
    if (veneer_add_node(scene, box, &moon, error) == VENEER_NONE)
        return false;
    while (!glfwWindowShouldClose(window) && !glfwGetKey(window, GLFW_KEY_ESCAPE)) {
        if (!draw_frame(window, scene, box, error))
            return false;
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return true;
}

static GLFWwindow *open_window(void) {
    if (!glfwInit())
        return NULL;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    return glfwCreateWindow(640, 480, "Embedded Veneer", NULL, NULL);
}

int main(int count, char **words) {
    GLFWwindow *window = open_window();
    if (!window) {
        fprintf(stderr, "cannot open a window with OpenGL 4.5\n");
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);

    veneer_error error;
    veneer_renderer *renderer =
        veneer_create(&(veneer_renderer_desc){.get_gl_function = glfwGetProcAddress}, &error);
    bool shown = renderer && show(window, renderer, count > 1 ? words[1] : "scene.json", &error);
    if (!shown)
        fprintf(stderr, "%s\n", error.message);
    veneer_destroy(renderer); /* with its scenes, while the context is still current */
    glfwTerminate();
    return !shown;
}
