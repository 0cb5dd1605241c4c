#include "file_rows.h"

#include "rows.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 3 };

typedef struct figures {
    double milliseconds[2], mebibytes[2];
} figures;

/* `rival` is a whole command, or NULL for the same arguments in 1.0.0. */
static figures race(const char *arguments, const char *rival, int rounds) {
    char ours[256], theirs[256];
    text_format(ours, sizeof ours, "veneer render %s --no-shadows", arguments);
    text_format(theirs, sizeof theirs, "\"$VENEER_1_0\" render %s_old", arguments);
    figures found;
    race_commands((const char *[]){ours, rival                  ? rival
                                         : getenv("VENEER_1_0") ? theirs
                                                                : "true"},
                  rounds, found.milliseconds, found.mebibytes);
    return found;
}

/* The arguments end with the output's folder. A batch gets a new one for each run, since 1.0.0
 * loads its inputs twice if it would replace files. Returns our time. */
static double race_release(const char *work, const char *arguments, int rounds, double target) {
    figures found = race(arguments, NULL, rounds);
    if (getenv("VENEER_1_0")) {
        compare(work, found.milliseconds[0], "1.0.0", found.milliseconds[1], "faster", target);
        compare(work, found.mebibytes[0], "1.0.0", found.mebibytes[1], "the memory", 0);
    }
    return found.milliseconds[0];
}

static double decoding_time(const char *files) {
    return strtod(checked(measure("bench_files decode %s", files)).output, NULL);
}

void batch_rows(void) {
    checked(measure("bench_files write"));
    const char *work = "A 240-frame 1080p turntable to PNGs";
    double ours = race_release(work, "five.gltf --turntable 240 --size 1920x1080 -o turn", 1, 8);
    measured stages = checked(measure("bench_files turn five.gltf 240"));
    char *rest;
    double drawing = strtod(stages.output, &rest), encoding = strtod(rest, NULL);
    compare(work, ours, drawing > encoding ? "floor, drawing and reading back" : "floor, encoding",
            fmax(drawing, encoding), "the time", 0);

    work = "Thumbnails of 40 textured models";
    ours = race_release(work, "models/*.gltf --size 256x256 -o thumbnails$$", ROUNDS, 5);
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
    double ours = race_release(work, arguments, COMMAND_ROUNDS, 0);
    compare(work, ours, "floor, decoding", decoding_time("five_?.jpg"), "the time", 0);
    if (!has_program("f3d") || !getenv("DISPLAY")) {
        fprintf(stderr, "Left out: F3D's rows need f3d and a DISPLAY.\n");
        return;
    }
    figures found = race(arguments, "f3d five.gltf --dry-run --output 1.png --resolution 1024,1024",
                         COMMAND_ROUNDS);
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
