pkg_check_modules(context_libraries REQUIRED IMPORTED_TARGET GLOBAL egl glfw3)
add_layer(layer_base PkgConfig::context_libraries)
