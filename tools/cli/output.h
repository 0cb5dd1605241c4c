/* How every command writes its files: all of them, or none.
 *
 *     output_plan_folder("maps", error);                        1. Before the work: name every
 * file, output_plan("maps/rock_ao.png", OUTPUT_MADE_UP, error);      and learn if it can be
 * written. output_stage("maps/rock_ao.png", &ao, IMAGE_DATA, error); 2. Write each to a hidden
 * draft. output_commit(error);                                     3. Rename all the drafts into
 * place.
 *
 * To give up, just return. Whatever was not committed is removed when the command ends, as are the
 * folders that it made. The same happens on SIGINT, SIGTERM and SIGHUP. Say that a file was written
 * only after the commit.
 *
 * One rule says what a command may replace:
 *
 * - A file that an input names is never replaced, under any spelling or link.
 * - A name that Veneer makes up replaces only an image that Veneer made, which carries a mark.
 * - --force lifts both.
 *
 * A command's operands are protected before it runs, and so is every file that a session loads.
 * Every function but output_begin and output_end is safe on any thread. */
#pragma once

#include "cli/command.h"
#include "codec/encode.h"

#define OPTION_FORCE                                                                               \
    { "force", .help = "replace even an input, or an image that Veneer did not draw" }

typedef enum output_kind {
    OUTPUT_MAP,     /* a map or a model that the user named. It is theirs, so it gets no mark */
    OUTPUT_PICTURE, /* a rendered picture or video that the user named */
    OUTPUT_MADE_UP  /* a file that Veneer named, or a report */
} output_kind;

struct model;

/* main calls these two around each command. The first reads OPTION_FORCE and protects the operands.
 * The second removes what was not committed. */
void output_begin(const arguments *given);
void output_end(void);

/* ---- Inputs ---- */

/* Protects a file that an input names, every tile of a UDIM set, or every map of a folder's texture
 * sets. Accepts NULL, and a file that does not exist. */
void output_protect(const char *path);
/* Protects a model's file and all the files that it names. */
void output_protect_model(const char *path, const struct model *loaded);
/* Lifts the protection, for a command that improves an image in place. output_stage then keeps the
 * file's metadata. It refuses a file with layers or pages that would be lost, unless forced. */
void output_release(const char *path);

/* ---- Names ---- */

/* Whether the path is "-", a device or a pipe. */
bool output_is_stream(const char *path);
/* Whether the path is a folder, or is a new name with no extension. */
bool output_is_folder(const char *path);
/* The format that the extension stands for. A stream with no known extension takes a PNG. */
image_format output_format(const char *path);
/* Refuses the value of an option such as "-o" if this kind of image cannot have that extension. */
bool output_check_name(const char *flag, const char *path, output_kind kind, veneer_error *error);
/* The bytes that output_stage would write. Free them either way. */
bool output_encode(const char *path, output_kind kind, const image *picture, image_content content,
                   int bits, image_file *encoded, veneer_error *error);
/* Applies the rule alone. output_plan and output_commit both call it. */
bool output_check(const char *path, output_kind kind, veneer_error *error);

/* ---- The transaction ---- */

/* Makes a folder, with its parents, unless it exists. */
bool output_plan_folder(const char *folder, veneer_error *error);
/* Applies the rule, and checks that the file can be written. Call it once for each file, after the
 * inputs are protected and before the long work. Two plans for one file are an error. A planned
 * file that is never staged is left alone. */
bool output_plan(const char *path, output_kind kind, veneer_error *error);
/* Encodes an image in the format of its extension, and writes it to the draft of a planned path. A
 * stream has no draft, and is written at once. */
bool output_stage(const char *path, const image *picture, image_content content,
                  veneer_error *error);
/* The same, with a depth that the format has, or zero for its default. */
bool output_stage_with_bits(const char *path, const image *picture, image_content content, int bits,
                            veneer_error *error);
/* The same for any other file. */
bool output_stage_bytes(const char *path, const void *bytes, size_t size, veneer_error *error);
/* Takes back a staged file. Accepts NULL, and a path that is not staged. */
void output_drop(const char *path);
/* Puts every staged file in place, or none. */
bool output_commit(veneer_error *error);

/* Applies the rule and writes one image at once, outside the transaction, as the viewer does. */
bool output_write(const char *path, output_kind kind, const image *picture, veneer_error *error);
