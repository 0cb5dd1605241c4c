#include "pictures/video.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* A filter sets the tags, because ffmpeg 7 ignores -color_primaries and -color_trc. */
#define TAGS "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
/* Players assume BT.709 for a video with no tags, while ffmpeg converts to BT.601 by default. */
#define TO_BT709                                                                                   \
    "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp," TAGS

typedef struct container {
    const char *extension, *opaque, *transparent, *options;
} container;

/* The number of threads is fixed, because it changes the encoded bytes. */
static const container containers[] = {
    /* H.264 needs even sides, so an odd one has its last pixels repeated. */
    {".mp4",
     "-vf "
     "pad=iw+1:ih+1,fillborders=right=1:bottom=1:mode=smear,crop=iw-mod(iw\\,2):ih-mod(ih\\,2):0:"
     "0," TO_BT709 " -pix_fmt yuv420p",
     NULL, "-c:v libx264 -preset faster -crf 17 -threads 12 -movflags +faststart -f mp4"},
    {".webm", "-vf " TO_BT709 " -pix_fmt yuv420p", "-vf " TO_BT709 " -pix_fmt yuva420p",
     "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -threads 12 -f webm"},
    /* A palette for each frame: one for all would keep every frame in memory. */
    {".gif",
     "-vf "
     "format=rgb24,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither="
     "bayer:bayer_scale=4",
     "-vf "
     "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_"
     "scale=4",
     "-f gif"},
};

/* ffmpeg writes to files in memory, so an interrupt leaves nothing behind. */
struct video {
    const char *path;
    pid_t encoder; /* 0 once it has ended */
    int frames, result, messages;
};

static const container *container_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        if (text_has_suffix(path, containers[i].extension))
            return &containers[i];
    return NULL;
}

bool video_has_extension(const char *path) {
    return container_of(path) != NULL;
}

bool video_keeps_alpha(const char *path) {
    return container_of(path)->transparent != NULL;
}

/* Splits `line` at spaces, which is safe because it holds no text from the user. Returns 0 or an
 * errno. */
static int spawn(video *film, char *line, int input) {
    ARRAY(char *) words = {0};
    while (line)
        *ARRAY_PUSH(words) = strsep(&line, " ");
    *ARRAY_PUSH(words) = NULL;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, film->result, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, film->messages, STDERR_FILENO);
    int cause = posix_spawnp(&film->encoder, "ffmpeg", &actions, NULL, words.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    free((void *)words.items);
    return cause;
}

video *video_begin(const video_desc *desc, const image *first, veneer_error *error) {
    const container *kind = container_of(desc->path);
    text line = {0};
    /* ffmpeg gets its output by name, because it reopens an MP4 to move the index to the front. */
    text_add(
        &line,
        "ffmpeg -v error -y -f rawvideo -pixel_format %s -video_size %dx%d -framerate %.9g -i - "
        "%s %s -fflags +bitexact /proc/self/fd/1",
        first->type == IMAGE_U16 ? "rgba64le" : "rgba", first->width, first->height,
        desc->frames_per_second, desc->transparent ? kind->transparent : kind->opaque,
        kind->options);
    video *film = memory_take(1, sizeof *film);
    *film = (video){.path = desc->path,
                    .result = memfd_create("veneer-video", MFD_CLOEXEC),
                    .messages = memfd_create("veneer-ffmpeg", MFD_CLOEXEC)};
    /* With the signal ignored, as a parent may leave it, the exit status would be lost. */
    signal(SIGCHLD, SIG_DFL);
    int ends[2] = {-1, -1};
    int cause = film->result < 0 || film->messages < 0 || pipe2(ends, O_CLOEXEC)
                    ? errno
                    : spawn(film, line.bytes, ends[0]);
    close(ends[0]);
    film->frames = ends[1];
    text_free(&line);
    if (!cause) {
        fcntl(film->frames, F_SETPIPE_SZ, 1 << 20);
        return film;
    }
    fail_system(error,
                "%s: a video needs ffmpeg, which cannot be run: %s; install it, as with "
                "`sudo apt install ffmpeg`, or give a folder for PNG frames",
                desc->path, strerror(cause));
    film->encoder = 0;
    video_free(film);
    return NULL;
}

/* Closes ffmpeg's input, waits for it, and returns whether it succeeded. */
static bool await_encoder(video *film) {
    close(film->frames);
    film->frames = -1;
    int status = -1;
    while (film->encoder && waitpid(film->encoder, &status, 0) < 0 && errno == EINTR)
        continue;
    film->encoder = 0;
    return status == 0;
}

static bool explain_failure(const video *film, veneer_error *error) {
    char said[512] = "";
    bool spoke = pread(film->messages, said, sizeof said - 1, 0) > 0;
    return fail_system(error, "%s: ffmpeg failed: %.*s", film->path,
                       (int)strcspn(spoke ? said : "no reason given", "\n"),
                       spoke ? said : "no reason given");
}

bool video_add(video *film, const image *frame, veneer_error *error) {
    for (size_t done = 0, size = image_bytes(frame); done < size;) {
        ssize_t written = write(film->frames, (const char *)frame->pixels + done, size - done);
        if (written < 0 && errno != EINTR) {
            await_encoder(film);
            return explain_failure(film, error);
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

bool video_stage(video *film, veneer_error *error) {
    if (!await_encoder(film))
        return explain_failure(film, error);
    image_file whole = {.size = (size_t)lseek(film->result, 0, SEEK_END)};
    whole.bytes = mmap(NULL, whole.size, PROT_READ, MAP_PRIVATE, film->result, 0);
    if (whole.bytes == MAP_FAILED)
        return explain_failure(film, error);
    bool staged = output_stage_bytes(film->path, whole.bytes, whole.size, error);
    munmap(whole.bytes, whole.size);
    return staged;
}

void video_free(video *film) {
    if (!film)
        return;
    if (film->encoder)
        kill(film->encoder, SIGKILL);
    await_encoder(film);
    close(film->result);
    close(film->messages);
    free(film);
}
