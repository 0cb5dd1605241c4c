#include "rows.h"

#include "base/median.h"

#include <stdio.h>
#include <string.h>

bool went_wrong;

measured checked(measured result) {
    went_wrong |= !result.succeeded;
    return result;
}

bool has_program(const char *name) {
    return measure("sh -c 'command -v %s'", name).succeeded;
}

static void print_value(double value, const char *sense) {
    printf("%.*f %s", value < 10 ? 2 : value < 100, value,
           strcmp(sense, "the memory") == 0 ? "MiB" : "ms");
}

void compare(const char *work, double ours, const char *rival, double theirs, const char *sense,
             double target) {
    bool faster = strcmp(sense, "faster") == 0;
    double ratio = faster ? theirs / ours : ours / theirs;
    printf("| %s | ", work);
    print_value(ours, sense);
    printf(" | %s: ", rival);
    print_value(theirs, sense);
    printf(" | %.2f times %s | ", ratio, faster ? "as fast" : sense);
    if (target)
        printf("%s %g%s", faster ? "at least" : "at most", target,
               (faster ? ratio >= target : ratio <= target) ? "" : ", **missed**");
    printf(" |\n");
    fflush(stdout);
}

void race_commands(const char *const commands[2], int rounds, double milliseconds[2],
                   double mebibytes[2]) {
    double times[2][COMMAND_ROUNDS], peaks[2][COMMAND_ROUNDS];
    for (int round = -1; round < rounds; round++) {
        for (int i = 0; i < 2; i++) {
            measured result = checked(measure("%s", commands[i]));
            times[i][round < 0 ? 0 : round] = result.seconds * 1000;
            peaks[i][round < 0 ? 0 : round] = result.peak_mebibytes;
        }
    }
    for (int i = 0; i < 2; i++) {
        milliseconds[i] = median(times[i], (size_t)rounds);
        mebibytes[i] = median(peaks[i], (size_t)rounds);
    }
}
