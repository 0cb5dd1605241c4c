foreach(test bake_blender_test bake_distance_test bake_layout_test bake_maps_test bake_material_test
        bake_projection_test)
    target_link_libraries(${test} PRIVATE normalmap_helpers)
endforeach()
