// Starts the frame from the caller's picture and depth.
#include <host/screen/callers.glsl>

layout(location = 0) out vec4 vn_result;

void main() {
    vn_result = vec4(vn_callers_pixel().rgb, 0.0);
    gl_FragDepth = vn_callers_pixel_depth();
}
