/* The state of `veneer view`, which all files in this folder share.
 *
 * The picture comes from two things. The document is the scene's text, which is what gets saved.
 * The request holds whatever is only being tried on top of that text, such as another material.
 * The loader turns the two into a scene, which replaces the one on screen only if it draws.
 *
 *     view.c      the main loop              editor.c    turns a control's change into a version
 *     input.c     the keys and the mouse     draft.c     changes to the scene's JSON
 *     panels/     the controls               trial.c     keeps what is being tried
 *     picture.c   drawing and screenshots    reload.c    replaces the scene on screen
 *     arrange/    adding and moving things   catch_up.c  edits a large scene in its place
 *     work/       runs bake, reduce, export and render */
#pragma once

#include "document/document.h"
#include "inspect/report.h"
#include "ui/ui.h"
#include "viewer/doctor.h"
#include "viewer/loader.h"
#include "viewer/previews.h"
#include "viewer/refiner.h"
#include "viewer/stage.h"

typedef struct viewer viewer;

/* What dragging a handle does. */
typedef enum handle_tool { TOOL_MOVE, TOOL_TURN, TOOL_SCALE, TOOL_COUNT } handle_tool;

typedef enum drag_kind { DRAG_NONE, DRAG_ORBIT, DRAG_PAN, DRAG_LIGHT, DRAG_HANDLE } drag_kind;

/* A mouse button that is held down in the picture. */
typedef struct drag {
    drag_kind kind;
    int button;
    float x, y;   /* the pointer's position when the drag last moved something */
    bool started; /* the pointer has moved too far for this to be a click */
} drag;

/* The edit that a control is making. */
typedef struct edit {
    scene_json *draft; /* the document's, or NULL when there is no edit */
    request wanted;    /* what the edited text will be loaded with */
    bool must_load;    /* the scene on screen does not show the edit yet */
    bool amends;       /* the control is still held, so this edit replaces its last version */
} edit;

/* What the right side of the split view shows. */
typedef enum split_kind {
    SPLIT_NONE,
    SPLIT_CHANNEL,  /* another channel */
    SPLIT_MATERIAL, /* another material */
    SPLIT_FLAT,     /* no normal maps */
    SPLIT_FIX,      /* the normal map as the Check panel would repair it */
    SPLIT_HIGH_POLY /* the model that the last bake or reduction came from */
} split_kind;

typedef struct split_view {
    split_kind kind;
    veneer_channel channel;
    char material[256];
    veneer_scene *scene; /* NULL if the right side draws the left side's scene */
    /* For SPLIT_HIGH_POLY: the file that has the baked maps, and the node to put in its stead. */
    char *low_poly;
    cJSON *high_poly;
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
    ACTION_DISCARD_AND_LEAVE,
    ACTION_CALL
} action_kind;

/* `name` is whatever the action was queued with, such as a file's path. */
typedef void action_function(viewer *view, const char *name);

/* Something that may replace the scene, and so must wait until the panels have been laid out. */
typedef struct action {
    action_kind kind;
    action_function *call;
    char name[4096];
} action;

/* An object or an effect, whose material is meant. The other member is VENEER_NONE. */
typedef struct material_user {
    uint32_t object;
    uint32_t effect; /* its place among the scene's effects */
} material_user;

/* What the file dialog asks for. */
typedef struct file_question {
    const char *title;
    bool (*suits)(const char *name); /* whether to list a file */
    action_function *on_chosen;
    const char *folder_button; /* the label of a button that chooses the open folder, or NULL */
    /* For a file to write: the extension that a name without one gets. "" asks for a folder. */
    const char *new_extension;
} file_question;

/* The file dialog. */
typedef struct browser {
    const file_question *question; /* NULL when it is closed */
    material_user user;            /* for a texture, with its parameter */
    uint32_t param;
    char name[256];       /* of the file to write, as typed so far */
    char replacing[4096]; /* the existing file that the user has been warned about */
    bool is_new;          /* it has not been shown yet */
    char folder[4096];
    const char **names; /* folders end with a slash */
    size_t count;
    arena memory;
} browser;

