find_package(ZLIB REQUIRED)

cellarium_test(patterns cellarium_io cellarium_reference ZLIB::ZLIB)
