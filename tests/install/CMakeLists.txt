add_test(NAME install COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/example.sh" installed "${PROJECT_BINARY_DIR}")

# Only so that the example meets the same warnings and lint as all other code.
add_library(example OBJECT "${PROJECT_SOURCE_DIR}/docs/example/example.cpp")
cellarium_compile_options(example)
target_link_libraries(example PRIVATE cellarium::core)
