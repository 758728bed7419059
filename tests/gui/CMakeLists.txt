if(NOT CELLARIUM_GUI)
  return()
endif()
find_package(Qt6 REQUIRED COMPONENTS Test)

cellarium_test(gui cellarium_gui Qt6::Test)
target_precompile_headers(test_gui PRIVATE <QtTest> <QtWidgets> <gtest/gtest.h>)
