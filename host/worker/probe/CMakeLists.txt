add_executable(veneer-probe main.c)
target_link_libraries(veneer-probe PRIVATE layer_material)
