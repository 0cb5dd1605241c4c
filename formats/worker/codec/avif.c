#include "worker/codec/codec.h"

#include "base/parallel.h"

#include <avif/avif.h>
#include <stdlib.h>
#include <string.h>

static void check(avifResult result) {
    if (result == AVIF_RESULT_TRUNCATED_DATA)
        codec_cut_off();
    if (result != AVIF_RESULT_OK)
        codec_refuse(avifResultToString(result));
}

/* The part of the stored picture that is to be shown. */
typedef struct crop {
    uint32_t left, top, width, height;
} crop;

/* The box gives a size, and the offset of its centre from the picture's, as fractions. */
static crop crop_of(const avifImage *stored) {
    const avifCleanApertureBox *box = &stored->clap;
    crop whole = {0, 0, stored->width, stored->height};
    if (!(stored->transformFlags & AVIF_TRANSFORM_CLAP))
        return whole;
    double width = round((double)box->widthN / box->widthD);
    double height = round((double)box->heightN / box->heightD);
    double left =
        floor((double)(int32_t)box->horizOffN / box->horizOffD + (whole.width - width) / 2);
    double top =
        floor((double)(int32_t)box->vertOffN / box->vertOffD + (whole.height - height) / 2);
    if (!(width >= 1 && height >= 1 && left >= 0 && top >= 0 && left + width <= whole.width &&
          top + height <= whole.height))
        codec_refuse("its crop lies outside its picture");
    return (crop){(uint32_t)left, (uint32_t)top, (uint32_t)width, (uint32_t)height};
}

/* After the crop come quarter turns anticlockwise, and then a mirror. */
static unsigned orientation_of(const avifImage *stored) {
    static const unsigned turns[] = {0, IMAGE_TRANSPOSE | IMAGE_FLIP_Y, IMAGE_FLIP_X | IMAGE_FLIP_Y,
                                     IMAGE_TRANSPOSE | IMAGE_FLIP_X};
    unsigned orientation =
        stored->transformFlags & AVIF_TRANSFORM_IROT ? turns[stored->irot.angle & 3] : 0;
    /* The box's one byte is named `mode` or `axis`, by the version of libavif. */
    uint8_t exchanges_sides = *(const uint8_t *)&stored->imir;
    if (stored->transformFlags & AVIF_TRANSFORM_IMIR)
        orientation ^= exchanges_sides ? IMAGE_FLIP_X : IMAGE_FLIP_Y;
    return orientation;
}

static void convert_to_rgb(const avifImage *stored, crop shown, image *picture) {
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, stored);
    rgb.format = picture->channels == 4 ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
    rgb.depth = picture->type == IMAGE_U16 ? 16 : 8;
    size_t texel = image_texel_bytes(picture), row = texel * shown.width;
    bool is_cropped = shown.width != stored->width || shown.height != stored->height;
    rgb.rowBytes = (uint32_t)(texel * stored->width);
    rgb.pixels = is_cropped ? malloc((size_t)rgb.rowBytes * stored->height) : picture->pixels;
    if (!rgb.pixels)
        codec_refuse("out of memory");
    check(avifImageYUVToRGB(stored, &rgb));
    if (!is_cropped)
        return;
    for (size_t y = 0; y < shown.height; y++)
        memcpy((uint8_t *)picture->pixels + y * row,
               rgb.pixels + (shown.top + y) * rgb.rowBytes + shown.left * texel, row);
    free(rgb.pixels);
}

static codec_notes decode(const uint8_t *bytes, size_t size, image *picture) {
    avifDecoder *decoder = avifDecoderCreate();
    decoder->maxThreads = (int)parallel_width();
    decoder->strictFlags = AVIF_STRICT_DISABLED; /* old encoders leave out harmless boxes */
    check(avifDecoderSetIOMemory(decoder, bytes, size));
    check(avifDecoderParse(decoder));
    const avifImage *stored = decoder->image;
    uint32_t width = stored->width, height = stored->height;
    crop shown = crop_of(stored);
    *picture = codec_allocate(shown.width, shown.height, decoder->alphaPresent ? 4 : 3,
                              stored->depth > 8 ? IMAGE_U16 : IMAGE_U8);
    check(avifDecoderNextImage(decoder));
    if (stored->width != width || stored->height != height)
        codec_refuse("its header gives another size than its picture");
    convert_to_rgb(stored, shown, picture);
    return (codec_notes){.orientation = orientation_of(stored)};
}

int main(int count, char **arguments) {
    const codec format = {"AVIF", decode, NULL};
    return codec_run(&format, count, arguments);
}
