#include "render/settling.h"

#include "base/color.h"

/* The picture is first judged when this many sets have refined it, and again each time that count
 * doubles. */
enum { LEAST_SETS = 16 };
/* Of a tall picture, only this many rows are looked at. */
enum { MAX_ROWS = 256 };

/* In 8-bit steps of sRGB. The change since half as many sets is about as large as the error that is
 * left. A picture has settled when few pixels change visibly, which leaves some room for its
 * outlines. */
static const float VISIBLE_CHANGE = 2, MAX_CHANGING_SHARE = 0.02f;

/* The brightness of each pixel of some rows, in those steps. */
static float *look_at(const refinement *refined, size_t *count, veneer_error *error) {
    int width = refined->sum.desc.width, height = refined->sum.desc.height;
    int row_count = height < MAX_ROWS ? height : MAX_ROWS;
    *count = (size_t)width * (size_t)row_count;
    float *levels = memory_try(*count, sizeof *levels, error);
    float(*row)[4] = memory_take((size_t)width, sizeof *row);
    for (int y = 0; levels && y < row_count; y++) {
        gpu_target_read(&refined->sum, 0, (int[]){0, y * height / row_count, width, 1}, row);
        for (int x = 0; x < width; x++) {
            float mean = (row[x][0] + row[x][1] + row[x][2]) / (3 * refined->total_weight);
            /* A shadow on a clear background is only in the alpha. */
            levels[(size_t)y * (size_t)width + (size_t)x] =
                255 * (srgb_from_linear(fminf(mean, 1)) + row[x][3] / refined->total_weight);
        }
    }
    free(row);
    return levels;
}

bool settling_check(const frame *current, veneer_error *error) {
    refinement *refined = &current->own->refined;
    uint32_t sets = current->set;
    /* A caller who has asked for a count of samples gets them all. */
    if (!frame_is_refining(current) || current->wanted->samples > 0 || sets < LEAST_SETS / 2 ||
        sets & (sets - 1))
        return true;
    size_t count, changing = 0;
    float *levels = look_at(refined, &count, error);
    if (!levels)
        return false;
    for (size_t i = 0; sets >= LEAST_SETS && i < count; i++)
        changing += fabsf(levels[i] - refined->last_look[i]) > VISIBLE_CHANGE;
    refined->is_settled =
        sets >= LEAST_SETS && (float)changing <= MAX_CHANGING_SHARE * (float)count;
    free(refined->last_look);
    refined->last_look = levels;
    return true;
}
