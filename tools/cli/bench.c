/* veneer bench */
#include "base/median.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/frame_parts.h"
#include "cli/json_output.h"
#include "cli/session.h"
#include "cli/terminal.h"

#include <math.h>

/* A GPU that sat idle through a long load has dropped its clock, and takes a while to raise it. */
enum { WARM_UP_SECONDS = 1 };
enum { DEFAULT_FRAMES = 30, MOST_FRAMES = 1000000 };
/* These further frames are timed part by part, which slows them down. */
enum { MAX_FRAMES_IN_PARTS = 10 };

typedef struct timings {
    double load_ms, first_frame_ms, frame_ms, fastest_ms, slowest_ms;
    frame_parts parts;
} timings;

/* Sways by up to a thousandth of its distance, so that no frame is the one before. */
static veneer_camera sway(veneer_camera camera, int frame) {
    float offset[3];
    for (int i = 0; i < 3; i++)
        offset[i] = camera.position[i] - camera.target[i];
    float reach = 0.001f * hypotf(hypotf(offset[0], offset[1]), offset[2]);
    camera.position[0] += reach * sinf((float)frame * 0.3f);
    camera.position[1] += reach * sinf((float)frame * 0.2f);
    return camera;
}

typedef struct trial {
    veneer_renderer *renderer;
    veneer_scene *scene;
    veneer_frame frame;
    veneer_camera still, swayed;
    int frames_drawn;
} trial;

static const veneer_frame *next_frame(trial *run) {
    run->swayed = sway(run->still, run->frames_drawn);
    run->frame.camera = &run->swayed;
    run->frame.time = run->frames_drawn++ / 60.0;
    return &run->frame;
}

static bool time_frame(trial *run, double *milliseconds, veneer_error *error) {
    const veneer_frame *frame = next_frame(run);
    double start = clock_seconds();
    bool drawn = veneer_capture(run->scene, frame, NULL, error);
    veneer_finish(run->renderer);
    *milliseconds = (clock_seconds() - start) * 1000;
    return drawn;
}

static bool time_frames(veneer_renderer *renderer, veneer_scene *scene, veneer_frame frame,
                        int count, timings *result, veneer_error *error) {
    trial run = {renderer, scene, frame,
                 .still = veneer_get_camera(scene, (float)frame.width / (float)frame.height)};
    double *timed = memory_take((size_t)count, sizeof *timed);
    int bar = progress_begin("frames");
    bool drawn = time_frame(&run, &result->first_frame_ms, error);
    double warm = clock_seconds() + WARM_UP_SECONDS;
    while (drawn && clock_seconds() < warm)
        drawn = time_frame(&run, timed, error);
    for (int i = 0; drawn && i < count; i++) {
        drawn = time_frame(&run, &timed[i], error);
        progress_update(bar, (size_t)i + 1, (size_t)count);
    }
    for (int i = 0; drawn && i < count && i < MAX_FRAMES_IN_PARTS; i++)
        drawn = frame_parts_measure(&result->parts, scene, next_frame(&run), error);
    progress_end(bar);
    result->frame_ms = median(timed, (size_t)count);
    result->fastest_ms = timed[0];
    result->slowest_ms = timed[count - 1];
    free(timed);
    return drawn;
}

static void print_json(timings *times, const veneer_scene_info *info, const veneer_frame *frame,
                       int frames, const char *renderer) {
    const struct {
        const char *key;
        double value;
    } figures[] = {
        {"load_ms", times->load_ms},
        {"first_frame_ms", times->first_frame_ms},
        {"frame_ms", times->frame_ms},
        {"fastest_frame_ms", times->fastest_ms},
        {"slowest_frame_ms", times->slowest_ms},
        {"frames", frames},
        {"width", frame->width},
        {"height", frame->height},
        {"samples", frame->samples},
        {"draw_calls", info->draw_calls},
        {"objects", info->object_count},
        {"objects_drawn", info->objects_drawn},
        {"triangles", (double)info->triangle_count},
        {"materials", info->material_count},
        {"lights", info->light_count},
    };
    cJSON *line = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        cJSON_AddNumberToObject(line, figures[i].key, round(figures[i].value * 1e4) / 1e4);
    json_add_text(line, "renderer", renderer);
    frame_parts_add_json(&times->parts, line);
    json_print(line);
}

static void print_table(timings *times, const veneer_scene_info *info, const veneer_frame *frame,
                        int frames, const char *renderer) {
    print_result("renderer     %s\n"
                 "scene        objects %u (%u in view), triangles %llu, materials %u, lights %u\n"
                 "load         %.1f ms, then %.1f ms for the first frame\n"
                 "frame        %.3f ms (median of %d at %dx%d, samples %d; %.3f to %.3f)\n"
                 "draw calls   %u\n",
                 renderer, info->object_count, info->objects_drawn,
                 (unsigned long long)info->triangle_count, info->material_count, info->light_count,
                 times->load_ms, times->first_frame_ms, times->frame_ms, frames, frame->width,
                 frame->height, frame->samples, times->fastest_ms, times->slowest_ms,
                 info->draw_calls);
    frame_parts_print(&times->parts);
}

static int run(const arguments *given) {
    veneer_error error;
    veneer_frame frame = {0};
    int frames = DEFAULT_FRAMES;
    if (!session_read_frame(given, &frame, &error) ||
        !argument_integer(given, "frames", 1, MOST_FRAMES, &frames, &error))
        return print_error(&error);
    const veneer_scene_desc desc = {.path = given->operands[0],
                                    .material = argument(given, "material"),
                                    .camera = argument(given, "camera")};
    double start = clock_seconds();
    session *open = session_open(given, &error);
    veneer_scene *scene = open ? session_load(open, &desc, &error) : NULL;
    if (scene)
        veneer_finish(session_renderer(open));
    timings times = {.load_ms = (clock_seconds() - start) * 1000};
    bool timed = scene && time_frames(session_renderer(open), scene, frame, frames, &times, &error);
    if (timed) {
        const veneer_scene_info info = veneer_describe_scene(scene);
        if (!frame.samples)
            frame.samples = frame.quality == VENEER_QUALITY_DRAFT ? 1 : 4;
        (argument(given, "json") ? print_json : print_table)(
            &times, &info, &frame, frames, veneer_gl_renderer(session_renderer(open)));
    }
    frame_parts_free(&times.parts);
    session_close(open);
    return timed ? EXIT_DONE : print_error(&error);
}

const command bench_command = {
    .name = "bench",
    .operands = "INPUT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Time the loading and drawing of a scene or model",
    .details = "The frame time is the median, with the GPU finished and the camera moving slightly "
               "each frame, after a second of warming up. The load time includes starting OpenGL "
               "and compiling shaders. A few more frames then give the mean time of each pass and "
               "each material.",
    .options =
        (const option[]){
            OPTION_SIZE,
            OPTION_SAMPLES,
            {"frames", 0, "N", .help = "how many frames to time (default 30)"},
            {"json", .help = "print one JSON object"},
            OPTION_MATERIAL,
            OPTION_CAMERA,
            OPTIONS_PICTURE,
            OPTION_PLUGINS,
            OPTION_SHADERS,
            OPTION_GPU,
            {0},
        },
    .examples = "veneer bench room.json\n"
                "veneer bench model.glb --size 1920x1080 --samples 1 --frames 200 --json",
    .run = run,
};
