#include "viewer/desktop.h"

#include "base/file.h"
#include "base/parallel.h"
#include "base/text.h"

#include <X11/Xatom.h>
#include <X11/Xutil.h>
#include <math.h>
#include <signal.h>
#include <stb_truetype.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 200, /* llvmpipe compiles slowly on a busy machine */
    INK = 230,
    LIGHT = 124,
    MOST_TEXT_WIDTH = 1024,
    MOST_TEXT_HEIGHT = 32
};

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
    /* Without this, the Wayland library that GLFW 3.4 tries first complains on stderr. */
    setenv("XDG_RUNTIME_DIR", "/nonexistent", 1);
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
        run("xdotool mouseup 1 mouseup 2 mouseup 3 mousemove 5 5 key q key q");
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
    if (viewer && waitpid(viewer, NULL, WNOHANG) == viewer) {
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
    viewer =
        spawn(format("XDG_STATE_HOME=$PWD/state exec veneer view %s >stdout 2>stderr", arguments));
    WAIT_UNTIL(find_window(), "its window");
    xdotool("mousemove 5 5");
}

void viewer_open(const char *arguments) {
    viewer_start("%s --size %dx%d --quality normal", arguments, VIEW_WIDTH, VIEW_HEIGHT);
    wait_for_text("H for keys");
}

void viewer_open_with_panels(const char *arguments) {
    viewer_start("%s --size %dx%d --quality normal", arguments, PANELS_WIDTH, VIEW_HEIGHT);
    wait_for_text("H for keys");
}

void viewer_end(int signal_number) {
    kill(viewer, signal_number);
    int status = 0;
    for (begin_waiting(); waitpid(viewer, &status, WNOHANG) == 0; usleep(10000))
        assert_true(clock_seconds() < deadline);
    viewer = 0;
    assert_int_equal(status, signal_number);
    WAIT_UNTIL(!find_window(), "its window to go");
}

void viewer_find_again(void) {
    WAIT_UNTIL(find_window() && shows_text("last good picture", TEXT_SIZE), "its new window");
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

bool viewer_has_child(void) {
    return run("grep -qs '^PPid:\t%d$' /proc/[0-9]*/status", viewer).status == 0;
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

double difference_from(const image *wanted) {
    XImage *shot = XGetImage(display, window, 0, 0, (unsigned)wanted->width,
                             (unsigned)wanted->height, AllPlanes, ZPixmap);
    assert_non_null(shot);
    double most = 0;
    for (int y = 0; y < wanted->height; y++) {
        for (int x = 0; x < wanted->width; x++) {
            float rgba[4];
            image_get(wanted, x, y, rgba);
            for (int i = 0; i < 3; i++)
                most = fmax(most, fabs((double)(XGetPixel(shot, x, y) >> (16 - 8 * i) & 255) -
                                       rgba[i] * 255.0));
        }
    }
    XDestroyImage(shot);
    return most;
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

typedef struct lettering {
    int width, height;
    uint8_t ink[MOST_TEXT_HEIGHT][MOST_TEXT_WIDTH];
} lettering;

/* As the panels set it: each glyph on whole pixels, with no kerning. */
static void set_text(const char *string, int size, lettering *set) {
    static stbtt_fontinfo font;
    veneer_error error;
    if (!font.data)
        stbtt_InitFont(&font, (uint8_t *)file_read(PANEL_FONT_FILE, 1 << 24, &(size_t){0}, &error),
                       0);
    float scale = stbtt_ScaleForPixelHeight(&font, (float)size);
    *set = (lettering){.width = 2, .height = size};
    for (size_t length; *string; string += length) {
        length = text_utf8_length(string);
        int letter = length == 2 ? (string[0] & 31) << 6 | (string[1] & 63) : *string;
        int width, height, left, top, advance;
        uint8_t *glyph =
            stbtt_GetCodepointBitmap(&font, scale, scale, letter, &width, &height, &left, &top);
        for (int i = 0; glyph && i < width * height; i++)
            set->ink[size * 4 / 5 + top + i / width][set->width + left + i % width] |= glyph[i];
        stbtt_FreeBitmap(glyph, NULL);
        stbtt_GetCodepointHMetrics(&font, letter, &advance, NULL);
        set->width += (int)lroundf((float)advance * scale);
    }
}

/* Whether the window is light under all the text's ink, and dark wherever it has none. */
static bool matches_at(const XImage *shot, int left, int top, const lettering *set) {
    /* From the middle row, where a mismatch comes soonest. */
    for (int row = 0; row < set->height; row++) {
        int y = (row + set->height / 2) % set->height;
        const uint8_t *line =
            (uint8_t *)shot->data + (size_t)(top + y) * (size_t)shot->bytes_per_line;
        for (int x = 3; x < set->width - 1; x++) {
            const uint8_t *found = line + 4 * (size_t)(left + x);
            bool light = found[0] > LIGHT || found[1] > LIGHT || found[2] > LIGHT;
            if (light ? set->ink[y][x] == 0 : set->ink[y][x] > INK)
                return false;
        }
    }
    return true;
}

static bool find_text(const char *string, int size, spot *middle) {
    XWindowAttributes shape;
    XImage *shot = XGetWindowAttributes(display, window, &shape)
                       ? XGetImage(display, window, 0, 0, (unsigned)shape.width,
                                   (unsigned)shape.height, AllPlanes, ZPixmap)
                       : NULL;
    if (!shot)
        return false;
    static lettering set;
    set_text(string, size, &set);
    bool found = false;
    for (int top = 0; !found && top + set.height <= shape.height; top++) {
        for (int left = 0; !found && left + set.width <= shape.width; left++) {
            found = matches_at(shot, left, top, &set);
            *middle = (spot){left + set.width / 2, top + set.height / 2};
        }
    }
    XDestroyImage(shot);
    return found;
}

bool shows_text(const char *string, int size) {
    return find_text(string, size, &(spot){0});
}

spot wait_for_text(const char *string) {
    spot middle = {0};
    WAIT_UNTIL(find_text(string, TEXT_SIZE, &middle), format("\"%s\" in the window", string));
    return middle;
}

void click_text(const char *string) {
    spot middle = wait_for_text(string);
    click(middle.x, middle.y);
}

void type_in_row(const char *label, const char *number) {
    xdotool("mousemove %d %d keydown ctrl click 1 keyup ctrl type -- %s", CONTROL_X,
            wait_for_text(label).y, number);
    xdotool("key Return");
}

void choose_in_row(const char *label, const char *item) {
    click(CONTROL_X, wait_for_text(label).y);
    click_text(item);
    xdotool("mousemove 5 5"); /* a button under the pointer would be too light to read */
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
