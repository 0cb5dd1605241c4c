/* The source's side of XDND, version 5. */
#include "viewer/desktop.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static long atom(const char *name) {
    return (long)XInternAtom(desktop_display(), name, False);
}

static void send_message(const char *type, const long values[5]) {
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = viewer_window(),
                                .message_type = (Atom)atom(type),
                                .format = 32}};
    memcpy(event.xclient.data.l, values, sizeof event.xclient.data.l);
    XSendEvent(desktop_display(), viewer_window(), False, NoEventMask, &event);
}

static void answer(const XSelectionRequestEvent *request, const char *content) {
    XChangeProperty(desktop_display(), request->requestor, request->property, request->target, 8,
                    PropModeReplace, (const unsigned char *)content, (int)strlen(content));
    XEvent event = {.xselection = {.type = SelectionNotify,
                                   .requestor = request->requestor,
                                   .selection = request->selection,
                                   .target = request->target,
                                   .property = request->property,
                                   .time = request->time}};
    XSendEvent(desktop_display(), request->requestor, False, NoEventMask, &event);
    XSync(desktop_display(), False);
}

void drop_at(const char *path, spot place) {
    Display *display = desktop_display();
    char absolute[PATH_MAX];
    assert_non_null(realpath(path, absolute));
    /* It stays, unmapped, to take the viewer's last reply. */
    Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, (Atom)atom("XdndSelection"), source, CurrentTime);
    send_message("XdndEnter", (long[5]){(long)source, 5L << 24, atom("text/uri-list")});
    send_message("XdndPosition", (long[5]){(long)source, 0, (long)place.x << 16 | place.y,
                                           CurrentTime, atom("XdndActionCopy")});
    send_message("XdndDrop", (long[5]){(long)source, 0, CurrentTime});
    XEvent event;
    WAIT_UNTIL(XCheckTypedEvent(display, SelectionRequest, &event), "its asking for the drop");
    answer(&event.xselectionrequest, format("file://%s\r\n", absolute));
}

void drop(const char *path) {
    drop_at(path, (spot){5, 5});
}
