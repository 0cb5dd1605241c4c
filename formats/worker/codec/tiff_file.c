#include "worker/codec/tiff_file.h"

#include "base/text.h"
#include "worker/codec/codec.h"

#include <string.h>
#include <unistd.h>

/* Some errors are about tags that do not matter, so only a call that fails ends the work. */
static char last_error[256] = "no reason given";

__attribute__((format(printf, 2, 0))) static void note_error(const char *module, const char *format,
                                                             va_list arguments) {
    (void)module;
    text_vformat(last_error, sizeof last_error, format, arguments);
}

/* libtiff calls the extra samples of a file with no ExtraSamples tag unspecified, and says so only
 * in a warning. The programs that write such files mean alpha. */
static bool lacks_extra_samples_tag;

static void note_warning(const char *module, const char *format, va_list arguments) {
    (void)module, (void)arguments;
    lacks_extra_samples_tag |= strstr(format, "as ExtraSamples") != NULL;
}

void tiff_refuse(void) {
    codec_refuse(last_error);
}

TIFF *tiff_open_stream(int descriptor, const char *mode) {
    TIFFSetErrorHandler(note_error);
    TIFFSetWarningHandler(note_warning);
    TIFF *file = TIFFFdOpen(descriptor, "TIFF", mode);
    tiff_check(file);
    return file;
}

uint16_t tiff_short_field(TIFF *file, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
}

uint32_t tiff_long_field(TIFF *file, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(file, tag, &value);
    return value;
}

TIFF *tiff_open_input(void) {
    lseek(STDIN_FILENO, 0, SEEK_SET);
    TIFF *file = tiff_open_stream(STDIN_FILENO, "r");
    while (tiff_long_field(file, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE &&
           !TIFFLastDirectory(file))
        tiff_check(TIFFReadDirectory(file));
    return file;
}

int tiff_find_alpha(TIFF *file, bool *premultiplied) {
    uint16_t count = 0, *kinds = NULL;
    TIFFGetField(file, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    for (int i = 0; i < count; i++) {
        *premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
        if (kinds[i] != EXTRASAMPLE_UNSPECIFIED || lacks_extra_samples_tag)
            return i;
    }
    return -1;
}
