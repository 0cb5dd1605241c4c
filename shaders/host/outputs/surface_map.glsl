// One object's surface map: see render/rays/surface_maps.h. Each pixel of the viewport is one texel.
layout(std430, binding = VN_STORAGE_RAYS) writeonly restrict buffer VnSurfaceMap { ivec4 vn_map_texels[]; };
uniform ivec3 vn_map; // the object, its count of triangles, and the viewport's width

int vn_map_side() { return vn_look_of(vn_record_of(vn_map.x)).map_side; }
int vn_map_texel() { return int(gl_FragCoord.y) * vn_map.z + int(gl_FragCoord.x); }

// A cut-out reads single texels, since testing a mip level's mean alpha would lose its thin parts.
void vn_find_hit() {
#ifdef VN_MASK
    const float filtered = 0.01;
#else
    const float filtered = 1.0;
#endif
    int side = vn_map_side();
    VnHit hit = vn_hit_of_texel(vn_map.x, vn_map_texel(), side);
    hit.triangle = min(hit.triangle, vn_map.y - 1);
    vn_load_hit(hit, vec3(0.0), filtered / float(side));
}

void vn_run_shade(inout VnFragment f);

// What `shade` adds under a test light is the share of light that the surface reflects, whatever the
// plugin does with its parameters. A plugin that ignores ambient light is tried with a lamp.
vec3 vn_measure_albedo(VnFragment f) {
    vec3 added = vec3(0.0);
    for (int i = 0; i < 2 && added == vec3(0.0); i++) {
        VnFragment lit = f;
        vn_set_test_light(i == 0, f.surface.normal);
        vn_run_shade(lit);
        added = max(lit.color - f.color, 0.0);
    }
    return added;
}

void vn_measure_colors(VnFragment f, inout VnSurfaceTexel texel) {
    // Only the paths that the surface stops meet these colours.
    float scale = (vn_blends ? f.alpha : 1.0) / max(dot(texel.opacity, vec3(1.0 / 3.0)), 0.01);
    texel.emission = max(f.color, 0.0) * scale;
#ifdef VN_NO_FRAGMENT_STEPS
    texel.albedo = vn_material_color;
#else
    texel.albedo = vn_measure_albedo(f) * scale;
#endif
}

void vn_skip_colors(VnFragment f, inout VnSurfaceTexel texel) {}

void vn_write_output(VnFragment f) {
    vn_alpha_test(f);
    VnSurfaceTexel texel = VnSurfaceTexel(clamp(1.0 - vn_transmittance(f), 0.0, 1.0), vec3(0.0), vec3(0.0), vn_admitted);
    // These blends stop no light and hide nothing, but reflected rays must find them.
    if (VN_BLEND_MODE == vn_blend_add || VN_BLEND_MODE == vn_blend_multiply)
        texel.opacity = vec3(0.5);
    VN_OUTPUT_FUNCTION(f, texel);
    int side = vn_map_side();
    if (vn_map_texel() < vn_map.y * side * side)
        vn_map_texels[vn_map_texel()] = vn_pack_surface(texel);
}
