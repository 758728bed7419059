# The plain reference steppers, which the tests check against and the benchmarks time.
get_property(worlds GLOBAL PROPERTY CELLARIUM_MODULES)
list(FILTER worlds INCLUDE REGEX "life|desert|heat|equations")

add_library(cellarium_reference STATIC)
cellarium_add_folder(cellarium_reference)
target_include_directories(cellarium_reference PUBLIC ..)
target_link_libraries(cellarium_reference PUBLIC ${worlds})
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize") # They would take most of the time, and are not what is tested.
  target_compile_options(cellarium_reference PRIVATE -O2 -fno-sanitize=all)
endif()
