#include "base/color.h"
#include "collada/reader.h"

#include <string.h>

/* Exporters write NaN for what they cannot work out. Zero directions are made anew. */
static void zero_unless_finite(void *array, size_t count, size_t width) {
    float *values = array;
    for (size_t i = 0; values && i < count; i++)
        if (!all_finite(values + i * width, width))
            memset(values + i * width, 0, width * sizeof *values);
}

static bool check_mesh(const collada_file *file, mesh *made) {
    for (size_t i = 0; i < made->index_count; i++)
        if (made->indices[i] >= made->vertex_count)
            return fail(file->build->error, "index %u is out of range: there are %u vertices",
                        made->indices[i], made->vertex_count);
    for (size_t i = 0; i < made->vertex_count; i++)
        if (!all_finite(made->positions[i], 3))
            return fail(file->build->error, "a vertex's position is not a finite number");
    zero_unless_finite(made->normals, made->vertex_count, 3);
    zero_unless_finite(made->tangents, made->vertex_count, 4);
    zero_unless_finite(made->uvs[0], made->vertex_count, 2);
    zero_unless_finite(made->uvs[1], made->vertex_count, 2);
    for (size_t i = 0; made->colors && i < made->vertex_count; i++) {
        for (int k = 0; k < 4; k++) {
            float encoded = fminf(fmaxf(made->colors[i][k], 0), 1);
            made->colors[i][k] = k < 3 ? linear_from_srgb(encoded) : encoded;
        }
    }
    return true;
}

bool collada_read_mesh(collada_file *file, mesh *triangles, deformation *by, collada_mesh *made,
                       uint32_t *material) {
    wire_mesh header;
    reply_read(&file->rest, &header, sizeof header);
    size_t count = header.vertex_count;
    *material = header.material;
    *triangles = (mesh){.vertex_count = header.vertex_count, .index_count = header.index_count};
    bool done = true;
    uint32_t *sizes = collada_read_array(file, true, header.face_count, sizeof *sizes, &done);
    uint64_t corner_count = 0;
    for (size_t i = 0; sizes && i < header.face_count; i++)
        corner_count += sizes[i];
    done = done && collada_check(file, corner_count == header.index_count);
    triangles->indices =
        collada_read_array(file, true, header.index_count, sizeof(uint32_t), &done);
    triangles->positions = collada_read_array(file, true, count, sizeof(float[3]), &done);
    triangles->normals =
        collada_read_array(file, header.has_normals, count, sizeof(float[3]), &done);
    triangles->tangents =
        collada_read_array(file, header.has_tangents, count, sizeof(float[4]), &done);
    for (int set = 0; set < 2; set++)
        triangles->uvs[set] =
            collada_read_array(file, header.has_uvs[set], count, sizeof(float[2]), &done);
    triangles->colors = collada_read_array(file, header.has_colors, count, sizeof(float[4]), &done);
    done = done && collada_read_deformation(file, triangles, by, made) &&
           check_mesh(file, triangles) &&
           mesh_cut_polygons(triangles, sizes, header.face_count, file->build->error) &&
           mesh_weld(triangles, file->build->error);
    free(sizes);
    return done;
}
