find_package(ZLIB REQUIRED)

cellarium_test(limits cellarium_base ZLIB::ZLIB)
add_dependencies(test_limits cellarium-cli)
target_compile_definitions(test_limits PRIVATE CELLARIUM_CLI="$<TARGET_FILE:cellarium-cli>")
