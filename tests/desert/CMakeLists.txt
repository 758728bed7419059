find_package(PNG REQUIRED)

cellarium_test(desert cellarium_reference cellarium_io PNG::PNG)
