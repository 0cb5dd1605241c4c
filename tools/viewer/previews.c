#include "viewer/previews.h"

#include "base/color.h"
#include "base/file.h"
#include "base/udim.h"
#include "image/image.h"
#include "ui/paint.h"
#include "viewer/job.h"

#include <string.h>
#include <veneer/plugin.h>

enum { SIDE = 128, TAPS = 3, MOST_KEPT = 128 };

typedef struct entry {
    char *path; /* or NULL */
    file_stamp stamp;
    preview made;
} entry;

struct previews {
    entry entries[MOST_KEPT];
    size_t next;
    /* These belong to the background job while it runs. */
    job making;
    entry *wanted;
    void *bytes;
    size_t size;
    bool is_color;
    int width, height;
    uint8_t pixels[SIDE][SIDE][4];
};

previews *previews_create(void) {
    return memory_take(1, sizeof(previews));
}

void previews_destroy(previews *all) {
    if (!all)
        return;
    job_collect(&all->making, true);
    for (size_t i = 0; i < MOST_KEPT; i++)
        free(all->entries[i].path);
    free(all);
}

static void shrink_texel(previews *all, const image *picture, int x, int y) {
    float sum[4] = {0}, texel[4];
    for (int tap = 0; tap < TAPS * TAPS; tap++) {
        image_get(picture, (x * TAPS + tap % TAPS) * picture->width / (SIDE * TAPS),
                  (y * TAPS + tap / TAPS) * picture->height / (SIDE * TAPS), texel);
        for (int i = 0; i < 4; i++)
            sum[i] += fminf(fmaxf(texel[i], 0), 1) / (TAPS * TAPS);
    }
    for (int i = 0; i < 4; i++) {
        bool is_linear_light = i < 3 && all->is_color && picture->type == IMAGE_F32;
        all->pixels[y][x][i] =
            (uint8_t)lroundf(255 * (is_linear_light ? srgb_from_linear(sum[i]) : sum[i]));
    }
}

static void make(void *shared) {
    previews *all = shared;
    arena pool = {0};
    udim_set tiles = all->bytes ? (udim_set){0} : udim_find(&pool, all->wanted->path);
    const char *path = tiles.count ? tiles.tiles[0].path : all->wanted->path;
    image picture = {0};
    veneer_error error;
    bool read = all->bytes ? image_decode(all->bytes, all->size, path, &picture, &error)
                           : image_load(path, &picture, &error);
    all->width = read ? picture.width : 0;
    all->height = picture.height;
    for (int i = 0; read && i < SIDE * SIDE; i++)
        shrink_texel(all, &picture, i % SIDE, i / SIDE);
    if (read)
        image_free(&picture);
    free(all->bytes);
    arena_free(&pool);
}

preview previews_get(previews *all, const veneer_param_info *param) {
    if (job_collect(&all->making, false) && all->width)
        all->wanted->made =
            (preview){paint_make_texture(all->pixels, SIDE, SIDE), all->width, all->height};
    /* An embedded image has no file stamp, so its size is used instead. */
    file_stamp stamp = file_stamp_of(param->text);
    stamp.size += param->embedded_size;
    for (const entry *each = all->entries; each < all->entries + MOST_KEPT; each++)
        if (each->path && strcmp(each->path, param->text) == 0 &&
            memcmp(&each->stamp, &stamp, sizeof stamp) == 0)
            return each->made;
    if (all->making.work)
        return (preview){0};
    all->wanted = &all->entries[all->next++ % MOST_KEPT];
    free(all->wanted->path);
    paint_free_texture(all->wanted->made.texture);
    *all->wanted = (entry){memory_string(param->text), stamp, {0}};
    all->is_color = param->declared->content == VENEER_CONTENT_COLOR;
    all->size = param->embedded_size;
    all->bytes =
        param->embedded ? memcpy(memory_take(all->size, 1), param->embedded, all->size) : NULL;
    job_start(&all->making, make, all);
    return (preview){0};
}
