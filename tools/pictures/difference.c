/* Drivers differ in sample positions, texture sharpness and rounding, but none of that moves a
 * local average. So a pixel differs only if three things hold: it is far from every nearby pixel of
 * the other picture, the local average has moved, and neighbouring pixels differ too. */
#include "pictures/difference.h"

#include "base/color.h"
#include "base/memory.h"
#include "base/parallel.h"

enum { FEWEST_IN_PATCH = 3, BLUR_RADIUS = 3 };
/* A distance of this many thresholds is too large for a sharper mip level to explain. */
enum { OBVIOUS_THRESHOLDS = 4 };

/* The distance between a pixel that has a direction and a pixel where nothing was drawn. */
static const float uncovered_degrees = 180;

bool compare_in_degrees(veneer_channel channel) {
    return channel == VENEER_CHANNEL_NORMAL || channel == VENEER_CHANNEL_GEOMETRIC_NORMAL ||
           channel == VENEER_CHANNEL_TANGENT;
}

double compare_default_threshold(veneer_channel channel) {
    /* A delta E of 2.3 is one just noticeable difference. Object IDs must be equal. */
    return compare_in_degrees(channel) ? 2 : channel == VENEER_CHANNEL_OBJECT_ID ? 0 : 2.3;
}

/* CIE 1976 L*a*b* under D65, of the texel over black. */
static void to_lab(const float texel[4], float coverage, float lab[3]) {
    static const float from_rgb[3][3] = {
        {0.4339f, 0.3762f, 0.1899f}, {0.2126f, 0.7152f, 0.0722f}, {0.0177f, 0.1095f, 0.8728f}};
    float rgb[3], curved[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = linear_from_srgb(texel[i]) * coverage;
    for (int i = 0; i < 3; i++) {
        float share = from_rgb[i][0] * rgb[0] + from_rgb[i][1] * rgb[1] + from_rgb[i][2] * rgb[2];
        curved[i] = share > 216.0f / 24389 ? cbrtf(share) : share * (841.0f / 108) + 4.0f / 29;
    }
    lab[0] = 116 * curved[1] - 16;
    lab[1] = 500 * (curved[0] - curved[1]);
    lab[2] = 200 * (curved[1] - curved[2]);
}

static float delta_e(const float a[4], const float b[4], bool alpha_is_coverage) {
    float first[3], second[3], square = 0;
    to_lab(a, alpha_is_coverage ? a[3] : 1, first);
    to_lab(b, alpha_is_coverage ? b[3] : 1, second);
    for (int i = 0; i < 3; i++)
        square += (first[i] - second[i]) * (first[i] - second[i]);
    return fmaxf(sqrtf(square), 100 * fabsf(a[3] - b[3]));
}

static float degrees_between(const float a[4], const float b[4]) {
    if (a[3] < 0.5f || b[3] < 0.5f)
        return a[3] < 0.5f && b[3] < 0.5f ? 0 : uncovered_degrees;
    float dot = 0, cross_square = 0;
    for (int i = 0, j = 1; i < 3; i++, j = (j + 1) % 3) {
        float cross = (a[i] - 0.5f) * (b[j] - 0.5f) - (a[j] - 0.5f) * (b[i] - 0.5f);
        dot += (a[i] - 0.5f) * (b[i] - 0.5f);
        cross_square += cross * cross;
    }
    return atan2f(sqrtf(cross_square), dot) * (float)(180 / M_PI);
}

float difference_between(veneer_channel channel, const float a[4], const float b[4]) {
    return compare_in_degrees(channel) ? degrees_between(a, b)
                                       : delta_e(a, b, channel != VENEER_CHANNEL_OBJECT_ID);
}

static bool is_inside(const image *picture, int x, int y) {
    return x >= 0 && y >= 0 && x < picture->width && y < picture->height;
}

/* How far a texel is from every blend of the 3x3 pixels of `other` around a place. */
static float beyond_blends(const difference *pixels, const float texel[4], const image *other,
                           int x, int y) {
    float least[4] = {1, 1, 1, 1}, most[4] = {0}, nearest[4];
    for (int i = 0; i < 9; i++) {
        if (!is_inside(other, x + i % 3 - 1, y + i / 3 - 1))
            continue;
        float around[4];
        image_get(other, x + i % 3 - 1, y + i / 3 - 1, around);
        for (int c = 0; c < 4; c++) {
            least[c] = around[c] < least[c] ? around[c] : least[c];
            most[c] = around[c] > most[c] ? around[c] : most[c];
        }
    }
    float rounding = pixels->picture->type == IMAGE_U8 ? 1.0f / 255 : 0;
    for (int c = 0; c < 4; c++)
        nearest[c] = fminf(fmaxf(texel[c], least[c] - rounding), most[c] + rounding);
    return difference_between(pixels->channel, texel, nearest);
}

/* The distance between the two pictures' averages around a place. */
static float blurred_distance(const difference *pixels, int x, int y) {
    float means[2][4] = {{0}}, total = 0;
    for (int down = -BLUR_RADIUS; down <= BLUR_RADIUS; down++) {
        for (int across = -BLUR_RADIUS; across <= BLUR_RADIUS; across++) {
            if (!is_inside(pixels->picture, x + across, y + down))
                continue;
            float ours[4], theirs[4];
            float weight = (float)((BLUR_RADIUS + 1 - abs(across)) * (BLUR_RADIUS + 1 - abs(down)));
            image_get(pixels->picture, x + across, y + down, ours);
            image_get(pixels->reference, x + across, y + down, theirs);
            for (int c = 0; c < 4; c++) {
                means[0][c] += weight * ours[c];
                means[1][c] += weight * theirs[c];
            }
            total += weight;
        }
    }
    for (int i = 0; i < 8; i++)
        means[i / 4][i % 4] /= total;
    return difference_between(pixels->channel, means[0], means[1]);
}

static bool is_beyond_drivers(const difference *pixels, const float ours[4], const float theirs[4],
                              int x, int y) {
    float beyond = fmaxf(beyond_blends(pixels, ours, pixels->reference, x, y),
                         beyond_blends(pixels, theirs, pixels->picture, x, y));
    return beyond > OBVIOUS_THRESHOLDS * pixels->threshold ||
           (beyond > pixels->threshold && blurred_distance(pixels, x, y) > pixels->threshold);
}

static void measure_row(void *shared, size_t row) {
    const difference *pixels = shared;
    int y = (int)row;
    for (int x = 0; x < pixels->picture->width; x++) {
        float ours[4], theirs[4];
        image_get(pixels->picture, x, y, ours);
        image_get(pixels->reference, x, y, theirs);
        if (ours[0] == theirs[0] && ours[1] == theirs[1] && ours[2] == theirs[2] &&
            ours[3] == theirs[3])
            continue;
        size_t at = row * (size_t)pixels->picture->width + (size_t)x;
        pixels->distances[at] = difference_between(pixels->channel, ours, theirs);
        pixels->differs[at] =
            pixels->distances[at] > pixels->threshold &&
            (pixels->threshold == 0 || is_beyond_drivers(pixels, ours, theirs, x, y));
    }
}

/* Keeps the marks that lie in a 3x3 window with enough others, around one of them. */
static void keep_patches(const image *picture, const bool *marks, bool *kept) {
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            size_t near[9], count = 0;
            for (int i = 0; i < 9 && marks[(size_t)y * (size_t)picture->width + (size_t)x]; i++) {
                int column = x + i % 3 - 1, row = y + i / 3 - 1;
                near[count] = (size_t)row * (size_t)picture->width + (size_t)column;
                count += is_inside(picture, column, row) && marks[near[count]];
            }
            for (size_t i = 0; count >= FEWEST_IN_PATCH && i < count; i++)
                kept[near[i]] = true;
        }
    }
}

