/* veneer inspect */
#include "cli/session.h"
#include "cli/terminal.h"
#include "input/typed.h"
#include "inspect/report.h"

#include <math.h>

/* Without --pixel, it is the one in the middle. */
static bool read_pixel(const arguments *given, const veneer_frame *frame, pixel_report *report,
                       veneer_error *error) {
    const char *typed = argument(given, "pixel");
    double place[2] = {floor(frame->width / 2.0), floor(frame->height / 2.0)};
    if (typed && (typed_numbers(typed, place, 2) != 2 || place[0] != floor(place[0]) ||
                  place[1] != floor(place[1])))
        return fail(error, "--pixel: expected two whole numbers such as 640,360, found \"%s\"",
                    typed);
    if (place[0] < 0 || place[1] < 0 || place[0] >= frame->width || place[1] >= frame->height)
        return fail(error,
                    "--pixel: %s is outside the picture, whose pixels go from 0,0 at the top left "
                    "to %d,%d; give the same --size as the picture has",
                    typed, frame->width - 1, frame->height - 1);
    report->x = (int)place[0];
    report->y = (int)place[1];
    return true;
}

static int run(const arguments *given) {
    veneer_error error;
    veneer_frame frame = {.transparent = argument(given, "transparent") != NULL};
    pixel_report report = {0};
    if (!session_read_frame(given, &frame, &error) ||
        !argument_number(given, "time", &frame.time, &error) ||
        !read_pixel(given, &frame, &report, &error))
        return print_error(&error);
    const veneer_scene_desc desc = {.path = given->operands[0],
                                    .material = argument(given, "material"),
                                    .camera = argument(given, "camera")};
    session *open = session_open(given, &error);
    report.scene = open ? session_load(open, &desc, &error) : NULL;
    bool done = report.scene && pixel_report_make(&report, &frame, &error);
    if (done)
        (argument(given, "json") ? pixel_report_print_json : pixel_report_print_text)(&report);
    pixel_report_free(&report);
    session_close(open);
    return done ? EXIT_DONE : print_error(&error);
}

const command inspect_command = {
    .name = "inspect",
    .operands = "INPUT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Show what a material does at one pixel",
    .details = "Prints the object and its material, each field of the surface, each light, each "
               "value that the plugin gives to vn_debug, and the colour, all as exact floats. If "
               "there is a NaN, it names the first step and field that hold one. Give it the same "
               "options as `veneer render`, so that the pixel is the same one.",
    .options =
        (const option[]){
            {"pixel", 0, "X,Y", .help = "counted from 0,0 at the top left (default: the middle)"},
            {"json", .help = "print one JSON object"},
            OPTION_SIZE,
            OPTION_SAMPLES,
            OPTION_MATERIAL,
            OPTION_CAMERA,
            OPTIONS_PICTURE,
            {"time", 0, "SECONDS", .help = "for materials that move (default 0)"},
            {"transparent", .help = "leave the background out"},
            OPTION_PLUGINS,
            OPTION_SHADERS,
            OPTION_GPU,
            {0},
        },
    .examples = "veneer inspect room.json --pixel 640,400\n"
                "veneer inspect sphere --material velvet --plugins velvet --size 512 --pixel "
                "300,200 --json",
    .run = run,
};
