/* An FBX file as a tree of records. A record has a name, a list of values and child records.
 *
 * The first error is kept and sets `failed`. After that, searches find nothing, so most code need
 * not check after each step. */
#pragma once

#include "model/builder.h"

/* Longer strings are cut. This keeps a name that many objects share cheap to compare and copy. */
enum { FBX_MAX_STRING_BYTES = 1023, FBX_MAX_DEPTH = 32 };

typedef enum fbx_value_kind { FBX_NUMBER, FBX_STRING, FBX_BYTES, FBX_ARRAY } fbx_value_kind;

typedef struct fbx_value {
    fbx_value_kind kind;
    char element_type; /* of a binary array: 'd', 'f', 'l', 'i', 'b' or 'c' */
    bool is_deflated;
    uint32_t count; /* of a binary array's elements */
    double number;
    int64_t id; /* a whole number, exactly */
    /* A string is a copy that ends with a NUL. Bytes and arrays still lie in the file, encoded. */
    const char *bytes;
    size_t size;
} fbx_value;

typedef struct fbx_record {
    const char *name;
    const char *place; /* where it begins in the file */
    const fbx_value *values;
    size_t value_count;
    struct fbx_record *first_child, *next;
} fbx_record;

typedef struct fbx_file {
    builder *build;
    const char *bytes;
    size_t size;
    bool is_text, is_big_endian;
    uint32_t version; /* 7400 for FBX 7.4 */
    fbx_record root;
    arena memory;
    uint64_t work_left;
    bool failed;
    bool omits_place; /* errors then give only their cause */
} fbx_file;

/* ---- records.c ---- */

/* The bytes have a NUL after them. Parse them next, and free `memory` at the end. */
fbx_file fbx_file_begin(builder *build, const char *bytes, size_t size);

/* Records an error at a place in the file, which may be NULL. Returns false. */
PRINTF_LIKE(3) bool fbx_fail(fbx_file *file, const char *place, const char *format, ...);
/* Does the same for an error that the builder or the mesh code has just left in `build->error`. */
bool fbx_pass_error(fbx_file *file, const char *place);
/* Arrays are compressed and objects are shared, so a small file could ask for unlimited work. Every
 * loop that the file's size does not bound must pay here, at about one unit for each value. */
bool fbx_spend(fbx_file *file, uint64_t work);
/* Zeroed memory that lasts as long as the file, or NULL after an error. */
void *fbx_allocate(fbx_file *file, size_t count, size_t size);
/* A copy in the file's memory, or NULL after an error. */
const char *fbx_copy_string(fbx_file *file, const char *bytes, size_t size);
/* Fails, with advice, unless the version is that of an FBX 7. */
bool fbx_check_version(fbx_file *file);

/* These accept a NULL record. The first two return NULL if there is no such record. */
const fbx_record *fbx_child(fbx_file *file, const fbx_record *parent, const char *name);
const fbx_record *fbx_next_named(fbx_file *file, const fbx_record *previous, const char *name);
/* "" if that value is missing or is not a string. */
const char *fbx_string(const fbx_record *record, size_t index);
/* `otherwise` if that value is missing or is not a number. */
double fbx_number(const fbx_record *record, size_t index, double otherwise);

#define FBX_EACH_CHILD(each, file, parent, name)                                                   \
    for (const fbx_record *(each) = fbx_child(file, parent, name); each;                           \
         (each) = fbx_next_named(file, each, name))

/* ---- binary.c and text.c ---- */

bool fbx_is_binary(const char *bytes, size_t size);
bool fbx_parse_binary(fbx_file *file);
/* A number in the file's byte order. `type` is the letter that the binary format has for it. */
double fbx_binary_number(const fbx_file *file, const char *bytes, char type);
/* Zero if the letter is not that of a number. */
size_t fbx_binary_size(char type);

bool fbx_parse_text(fbx_file *file);
/* Returns the end of the number, or NULL. The usual spellings of NaN and infinity give NaN. */
const char *fbx_text_number(const char *at, double *number);

/* ---- arrays.c ---- */

/* Set the first two fields and call fbx_decode_arrays. A NULL record gives an empty array. */
typedef struct fbx_array {
    const fbx_record *record;
    bool wants_integers;
    size_t count;
    double *reals;
    int32_t *integers;
} fbx_array;

/* Large arrays are decoded in parallel. Free each array whether or not this succeeds. */
bool fbx_decode_arrays(fbx_file *file, fbx_array *const *arrays, size_t count);
void fbx_array_free(fbx_array *array);
