#include "asset/texture_image.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/parallel.h"

static bool read_file(const char *path, image_levels *decoded, veneer_error *error) {
    size_t size;
    char *bytes = file_read(path, LIMIT_FILE_BYTES, &size, error);
    bool done = bytes && image_decode_levels(bytes, size, path, decoded, error);
    free(bytes);
    return done;
}

typedef struct tile_job {
    const udim_set *set;
    image_levels *tiles;
    veneer_error *errors; /* with a cause of zero for none */
    const tile_cell *cells;
    image_type type;
} tile_job;

static void read_tile(void *shared, size_t index) {
    const tile_job *job = shared;
    read_file(job->set->tiles[index].path, &job->tiles[index], &job->errors[index]);
}

/* Gives a tile the size of its cell and the set's pixel type. A tile that changes loses the mip
 * levels that its file had. */
static void conform_tile(void *shared, size_t index) {
    const tile_job *job = shared;
    image_levels *tile = &job->tiles[index];
    image given = tile->levels[0], made = given;
    made.width = job->cells[index].width;
    made.height = job->cells[index].height;
    made.type = job->type;
    made.pixels = NULL;
    if (given.width == made.width && given.height == made.height && given.type == made.type)
        return;
    veneer_error *error = &job->errors[index];
    if (made.type == IMAGE_F32 && given.type != IMAGE_F32)
        fail(error, "%s: holds integers, but other tiles of its set hold floats",
             job->set->tiles[index].path);
    else if (image_allocate(&made, error))
        image_resize(&given, &made);
    bool premultiplied = tile->premultiplied;
    image_levels_free(tile);
    *tile = (image_levels){1, {made}, premultiplied};
}

static bool for_each_tile(tile_job *job, void (*step)(void *, size_t), veneer_error *error) {
    parallel_for(job->set->count, step, job);
    for (size_t i = 0; i < job->set->count; i++) {
        if (job->errors[i].cause) {
            *error = job->errors[i];
            return false;
        }
    }
    return true;
}

static bool read_tiles(const udim_set *set, texture_image *read, veneer_error *error) {
    image_levels *tiles = read->tiles;
    tile_job job = {set, tiles, memory_take(set->count, sizeof *job.errors), read->cells, IMAGE_U8};
    bool done = for_each_tile(&job, read_tile, error);
    for (size_t i = 0; i < set->count; i++)
        job.type = tiles[i].levels->type > job.type ? tiles[i].levels->type : job.type;
    read->layout = tile_cells_arrange(tiles, set->count, read->cells);
    done = done && for_each_tile(&job, conform_tile, error);
    free(job.errors);
    return done;
}

bool texture_image_read(const texture_desc *desc, const udim_set *set, texture_image *read,
                        veneer_error *error) {
    read->count = set->pattern ? set->count : 1;
    read->tiles = memory_take(read->count, sizeof *read->tiles);
    if (!read->count)
        return fail(error, "%s: there is no tile of that name, with %d to %d for <UDIM>",
                    set->pattern, UDIM_FIRST, UDIM_FIRST + UDIM_COUNT - 1);
    if (set->pattern)
        return read_tiles(set, read, error);
    return desc->bytes
               ? image_decode_levels(desc->bytes, desc->size, desc->file, read->tiles, error)
               : read_file(desc->file, read->tiles, error);
}

void texture_image_free(texture_image *read) {
    for (size_t i = 0; i < read->count; i++)
        image_levels_free(&read->tiles[i]);
    free(read->tiles);
    *read = (texture_image){0};
}
