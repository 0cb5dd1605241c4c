#include "core.glsl"

void surface(inout Surface s) { core_surface(s, 1.0); }
