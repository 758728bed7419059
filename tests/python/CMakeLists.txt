if(CELLARIUM_PYTHON)
  add_test(NAME python COMMAND "${CELLARIUM_PYTHON_PROGRAM}" -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(python PROPERTIES TIMEOUT 900
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;CELLARIUM_CLI=$<TARGET_FILE:cellarium-cli>")
  if(CELLARIUM_GUI)
    set_property(TEST python APPEND PROPERTY ENVIRONMENT "CELLARIUM_GUI=$<TARGET_FILE:cellarium>")
  endif()
endif()
