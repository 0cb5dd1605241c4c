cmake_minimum_required(VERSION 3.20)
project(picture C)

find_package(veneer REQUIRED)
add_executable(picture picture.c)
target_link_libraries(picture PRIVATE veneer::veneer veneer::headless)
