// The debug channel: the last value that the plugin gave to vn_debug, or to the call that the frame chooses.
#include <host/outputs/debug_calls.glsl>

layout(location = 0) out vec4 vn_result;

vec4 vn_last_debug_value = vec4(0.0, 0.0, 0.0, 1.0);
bool vn_has_debug_value = false;
uint vn_debug_runs = 0u;

void vn_record_debug(int call, int component_count, vec4 value) {
    uint chosen_call = vn_frame.debug_choice.x, chosen_run = vn_frame.debug_choice.y;
    if (chosen_call != 0u && uint(call) != chosen_call)
        return;
    vn_debug_runs++;
    if (chosen_run != 0u && vn_debug_runs != chosen_run)
        return;
    vn_last_debug_value = vec4((value.rgb - vn_frame.debug_offset) * vn_frame.debug_scale, value.a);
    if (component_count == 2)
        vn_last_debug_value.b = 0.0;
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
