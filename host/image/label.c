#include "image/label.h"

#include "base/memory.h"

#include <assert.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stb_truetype.h>
#include <string.h>
#include <wchar.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD, ASCII_COUNT = 128 };

__asm__(".pushsection .rodata\n"
        "label_font_bytes: .incbin \"" LABEL_FONT_FILE "\"\n"
        ".popsection\n");
extern const unsigned char label_font_bytes[] __attribute__((visibility("hidden")));

static stbtt_fontinfo font;
static locale_t utf8;

typedef struct metrics {
    float scale;
    int baseline;
    label_extent cell;
} metrics;

typedef struct glyph {
    bool made;
    uint8_t *coverage; /* NULL for a blank */
    int width, height, left, top;
} glyph;

static void open_font(void) {
    utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    if (!utf8 || !stbtt_InitFont(&font, label_font_bytes, 0))
        abort();
}

static metrics metrics_at(int size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_font);
    int ascent, descent, advance;
    stbtt_GetFontVMetrics(&font, &ascent, &descent, NULL);
    stbtt_GetCodepointHMetrics(&font, 'm', &advance, NULL);
    float scale = stbtt_ScaleForMappingEmToPixels(&font, (float)size);
    int baseline = (int)ceilf(ascent * scale);
    /* Each character is a whole number of pixels wide, so that all of them are equally sharp. */
    return (metrics){
        scale,
        baseline,
        {(int)fmaxf(1, roundf(advance * scale)), baseline + (int)ceilf(-descent * scale)}};
}

/* Reads one character and steps past it. */
static int next_character(const char **cursor) {
    wchar_t character;
    locale_t previous = uselocale(utf8);
    size_t length = mbrtowc(&character, *cursor, strnlen(*cursor, 4), &(mbstate_t){0});
    uselocale(previous);
    *cursor += length <= 4 ? length : 1;
    return length > 4 ? REPLACEMENT_CHARACTER : character == '\t' ? ' ' : character;
}

label_extent label_cell(int size) {
    return metrics_at(size).cell;
}

label_extent label_measure(const char *string, int size) {
    label_extent cell = label_cell(size);
    int lines = 1, column = 0, widest = 0;
    while (*string) {
        bool newline = next_character(&string) == '\n';
        lines += newline;
        column = newline ? 0 : column + 1;
        widest = column > widest ? column : widest;
    }
    return (label_extent){widest * cell.width, lines * cell.height};
}

void label_wrap(text *wrapped, const char *string, int size, int width) {
    int columns = width / label_cell(size).width;
    while (*string) {
        const char *end = string, *last_space = NULL;
        for (int column = 0; *end && *end != '\n' && (column < columns || !column); column++) {
            next_character(&end);
            last_space = *end == ' ' ? end : last_space;
        }
        if (*end && *end != '\n' && last_space)
            end = last_space;
        text_add_bytes(wrapped, string, (size_t)(end - string));
        if (*end)
            text_add(wrapped, "\n");
        string = end + (*end == ' ' || *end == '\n');
    }
}

static void blend(image *picture, int x, int y, label_color color, int coverage) {
    uint8_t *pixel =
        (uint8_t *)picture->pixels + ((size_t)y * picture->width + x) * picture->channels;
    int over = (color.alpha * coverage + 127) / 255;
    int under = ((picture->channels == 4 ? pixel[3] : 255) * (255 - over) + 127) / 255;
    if (!over)
        return;
    const uint8_t rgb[3] = {color.red, color.green, color.blue};
    int alpha = over + under;
    for (int i = 0; i < 3; i++)
        pixel[i] =
            under ? (uint8_t)((rgb[i] * over + pixel[i] * under + alpha / 2) / alpha) : rgb[i];
    if (picture->channels == 4)
        pixel[3] = (uint8_t)alpha;
}

/* A glyph with no coverage is drawn as a solid rectangle. */
static void stamp(image *picture, int left, int top, const glyph *shape, label_color color) {
    assert(picture->type == IMAGE_U8 && picture->channels >= 3);
    for (int y = top < 0 ? -top : 0; y < shape->height && top + y < picture->height; y++)
        for (int x = left < 0 ? -left : 0; x < shape->width && left + x < picture->width; x++)
            blend(picture, left + x, top + y, color,
                  shape->coverage ? shape->coverage[y * shape->width + x] : 255);
}

void label_fill(image *picture, int left, int top, int width, int height, label_color color) {
    stamp(picture, left, top, &(glyph){.width = width, .height = height}, color);
}

void label_draw(image *picture, int left, int top, const char *string, int size,
                label_color color) {
    metrics at = metrics_at(size);
    glyph shapes[ASCII_COUNT + 1] = {0}; /* the last is for each other character in turn */
    for (int x = left; *string && top < picture->height;) {
        int character = next_character(&string);
        if (character == '\n') {
            x = left;
            top += at.cell.height;
            continue;
        }
        glyph *shape = &shapes[character < ASCII_COUNT ? character : ASCII_COUNT];
        if (!shape->made || character >= ASCII_COUNT) {
            stbtt_FreeBitmap(shape->coverage, NULL);
            shape->coverage =
                stbtt_GetCodepointBitmap(&font, at.scale, at.scale, character, &shape->width,
                                         &shape->height, &shape->left, &shape->top);
            shape->made = true;
        }
        if (shape->coverage)
            stamp(picture, x + shape->left, top + at.baseline + shape->top, shape, color);
        x += at.cell.width;
    }
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        stbtt_FreeBitmap(shapes[i].coverage, NULL);
}
