add_worker(draco draco.cpp)
target_link_libraries(veneer-draco PRIVATE reader_main draco_libraries)
