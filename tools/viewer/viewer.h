/* The state of `veneer view`, which all files in this folder share.
 *
 * The picture comes from two things. The document is the scene's text, which is what gets saved.
 * The request holds whatever is only being tried on top of that text, such as another material.
 * The loader turns the two into a scene, which replaces the one on screen only if it draws.
 *
 *     view.c      the main loop              editor.c   turns a control's change into a version
 *     input.c     the keys and the mouse     draft.c    changes to the scene's JSON
 *     panels/     the controls               trial.c    keeps what is being tried
 *     picture.c   drawing and screenshots    reload.c   replaces the scene on screen */
#pragma once

#include "document/document.h"
#include "document/scene_json.h"
#include "ui/ui.h"
#include "viewer/doctor.h"
#include "viewer/loader.h"
#include "viewer/orbit.h"
#include "viewer/previews.h"

/* A loaded scene with its camera and selection. A reload replaces all of it or none. */
typedef struct stage {
    veneer_scene *scene;
    request source; /* what it was loaded with */
    orbit orbit;
    object_mark selected;
} stage;

typedef enum drag_kind { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_LIGHT } drag_kind;

/* A mouse button that is held down in the picture. */
typedef struct drag {
    drag_kind kind;
    int button;
    float x, y;   /* the pointer's position when the drag last moved something */
    bool started; /* the pointer has moved too far for this to be a click */
} drag;

/* The edit that a control is making. */
typedef struct edit {
    scene_json draft; /* its root is NULL when there is no edit */
    request wanted;   /* what the edited text will be loaded with */
    bool must_load;   /* the scene on screen does not show the edit yet */
    bool amends;      /* the control is still held, so this edit replaces its last version */
} edit;

/* What the right side of the split view shows. */
typedef enum split_kind {
    SPLIT_NONE,
    SPLIT_CHANNEL,  /* another channel */
    SPLIT_MATERIAL, /* another material */
    SPLIT_FLAT,     /* no normal maps */
    SPLIT_FIX       /* the normal map as the Check panel would repair it */
} split_kind;

typedef struct split_view {
    split_kind kind;
    veneer_channel channel;
    char material[256];
    veneer_scene *scene; /* NULL if the right side draws the left side's scene */
    bool needs_loading;
    float share; /* the fraction of the width that the left side takes */
    canvas picture;
} split_view;

typedef enum action_kind {
    ACTION_NONE,
    ACTION_OPEN,   /* `name` is an input */
    ACTION_CAMERA, /* `name` is a camera's node, or "" for the scene's own camera */
    ACTION_QUIT,
    ACTION_SAVE,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_SCREENSHOT,
    ACTION_SAVE_AND_LEAVE,
    ACTION_DISCARD_AND_LEAVE
} action_kind;

/* Something that may replace the scene, and so must wait until the panels have been laid out. */
typedef struct action {
    action_kind kind;
    char name[4096];
} action;

typedef enum browsing { BROWSE_NONE, BROWSE_INPUT, BROWSE_TEXTURE, BROWSE_ENVIRONMENT } browsing;

/* The file dialog. */
typedef struct browser {
    browsing purpose; /* BROWSE_NONE when it is closed */
    uint32_t param;   /* the texture parameter that the file is for */
    char folder[4096];
    const char **names; /* folders end with a slash */
    size_t count;
    arena memory;
} browser;

enum { TAB_MATERIAL, TAB_LIGHTING, TAB_CHECK, TAB_COUNT };

typedef struct viewer {
    window *display;
    window_shape shape;

    /* ---- The scene ---- */
    loader *scenes;
    document *edited;
    stage shown;
    bool scene_is_outdated; /* the document's text failed to load, so an earlier scene is shown */
    request failed_request; /* it is tried again whenever a file changes */
    bool has_loaded;        /* since the main loop last slept, so events may be waiting */
    edit editing;
    action next_action;
    action pending_exit; /* a quit or an open that waits for an answer about unsaved changes */

    /* ---- The picture ---- */
    veneer_frame options; /* its size, samples, channel, time and overlays */
    int picture_left;     /* its left edge in the window, in pixels */
    canvas picture;
    split_view split;
    bool needs_drawing;    /* the scene must be drawn again */
    bool needs_presenting; /* the window must be repainted, even if the panels look the same */
    bool refines;          /* a still picture is refined toward the best quality */
    bool has_refined;      /* since the picture was last drawn from scratch */
    bool is_slow;          /* frames take so long that drags are drawn at draft quality */
    bool drew_draft;       /* the last frame was such a draft */
    uint32_t refinements_left;
    double frame_seconds; /* how long the last frame took */

    /* ---- Input and panels ---- */
    drag dragging;
    bool paused, circles_light;
    bool show_help, show_panels;
    bool hide_all;   /* no panels and no text over the picture */
    bool had_dialog; /* in the last frame of the panels */
    int tab;
    const char *dropped; /* an image that was just dropped, until a texture slot takes it */
    browser files;
    previews *thumbnails;
    doctor *map_checker;

    /* ---- Messages ---- */
    text fault;  /* an error, which stays until a load succeeds or the user dismisses it */
    text notice; /* a message that goes away at `notice_until` */
    tone notice_tone;
    double notice_until;

    arena memory;  /* lasts until the viewer ends */
    arena scratch; /* lasts for one frame of the panels */
} viewer;

/* The object whose material the panels show: the selected one, else the first. VENEER_NONE if the
 * scene has no objects. */
static inline uint32_t viewer_current_object(const viewer *view) {
    if (view->shown.selected.object != VENEER_NONE)
        return view->shown.selected.object;
    return veneer_describe_scene(view->shown.scene).object_count ? 0 : VENEER_NONE;
}
