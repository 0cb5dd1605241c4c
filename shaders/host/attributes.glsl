// The vertex and its object, as render/mesh_buffers.c and render/instances.c lay them out.
#ifdef VN_READS_PATCH
#include <host/patches/point.glsl>
#ifdef VN_VERTEX // the evaluation stage, which reads what the control stage has passed on
#define vn_points vn_patch_points
#endif
in VnPoint vn_points[];
#else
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
#else
layout(location = 13) in float vn_in_bulge;
#endif
#ifdef VN_LOAD_ATTRIBUTES
layout(location = 9) in mat4 vn_in_attributes; // a column for each of the material's
#endif
#endif

layout(binding = VN_UNIT_INSTANCES) uniform samplerBuffer vn_instances;
layout(binding = VN_UNIT_OBJECT_NUMBERS) uniform usamplerBuffer vn_object_numbers;

#include <host/repeats.glsl>
#ifdef VN_FIRST_REPEAT_ONLY
int vn_repeats_drawn() { return 1; }
#else
int vn_repeats_drawn() { return vn_repeat_count(); }
#endif

// Each piece of a tessellated patch is an instance too: see mesh/patches.h.
#if defined(VN_TESSELLATES) && !defined(VN_EVALUATION)
#define VN_SPLITS_PATCHES
uniform int vn_splits;
#else
const int vn_splits = 1;
#endif

#ifdef VN_READS_PATCH
int vn_repeat_index() { return vn_points[0].repeat; }
int vn_slot() { return vn_points[0].slot; }
#else
int vn_copy_index() { return gl_InstanceID / (vn_splits * vn_splits); }
int vn_repeat_index() { return vn_copy_index() % vn_repeats_drawn(); }
int vn_slot() { return gl_BaseInstanceARB + vn_copy_index() / vn_repeats_drawn(); }
#endif

// See mesh/bulges.h. A skin scales it.
#if defined(VN_READS_PATCH) || defined(VN_EVALUATION)
float vn_local_bulge = 0.0;
#else
float vn_local_bulge = vn_in_bulge;
#endif

vec4 vn_instance(int part) { return texelFetch(vn_instances, 4 * vn_slot() + part); }

vec4 vn_row0 = vn_instance(0), vn_row1 = vn_instance(1), vn_row2 = vn_instance(2);
#include <host/node.glsl>
#if defined(VN_DEFORMED) && !defined(VN_READS_PATCH)
#include <host/deform.glsl>
#endif
