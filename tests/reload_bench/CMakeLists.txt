add_executable(bench_reload main.c)
target_link_libraries(bench_reload PRIVATE test_support)
add_dependencies(bench_reload veneer_cli)
