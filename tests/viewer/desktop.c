#include "viewer/desktop.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "image/label.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 90, TEXT_SIZE = 13, INK = 200, LIGHT = 112 };

static pid_t server, viewer;
static Display *display;
static Window window;
static double deadline;
static size_t messages_seen;
static int tests_begun;

/* The child ends when the test program does, however that ends. */
static pid_t spawn(const char *line) {
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execl("/bin/bash", "bash", "-c", line, (char *)NULL);
        _exit(127);
    }
    assert_true(child > 0);
    return child;
}

/* A window may go while it is being looked at. The call that looked then returns a failure. */
static int ignore_error(Display *source, XErrorEvent *event) {
    (void)source, (void)event;
    return 0;
}

static void start_server(void) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    server = spawn(format("exec Xvfb -displayfd %d -screen 0 2560x1440x24 -nolisten tcp -noreset "
                          "2>xvfb.log",
                          ends[1]));
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    char number[16];
    if (!fgets(number, sizeof number, answer))
        stop_test("Xvfb did not start:\n%s", read_text("xvfb.log"));
    fclose(answer);
    setenv("DISPLAY", format(":%.*s", (int)strcspn(number, "\n"), number), 1);
    display = XOpenDisplay(NULL);
    assert_non_null(display);
    XSetErrorHandler(ignore_error);
}

int desktop_setup(__attribute__((unused)) void **state) {
    if (!server)
        start_server();
    XDeleteProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER);
    XSync(display, False);
    const char *folder = format("test-%d", ++tests_begun);
    run_ok("mkdir %s && touch %s/{stdout,stderr}", folder, folder);
    messages_seen = 0;
    return chdir(folder);
}

int desktop_teardown(__attribute__((unused)) void **state) {
    int status = 0;
    if (viewer) {
        run("xdotool mouseup 1 mouseup 2 mouseup 3 mousemove 5 5 key q");
        for (begin_waiting(); waitpid(viewer, &status, WNOHANG) == 0; usleep(10000))
            if (clock_seconds() > deadline)
                kill(viewer, SIGKILL);
    }
    if (status)
        fprintf(stderr, "The viewer ended with wait status %d:\n%s", status, read_text("stderr"));
    viewer = 0;
    return chdir("..") || status;
}

void desktop_stop(void) {
    if (!display)
        return;
    XCloseDisplay(display);
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}

Display *desktop_display(void) {
    return display;
}

void desktop_set_dpi(int dpi) {
    const char *resource = format("Xft.dpi:\t%d\n", dpi);
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (const unsigned char *)resource, (int)strlen(resource));
    XSync(display, False);
}

void begin_waiting(void) {
    deadline = clock_seconds() + PATIENCE_SECONDS;
}

bool still_waiting(const char *what) {
    if (waitpid(viewer, NULL, WNOHANG) == viewer) {
        viewer = 0;
        stop_test("The viewer ended before %s:\n%s", what, read_text("stderr"));
    }
    if (clock_seconds() > deadline) {
        run("xwd -silent -id %lu -out window.xwd", window);
        stop_test("Gave up waiting for %s. The viewer said:\n%s", what, read_text("stderr"));
    }
    usleep(20000);
    return true;
}

static bool find_window(void) {
    Window root, parent, *children;
    unsigned count;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    window = None;
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes found;
        if (XGetWindowAttributes(display, children[i], &found) && found.map_state == IsViewable)
            window = children[i];
    }
    XFree(children);
    return window != None;
}

void viewer_start(const char *pattern, ...) {
    text line = {0};
    va_list values;
    va_start(values, pattern);
    text_vadd(&line, pattern, values);
    va_end(values);
    const char *arguments = format("%s", line.bytes);
    text_free(&line);
    viewer = spawn(format("exec veneer view %s >stdout 2>stderr", arguments));
    WAIT_UNTIL(find_window(), "its window");
    xdotool("mousemove 5 5");
}

void viewer_open(const char *arguments) {
    viewer_start("%s --size %dx%d", arguments, VIEW_WIDTH, VIEW_HEIGHT);
    wait_for_text("H for keys");
}

