pkg_check_modules(cglm REQUIRED cglm)
add_layer(layer_base)
target_include_directories(layer_scene PRIVATE ${cglm_INCLUDE_DIRS})
