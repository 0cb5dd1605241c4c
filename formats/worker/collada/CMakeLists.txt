pkg_check_modules(collada REQUIRED IMPORTED_TARGET "assimp>=5.2" libdeflate libxml-2.0)
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_worker(collada ${sources})
target_link_libraries(veneer-collada PRIVATE reader_main PkgConfig::collada)
