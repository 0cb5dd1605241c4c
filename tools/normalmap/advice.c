#include "normalmap/advice.h"

#include <string.h>

bool advice_fix_is_new(const advice *given, size_t problem) {
    for (size_t i = 0; i < problem; i++)
        if (strcmp(given->problems[i].fix, given->problems[problem].fix) == 0)
            return false;
    return true;
}

const char *advice_summary(arena *pool, const diagnosis *found, const advice *given) {
    char spelled[7];
    if (found->kind == KIND_GREY || found->kind == KIND_COLOR)
        return "not a normal map";
    if (found->kind == KIND_OBJECT && found->axes.sure)
        return arena_format(pool, "object space, axes %s", axes_spell(found->axes.axes, spelled));
    if (found->kind == KIND_OBJECT)
        return found->axes.agreement != 0 ? "object space, with axes that this mesh does not settle"
                                          : "object space";
    const char *green = given->green == GREEN_OPENGL ? "OpenGL" : "DirectX";
    if (given->green == GREEN_UNDETERMINED)
        return found->mix ? "tangent space, mixed green" : "tangent space, green undetermined";
    if (found->mix)
        return arena_format(pool, "tangent space, %s green nearly everywhere", green);
    return arena_format(pool, "tangent space, %s green%s (confidence %.1f%%)", green,
                        found->red_flipped ? ", red flipped" : "",
                        floor(found->confidence * 1000) / 10);
}
