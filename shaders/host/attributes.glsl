// The vertex and its object, as render/mesh_buffers.c and render/instances.c lay them out.
#extension GL_ARB_shader_draw_parameters : require

layout(location = 0) in vec3 vn_in_position;
layout(location = 1) in vec4 vn_in_normal;  // w: the sign of the UV area
layout(location = 2) in vec4 vn_in_tangent; // w: the handedness
layout(location = 3) in vec2 vn_in_uv;
#ifdef VN_EXTRAS
layout(location = 4) in vec2 vn_in_uv2;
layout(location = 5) in vec4 vn_in_color;
#endif
#ifdef VN_EVALUATION
layout(location = 6) in vec2 vn_in_clip_position;
layout(location = 7) in vec2 vn_in_numbers; // of the vertex, and of its triangle plus 1
layout(location = 8) in vec3 vn_in_smooth_normal;
#endif

layout(binding = VN_UNIT_INSTANCES) uniform samplerBuffer vn_instances;
layout(binding = VN_UNIT_OBJECT_NUMBERS) uniform usamplerBuffer vn_object_numbers;

#include <host/repeats.glsl>
#ifdef VN_FIRST_REPEAT_ONLY
int vn_repeats_drawn() { return 1; }
#else
int vn_repeats_drawn() { return vn_repeat_count(); }
#endif
int vn_repeat_index() { return gl_InstanceID % vn_repeats_drawn(); }
int vn_slot() { return gl_BaseInstanceARB + gl_InstanceID / vn_repeats_drawn(); }

vec4 vn_instance(int part) { return texelFetch(vn_instances, 4 * vn_slot() + part); }

vec4 vn_row0 = vn_instance(0), vn_row1 = vn_instance(1), vn_row2 = vn_instance(2);
#include <host/node.glsl>
#ifdef VN_DEFORMED
#include <host/deform.glsl>
#endif
