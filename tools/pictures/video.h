/* Frames to an MP4, a WebM or a GIF, through the ffmpeg program. */
#pragma once

#include "image/image.h"

/* Whether the extension is a video's. */
bool video_has_extension(const char *path);
/* Whether that kind has an alpha channel. */
bool video_keeps_alpha(const char *path);

typedef struct video_desc {
    const char *path; /* must outlast the video */
    double frames_per_second;
    bool transparent;
} video_desc;

typedef struct video video;

/* For frames of this one's size and type: sRGB RGBA of 8 or 16 bits. */
video *video_begin(const video_desc *desc, const image *first, veneer_error *error);
bool video_add(video *film, const image *frame, veneer_error *error);
/* Finishes the video and stages its file, which must be planned. Until then nothing is on disk. */
bool video_stage(video *film, veneer_error *error);
/* Accepts NULL. */
void video_free(video *film);
