#include "contender.h"

#include "base/median.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "codec/encode.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A GPU that sat idle through a long load has dropped its clock, and takes a while to raise it. */
enum { WARM_UP_FRAMES = 3, WARM_UP_SECONDS = 1 };

/* Working out the new transforms is the caller's cost, so it is not timed. */
static double time_frame(const field *wall, int frame, affine *moved) {
    float eye[3];
    field_camera(wall, frame, eye);
    for (int i = 0; moved && i < wall->objects; i++)
        moved[i] = field_transform(wall, i, frame);
    double start = clock_seconds();
    contender_draw(eye, moved);
    return (clock_seconds() - start) * 1000;
}

static void save_picture(const char *path) {
    size_t row = (size_t)FIELD_WIDTH * 4;
    uint8_t *read = memory_take(FIELD_HEIGHT, row), *upright = memory_take(FIELD_HEIGHT, row);
    bool flipped = contender_read(read);
    for (size_t y = 0; y < FIELD_HEIGHT; y++)
        memcpy(upright + y * row, read + (flipped ? FIELD_HEIGHT - 1 - y : y) * row, row);
    veneer_error error;
    must(image_write_png(path, &(image){FIELD_WIDTH, FIELD_HEIGHT, 4, IMAGE_U8, upright}, &error),
         &error);
    free(read);
    free(upright);
}

int main(int count, char **words) {
    field wall;
    int frames = count >= 4 ? (int)strtol(words[2], NULL, 10) : 0;
    if (frames < 1 || !field_parse(words[1], &wall)) {
        fprintf(stderr,
                "usage: %s OBJECTS,MATERIALS,MESHES,MOVING,IN_VIEW,LIGHTS FRAMES OUT.png [WORD]\n",
                words[0]);
        return 2;
    }
    const char *renderer = contender_start(&wall, count > 4 ? words[4] : "");
    affine *moved = wall.moving ? memory_take((size_t)wall.objects, sizeof *moved) : NULL;
    double *times = memory_take((size_t)frames, sizeof *times);
    double warm = clock_seconds() + WARM_UP_SECONDS;
    for (int frame = 0; frame < WARM_UP_FRAMES || clock_seconds() < warm; frame++)
        time_frame(&wall, -1 - frame, moved);
    for (int frame = 0; frame < frames; frame++)
        times[frame] = time_frame(&wall, frame, moved);
    /* A fixed frame, and for a moving field not the one that the scene file holds. */
    time_frame(&wall, 20, moved);
    save_picture(words[3]);
    printf("%.4f %s\n", median(times, (size_t)frames), renderer);
    free(times);
    free(moved);
    fflush(stdout);
    _exit(0); /* Taking a million nodes apart is no part of the measure. */
}
