// What lies behind all the surfaces that a reflected ray meets. Alpha is the share of it that is left.
#include <host/screen/lobe_sky.glsl>

layout(location = 0) out vec4 vn_result;

void main() { vn_result = vec4(vn_sky_of_lobe(vn_lobe_at(ivec2(gl_FragCoord.xy))), 1.0); }
