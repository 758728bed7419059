cmake_minimum_required(VERSION 3.22)
project(Example LANGUAGES CXX)

if(CELLARIUM_URL) # Build it from a git repository,
  include(FetchContent)
  FetchContent_Declare(cellarium GIT_REPOSITORY "${CELLARIUM_URL}" GIT_TAG HEAD)
  FetchContent_MakeAvailable(cellarium)
else() # or use the one that is installed.
  find_package(cellarium 0.2 REQUIRED)
endif()

add_executable(example example.cpp)
target_link_libraries(example PRIVATE cellarium::core)
