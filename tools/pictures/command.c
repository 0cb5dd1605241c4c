#include "cli/output.h"
#include "cli/terminal.h"
#include "pictures/batch.h"
#include "pictures/outputs.h"

/* Values from 0 to 1 are the usual use of the debug channel, so it needs no such warning. */
static void warn_of_clamping(const render_plan *plan) {
    veneer_channel channel = plan->frame.channel;
    if ((channel == VENEER_CHANNEL_DISTANCE || channel == VENEER_CHANNEL_POSITION) &&
        plan->output && output_format(plan->output) != IMAGE_EXR)
        print_message("warning: %s: the %s channel is clamped to the range from 0 to 1; write an "
                      ".exr file to keep its values",
                      plan->output, veneer_channel_name(channel));
}

static int run(const arguments *given) {
    render_plan plan;
    veneer_error error;
    if (!plan_read(given, &plan, &error) || !outputs_plan(&plan, &error)) {
        arena_free(&plan.memory);
        return print_error(&error);
    }
    warn_of_clamping(&plan);
    session *open = session_open(given, &error);
    int status = open ? batch_run(&plan, open) : print_error(&error);
    session_close(open);
    arena_free(&plan.memory);
    return status;
}

static const char *const channels[VENEER_CHANNEL_COUNT + 1] = {
    "color",     "normal",   "geometric_normal", "tangent",   "handedness",
    "uv",        "albedo",   "material_id",      "object_id", "invalid",
    "roughness", "metallic", "occlusion",        "emissive",  "depth",
    "wireframe", "debug",    "distance",         "position",
};

static const option options[] = {
    {"output", 'o', "PATH",
     .help = "an image (.png, .exr, .tif, .jpg, .webp, .tga, .dds or .ktx2), a video (.mp4, .webm "
             "or .gif), a folder, or - for "
             "standard output"},
    OPTION_SIZE,
    OPTION_SAMPLES,
    OPTION_MATERIAL,
    OPTION_CAMERA,
    OPTIONS_PICTURE,
    {"channel", 0, "NAME", "what to draw (default color)", .choices = channels},
    {"time", 0, "SECONDS", .help = "for materials that move (default 0)"},
    {"transparent", .help = "leave the background out"},
    {"turntable", 0, "N", .help = "N frames around the camera's target, numbered from 0"},
    {"duration", 0, "SECONDS", .help = "frames over this much time, from --time on"},
    {"fps", 0, "N", .help = "frames a second, of a video or a --duration (default 30)"},
    {"frames", 0, "A-B", .help = "only these of the frames"},
    {"sheet", 0, "A,B,...", .help = "one labelled picture of the input under these materials",
     .is_list = true},
    {"compare", 0, "PATH", .help = "a reference picture or a folder of them; exit 1 on a mismatch"},
    {"threshold", 0, "T",
     .help = "what --compare tolerates: delta E (default 2.3) or, for normals, degrees (default "
             "2); 0 asks for equal pixels"},
    {"diff", 0, "FILE", .help = "the difference image (default OUT.diff.png, on a mismatch)"},
    {"json", .help = "print one JSON object for each picture"},
    OPTION_FORCE,
    OPTION_PLUGINS,
    OPTION_SHADERS,
    OPTION_GPU,
    {0},
};

const command render_command = {
    .name = "render",
    .operands = "INPUT...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Draw scenes or models to images or video, with no display",
    .details = "An INPUT is a scene; or a bare model, a shape such as `sphere` or a folder of "
               "textures, which get a fitted camera and studio light. "
               "In a folder, the picture of room.json is room.png, and its turntable starts at "
               "room_0000.png. A batch carries on past a bad input. --compare takes its size from "
               "the reference, and names the objects and materials that differ.",
    .options = options,
    .examples = "veneer render room.json -o room.png\n"
                "veneer render rock.glb -o normals.png --channel normal --size 1024x1024\n"
                "veneer render room.json -o new.png --compare room.png\n"
                "veneer render models/*.glb -o thumbnails --size 256x256 --transparent\n"
                "veneer render rock.glb -o turn --turntable 120 --frames 0-29\n"
                "veneer render rock.glb -o turn.mp4\n"
                "veneer render rock.glb -o sheet.png --sheet diffuse,normal_tangent,pbr,toon\n",
    .run = run,
};
