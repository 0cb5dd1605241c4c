cmake_minimum_required(VERSION 3.20)
project(embed LANGUAGES C)

find_package(veneer 1.1 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(embed embed.c pane.c)
target_link_libraries(embed PRIVATE veneer::veneer glfw OpenGL::GL m)
