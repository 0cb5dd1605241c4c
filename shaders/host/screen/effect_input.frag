// The mean of the frame's MSAA samples, for the first effect.
#include <host/screen/samples.glsl>

layout(location = 0) out vec4 vn_result;

void main() {
    vn_result = vec4(0.0);
    for (int i = 0; i < VN_SAMPLES; i++)
        vn_result += vn_fetch_sample(i) / float(VN_SAMPLES);
    vn_result.a = min(vn_result.a, 1.0);
}
