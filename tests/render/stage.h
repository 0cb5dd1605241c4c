/* A renderer in the test's own process, for what only veneer.h shows. */
#pragma once

#include "pictures.h"

/* As RUN_TESTS, with a renderer that also searches the folder "plugins". */
#define RUN_STAGED_TESTS(tests)                                                                    \
    (support_begin(), support_end(cmocka_run_group_tests(tests, stage_open, stage_close)))
int stage_open(void **state);
int stage_close(void **state);
veneer_renderer *stage_renderer(void);

/* From JSON with ' for ". */
PRINTF_LIKE(1) veneer_scene *stage_load(const char *pattern, ...);
/* Valid until the next call. */
const image *stage_capture(veneer_scene *scene, veneer_frame frame);
/* From VENEER_CHANNEL_OBJECT_ID: the object's number, or VENEER_NONE. */
uint32_t object_at(const image *picture, int x, int y);

/* Compiles plugins/NAME.so from C with ` for ", after including plugin.h. */
void build_plugin(const char *name, const char *code);
