cellarium_module(life cellarium_world)

# g++ would clear and copy a tile's small arrays with "rep" instructions, which are slow to start.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND Sse2 IN_LIST CELLARIUM_ISAS)
  target_compile_options(cellarium_life PRIVATE -mstringop-strategy=libcall)
endif()
