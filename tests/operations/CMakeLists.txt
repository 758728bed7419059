cellarium_test(operations cellarium_io)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize-coverage")
  target_compile_definitions(test_operations PRIVATE CELLARIUM_COUNTS_CALLS)
endif()
