find_package(TBB REQUIRED)
find_package(Boost REQUIRED)
find_package(Threads REQUIRED)

cellarium_module(base fmt::fmt Threads::Threads)
target_link_libraries(cellarium_base PRIVATE TBB::tbb $<BUILD_INTERFACE:Boost::headers>)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  target_compile_definitions(cellarium_base PRIVATE CELLARIUM_PLAIN_THREADS)
endif()
