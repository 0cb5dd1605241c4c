add_worker(probe main.c)
target_link_libraries(veneer-probe PRIVATE layer_material)