bool difference_measure(difference *pixels, veneer_error *error) {
    size_t count = (size_t)pixels->picture->width * (size_t)pixels->picture->height;
    pixels->distances = memory_try(count, sizeof *pixels->distances, error);
    pixels->differs = memory_try(count, sizeof *pixels->differs, error);
    if (!pixels->distances || !pixels->differs)
        return false;
    parallel_for((size_t)pixels->picture->height, measure_row, pixels);
    if (pixels->threshold == 0 || count < FEWEST_IN_PATCH)
        return true;
    bool *marks = pixels->differs;
    pixels->differs = memory_try(count, sizeof *pixels->differs, error);
    if (pixels->differs)
        keep_patches(pixels->picture, marks, pixels->differs);
    free(marks);
    return pixels->differs != NULL;
}

void difference_free(difference *pixels) {
    free(pixels->distances);
    free(pixels->differs);
}

bool difference_draw(const difference *pixels, image *drawing, veneer_error *error) {
    *drawing =
        (image){.width = pixels->picture->width, .height = pixels->picture->height, .channels = 3};
    if (!image_allocate(drawing, error))
        return false;
    size_t at = 0;
    for (int y = 0; y < drawing->height; y++) {
        for (int x = 0; x < drawing->width; x++, at++) {
            float texel[4];
            image_get(pixels->picture, x, y, texel);
            float grey = 0.1f * (texel[0] + texel[1] + texel[2]) * texel[3];
            float lift = pixels->distances[at] > pixels->threshold ? 0.4f : 0;
            float heat[4] = {1, pixels->distances[at] / 60, 0, 1};
            float quiet[4] = {grey, grey, grey + lift, 1};
            image_set(drawing, x, y, pixels->differs[at] ? heat : quiet);
        }
    }
    return true;
}
