// Samples the open sky over a GGX lobe, for the best quality. Some samples follow the facets and the others the
// sky's brightness. Multiple importance sampling weighs them, so that neither a sharp lobe nor a sun is noisy.
// Each set has other samples, but all its pixels have the same ones.
#include <host/facets.glsl>
#include <host/sky.glsl>

const int vn_facet_sample_count = 8, vn_sky_sample_count = 2 * vn_sky_group_size;

// The mean over the lobe is the weighted mean of the samples.
struct VnSkySample {
    vec3 direction, radiance;
    float weight;
};

VnSkyDirection vn_sky_direction_of_set(int i) {
    return vn_sky.directions[int(vn_frame.set_number) * vn_sky_sample_count + i & vn_sky_group_size * vn_sky_group_count - 1];
}

// The balance heuristic.
float vn_sample_weight(VnFacets facets, vec3 direction, float sky_density) {
    float density = vn_facet_density(facets, direction);
    return vn_lit_facets(facets, direction) * density /
           (float(vn_facet_sample_count) * density + float(vn_sky_sample_count) * sky_density);
}

// A normal map can turn a part of the lobe below the mesh, whose normal is `up`. Only the facets' samples stand
// for that part. They have the radiance that the mesh would mirror there, at `mesh_roughness`.
VnSkySample vn_sample_by_facets(VnFacets facets, vec3 up, float mesh_roughness, int i) {
    vec2 shift = fract(0.5 + vn_frame.set_number * vec2(0.618034, 0.4142136));
    vec2 square = vec2((float(i) + shift.x) / float(vn_facet_sample_count), float(i) * 0.618034 + shift.y);
    vec3 direction = reflect(facets.axes * -facets.view, vn_visible_facet(facets, square));
    bool is_below = dot(direction, up) < 0.0;
    vec3 radiance = vn_unoccluded_reflection(is_below ? reflect(direction, up) : direction, is_below ? mesh_roughness : 0.0);
    return VnSkySample(direction, radiance, vn_sample_weight(facets, direction, is_below ? 0.0 : vn_sky_density(radiance)));
}

VnSkySample vn_sample_by_sky(VnFacets facets, vec3 up, int i) {
    VnSkyDirection each = vn_sky_direction_of_set(i);
    float weight = vn_sample_weight(facets, each.direction, 1.0 / each.solid_angle);
    return VnSkySample(each.direction, each.radiance, dot(each.direction, up) < 0.0 ? 0.0 : weight);
}
