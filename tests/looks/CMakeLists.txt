# libveneer does not export the filter.
target_link_libraries(environment_filter_test PRIVATE layer_environment)

add_subdirectory("${PROJECT_SOURCE_DIR}/scenes/generator" generator)
add_dependencies(shipped_scenes_test make_textures)
