// vn_debug, for the outputs that record it. asset/debug_calls.c turns each `vn_debug(value)` of the
// plugin's source into `vn_debug_call(number, value)`. The file that includes this one defines what
// it means to record a value.
void vn_record_debug(int call, int component_count, vec4 value);

void vn_record_debug(int call, float value) { vn_record_debug(call, 1, vec4(vec3(value), 1.0)); }
void vn_record_debug(int call, vec2 value) { vn_record_debug(call, 2, vec4(value, 0.0, 1.0)); }
void vn_record_debug(int call, vec3 value) { vn_record_debug(call, 3, vec4(value, 1.0)); }
void vn_record_debug(int call, vec4 value) { vn_record_debug(call, 4, value); }

#define VN_DEBUG_CALL(type, floats) type vn_debug_call(int call, type value) { vn_record_debug(call, floats(value)); return value; }
VN_DEBUG_CALL(float, float) VN_DEBUG_CALL(vec2, vec2) VN_DEBUG_CALL(vec3, vec3) VN_DEBUG_CALL(vec4, vec4)
VN_DEBUG_CALL(int, float) VN_DEBUG_CALL(ivec2, vec2) VN_DEBUG_CALL(ivec3, vec3) VN_DEBUG_CALL(ivec4, vec4)
VN_DEBUG_CALL(uint, float) VN_DEBUG_CALL(uvec2, vec2) VN_DEBUG_CALL(uvec3, vec3) VN_DEBUG_CALL(uvec4, vec4)
VN_DEBUG_CALL(bool, float) VN_DEBUG_CALL(bvec2, vec2) VN_DEBUG_CALL(bvec3, vec3) VN_DEBUG_CALL(bvec4, vec4)
