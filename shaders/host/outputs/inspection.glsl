// veneer_inspect. Only one pixel is drawn. Every fragment there appends its values to a log, and
// writes its own number as its colour, so the depth test settles which fragment is seen.
// render/inspection_log.h has the same layout and the same kinds of entry.
#include <host/outputs/debug_calls.glsl>

layout(location = 0) out vec4 vn_result;

struct VnLogEntry {
    uint fragment, kind, index, count;
    vec4 value;
};

layout(std430, binding = VN_STORAGE_INSPECTION) restrict buffer VnLog {
    uint fragment_count;
    uint entry_count; // it goes on counting when the log is full
    uint capacity, unused;
    VnLogEntry entries[];
} vn_log;

const uint vn_entry_fragment = 0u, vn_entry_field_before = 1u, vn_entry_field_after = 2u, vn_entry_color = 3u,
           vn_entry_ambient = 4u, vn_entry_light_direction = 5u, vn_entry_light_color = 6u, vn_entry_debug = 7u,
           vn_entry_debug_omitted = 8u;
// A loop may call vn_debug without end.
const uint vn_max_debug_values = 256u;

uint vn_fragment_number = 0u; // from 1, once it has an entry
uint vn_debug_value_count = 0u;

void vn_append(uint kind, uint index, uint count, vec4 value) {
    if (gl_HelperInvocation)
        return;
    if (vn_fragment_number == 0u)
        vn_fragment_number = atomicAdd(vn_log.fragment_count, 1u) + 1u;
    uint place = atomicAdd(vn_log.entry_count, 1u);
    if (place < vn_log.capacity)
        vn_log.entries[place] = VnLogEntry(vn_fragment_number, kind, index, count, value);
}

void vn_record_debug(int call, int component_count, vec4 value) {
    if (vn_debug_value_count++ < vn_max_debug_values)
        vn_append(vn_entry_debug, uint(call), uint(component_count), value);
}

// In the order of the table in render/inspection_log.c. A matrix takes an entry for each column.
void vn_append_surface(uint kind, Surface s) {
    vec4 values[21] = vec4[21](
        s.position.xyzz, s.view.xyzz, s.geometric_normal.xyzz, s.world_from_tangent[0].xyzz,
        s.world_from_tangent[1].xyzz, s.world_from_tangent[2].xyzz, vec4(s.handedness), vec4(s.mirrored_uv),
        vec4(s.front), s.uv.xyyy, s.uv2.xyyy, s.vertex_color, s.data, s.normal.xyzz, vec4(s.normal_variance),
        s.albedo.xyzz, vec4(s.alpha), vec4(s.roughness), vec4(s.metallic), vec4(s.occlusion), s.emissive.xyzz);
    for (int i = 0; i < values.length(); i++)
        vn_append(kind, uint(i), 0u, values[i]);
}

void vn_append_lights(Surface s) {
    vn_append(vn_entry_ambient, 0u, 0u, vec4(vn_ambient(s.normal), 0.0));
    for (int i = 0; i < VN_SCENE_LIGHTS; i++) {
        Light light = vn_unshadowed_light(s.position, i);
        float visibility = vn_light_visibility(s.position, light, i);
        vn_append(vn_entry_light_direction, uint(i), 0u, vec4(light.direction, 0.0));
        vn_append(vn_entry_light_color, uint(i), 0u, vec4(light.color * visibility, visibility));
    }
}

void vn_write_output(VnFragment f) {
    vn_alpha_test(f);
    vn_append_surface(vn_entry_field_before, vn_begin_surface());
    vn_append_surface(vn_entry_field_after, f.surface);
    vn_append_lights(f.surface);
    vn_append(vn_entry_color, 0u, 0u, vec4(f.color, f.alpha));
    vn_append(vn_entry_debug_omitted, 0u, max(vn_debug_value_count, vn_max_debug_values) - vn_max_debug_values, vec4(0.0));
    vn_append(vn_entry_fragment, vn_object, uint(VN_PASS), vec4(vn_fragment_depth()));
    vn_result = unpackUnorm4x8(vn_fragment_number);
}
