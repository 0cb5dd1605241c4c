/* The program's own drawing, in plain OpenGL. It knows nothing of Veneer. */
#pragma once

/* Clears the window, and draws a chequered sheet through the origin. */
void pane_draw(int width, int height, const float view_from_world[16],
               const float clip_from_view[16]);
