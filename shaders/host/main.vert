// What follows a plugin's vertex source.

// Passes that test for equal depth need the same position from different programs.
invariant gl_Position;

#ifdef VN_CAPTURES
#include <host/rays/capture.glsl>
#endif

void vn_run_vertex_step(inout Vertex vn_v) {
#ifdef VN_LOAD_ATTRIBUTES
    VN_LOAD_ATTRIBUTES
#endif
#ifdef VN_VERTEX_STEP
    vec3 vn_unmoved_normal = vn_normal_to_world(vn_v.normal);
#ifdef VN_EVALUATION
    vn_own_eye = vn_unmoved_normal;
#endif
    vn_begin_shadows(vn_to_world(vec4(vn_v.position, 1.0)), vn_unmoved_normal, vn_unmoved_normal);
    vertex(vn_v);
#endif
}

void main() {
#ifdef VN_READS_PATCH
    // On a seam the step runs twice. Its first run, on the owner's vertex, settles the position. Both
    // sides must get the same bits there, so there is only one call.
    Vertex vn_v;
    vec3 vn_owners_position;
    int vn_runs = vn_find_owners() ? 2 : 1;
    for (int vn_run = 0; vn_run < vn_runs; vn_run++) {
        vn_v = vn_begin_new_vertex(vn_run == 0);
        vn_run_vertex_step(vn_v);
        if (vn_run == 0)
            vn_owners_position = vn_v.position;
    }
    vn_v.position = vn_owners_position;
#else
    Vertex vn_v = vn_read_vertex();
    vn_run_vertex_step(vn_v);
#endif
    vec3 vn_world = vn_to_world(vec4(vn_v.position, 1.0));
#ifdef VN_EVALUATION
    gl_Position = vec4(vn_in_clip_position, 0.5, 1.0);
    vn_triangle = vn_in_numbers.y;
#else
    gl_Position = vn_view.clip_from_world * vec4(vn_world, 1.0);
#endif
#ifdef VN_LISTS_FRAGMENTS
    // A transparent surface wins the usual depth test against an opaque one in its own plane.
    gl_Position.z *= VN_DEPTH_TEST == 0 ? 1.0 + exp2(-20.0) : 1.0;
#endif
    vn_position = vn_world;
    vn_normal = vn_normal_to_world(vn_v.normal);
    vn_tangent = vn_world_from_tangent(vn_v)[0];
    vn_covered_normal = vn_normal;
    vn_covered_tangent = vn_tangent;
    vn_handedness = vn_v.tangent.w * vn_node_sign;
    vn_uv_sign = vn_in_normal.w;
    vn_uv0 = vn_v.uv;
    vn_data = vn_v.data;
    vn_node_row0 = vn_row0;
    vn_node_row1 = vn_row1;
    vn_node_row2 = vn_row2;
#ifdef VN_SHADOWS
    vn_covered_position = vec4(vn_world, 1.0) * (vn_row0.x < 0.0 ? 2.0 : 1.0);
    vn_bulge = vn_local_bulge * length(vn_to_world(vec4(vn_v.normal, 0.0)));
#endif
#ifdef VN_EXTRAS
    vn_uv1 = vn_v.uv2;
    vn_color = vn_v.color;
#endif
#ifdef VN_BARYCENTRICS
    vn_corner = vn_barycentric();
#endif
#ifdef VN_REPEATS
    vn_repeat = vn_repeat_index();
#endif
#ifdef VN_OBJECT_NUMBER
    vn_object = texelFetch(vn_object_numbers, vn_slot()).r;
#endif
#ifdef VN_CAPTURES
    vn_capture(vn_v);
#endif
}
