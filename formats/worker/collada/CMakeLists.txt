file(GLOB sources CONFIGURE_DEPENDS *.c)
add_worker(collada ${sources})
target_link_libraries(veneer-collada PRIVATE reader_main collada_libraries)
