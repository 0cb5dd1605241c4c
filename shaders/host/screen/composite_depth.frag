// Gives the caller's depth buffer the depth of what Veneer drew in front.
#include <host/screen/callers.glsl>
#include <host/screen/samples.glsl>

void main() {
    float depth = vn_fetch_sample(0).r;
    if (depth <= vn_callers_pixel_depth())
        discard;
    gl_FragDepth = vn_convert_depth(depth);
}
