/* Pixels to the bytes of a file. The same pixels always give the same bytes. */
#pragma once

#include "codec/encoding.h"

/* The format that a name's extension stands for. A name with no extension is a PNG's. */
image_format image_format_of(const char *path);
/* Fails, naming the package to install, if this build has no encoder for the format. */
bool image_format_require(image_format format, veneer_error *error);
/* Whether the format can be written with 8, 16 or 32 bits a channel. */
bool image_format_has_bits(image_format format, int bits);
bool image_format_has_mark(image_format format);

/* Values are kept as closely as the format allows, with no transfer function. Free the bytes either
 * way. */
bool image_encode_as(const image *picture, const image_encoding *encoding, image_file *encoded,
                     veneer_error *error);
/* The same for colours, with the format's default depth. */
bool image_encode(const image *picture, image_format format, bool marked, image_file *encoded,
                  veneer_error *error);
/* Whether a file carries the mark. An editor that saves the file again drops the mark. */
bool image_is_marked(const char *path);
/* Writes a PNG with no mark, through file_write. */
bool image_write_png(const char *path, const image *picture, veneer_error *error);