/* The pixel that the Inspect panel describes. */
typedef struct inspector {
    int x, y;
    bool has_pixel, is_pinned;
    bool is_due; /* the pixel has moved since it was inspected */
    double due_at;
    uint64_t picture_number, last_seen_picture; /* the one that the report is of, and the newest */
    pixel_report report;
    report_page page;
    char shown_name[128]; /* of the vn_debug value that the debug channel shows */
    uint32_t shown_count; /* of its numbers */
} inspector;

/* TAB_SCENE has what the left panel has, for a window with room for only one panel. */
enum {
    TAB_OBJECT,
    TAB_MATERIAL,
    TAB_LIGHTING,
    TAB_EFFECTS,
    TAB_SCENE,
    TAB_BAKE,
    TAB_REDUCE,
    TAB_EXPORT,
    TAB_INSPECT,
    TAB_CHECK,
    TAB_COUNT
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped for reading. */
struct viewer {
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
    uint64_t document_number; /* grows each time that another input is opened */
    double recovery_due_at;   /* when to write the unsaved edits to disk; zero if they are there */
    action next_action;
    action pending_exit; /* a quit or an open that waits for an answer about unsaved changes */

    /* ---- The picture ---- */
    veneer_frame options; /* its size, samples, channel, time and overlays */
    int picture_left;     /* its left edge in the window, in pixels */
    canvas picture;
    uint64_t picture_number; /* grows each time that the scene is drawn from scratch */
    split_view split;
    bool needs_drawing;    /* the scene must be drawn again */
    bool needs_presenting; /* the window must be repainted, even if the panels look the same */
    bool refines;          /* a still picture is refined toward the best quality */
    bool has_refined;      /* since the picture was last drawn from scratch */
    bool is_slow;          /* frames take so long that drags are drawn at draft quality */
    bool drew_draft;       /* the last frame was such a draft */
    bool has_slow_steps;   /* a step of refinement has taken too long for this input */
    uint32_t refinements_left;
    refiner refining;
    double frame_seconds; /* how long the last frame took */

    /* ---- Input and panels ---- */
    drag dragging;
    ui_point pointer;
    handle_tool tool;
    bool uses_own_axes;   /* handles follow the selection's axes, and not the world's */
    bool hides_lights;    /* no icons for them */
    struct grab *grabbed; /* the handle that is being dragged, or NULL: see arrange/grab.h */
    bool paused, circles_light;
    bool show_help, show_panels;
    bool hide_all;   /* no panels and no text over the picture */
    bool had_dialog; /* in the last frame of the panels */
    int tab;
    const char *dropped;          /* a file that was just dropped, until a control takes it */
    ARRAY(char *) dropped_models; /* waiting for the user to say whether to add or open them */
    ui_point drop_point;
    browser files;
    previews *thumbnails;
    doctor *map_checker;
    inspector inspecting;
    struct workbench *work; /* see work/workbench.h */

    /* ---- Messages ---- */
    text fault;  /* an error, which stays until a load succeeds or the user dismisses it */
    text notice; /* a message that goes away at `notice_until` */
    tone notice_tone;
    double notice_until;

    arena memory;  /* lasts until the viewer ends */
    arena scratch; /* lasts for one frame of the panels */
};

/* Handles and lights are drawn only while the panels are shown. */
static inline bool viewer_shows_panels(const viewer *view) {
    return view->show_panels && !view->hide_all;
}

static inline bool viewer_has_dialog(const viewer *view) {
    return view->pending_exit.kind || view->files.question || view->dropped_models.count;
}

static inline material_user viewer_current_user(const viewer *view) {
    return (material_user){stage_current_object(&view->shown), VENEER_NONE};
}

static inline uint32_t viewer_material_of(const viewer *view, material_user user) {
    return user.effect != VENEER_NONE
               ? veneer_describe_effect(view->shown.scene, user.effect)
               : veneer_describe_object(view->shown.scene, user.object).material;
}
