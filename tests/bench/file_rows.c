#include "file_rows.h"

#include "drawing_rows.h"
#include "rows.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 3 };

typedef struct figures {
    double milliseconds[2], mebibytes[2];
} figures;

/* Times `veneer render` with these arguments, beside another whole command. */
static figures race(const char *arguments, const char *other, int rounds) {
    char ours[256];
    text_format(ours, sizeof ours, "veneer render %s --no-shadows", arguments);
    figures found;
    race_commands((const char *[]){ours, other}, rounds, found.milliseconds, found.mebibytes);
    return found;
}

static double time_alone(const char *arguments, int rounds) {
    return race(arguments, "true", rounds).milliseconds[0];
}

static double decoding_time(const char *files) {
    return strtod(checked(measure("bench_files decode %s", files)).output, NULL);
}

void batch_rows(void) {
    checked(measure("bench_files write"));
    const char *work = "A 240-frame 1080p turntable to PNGs";
    double ours = time_alone("five.gltf --turntable 240 --size 1920x1080 -o turn", 1);
    measured stages = checked(measure("bench_files turn five.gltf 240"));
    char *rest;
    double drawing = strtod(stages.output, &rest), encoding = strtod(rest, NULL);
    compare(work, ours, drawing > encoding ? "floor, drawing and reading back" : "floor, encoding",
            fmax(drawing, encoding), "the time", 0);

    work = "Thumbnails of 40 textured models";
    ours = time_alone("models/*.gltf --size 256x256 -o thumbnails$$", ROUNDS);
    compare(work, ours, "floor, decoding", decoding_time("models/*.jpg"), "the time", 0);
    figures found =
        race("models/*.gltf --size 256x256 -o all$$",
             "veneer render models/0[0-3].gltf --size 256x256 --no-shadows -o tenth$$", 1);
    compare(work, found.milliseconds[0], "a tenth", found.milliseconds[1], "the time", 12);
    compare(work, found.mebibytes[0], "a tenth", found.mebibytes[1], "the memory", 12);
}

void jpeg_rows(void) {
    checked(measure("bench_files write"));
    const char *work = "Five 2048x2048 JPEGs on a model, to PNG";
    const char *arguments = "five.gltf --size 1024x1024 --samples 1 -o five";
    double ours = time_alone(arguments, COMMAND_ROUNDS);
    compare(work, ours, "floor, decoding", decoding_time("five_?.jpg"), "the time", 0);
    const char *f3d = f3d_command();
    if (!f3d)
        return;
    char theirs[128];
    text_format(theirs, sizeof theirs, "%s five.gltf", f3d);
    figures found = race(arguments, theirs, COMMAND_ROUNDS);
    compare(work, found.milliseconds[0], "F3D", found.milliseconds[1], "faster", 3);
    compare(work, found.mebibytes[0], "F3D", found.mebibytes[1], "the memory", 0.6);
}

void bc5_rows(void) {
    if (!has_program("nvcompress")) {
        fprintf(stderr, "Left out: the row for BC5 needs nvcompress.\n");
        return;
    }
    checked(measure("bench_files write && veneer map convert 1.jpg -o normals.tga"));
    figures found;
    race_commands((const char *[]){"veneer map convert normals.tga -o ours.dds",
                                   "nvcompress -bc5 normals.tga theirs.dds"},
                  COMMAND_ROUNDS, found.milliseconds, found.mebibytes);
    compare("A 2048x2048 normal map to BC5 with mip levels", found.milliseconds[0], "nvcompress",
            found.milliseconds[1], "faster", 2);
}
