#include "worker/codec/codec.h"

#include <webp/decode.h>
#include <webp/encode.h>

static void check(VP8StatusCode status) {
    if (status == VP8_STATUS_NOT_ENOUGH_DATA)
        codec_cut_off();
    if (status != VP8_STATUS_OK)
        codec_refuse(status == VP8_STATUS_UNSUPPORTED_FEATURE ? "an animation" : "a bad bitstream");
}

static codec_notes decode(const uint8_t *bytes, size_t size, image *picture) {
    WebPDecoderConfig config;
    WebPInitDecoderConfig(&config);
    check(WebPGetFeatures(bytes, size, &config.input));
    *picture = codec_allocate(config.input.width, config.input.height,
                              config.input.has_alpha ? 4 : 3, IMAGE_U8);
    config.output.colorspace = config.input.has_alpha ? MODE_RGBA : MODE_RGB;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){picture->pixels, picture->width * picture->channels, image_bytes(picture)};
    check(WebPDecode(bytes, size, &config));
    return (codec_notes){0};
}

static int send(const uint8_t *bytes, size_t size, const WebPPicture *source) {
    (void)source;
    if (size)
        codec_send(bytes, size);
    return 1;
}

static void encode(const image *picture, const codec_request *request) {
    (void)request;
    WebPConfig config;
    WebPPicture source;
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, 1) ||
        !WebPPictureInit(&source))
        codec_refuse("libwebp is of another version");
    config.exact = 1;
    source.use_argb = 1;
    source.width = picture->width;
    source.height = picture->height;
    source.writer = send;
    if (!WebPPictureImportRGBA(&source, picture->pixels, picture->width * 4) ||
        !WebPEncode(&config, &source))
        codec_refuse(source.error_code == VP8_ENC_ERROR_BAD_DIMENSION
                         ? "the format's limit is 16383 pixels a side"
                         : "out of memory");
}

int main(int count, char **arguments) {
    const codec format = {"WebP", decode, encode};
    return codec_run(&format, count, arguments);
}
