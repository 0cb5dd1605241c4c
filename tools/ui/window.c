#include "ui/window.h"

#include "base/memory.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <math.h>

struct window {
    GLFWwindow *handle;
    ARRAY(window_event) queue;
    size_t taken;
    float x, y; /* the pointer, as of the last event queued */
};

static const char *last_failure(void) {
    const char *description;
    glfwGetError(&description);
    return description ? description : "GLFW gave no reason";
}

static window_event *queue_event(GLFWwindow *handle, window_event_kind kind, int modifiers) {
    window *display = glfwGetWindowUserPointer(handle);
    window_event *event = ARRAY_PUSH(display->queue);
    *event = (window_event){
        .kind = kind,
        .shift = modifiers & GLFW_MOD_SHIFT,
        .control = modifiers & GLFW_MOD_CONTROL,
        .x = display->x,
        .y = display->y,
    };
    return event;
}

/* A letter is what the layout prints on the key. Any other key goes by its place on a US keyboard,
 * so that the shortcuts also work with no Latin letters, or with the digits behind Shift. */
static int translate_key(int key) {
    const char *name = key == GLFW_KEY_UNKNOWN ? NULL : glfwGetKeyName(key, 0);
    if (name && name[0] >= 'a' && name[0] <= 'z')
        return name[0];
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
        return name && (unsigned char)name[0] < 128 ? name[0] : key - GLFW_KEY_A + 'a';
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
        return key - GLFW_KEY_KP_0 + '0';
    static const int named[][2] = {
        {GLFW_KEY_ESCAPE, WINDOW_ESCAPE},
        {GLFW_KEY_TAB, WINDOW_TAB},
        {GLFW_KEY_BACKSPACE, WINDOW_BACKSPACE},
        {GLFW_KEY_HOME, WINDOW_HOME},
        {GLFW_KEY_F1, WINDOW_F1},
        {GLFW_KEY_END, WINDOW_END},
        {GLFW_KEY_DELETE, WINDOW_DELETE},
        {GLFW_KEY_ENTER, WINDOW_ENTER},
        {GLFW_KEY_KP_ENTER, WINDOW_ENTER},
        {GLFW_KEY_LEFT, WINDOW_LEFT},
        {GLFW_KEY_RIGHT, WINDOW_RIGHT},
    };
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (key == named[i][0])
            return named[i][1];
    return key > 0 && key < 128 ? key : 0;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    if (action == GLFW_RELEASE || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)))
        return;
    window_event *event = queue_event(handle, WINDOW_KEY, modifiers);
    event->key = translate_key(key);
    event->repeats = action == GLFW_REPEAT;
}

static void on_text(GLFWwindow *handle, unsigned code_point) {
    queue_event(handle, WINDOW_TEXT, 0)->key = (int)code_point;
}

static void on_move(GLFWwindow *handle, double x, double y) {
    window *display = glfwGetWindowUserPointer(handle);
    display->x = (float)x;
    display->y = (float)y;
    bool control =
        glfwGetKey(handle, GLFW_KEY_LEFT_CONTROL) || glfwGetKey(handle, GLFW_KEY_RIGHT_CONTROL);
    queue_event(handle, WINDOW_MOVE, control ? GLFW_MOD_CONTROL : 0);
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
        queue_event(handle, action == GLFW_PRESS ? WINDOW_PRESS : WINDOW_RELEASE, modifiers)
            ->button = button;
}

static void on_scroll(GLFWwindow *handle, double sideways, double away) {
    (void)sideways;
    queue_event(handle, WINDOW_SCROLL, 0)->scroll = (float)away;
}

static void on_drop(GLFWwindow *handle, int count, const char **paths) {
    for (int i = 0; i < count; i++)
        queue_event(handle, WINDOW_DROP, 0)->path = memory_string(paths[i]);
}

static void on_damage(GLFWwindow *handle) {
    queue_event(handle, WINDOW_DAMAGED, 0);
}

static void on_resize(GLFWwindow *handle, int width, int height) {
    (void)width, (void)height;
    on_damage(handle);
}

static void on_rescale(GLFWwindow *handle, float across, float down) {
    (void)across, (void)down;
    on_damage(handle);
}

static void on_minimise(GLFWwindow *handle, int minimised) {
    (void)minimised;
    on_damage(handle);
}

