/* `veneer view` in a real window on an X server of the test's own, with real input.
 *
 * Whatever is waited for fails the test if it does not come, or if the viewer ends first. */
#pragma once

#include "support/support.h"

#include <X11/Xlib.h>

enum { VIEW_WIDTH = 800, VIEW_HEIGHT = 480, TEXT_SIZE = 15 };
/* For viewer_open_with_panels: the window, the picture's middle, and where a row's control begins.
 */
enum { PANELS_WIDTH = 1180, PICTURE_X = 535, PICTURE_Y = 240, CONTROL_X = 982 };

typedef struct spot {
    int x, y;
} spot;

/* For a test that opens the viewer. It starts with an empty folder, and its viewer must end well.
 */
#define VIEWER_TEST(name) cmocka_unit_test_setup_teardown(name, desktop_setup, desktop_teardown)
int desktop_setup(void **state);
int desktop_teardown(void **state);
/* After the last test. */
void desktop_stop(void);

Display *desktop_display(void);
/* Of windows opened later in this test. */
void desktop_set_dpi(int dpi);

/* Starts `veneer view` with these arguments, and waits for its window, which is at 0, 0. */
PRINTF_LIKE(1) void viewer_start(const char *pattern, ...);
/* The same at VIEW_WIDTH by VIEW_HEIGHT, which has no panels, and with no refinement. It waits for
 * its first picture too. */
void viewer_open(const char *arguments);
/* The same at PANELS_WIDTH by VIEW_HEIGHT, which has both panels. The picture between them takes
 * half the width, so a scene's own camera sees twice as much as it does without them. */
void viewer_open_with_panels(const char *arguments);
/* Waits for it to end by a signal or, with 0, by itself. */
void viewer_end(int signal_number);
/* Waits for a window with an error, which may be a new one. */
void viewer_find_again(void);
Window viewer_window(void);
/* The processor time that it has used, and how often its main thread has been woken. */
double viewer_seconds(void);
long viewer_wakings(void);
bool viewer_has_child(void);

/* Commands such as "key m". */
PRINTF_LIKE(1) void xdotool(const char *pattern, ...);
void click(int x, int y);
void drag(int button, int x, int y, int to_x, int to_y);
/* As a file manager does, by the XDND protocol. */
void drop_at(const char *path, spot place);
/* In the top left corner. */
void drop(const char *path);

/* True until the time is up. For `while (!condition && still_waiting(what))`. */
bool still_waiting(const char *what);
void begin_waiting(void);
#define WAIT_UNTIL(condition, what)                                                                \
    for (begin_waiting(); !(condition) && still_waiting(what);) {                                  \
    }

/* Colours are 0xRRGGBB. */
uint32_t pixel_at(int x, int y);
/* The most that the window differs from a picture of its size, out of 255. */
double difference_from(const image *wanted);
void wait_for_pixel(int x, int y, uint32_t color);
/* Whether these very glyphs, on one line, are light on dark somewhere in the window. */
bool shows_text(const char *string, int size);
/* Returns its middle. */
spot wait_for_text(const char *string);
void click_text(const char *string);
/* Replaces the first number of the row with this label. */
void type_in_row(const char *label, const char *number);
/* Picks an item from the drop-down list of the row with this label. */
void choose_in_row(const char *label, const char *item);
/* On stderr, after what was last waited for there. */
void wait_for_message(const char *part);
/* Presses K, and returns the camera that is printed. Earlier input has been handled by then. */
const char *read_camera(void);
