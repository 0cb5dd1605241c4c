/* Keeping a scene's relative paths right when the scene goes to another folder. */
#pragma once

#include <cjson/cJSON.h>

/* Changes the paths of a scene whose file is at `from`, so that they lead to the same files from a
 * scene at `to`. If `to` is NULL they become absolute. The scene must have no folded nodes. */
void paths_relocate(cJSON *scene, const char *from, const char *to);
