/* The OpenGL under the panels: their triangles, their pictures, and the canvases that scenes are
 * drawn on. All need the window's context. Places are in pixels from the top left. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include <stdint.h>
#include <veneer/veneer.h>

typedef struct ui_rect {
    float x, y, width, height;
} ui_rect;

/* As Dear ImGui's. */
typedef struct paint_vertex {
    float position[2], uv[2];
    uint32_t color;
} paint_vertex;

bool paint_start(veneer_error *error);
/* From RGBA bytes, top row first. */
unsigned paint_make_texture(const void *pixels, int width, int height);
void paint_free_texture(unsigned texture);

/* Begins a picture of the window. */
void paint_clear(int width, int height);
void paint_load_triangles(const paint_vertex *vertices, int vertex_count, const uint16_t *indices,
                          int index_count);
void paint_triangles(unsigned texture, ui_rect clip, unsigned first_index, unsigned index_count,
                     unsigned first_vertex);

/* Keeps a scene's picture, so that the panels can change without drawing it again. */
typedef struct canvas {
    unsigned framebuffer, texture;
    int width, height;
} canvas;

/* Returns the framebuffer. */
unsigned canvas_fit(canvas *self, int width, int height);
/* Replaces its picture with RGBA bytes, bottom row first. */
void canvas_fill(const canvas *self, const void *pixels);
/* Copies its columns from `first` on to the window, where its left edge lies at `left`. */
void canvas_show(const canvas *self, int left, int first);

#ifdef __cplusplus
}
#endif
