/* A file's header, and its values one by one. Errors name the file. */
#pragma once

#include "model/builder.h"

typedef struct ply_type {
    const char *names[2];
    size_t size;
    bool is_signed, is_float;
} ply_type;

typedef struct ply_property {
    const char *name;
    const ply_type *type, *length_type; /* the second only for a list */
} ply_property;

typedef struct ply_element {
    const char *name;
    size_t count; /* no more than the file has bytes */
    ARRAY(ply_property) properties;
} ply_element;

typedef enum ply_encoding {
    PLY_UNSTATED,
    PLY_TEXT,
    PLY_LITTLE_ENDIAN,
    PLY_BIG_ENDIAN
} ply_encoding;

typedef struct ply_file {
    builder *build;
    const char *bytes, *at, *end;
    ply_encoding encoding;
    ARRAY(ply_element) elements;
    ARRAY(const char *) textures;
    /* What is being read, for messages. */
    const ply_element *element;
    size_t item;
    arena names;
} ply_file;

/* Reads the header. Close it either way. */
bool ply_open(ply_file *file, builder *build, const char *bytes, size_t size);
void ply_close(ply_file *file);

/* The value may be NaN or infinite. */
bool ply_read_value(ply_file *file, const ply_type *type, double *value);
/* How many values of the property follow: 1 unless it is a list. */
bool ply_read_length(ply_file *file, const ply_property *property, size_t *length);
/* Sets an error that names the item being read, and its line in a text file. Returns false. */
PRINTF_LIKE(2) bool ply_fail(const ply_file *file, const char *format, ...);
