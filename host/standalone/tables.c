/* The tables of a host that is built without formats/. It draws the built-in shapes, with the
 * images that stb_image reads. */
#include "image/decoders.h"
#include "image/hdr.h"
#include "image/stb.h"
#include "model/formats.h"

const char model_formats_supported[] = "a built-in shape, as this build has no model readers";
const model_format model_formats[] = {{0}};

static bool png_decode(span file, image_levels *decoded, veneer_error *error) {
    return stb_decode(file, "PNG", decoded->levels, error);
}

static bool jpeg_decode(span file, image_levels *decoded, veneer_error *error) {
    return stb_decode(file, "JPEG", decoded->levels, error);
}

const char image_formats_supported[] = "PNG, JPEG, TGA, BMP or HDR";
const image_decoder image_decoders[] = {
    {"PNG", 0, "\x89PNG", png_decode},
    {"JPEG", 0, "\xff\xd8", jpeg_decode},
    {"BMP", 0, "BM", bmp_decode},
    {"HDR", 0, "#?", hdr_decode},
    {0},
};
