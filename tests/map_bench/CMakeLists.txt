add_executable(bench_map_check main.c ../normalmap/maps.c)
target_link_libraries(bench_map_check PRIVATE test_support)
