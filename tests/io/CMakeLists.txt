find_package(PNG REQUIRED)

cellarium_test(io cellarium_io PNG::PNG)
