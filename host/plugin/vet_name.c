#include "plugin/vet.h"

#include "base/text.h"

#include <fnmatch.h>
#include <string.h>

/* Lists of wildcard patterns, each followed by a space. The first two follow sections 3.6 and 8 of
 * the GLSL 4.50 specification. */
static const char keywords[] =
    "active asm atomic_uint attribute bool break buffer case cast centroid class coherent common "
    "const continue default discard do double else enum extern external false filter fixed flat "
    "float for goto half highp if in inline inout input int interface invariant layout long lowp "
    "mediump namespace noinline noperspective out output partition patch precise precision public "
    "readonly resource restrict return sample shared short sizeof smooth static struct subroutine "
    "superp switch template this true typedef uint uniform union unsigned using varying void "
    "volatile while writeonly vec[234] [bdfhiu]vec[234] mat[234] dmat[234] mat[234]x[234] "
    "dmat[234]x[234] sampler[123]D* [iu]sampler[123]D* samplerCube* [iu]samplerCube* samplerBuffer "
    "[iu]samplerBuffer image[123]D* [iu]image[123]D* imageCube* [iu]imageCube* imageBuffer "
    "[iu]imageBuffer gl_* GL_* *__* ";

/* A global of one of these names would hide the function from the prelude. */
static const char functions[] =
    "abs acos all any asin atan ceil clamp cos cross dFd[xy] determinant dot equal exp exp2 floor "
    "fract fwidth greaterThan inverse inversesqrt isinf isnan length lessThan log log2 max min mix "
    "mod normalize not pow reflect round sign sin smoothstep sqrt step tan texelFetch texture "
    "textureGrad textureLod textureSize transpose ";

static const char prelude[] =
    "vn_* VN_* Vn* Light Surface Texture Vertex main shade surface vertex ";

static bool matches_any(const char *patterns, const char *name) {
    for (const char *end = strchr(patterns, ' '); end; end = strchr(patterns, ' ')) {
        char pattern[32] = "";
        memcpy(pattern, patterns, (size_t)(end - patterns));
        if (fnmatch(pattern, name, 0) == 0)
            return true;
        patterns = end + 1;
    }
    return false;
}

bool vet_glsl_name(const char *name, veneer_error *error) {
    if (!text_is_identifier(name))
        return fail(error, "the name must be ASCII letters, digits and _, with no digit first");
    if (matches_any(keywords, name))
        return fail(error, "GLSL reserves that name");
    if (matches_any(functions, name))
        return fail(error, "that name would hide GLSL's function %s()", name);
    if (matches_any(prelude, name))
        return fail(error, "Veneer's prelude reserves that name");
    return true;
}
