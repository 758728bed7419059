# The plain reference steppers, which the tests check against and the benchmarks time.
get_property(worlds GLOBAL PROPERTY CELLARIUM_MODULES)
list(FILTER worlds INCLUDE REGEX "life|desert|heat")

add_library(cellarium_reference STATIC)
cellarium_add_folder(cellarium_reference)
target_include_directories(cellarium_reference PUBLIC ..)
target_link_libraries(cellarium_reference PUBLIC ${worlds})
