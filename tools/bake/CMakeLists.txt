# Included by tools/CMakeLists.txt. The command unwraps a low-poly that has no UVs.
target_link_libraries(veneer_cli PRIVATE layer_unwrap)
