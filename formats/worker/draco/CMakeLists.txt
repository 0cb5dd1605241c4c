pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
add_worker(draco draco.cpp)
target_link_libraries(veneer-draco PRIVATE reader_main PkgConfig::draco)
