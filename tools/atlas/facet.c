#include "atlas/facet.h"

#include "base/descs.h"

const char *const basis_names[BASIS_COUNT + 1] = {"file", "mikktspace", "mikktspace_vertex",
                                                  "mikktspace_orthogonal", "lengyel"};

static double double_area(double x, double y, const float b[2], const float c[2]) {
    return (c[0] - x) * (b[1] - y) - (b[0] - x) * (c[1] - y);
}

vector facet_normal(const facet *triangle) {
    const float(*at)[3] = triangle->positions;
    return vector_unit(vector_cross(vector_between(at[0], at[1]), vector_between(at[0], at[2])));
}

double facet_double_area(const facet *triangle) {
    const float(*at)[2] = triangle->corners;
    return double_area(at[0][0], at[0][1], at[1], at[2]);
}

void facet_weights(const facet *triangle, double x, double y, double weights[3]) {
    const float(*at)[2] = triangle->corners;
    double whole = facet_double_area(triangle), scale = whole ? 1 / whole : 0;
    weights[0] = whole ? double_area(x, y, at[1], at[2]) * scale : 1.0 / 3;
    weights[1] = whole ? double_area(x, y, at[2], at[0]) * scale : 1.0 / 3;
    weights[2] = 1 - weights[0] - weights[1];
}

void weights_limit(double weights[3], double least) {
    if (weights[0] >= least && weights[1] >= least && weights[2] >= least)
        return;
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += weights[i] = fmax(weights[i], least);
    for (int i = 0; i < 3; i++)
        weights[i] /= sum;
}

frame facet_frame(const facet *triangle, const double weights[3], map_basis basis) {
    tangent_source source = basis == BASIS_FILE      ? TANGENTS_AUTO
                            : basis == BASIS_LENGYEL ? TANGENTS_LENGYEL
                                                     : TANGENTS_MIKKTSPACE;
    double sign = 0;
    frame made = {0};
    for (int i = 0; i < 3; i++) {
        const float *tangent = triangle->tangents[source][i];
        vector along = vector_load(tangent), normal = vector_load(triangle->normals[i]);
        made.tangent = vector_add(made.tangent, along, weights[i]);
        made.normal = vector_add(made.normal, normal, weights[i]);
        if (basis == BASIS_MIKKTSPACE_VERTEX)
            made.bitangent =
                vector_add(made.bitangent, vector_cross(normal, along), weights[i] * tangent[3]);
        sign += weights[i] * tangent[3];
    }
    if (basis == BASIS_MIKKTSPACE_ORTHOGONAL) {
        made.normal = vector_unit(made.normal);
        made.tangent = vector_unit(vector_across(made.tangent, made.normal));
    }
    if (basis != BASIS_MIKKTSPACE_VERTEX)
        made.bitangent = vector_scale(vector_cross(made.normal, made.tangent), sign < 0 ? -1 : 1);
    return made;
}

vector frame_to_object(const frame *axes, vector in_tangent_space) {
    vector sum = vector_scale(axes->tangent, in_tangent_space.x);
    sum = vector_add(sum, axes->bitangent, in_tangent_space.y);
    return vector_unit(vector_add(sum, axes->normal, in_tangent_space.z));
}

/* An interpolated frame is not orthonormal, so this is its inverse and not its transpose. */
vector frame_to_tangent(const frame *axes, vector in_object_space) {
    vector first_row = vector_cross(axes->bitangent, axes->normal);
    vector solved = {vector_dot(first_row, in_object_space),
                     vector_dot(vector_cross(axes->normal, axes->tangent), in_object_space),
                     vector_dot(vector_cross(axes->tangent, axes->bitangent), in_object_space)};
    return vector_unit(vector_scale(solved, vector_dot(first_row, axes->tangent)));
}
