/* What the Bake, Reduce and Export panels are set to, and the command that one of them is running.
 */
#pragma once

#include "viewer/viewer.h"
#include "viewer/watch.h"

enum { PATH_SIZE = 4096, MOST_MAP_NAMES = 32 };

/* The command that runs or, once it has ended, what it said. */
typedef struct task {
    errand *running;  /* or NULL */
    int tab;          /* that of the panel which started it */
    const char *verb; /* such as "Baking" */
    char output[PATH_SIZE];
    /* Called with its standard output if it succeeds. NULL if another input has been opened. */
    action_function *on_success;
    bool prints_json; /* so its standard output is not for people */
    bool was_cancelled, has_failed;
    text log;
} task;

typedef struct bake_part {
    char name[256];
    bool has_distance;
    float distance;
} bake_part;

typedef struct bake_ray {
    float start[3], surface[3]; /* in the low-poly's space */
    bool missed;
    bool is_seen; /* in the picture that bake_form.rays_picture names */
    ui_point ends[2];
} bake_ray;

/* A path that is not chosen yet is "". A size is an index into map_size_names. */
typedef struct bake_form {
    char low[PATH_SIZE], high[PATH_SIZE], cage[PATH_SIZE], output[PATH_SIZE];
    bool writes_images;        /* into a folder, and not a model that holds them */
    bool maps[MOST_MAP_NAMES]; /* which images, by the choices of `bake --map` */
    bool directx_green;
    int size;
    bake_part whole; /* the distance for all parts that have none of their own */
    ARRAY(bake_part) parts;

    bool bakes_again; /* after each change, once `has_baked` is set */
    bool has_baked, is_due;
    watch *files;
    char result[PATH_SIZE]; /* the model that has the last bake's maps */

    bool shows_starts, shows_misses;
    ARRAY(bake_ray) rays;
    uint64_t rays_picture;
} bake_form;

typedef struct reduce_form {
    char output[PATH_SIZE];
    float triangles;
    int size;
    /* The model that the last result was made from, as a scene with one node and absolute paths. */
    cJSON *source;
    char source_name[256];
    char result[PATH_SIZE];
    char replacing[PATH_SIZE]; /* the model that the running command's result will replace */
} reduce_form;

typedef struct export_form {
    char output[PATH_SIZE];
    bool writes_images, is_lit;
    int preset, format, size;
    int picture_size, picture_quality;
    bool is_transparent;
} export_form;

typedef struct workbench {
    uint64_t document_number; /* that the forms are for */
    const char *folder;       /* for temporary files, or NULL */
    task current;
    bake_form baking;
    reduce_form reducing;
    export_form exporting;
} workbench;
