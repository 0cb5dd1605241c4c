foreach(test bake_blender_test bake_layout_test bake_maps_test)
    target_link_libraries(${test} PRIVATE normalmap_helpers)
endforeach()
