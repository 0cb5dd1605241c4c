/* Pictures and frames of real models, with default settings. They need DATA, the test data. */
#pragma once

/* The whole command beside F3D's, and with an empty shader cache. */
void command_rows(void);
/* One model's frame at 1080p, and the draw calls of many animated materials. */
void model_frame_rows(void);
/* F3D's command for a 1024x1024 PNG, to be followed by the file. NULL if F3D cannot run. */
const char *f3d_command(void);
