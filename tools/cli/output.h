/* The one rule for what a command may replace. Every command writes its images through here.
 *
 * - A file that an input names is never replaced, under any spelling or link.
 * - A name that Veneer makes up replaces only a picture that Veneer drew, which carries a mark.
 * - --force lifts both.
 *
 * A command's operands are protected before it runs, and so is all that a session loads. Every
 * function but output_begin is safe on any thread. */
#pragma once

#include "cli/command.h"
#include "codec/encode.h"

#define OPTION_FORCE                                                                               \
    { "force", .help = "replace even an input, or an image that Veneer did not draw" }

typedef enum output_kind {
    OUTPUT_MAP,     /* a texture that the user named. It is theirs to keep, so it gets no mark */
    OUTPUT_PICTURE, /* a drawing that the user named */
    OUTPUT_MADE_UP  /* a drawing that Veneer named, or a report */
} output_kind;

struct model;

/* Reads OPTION_FORCE and protects the operands. */
void output_begin(const arguments *given);
/* Notes a file that an input names, or every tile of a UDIM set. Accepts NULL, and a file that does
 * not exist. */
void output_protect(const char *path);
/* The same for a model's file and all those that it names. */
void output_protect_model(const char *path, const struct model *loaded);
/* Lifts the protection, for a command that improves a file in place. */
void output_release(const char *path);

/* Whether the path is "-", a device or a pipe. */
bool output_is_stream(const char *path);
/* Whether it is one, or is a new name with no extension. */
bool output_is_folder(const char *path);
/* With its parents, unless it exists. */
bool output_make_folder(const char *folder, veneer_error *error);
/* By the extension. A stream takes a PNG. */
image_format output_format(const char *path);
/* Refuses the value of an option such as "-o" if this kind is not written under that extension. */
bool output_check_name(const char *flag, const char *path, output_kind kind, veneer_error *error);
/* Applies the rule. Call it once the inputs are known, so as to refuse before long work. */
bool output_check(const char *path, output_kind kind, veneer_error *error);
/* Applies the rule, and writes the whole file or nothing, in the format of its extension. */
bool output_write(const char *path, output_kind kind, const image *picture, veneer_error *error);
/* The same in two steps. Free the bytes either way. */
bool output_encode(const char *path, output_kind kind, const image *picture, image_file *encoded,
                   veneer_error *error);
bool output_store(const char *path, output_kind kind, const image_file *encoded,
                  veneer_error *error);
