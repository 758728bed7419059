cellarium_test(fuzz cellarium_io cellarium_reference)

# The same targets under libFuzzer, in a build that is instrumented for it: see docs/testing.md.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(cellarium-fuzz lib_fuzzer.cpp targets.cpp)
  cellarium_compile_options(cellarium-fuzz)
  target_include_directories(cellarium-fuzz PRIVATE ..)
  target_link_libraries(cellarium-fuzz PRIVATE cellarium_io cellarium_reference -fsanitize=fuzzer)
endif()
