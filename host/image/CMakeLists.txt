pkg_check_modules(image_libraries REQUIRED IMPORTED_TARGET GLOBAL stb libpng zlib)
add_layer(layer_base PkgConfig::image_libraries)
