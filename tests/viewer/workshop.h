/* The files of an author at work: a scene of four flat squares in a row, each of which takes its
 * colour from another kind of file.
 *
 *     scene.json  maps/paint.png  shaders/ink.glsl, by way of shaders/brush.frag  plugins/dye.so */
#pragma once

#include "support/support.h"

enum { RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, YELLOW = 0xffff00, CYAN = 0x00ffff };

/* Where the squares' middles are in a picture of 800x480. They are 128 pixels wide. */
enum { SCENE_X = 160, TEXTURE_X = 320, SHADER_X = 480, LIBRARY_X = 640, SQUARE_Y = 160 };

#define WORKSHOP "scene.json --plugins plugins --shaders shaders"

/* Makes them all red. */
void workshop_create(void);

/* `first_nodes` is JSON that ends with a comma, or "". */
void write_scene(const char *path, uint32_t color, const char *first_nodes);
void write_texture(const char *path, uint32_t color);
void write_ink(const char *path, uint32_t color);
/* A plugin whose `bind` sets the colour. `flags` are for the compiler. */
void build_dye(const char *path, uint32_t color, const char *flags);
/* A plugin whose descriptor has these members, after `code`. */
void build_plugin(const char *path, const char *code, const char *members, const char *flags);
