#include "codec/codecs.h"
#include "image/decoders.h"
#include "image/hdr.h"
#include "image/stb.h"

const char image_formats_supported[] =
    "PNG, JPEG, TGA, BMP, HDR, EXR, TIFF, WebP, AVIF, PSD, DDS or KTX2";

static bool exr_decode(span file, image_levels *decoded, veneer_error *error) {
    return worker_decode("EXR", file, decoded, error);
}

static bool tiff_decode(span file, image_levels *decoded, veneer_error *error) {
    return worker_decode("TIFF", file, decoded, error);
}

static bool webp_decode(span file, image_levels *decoded, veneer_error *error) {
    return worker_decode("WebP", file, decoded, error);
}

static bool avif_decode(span file, image_levels *decoded, veneer_error *error) {
    return worker_decode("AVIF", file, decoded, error);
}

const image_decoder image_decoders[] = {
    {"PNG", 0, "\x89PNG", png_decode},      {"JPEG", 0, "\xff\xd8", jpeg_decode},
    {"BMP", 0, "BM", bmp_decode},           {"HDR", 0, "#?", hdr_decode},
    {"PSD", 0, "8BPS", psd_decode},         {"DDS", 0, "DDS ", dds_decode},
    {"KTX2", 0, "\xabKTX 20", ktx2_decode}, {"EXR", 0, "v/1\1", exr_decode},
    {"TIFF", 0, "II*", tiff_decode},        {"TIFF", 0, "II+", tiff_decode},
    {"TIFF", 0, "MM", tiff_decode},         {"WebP", 8, "WEBP", webp_decode},
    {"AVIF", 4, "ftypavi", avif_decode},    {"AVIF", 4, "ftypmif1", avif_decode},
    {"KTX 1", 0, "\xabKTX 11", NULL},       {"GIF", 0, "GIF8", NULL},
    {"HEIC", 4, "ftyphei", NULL},           {"JPEG XL", 4, "JXL ", NULL},
    {"JPEG XL", 0, "\xff\x0a", NULL},       {0},
};
