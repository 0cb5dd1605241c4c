#include "worker/codec/tiff_write.h"

#include "base/memory.h"
#include "base/text.h"
#include "worker/codec/tiff_file.h"

#include <unistd.h>

/* Tags that libtiff has no field for: text, and arrays such as XMP, IPTC and colour profiles. */
static void copy_custom_tag(TIFF *original, uint32_t tag, TIFF *file) {
    enum { PHOTOSHOP_LAYERS = 37724 };
    const TIFFField *field = TIFFFieldWithTag(original, tag);
    if (tag == PHOTOSHOP_LAYERS)
        codec_would_lose("its Photoshop layers");
    void *data = NULL;
    uint32_t count = 0;
    bool is_pointer = TIFFFieldDataType(field) == TIFF_IFD ||
                      TIFFFieldDataType(field) == TIFF_IFD8 || tag == TIFFTAG_EXIFIFD ||
                      tag == TIFFTAG_GPSIFD;
    bool copied = false;
    if (!is_pointer && TIFFFieldPassCount(field) && TIFFFieldReadCount(field) == TIFF_VARIABLE2)
        copied = TIFFGetField(original, tag, &count, &data) && TIFFSetField(file, tag, count, data);
    else if (!TIFFFieldPassCount(field) &&
             (TIFFFieldDataType(field) == TIFF_ASCII || TIFFFieldReadCount(field) > 1))
        copied = TIFFGetField(original, tag, &data) && TIFFSetField(file, tag, data);
    char name[128];
    text_format(name, sizeof name, "its metadata (%s)", TIFFFieldName(field));
    if (!copied)
        codec_would_lose(name);
}

static void copy_metadata(const codec_request *request, TIFF *file) {
    if (request->original[0] != request->original[1] || !strchr("IM", request->original[0]))
        codec_would_lose("its format, which is not TIFF");
    TIFF *original = tiff_open_input();
    uint16_t count = 0;
    void *list;
    if (TIFFNumberOfDirectories(original) > 1 ||
        TIFFGetField(original, TIFFTAG_SUBIFD, &count, &list))
        codec_would_lose("its other pages");
    bool premultiplied;
    TIFFGetField(original, TIFFTAG_EXTRASAMPLES, &count, &list);
    if (count > (tiff_find_alpha(original, &premultiplied) >= 0))
        codec_would_lose("its extra channels");
    static const uint32_t numbers[] = {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION, TIFFTAG_XPOSITION,
                                       TIFFTAG_YPOSITION};
    float number;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (TIFFGetField(original, numbers[i], &number))
            TIFFSetField(file, numbers[i], (double)number);
    TIFFSetField(file, TIFFTAG_RESOLUTIONUNIT, tiff_short_field(original, TIFFTAG_RESOLUTIONUNIT));
    for (int i = 0; i < TIFFGetTagListCount(original); i++)
        copy_custom_tag(original, TIFFGetTagListEntry(original, i), file);
}

void tiff_encode(const image *picture, const codec_request *request) {
    TIFF *file = tiff_open_stream(STDOUT_FILENO, "w");
    bool is_float = picture->type == IMAGE_F32;
    const int fields[][2] = {
        {TIFFTAG_IMAGEWIDTH, picture->width},
        {TIFFTAG_IMAGELENGTH, picture->height},
        {TIFFTAG_BITSPERSAMPLE, request->bits},
        {TIFFTAG_SAMPLEFORMAT, is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT},
        {TIFFTAG_SAMPLESPERPIXEL, picture->channels},
        {TIFFTAG_PHOTOMETRIC, picture->channels >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK},
        {TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG},
        {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE},
        {TIFFTAG_PREDICTOR, is_float ? PREDICTOR_FLOATINGPOINT : PREDICTOR_HORIZONTAL},
        {TIFFTAG_ZIPQUALITY, 1},
        {TIFFTAG_ROWSPERSTRIP, 32},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        tiff_check(TIFFSetField(file, (uint32_t)fields[i][0], fields[i][1]));
    if (picture->channels % 2 == 0)
        tiff_check(
            TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA}));
    if (request->original_size)
        copy_metadata(request, file);
    /* The predictor writes over the row. */
    size_t stride = (size_t)picture->width * image_texel_bytes(picture);
    void *row = memory_take(stride, 1);
    for (uint32_t y = 0; y < (uint32_t)picture->height; y++)
        tiff_check(TIFFWriteScanline(file,
                                     memcpy(row, (uint8_t *)picture->pixels + y * stride, stride),
                                     y, 0) == 1);
    free(row);
    tiff_check(TIFFFlush(file));
}
