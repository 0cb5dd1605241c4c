/* Stands in for tools/viewer in a build that leaves the viewer out. */
#include "cli/command.h"

const command view_command = {
    .name = "view",
    .operands = "INPUT",
    .summary = "Show a scene in a window (left out of this build)",
    .options = (const option[]){{0}},
    .examples = "veneer view model.glb",
    .feature = "viewer",
};
