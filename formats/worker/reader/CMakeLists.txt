add_library(reader_main STATIC worker.c)
target_link_libraries(reader_main PUBLIC layer_model)
