#include "worker/codec/codec.h"

#include "base/parallel.h"

#include <avif/avif.h>

static void check(avifResult result) {
    if (result == AVIF_RESULT_TRUNCATED_DATA)
        codec_cut_off();
    if (result != AVIF_RESULT_OK)
        codec_refuse(avifResultToString(result));
}

static bool decode(const uint8_t *bytes, size_t size, image *picture) {
    avifDecoder *decoder = avifDecoderCreate();
    decoder->maxThreads = (int)parallel_width();
    decoder->strictFlags = AVIF_STRICT_DISABLED; /* old encoders leave out harmless boxes */
    check(avifDecoderSetIOMemory(decoder, bytes, size));
    check(avifDecoderParse(decoder));
    const avifImage *stored = decoder->image;
    *picture = codec_allocate(stored->width, stored->height, decoder->alphaPresent ? 4 : 3,
                              stored->depth > 8 ? IMAGE_U16 : IMAGE_U8);
    check(avifDecoderNextImage(decoder));
    if (stored->width != (uint32_t)picture->width || stored->height != (uint32_t)picture->height)
        codec_refuse("its header gives another size than its picture");
    avifRGBImage rgb;
    avifRGBImageSetDefaults(&rgb, stored);
    rgb.format = picture->channels == 4 ? AVIF_RGB_FORMAT_RGBA : AVIF_RGB_FORMAT_RGB;
    rgb.depth = picture->type == IMAGE_U16 ? 16 : 8;
    rgb.pixels = picture->pixels;
    rgb.rowBytes = (uint32_t)(image_texel_bytes(picture) * stored->width);
    check(avifImageYUVToRGB(stored, &rgb));
    return false;
}

int main(int count, char **arguments) {
    const codec format = {"AVIF", decode, NULL};
    return codec_run(&format, count, arguments);
}
