find_package(nlohmann_json REQUIRED)

cellarium_test(cli cellarium::core nlohmann_json::nlohmann_json)
add_dependencies(test_cli cellarium-cli)
target_compile_definitions(test_cli PRIVATE CELLARIUM_CLI_DIR="$<TARGET_FILE_DIR:cellarium-cli>")
find_package(fmt REQUIRED)
target_link_libraries(test_cli PRIVATE fmt::fmt)