Window viewer_window(void) {
    return window;
}

double viewer_seconds(void) {
    clockid_t clock;
    struct timespec used;
    assert_int_equal(clock_getcpuclockid(viewer, &clock), 0);
    clock_gettime(clock, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

long viewer_wakings(void) {
    return strtol(run_ok("grep ^voluntary_ctxt /proc/%d/status | cut -f2", viewer).out, NULL, 10);
}

void xdotool(const char *pattern, ...) {
    char commands[256];
    va_list values;
    va_start(values, pattern);
    text_vformat(commands, sizeof commands, pattern, values);
    va_end(values);
    run_ok("xdotool %s", commands);
}

void click(int x, int y) {
    xdotool("mousemove %d %d click 1", x, y);
}

void drag(int button, int x, int y, int to_x, int to_y) {
    xdotool("mousemove %d %d mousedown %d mousemove %d %d mouseup %d", x, y, button, to_x, to_y,
            button);
}

uint32_t pixel_at(int x, int y) {
    XImage *shot = XGetImage(display, window, x, y, 1, 1, AllPlanes, ZPixmap);
    assert_non_null(shot);
    uint32_t color = XGetPixel(shot, 0, 0) & 0xffffff;
    XDestroyImage(shot);
    return color;
}

static bool is_near(uint32_t a, uint32_t b) {
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 2)
            return false;
    return true;
}

void wait_for_pixel(int x, int y, uint32_t color) {
    WAIT_UNTIL(is_near(pixel_at(x, y), color),
               format("#%06x at %d, %d, not #%06x", color, x, y, pixel_at(x, y)));
}

/* Whether the window is light under all the text's ink, and dark wherever it has none. */
static bool matches_at(XImage *shot, int left, int top, const image *glyphs) {
    const label_color *wanted = glyphs->pixels;
    /* From the middle row, where a mismatch comes soonest. */
    for (int row = 0; row < glyphs->height; row++) {
        int y = (row + glyphs->height / 2) % glyphs->height;
        for (int x = 1; x < glyphs->width - 1; x++) {
            int alpha = wanted[y * glyphs->width + x].alpha;
            unsigned long found = XGetPixel(shot, left + x, top + y);
            bool light =
                (found & 255) > LIGHT || (found >> 8 & 255) > LIGHT || (found >> 16 & 255) > LIGHT;
            if (light ? alpha == 0 : alpha > INK)
                return false;
        }
    }
    return true;
}

bool shows_text(const char *string, int size) {
    XWindowAttributes shape;
    XImage *shot = XGetWindowAttributes(display, window, &shape)
                       ? XGetImage(display, window, 0, 0, (unsigned)shape.width,
                                   (unsigned)shape.height, AllPlanes, ZPixmap)
                       : NULL;
    if (!shot)
        return false;
    label_extent extent = label_measure(string, size);
    image glyphs = {extent.width, extent.height, 4, IMAGE_U8,
                    memory_take((size_t)extent.width * extent.height, 4)};
    label_draw(&glyphs, 0, 0, string, size, (label_color){255, 255, 255, 255});
    bool found = false;
    for (int top = 0; !found && top + extent.height <= shape.height; top++)
        for (int left = 0; !found && left + extent.width <= shape.width; left++)
            found = matches_at(shot, left, top, &glyphs);
    image_free(&glyphs);
    XDestroyImage(shot);
    return found;
}

void wait_for_text(const char *string) {
    WAIT_UNTIL(shows_text(string, TEXT_SIZE), format("\"%s\" in the window", string));
}

void wait_for_message(const char *part) {
    WAIT_UNTIL(strstr(read_text("stderr") + messages_seen, part), format("\"%s\" on stderr", part));
    messages_seen = strlen(read_text("stderr"));
}

const char *read_camera(void) {
    size_t seen = strlen(read_text("stdout"));
    xdotool("key k");
    WAIT_UNTIL(strstr(read_text("stdout") + seen, "}\n"), "the camera on stdout");
    return strstr(read_text("stdout") + seen, "\"camera\"");
}