static void on_close(GLFWwindow *handle) {
    glfwSetWindowShouldClose(handle, false);
    queue_event(handle, WINDOW_CLOSING, 0);
}

window *window_connect(veneer_error *error) {
    if (glfwInit())
        return memory_take(1, sizeof(window));
    /* Only GLFW 3.3 names the missing variable itself. */
    bool has_display = getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
    fail_system(error, "cannot open a window: %s",
                has_display ? last_failure() : "neither DISPLAY nor WAYLAND_DISPLAY is set");
    return NULL;
}

bool window_open(window *display, const window_desc *desc, veneer_error *error) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, desc->scale_to_screen);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Veneer");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "veneer");
#ifdef GLFW_WAYLAND_APP_ID /* since GLFW 3.4; it links the window to its desktop entry */
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "veneer");
#endif
    GLFWwindow *handle = glfwCreateWindow(desc->width, desc->height, desc->title, NULL, NULL);
    if (!handle)
        return fail_system(error, "cannot open a window with OpenGL 4.5 core: %s", last_failure());
    display->handle = handle;
    glfwSetWindowUserPointer(handle, display);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_text);
    glfwSetCursorPosCallback(handle, on_move);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetDropCallback(handle, on_drop);
    glfwSetWindowRefreshCallback(handle, on_damage);
    glfwSetFramebufferSizeCallback(handle, on_resize);
    glfwSetWindowContentScaleCallback(handle, on_rescale);
    glfwSetWindowIconifyCallback(handle, on_minimise);
    glfwSetWindowCloseCallback(handle, on_close);
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    double x, y;
    glfwGetCursorPos(handle, &x, &y);
    on_move(handle, x, y);
    return true;
}

static void empty_queue(window *display) {
    for (size_t i = 0; i < display->queue.count; i++)
        free(display->queue.items[i].path);
    display->queue.count = display->taken = 0;
}

void window_destroy(window *display) {
    if (!display)
        return;
    /* Not glfwTerminate: unloading the driver costs time and strands its static allocations. */
    glfwDestroyWindow(display->handle);
    empty_queue(display);
    free(display->queue.items);
    free(display);
}

veneer_gl_function window_gl_function(const char *name) {
    return glfwGetProcAddress(name);
}

window_shape window_measure(const window *display) {
    window_shape shape = {0};
    if (!glfwGetWindowAttrib(display->handle, GLFW_ICONIFIED))
        glfwGetFramebufferSize(display->handle, &shape.width, &shape.height);
    glfwGetWindowContentScale(display->handle, &shape.scale, NULL);
    GLFWmonitor *screen = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = screen ? glfwGetVideoMode(screen) : NULL;
    shape.refresh_seconds = 1.0 / (mode && mode->refreshRate > 0 ? mode->refreshRate : 60);
    return shape;
}

void window_present(window *display) {
    glfwSwapBuffers(display->handle);
}

void window_set_title(window *display, const char *title) {
    glfwSetWindowTitle(display->handle, title);
}

void window_set_clipboard(window *display, const char *string) {
    glfwSetClipboardString(display->handle, string);
}

const char *window_clipboard(window *display) {
    return glfwGetClipboardString(display->handle);
}

double window_seconds(void) {
    return glfwGetTime();
}

void window_close(window *display) {
    glfwSetWindowShouldClose(display->handle, true);
    glfwHideWindow(display->handle);
}

bool window_is_closed(const window *display) {
    return glfwWindowShouldClose(display->handle);
}

void window_wait(window *display, double seconds) {
    size_t first = display->queue.count;
    if (seconds <= 0)
        glfwPollEvents();
    else if (isinf(seconds))
        glfwWaitEvents();
    else
        glfwWaitEventsTimeout(seconds);
    if (first == display->queue.count)
        return;
    /* Wayland gives the pointer in units that may be several pixels. */
    int units, pixels;
    glfwGetWindowSize(display->handle, &units, NULL);
    glfwGetFramebufferSize(display->handle, &pixels, NULL);
    for (size_t i = first; units > 0 && i < display->queue.count; i++) {
        display->queue.items[i].x *= (float)pixels / units;
        display->queue.items[i].y *= (float)pixels / units;
    }
}

void window_wake(void) {
    glfwPostEmptyEvent();
}

bool window_next_event(window *display, window_event *event) {
    if (display->taken == display->queue.count) {
        empty_queue(display);
        return false;
    }
    *event = display->queue.items[display->taken++];
    return true;
}
