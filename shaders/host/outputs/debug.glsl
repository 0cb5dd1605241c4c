// The debug channel: the last value that the plugin gave to vn_debug.
#include <host/outputs/debug_calls.glsl>

layout(location = 0) out vec4 vn_result;

vec4 vn_last_debug_value = vec4(0.0, 0.0, 0.0, 1.0);
bool vn_has_debug_value = false;

void vn_record_debug(int call, int component_count, vec4 value) {
    vn_last_debug_value = value;
    vn_has_debug_value = true;
}

void vn_write_output(VnFragment f) {
    vn_result = vn_last_debug_value;
    vn_alpha_test(f);
#if VN_PASS > 0 && defined(VN_BLEND)
    // A coat with no value of its own leaves the value of the surface under it.
    if (!vn_has_debug_value)
        discard;
#endif
}
