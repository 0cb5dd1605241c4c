pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
add_executable(bench_tangents main.c)
target_link_libraries(bench_tangents PRIVATE layer_mesh PkgConfig::assimp)
