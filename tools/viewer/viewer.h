/* The viewer's state. */
#pragma once

#include "document/document.h"
#include "document/scene_json.h"
#include "ui/ui.h"
#include "viewer/doctor.h"
#include "viewer/loader.h"
#include "viewer/orbit.h"
#include "viewer/previews.h"

/* A loaded scene and how it is looked at. A reload replaces it whole or not at all. */
typedef struct stage {
    veneer_scene *scene;
    request source;
    orbit rig;
    object_mark selected;
} stage;

typedef enum drag_kind { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_LIGHT } drag_kind;

typedef struct drag {
    drag_kind kind;
    int button;
    float x, y;   /* where it last acted */
    bool started; /* it has gone too far to be a click */
} drag;

/* The changes that a control is making to the document's draft. */
typedef struct edit {
    scene_json draft; /* its root is NULL between edits */
    request wanted;   /* what to load it with */
    bool must_load;   /* the scene on screen does not show it */
    bool amends;      /* the control has made a version already, and is still held */
} edit;

typedef enum rival_kind {
    RIVAL_NONE,
    RIVAL_CHANNEL,
    RIVAL_MATERIAL,
    RIVAL_FLAT,
    RIVAL_FIX
} rival_kind;

/* The right side of the split view. */
typedef struct rival {
    rival_kind kind;
    veneer_channel channel;
    char material[256];
    veneer_scene *scene; /* NULL if it is the left side's */
    bool stale;          /* its scene needs loading */
    float share;         /* of the width that the left side has */
    canvas picture;
} rival;

typedef enum order_kind {
    ORDER_NONE,
    ORDER_OPEN,   /* `name` is an input */
    ORDER_CAMERA, /* `name` is a camera's, or "" for the scene's own */
    ORDER_QUIT,
    ORDER_SAVE,
    ORDER_UNDO,
    ORDER_REDO,
    ORDER_SCREENSHOT,
    ORDER_SAVE_AND_LEAVE,
    ORDER_DISCARD_AND_LEAVE
} order_kind;

/* What cannot be done while the panels are being laid out, since it may replace the scene. */
typedef struct order {
    order_kind kind;
    char name[4096];
} order;

typedef enum browsing { BROWSE_NONE, BROWSE_INPUT, BROWSE_TEXTURE, BROWSE_ENVIRONMENT } browsing;

typedef struct browser {
    browsing purpose;
    uint32_t param; /* for a texture */
    char folder[4096];
    const char **names; /* folders end with a slash */
    size_t count;
    arena memory;
} browser;

enum { TAB_MATERIAL, TAB_LIGHTING, TAB_CHECK, TAB_COUNT };

typedef struct viewer {
    window *display;
    window_shape shape;
    loader *scenes;
    document *edited;
    stage shown;
    bool out_of_step; /* the document's text did not load, so the scene is an earlier one's */
    request refused;  /* a choice that failed, tried again whenever a file changes */
    bool has_loaded;  /* since the last sleep */
    edit editing;
    order next, leaving; /* the second waits for an answer about unsaved changes */

    veneer_frame options; /* the size, samples, channel, time and switches */
    int picture_left;
    canvas picture;
    rival split;
    bool stale;          /* the picture needs drawing */
    bool unseen;         /* the window needs presenting, even if the panels look the same */
    bool refines, rough; /* a still picture gets better; the last one was a draft */
    bool has_refined;    /* since the picture was drawn */
    bool is_slow;        /* so it is drawn as a draft while something is dragged */
    uint32_t refinements_left;
    double frame_seconds; /* how long the last picture took */

    drag dragging;
    bool paused, circles_light;
    bool show_help, show_panels, hide_all;
    bool had_dialog;
    int tab;
    const char *dropped; /* an image, during the frame in which a slot may take it */
    browser files;
    previews *thumbnails;
    doctor *checker;

    text fault; /* stays until a load works or it is dismissed */
    text notice;
    tone notice_tone;
    double notice_until;
    arena memory;  /* of the options */
    arena scratch; /* lasts for one frame of the panels */
} viewer;

/* The object whose material the panels show: the selected one, else the first; or VENEER_NONE. */
static inline uint32_t viewer_subject(const viewer *view) {
    if (view->shown.selected.object != VENEER_NONE)
        return view->shown.selected.object;
    return veneer_describe_scene(view->shown.scene).object_count ? 0 : VENEER_NONE;
}
