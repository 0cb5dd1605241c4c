#include "fbx/fbx.h"

#include "fbx/old_shapes.h"
#include "fbx/scene.h"
#include "reader/scan.h"

/* Its signature is like "Blender (stable FBX IO) - 3.4.1 - 4.37.1". */
static double blender_version(fbx_file *file) {
    const fbx_record *header = fbx_child(file, &file->root, "FBXHeaderExtension");
    const char *creator = fbx_string(fbx_child(file, header, "Creator"), 0);
    if (!strstr(creator, "Blender"))
        return 0;
    const double recent = 3;
    double version;
    const char *digits = creator + strcspn(creator, "123456789");
    return scan_decimal(digits, '.', &version) ? version : recent;
}

bool fbx_read(builder *build, const char *bytes, size_t size) {
    fbx_file file = fbx_file_begin(build, bytes, size);
    fbx_scene scene = {.file = &file, .build = build};
    bool done = (fbx_is_binary(bytes, size) ? fbx_parse_binary(&file) : fbx_parse_text(&file)) &&
                fbx_read_objects(&file, &scene.objects);
    if (done) {
        scene.blender_version = blender_version(&file);
        for (size_t i = 0; i < scene.objects.count; i++)
            if (scene.objects.items[i].kind == FBX_MESH)
                fbx_convert_old_shapes(&file, &scene.objects.items[i]);
        fbx_list_embedded_images(&scene);
        done = fbx_read_hierarchy(&scene) && fbx_add_parts(&scene) && fbx_add_nodes(&scene) &&
               fbx_add_clips(&scene);
    }
    free(scene.targets.items);
    free(scene.joint_nodes.items);
    table_free(&scene.videos_by_name);
    arena_free(&file.memory);
    return done;
}
